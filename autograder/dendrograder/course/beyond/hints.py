"""Hints for 08_beyond: the idea, a plan, a tool, and a skeleton with blanks."""

METRIC_DISTANCES = [
    "Solve it for two rows `x` and `y` first. Test it on (3, 4) and (4, 3), as in the text above.",
    """Write a helper for one pair of rows. For correlation, subtract each row's own mean from that
    row, and then do the same as for cosine. Call the helper for every pair.""",
    """`np.abs` works on a whole row. `x @ y` is the dot product, and `np.linalg.norm(x)` the
    length.""",
    """
    ```python
    def between(x, y):
        if metric == "manhattan":
            return ____
        if metric == "correlation":
            x, y = ____, ____
        return 1 - ____ / (____)

    return np.array([[____ for y in X] for x in X])
    ```
    """,
]
SPLINTER_GAINS = [
    "A gain is one mean distance minus another. It is positive when the splinter group is closer.",
    """For each remaining point, find its mean distance to the *other* remaining points. Subtract
    its mean distance to the points of the splinter group.""",
    """`D[p, rest]` gives the distances from `p` to all of `rest`. That includes the 0 from `p` to
    itself: it does not change the sum, but it must not be counted when you divide.""",
    """
    ```python
    result = []
    for p in rest:
        to_others = np.sum(____) / ____
        to_splinter = ____
        result.append(____)
    return result
    ```
    """,
]
SPLIT_CLUSTER = [
    "Keep two lists, `splinter` and `rest`. Move one point at a time from the second to the first.",
    """Copy the cluster into `rest`, and move the seed. While more than one point remains: find all
    the gains again; if the largest is not above 0, stop; otherwise move that one point.""",
    """`D[np.ix_(rest, rest)].sum(axis=1)` gives each point's total distance inside the cluster.
    `np.argmax` gives a *position*, and `rest.pop(position)` removes that point and returns it.""",
    """
    ```python
    rest = list(cluster)
    seed_position = np.argmax(____)
    splinter = [____]
    while ____:
        found = splinter_gains(____, ____, ____)
        if ____:
            break
        splinter.append(____)
    return splinter, rest
    ```
    """,
]
TREE_OF_SPLITS = [
    "Read backwards, the splits are merges, and each cluster is made before it is used.",
    """Keep a dict from a cluster to its id, and start with the single points. For each split, last
    first: look up the ids of its two halves, write the row, and give their union the next id.""",
    """A list cannot be a key of a dict. `frozenset(A)` can, and it ignores the order of the points.
    Use `reversed`, not `sorted`: with equal heights, sorting can put a cluster before its half.""",
    """
    ```python
    id_of = {frozenset([point]): point for point in range(n)}
    Z = []
    for A, B, height in ____:
        id_of[____] = ____
        Z.append([____, ____, height, ____])
    return np.array(Z)
    ```
    """,
]
DIANA = [
    """There are two separate jobs. First make all the splits, widest first. Then turn them into
    `Z`.""",
    """Keep a list of the clusters that you still have to split. At first it holds one cluster of
    all the points. Until it is empty: take out the cluster of largest diameter; split it; note the
    two halves and the diameter; put back each half that has more than one point.""",
    """`D[np.ix_(cluster, cluster)]` holds all the distances inside a cluster, and
    `max(items, key=function)` finds the item with the largest value. The steps `split_cluster` and
    `tree_of_splits` do the rest, and have their own hints.""",
    """
    ```python
    def width(cluster):
        return ____

    to_split, splits = [____], []
    while to_split:
        cluster = max(____, key=____)
        to_split.remove(cluster)
        A, B = ____
        splits.append(____)
        to_split += [half for half in (A, B) if ____]
    return ____
    ```
    """,
]
CONSTRAINED_WARD = [
    "This is Ward's loop, but the candidates come from `pairs`, not from all pairs of clusters.",
    """Keep, for each point, the id of its current cluster. In each round, look up the two clusters
    of each pair. If they differ, they may merge: find their height from *all* their points. Merge
    the lowest, give all its points the new id, and write the row.""",
    """If `owner` is an array of ids, `X[owner == a]` gives the points of cluster `a`, and
    `owner[owner == a] = 9` gives them a new id. `mean(axis=0)` gives a centroid.""",
    """
    ```python
    def ward_height(A, B):  # two arrays of points
        cost = ____
        return ____

    n = len(X)
    owner, Z = np.arange(n), []
    for new_id in range(____, ____):
        allowed = {(____, ____) for i, j in pairs if ____}
        height, a, b = min((ward_height(____, ____), a, b) for a, b in allowed)
        owner[____] = new_id
        Z.append([a, b, height, ____])
    return np.array(Z)
    ```
    """,
]
