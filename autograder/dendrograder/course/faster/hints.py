"""Hints for 07_faster: the idea, a plan, a tool, and a skeleton with blanks."""

FIRST_SWEEP = [
    """Each earlier point has two links: its old one, and the offer. It keeps the shorter one. The
    length of the longer one goes to its *old* target, as a possible new offer.""",
    """Copy the three lists, and add the newcomer to `pointer` and `height`. For each earlier point,
    in order: first pass the longer length to its old target, if that lowers the target's offer.
    Then, if the point's own offer is shorter than its height, let it take the offer.""",
    """`list(pointer)` makes a copy. `max` gives the longer link, and `min` keeps the better offer.
    Pass the length on *before* you change the point's pointer or height.""",
    """
    ```python
    new = len(pointer)
    pointer, height, offers = list(pointer) + [____], list(height) + [____], list(offers)
    for j in range(new):
        old_target = ____
        offers[old_target] = min(____, ____)
        if ____:
            pointer[j], height[j] = ____, ____
    return pointer, height
    ```
    """,
]
SECOND_SWEEP = [
    "A pointer must lead to the *last* point of the cluster. The heights do not change here.",
    """For each point, compare its own height with the height of its target. If the target's height
    is not above its own, the newcomer is in that cluster too, so move the pointer to it.""",
    "The target of `j` is `pointer[j]`. Use that as an index into `height`. The newcomer is last.",
    """
    ```python
    result = list(pointer)
    for j in range(len(pointer) - 1):
        if height[____] <= height[____]:
            result[j] = ____
    return result
    ```
    """,
]
SLINK = [
    "Start with the tree of point 0 alone. Then add the other points, one at a time.",
    """One point alone points to itself, at height infinity. For each newcomer, ask for its row
    once. That row holds its offers. Do the first sweep, then the second sweep, and forget the
    row.""",
    """The steps `first_sweep` and `second_sweep` do the work, so solve those first: they have their
    own hints. One returns two lists, and the other returns only the pointers.""",
    """
    ```python
    pointer, height = [____], [____]
    for newcomer in range(____, ____):
        pointer, height = ____
        pointer = ____
    return pointer, height
    ```
    """,
]
GROW_CHAIN = [
    """Ask the tip for its nearest neighbour. If you have just come from there, stop. If not, go
    there.""",
    """Copy the chain. Repeat: list all the clusters except the tip; get their distances in one
    call; find the nearest. If it is the cluster before the tip, return the chain and that distance.
    Otherwise add it to the chain.""",
    """`chain[-1]` is the tip. `chain[-2]` is the cluster before it, if the chain is long enough.
    `np.argmin` gives a position in `others`, not in `clusters`.""",
    """
    ```python
    chain = list(chain)
    while True:
        others = [cluster for cluster in clusters if ____]
        lengths = distances(____, ____)
        nearest = others[____]
        if len(chain) > 1 and ____:
            return chain, ____
        chain.append(____)
    ```
    """,
]
SORTED_TREE = [
    "A cluster's id depends on its row. So sort first, and give out the ids afterwards.",
    """Keep a dict from a cluster to its id, and start with the single points. For each merge,
    lowest first: look up the ids of its two halves, write the row, and give their union the next
    id.""",
    """A list cannot be a key of a dict. `frozenset(A)` can, and it ignores the order of the points.
    `sorted(merges, key=lambda merge: merge[2])` sorts by height.""",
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
NN_CHAIN = [
    """There are two separate jobs. First find all the merges, in any order. Then turn them into
    `Z`.""",
    """Start with one cluster for each point, and an empty chain. Until one cluster is left: if the
    chain is empty, put any cluster on it; grow it until it ends in a mutual pair; take those two
    off the chain, and *keep the rest*; note the merge; replace the two clusters by their union.""",
    """The steps `grow_chain` and `sorted_tree` do the two jobs, and have their own hints.
    `chain.pop()` removes the tip and returns it. `clusters.remove(A)` removes a cluster.""",
    """
    ```python
    clusters = ____
    chain, merges = [], []
    while ____:
        if not chain:
            chain = [____]
        chain, height = ____
        A, B = ____, ____
        merges.append(____)
        clusters = [cluster for cluster in clusters if ____] + [____]
    return ____
    ```
    """,
]
CLUSTERING_FEATURE = [
    "The three parts are a count, a vector and one number. Test them on the three points above.",
    "Count the rows. Add the rows together. Square every entry of `X`, and add up all the squares.",
    "`sum(axis=0)` on an array gives one total for each column. `sum()` gives a single total.",
    """
    ```python
    count = ____
    linear_sum = ____
    square_sum = ____
    return count, linear_sum, square_sum
    ```
    """,
]
FEATURE_RADIUS = [
    "Use the right-hand side of the formula for R². It needs only the feature, and no points.",
    """Unpack the feature, and find the centroid. Work out R². If rounding has made it negative, use
    0. Then take the square root.""",
    "`np.sum(v**2)` is the squared length of a vector `v`. `max(x, 0)` is never negative.",
    """
    ```python
    N, LS, SS = feature
    c = ____
    squared_radius = ____ - ____
    return np.sqrt(____)
    ```
    """,
]
BIRCH_LEAVES = [
    "Keep one feature for each leaf entry. Try the point on a *copy* of the nearest one.",
    """For each point: find the entry with the nearest centroid, if there is any entry. Add the
    point's own feature to that entry's feature. If the radius of the sum is small enough, store the
    sum. Otherwise start a new entry. The point's label is the position of its entry.""",
    """`clustering_feature(np.array([x]))` is the feature of one point. `+` on two tuples joins
    them, so add the three parts one by one. `np.argmin` gives the position of the smallest
    distance.""",
    """
    ```python
    entries, labels = [], []
    for x in X:
        own = ____
        if entries:
            best = np.argmin([____ for N, LS, SS in entries])
            trial = (____, ____, ____)
            if ____:
                entries[best] = trial
                labels.append(____)
                continue
        labels.append(____)
        entries.append(____)
    return labels
    ```
    """,
]
