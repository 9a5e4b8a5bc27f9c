"""Hints for 02_naive: the idea, a plan, a tool, and a skeleton with blanks."""

PAIRWISE_DISTANCES = [
    "Solve it for one pair of points first. The matrix is that same calculation for every pair.",
    """Make an `n` by `n` table of zeros. For each point `p` and each point `q`: subtract one from
    the other, square the differences, add them up, and take the square root.""",
    """`np.zeros((3, 3))` makes a table: note the two pairs of brackets. `X[p]` is a whole point,
    and arithmetic on arrays works on all coordinates at once. See also `np.sum` and `np.sqrt`.""",
    """
    ```python
    n = len(X)
    D = np.zeros(____)
    for p in range(n):
        for q in range(n):
            difference = ____
            D[p, q] = ____
    return D
    ```
    """,
]
CLUSTER_DISTANCE = [
    "All three linkages start from the same numbers: the distances from a point of A to one of B.",
    """Collect those distances in a list. Then `method` says what to return: the smallest, the
    largest or the mean.""",
    """Two loops, one inside the other, visit every pair. `D[np.ix_(A, B)]` gives the same numbers
    as one block. `D[A, B]` and `D[A][B]` do *not*. Then use `np.min`, `np.max` or `np.mean`.""",
    """
    ```python
    found = []
    for p in ____:
        for q in ____:
            found.append(____)
    if method == "single":
        return ____
    ____  # the other two methods
    ```
    """,
]
CLOSEST_PAIR = [
    "Try every pair of different clusters, and remember the best pair so far.",
    """Start with a best distance of infinity. For each two positions `i < j`, measure the two
    clusters. If they are closer than the best so far, remember the distance and both positions.""",
    """`np.inf` is larger than every number. `range(i + 1, len(clusters))` gives the positions after
    `i`. Your `cluster_distance` needs the clusters themselves, not their positions.""",
    """
    ```python
    best = (None, None, np.inf)
    for i in range(len(clusters)):
        for j in range(____, ____):
            distance = ____
            if ____:
                best = ____
    return best
    ```
    """,
]
NEXT_CLUSTERS = [
    "Do not delete anything: a deletion moves the later positions. Build a new list.",
    "Copy each cluster whose position is neither `i` nor `j`. Then add the union at the end.",
    "`enumerate(clusters)` gives each position with its cluster. `[1, 2] + [7]` is `[1, 2, 7]`.",
    """
    ```python
    kept = [cluster for position, cluster in enumerate(clusters) if ____]
    return kept + [____]
    ```
    """,
]
NEXT_IDS = [
    "The list of ids must change in the same way as the list of clusters, so that they match.",
    """Copy each id whose *position* is neither `i` nor `j`. Then add the new id at the end. The
    newest cluster always has the largest id, so which number is the next free one?""",
    "Use `max` on the list as it was *before* the merge: the largest id may be one that leaves.",
    """
    ```python
    kept = [ids[position] for position in range(len(ids)) if ____]
    return kept + [____]
    ```
    """,
]
NAIVE_LINKAGE = [
    """Keep two lists that match, position by position: the current clusters, and their ids. Each
    round writes one row of `Z`, and then updates both lists.""",
    """Compute `D` once. Start with one cluster for each point. Until one cluster is left: find the
    closest pair; write a row with their two *ids*, the height and their total size; replace the
    two clusters by their union, and the two ids by a new id.""",
    """You have all the tools: `pairwise_distances`, `closest_pair`, and the two steps
    `next_clusters` and `next_ids`. `closest_pair` gives *positions*, so look up the ids.""",
    """
    ```python
    D = np.asarray(____)
    clusters = [[p] for p in range(len(X))]
    ids = ____
    Z = []
    while ____:
        i, j, height = ____
        Z.append([____, ____, height, ____])
        clusters = ____
        ids = ____
    return np.array(Z)
    ```
    """,
]
PAIRS_COMPARED = [
    "Count the pairs in one round first. How many pairs can you make from `m` clusters?",
    """The first round has `n` clusters, the next has one fewer, and the last has 2. Add up the
    pairs of all those rounds. For `n = 3` the total must be 4.""",
    """`math.comb(m, 2)` counts the pairs among `m` things (`import math` first). Remember that
    `range(a, b)` stops *before* `b`.""",
    """
    ```python
    total = 0
    for m in range(____, ____):
        total += ____
    return total
    ```
    """,
]
