"""Hints for 06_cutting: the idea, a plan, a tool, and a skeleton with blanks."""

CLUSTER_MEMBERS = [
    """Each row of `Z` makes the next id. So if you add one list for each row, its position is its
    id.""",
    """Start with one list for each point. For each row, look up the members of `a` and of `b`, and
    add their union at the end.""",
    "A tree has one row fewer than it has points. The ids in `Z` are floats, so use `int(a)`.",
    """
    ```python
    members = [____ for point in range(____)]
    for a, b, height, size in Z:
        members.append(____)
    return members
    ```
    """,
]
LABELS_OF = [
    "The position of a cluster in the list is a good label for all of its points.",
    "Make `n` labels. For each cluster, write its position at the index of each of its points.",
    """`enumerate` gives each position with its cluster. `labels[[0, 3]] = 7` sets two array
    entries.""",
    """
    ```python
    labels = np.zeros(n, dtype=int)
    for number, cluster in ____:
        labels[____] = ____
    return labels
    ```
    """,
]
CUT_K = [
    "Follow the first `n - k` rows of `Z`, and keep track of which clusters exist after each one.",
    """At the start, the ids 0 to `n - 1` exist. Each row removes its two ids and adds a new one.
    After `n - k` rows, `k` ids are left. Look up their members, and turn those into labels.""",
    """A `set` of ids has `remove` and `add`. The steps `cluster_members` and `labels_of` do the
    rest. Row `r` makes the id `n + r`.""",
    """
    ```python
    n = ____
    current = set(range(n))
    for r in range(____):
        current -= {____, ____}
        current.add(____)
    members = ____
    return labels_of(n, [____ for cluster_id in current])
    ```
    """,
]
CUT_HEIGHT = [
    "The heights never go down, so the merges at or below `h` are the first rows of `Z`.",
    "Count those merges. How many clusters do they leave? Ask your `cut_k` for that many.",
    """Comparing an array with a number gives `True` or `False` for each entry. `np.sum` counts
    them.""",
    """
    ```python
    n = ____
    merges_made = int(np.sum(____))
    return cut_k(Z, ____)
    ```
    """,
]
BIGGEST_GAP = [
    "A gap lies between two rows of `Z`. Find the row just below the largest gap.",
    """Subtract each height from the next, and find the position of the largest result. `h` is the
    mean of the two heights there. For `k`, count the merges below `h`: each removes one
    cluster.""",
    """`np.diff` gives the gaps, and `np.argmax` gives the position of the largest. Gap 0 has *one*
    merge below it. Test your `k` on `six_tree`, where it must be 3.""",
    """
    ```python
    heights = ____
    r = np.argmax(____)
    h = ____
    k = ____
    return k, h
    ```
    """,
]
COPHENETIC_DISTANCES = [
    """Work merge by merge, not pair by pair. A merge joins each point of `a` with each point of
    `b`.""",
    """Start with a matrix of zeros. For each row of `Z`, look up the members of its two clusters.
    Write the height for every pair with one point in each, on both sides of the diagonal.""",
    """The step `cluster_members` gives the members. `M[np.ix_(rows, columns)] = 5` fills a whole
    block of a matrix.""",
    """
    ```python
    members = ____
    result = np.zeros(____)
    for a, b, height, size in Z:
        for p in ____:
            for q in ____:
                result[p, q] = result[____] = ____
    return result
    ```
    """,
]
COPHENETIC_CORRELATION = [
    "You need two flat lists with the pairs in the same order: one from `D`, one from the tree.",
    """Find the cophenetic distances. Take the entries above the diagonal of both matrices.
    Correlate.""",
    """`M[np.triu_indices(n, 1)]` lists the entries above the diagonal. `np.corrcoef(x, y)` returns
    a 2 by 2 matrix with ones on its diagonal, and you need only one of its entries.""",
    """
    ```python
    pairs = np.triu_indices(____, ____)
    real, in_tree = ____, ____
    return np.corrcoef(real, in_tree)[____]
    ```
    """,
]
SILHOUETTE = [
    "Find the score of one point first. Test it on the point 15 above, then take the mean of all.",
    """For each point: if it is alone, its score is 0. Otherwise `a` is its mean distance to the
    *other* points with its label. Find its mean distance to each other cluster: the smallest of
    those means is `b`.""",
    """`D[i, labels == c]` gives the distances from point `i` to cluster `c`, and
    `np.unique(labels)` lists the clusters. For its own cluster this includes the 0 to itself, which
    must not count.""",
    """
    ```python
    scores = []
    for i in range(len(D)):
        to_own = D[i, ____]
        if ____:
            scores.append(0)
        else:
            a = to_own.sum() / ____
            b = min(____ for c in np.unique(labels) if ____)
            scores.append(____)
    return ____
    ```
    """,
]
STANDARDIZE = [
    "Each column has its own mean and its own standard deviation.",
    """Make a new array of zeros. For each column whose standard deviation is not 0, subtract its
    mean, divide by its standard deviation, and store the result.""",
    """`X[:, c]` is column `c`. NumPy's `std` divides by `n`, as we want. The `std` of pandas
    divides by `n - 1`.""",
    """
    ```python
    result = np.zeros(X.shape)
    for c in range(____):
        column = ____
        if ____:
            result[:, c] = ____
    return result
    ```
    """,
]
PENGUIN_LABELS = [
    "This takes three function calls. You wrote two of the functions, and SciPy has the other.",
    "Standardise the measurements, build Ward's tree from the result, and cut it by count.",
    "The cell that made `by_raw_numbers` does all of this except the first part.",
]
