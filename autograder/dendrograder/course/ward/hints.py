"""Hints for 04_ward: the idea, a plan, a tool, and a skeleton with blanks."""

SUM_OF_SQUARES = [
    "A squared distance is a sum of squared differences, so you need no square root at all.",
    "Find the centroid. Subtract it from every point. Square all the entries, and add them up.",
    """`X.mean(axis=0)` gives one mean for each column. Without `axis` you get a single number,
    which is not the centroid. An `(n, d)` array minus a `(d,)` array works row by row.""",
    """
    ```python
    centroid = ____
    differences = ____
    return np.sum(____)
    ```
    """,
]
MERGE_COST = [
    "The cost is the score after the merge, minus the score before it.",
    """Put the points of both clusters into one array, and find its sum of squares. Subtract the sum
    of squares of each cluster alone.""",
    "`np.vstack([A, B])` puts the rows of two arrays together. `A + B` does not: it adds numbers.",
    """
    ```python
    union = ____
    before = ____ + ____
    return ____ - before
    ```
    """,
]
LINE_WARD_HEIGHTS = [
    "Copy the table for 2, 4 and 12. Each merge needs two sizes, two centroids, and a cost.",
    """In each round, find the cost of merging each two neighbouring clusters, and choose the
    smallest. After a merge, the new cluster has a new centroid and a new size.""",
    """The cost is the product of the sizes, divided by their sum, times the *squared* distance
    between the centroids. The height is not the cost: double the cost, then take the root.""",
]
WARD_COEFFICIENTS = [
    "The equation above the exercise is almost the recurrence. Only its left side is different.",
    """Divide both sides by the factor on the left. Then read off the number in front of each of the
    three old costs. Is there a term with an absolute value?""",
    """A minus sign is part of its coefficient. Use `/`, not `//`, and put brackets round each sum.
    As a test, the four results must add up to 1.""",
    """
    ```python
    divisor = ____
    return (____ / divisor, ____ / divisor, ____ / divisor, ____)
    ```
    """,
]
WARD_LINKAGE = [
    "This is the loop of notebook 2, with `merge_cost` as the distance between two clusters.",
    """Keep each current cluster's points under its id. Until one cluster is left: find the pair
    with the smallest cost; join their points; write a row with the two ids, the *height* and the
    size; remove the two clusters, and store their union under the next id.""",
    """A dict from id to array works well, and `clusters.pop(a)` removes one and returns it.
    `X[[p]]` is point `p` as an array with one row. `itertools.combinations(clusters, 2)` gives
    every pair of ids. `max(cost, 0)` protects the square root.""",
    """
    ```python
    from itertools import combinations

    n = len(X)
    clusters = {p: ____ for p in range(n)}
    Z = []
    for new_id in range(____, ____):
        cost, a, b = min((____, a, b) for a, b in combinations(clusters, 2))
        clusters[new_id] = ____  # and remove a and b
        Z.append([a, b, ____, ____])
    return np.array(Z)
    ```
    """,
]
