"""Hints for 05_mst: the idea, a plan, a tool, and a skeleton with blanks."""

COMPONENTS = [
    "Two points are in the same component when they have the same root. So a root is a good label.",
    """Make every point its own parent. For each pair, find the two roots, and make one root the
    parent of the other. At the end, find the root of every point.""",
    """`list(range(n))` is the first list of parents. Write `find` as a small function with a
    `while` loop: you need it three times.""",
    """
    ```python
    parent = ____

    def find(point):
        while ____:
            point = ____
        return point

    for i, j in pairs:
        parent[____] = ____
    return [____ for point in range(n)]
    ```
    """,
]
KRUSKAL = [
    "This is `components` with the pairs sorted by length, and a record of the useful pairs.",
    """List every pair `i < j` with its length, and sort the list. Go through it. If the two ends
    have different roots, keep the edge and unite the roots. Otherwise skip it.""",
    """Tuples sort by their first entry, so `(length, i, j)` is easy to sort. The result needs
    another order: `(i, j, length)`.""",
    """
    ```python
    n = len(D)
    parent = list(range(n))
    ____  # find, as in exercise 1
    candidates = sorted(____ for i in range(n) for j in range(____, n))
    tree = []
    for length, i, j in candidates:
        if ____:
            parent[____] = ____
            tree.append(____)
    return tree
    ```
    """,
]
MST_TO_LINKAGE = [
    "Each edge is one merge. You only need to know which cluster holds each of its two ends.",
    """Keep, for each point, the id of its current cluster. For each edge, shortest first: look up
    the two ids; give *all* the points of both clusters the new id; write the row.""",
    """`sorted(edges, key=lambda edge: edge[2])` makes a sorted copy. For an array,
    `owner[owner == 3] = 9` changes every 3 to 9, and `np.sum(owner == 9)` counts the nines.""",
    """
    ```python
    n = ____
    owner = np.arange(n)
    Z = []
    for i, j, length in ____:
        a, b, new_id = ____, ____, ____
        owner[____] = new_id
        Z.append([a, b, length, ____])
    return np.array(Z)
    ```
    """,
]
CUT_MST = [
    "Think about the edges that you *keep*. The clusters are their components.",
    """Find `n` from the number of edges. Sort the edges by length, and keep all but the `k - 1`
    longest. Give their ends to `components`.""",
    """`items[:m]` is the first `m` items. Be careful with `items[:-m]`: for `m = 0` it is empty.
    `components` takes pairs, without lengths.""",
    """
    ```python
    n = ____
    by_length = sorted(____, key=____)
    pairs = [____ for i, j, length in by_length[:____]]
    return ____
    ```
    """,
]
PROVE_EQUIVALENCE = [
    "Follow the form of `prove_triangle`: a strategy, a test with an `assert`, and a call to it.",
    """Let Hypothesis make a short list of grid points, with repeats allowed. Turn it into `X`. Find
    every pair's join height from `linkage(X)`, and again from `mst(X)`. Assert that they agree.""",
    """`hierarchy.cophenet(Z)` gives all the join heights of a float array `Z`. Your
    `mst_to_linkage` turns edges into such a tree. `np.allclose` compares two arrays. Do not sort
    the heights: that would hide a wrong tree.""",
    """
    ```python
    @settings(deadline=None, database=None)
    @given(st.lists(____, min_size=____, max_size=____))
    def test(points):
        X = np.array(points, dtype=float)
        from_tree = ____
        from_edges = ____
        assert ____, f"fails on {points}"

    ____
    ```
    """,
]
