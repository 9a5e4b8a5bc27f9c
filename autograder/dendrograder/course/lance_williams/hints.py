"""Hints for 03_lance_williams: the idea, a plan, a tool, and a skeleton with blanks."""

LW_COEFFICIENTS = [
    """Write each method's update under the recurrence. Which number multiplies d(A,C)? Which
    multiplies d(B,C), which d(A,B), and which the absolute difference?""",
    """Start with `"weighted"` and `"average"`: their formulas already have the right form. For
    `"single"` and `"complete"`, start at the mean of the two distances and move down or up by a
    part of their difference. For the last two, put `t` into Stewart's theorem.""",
    """Test a row with numbers. If d(A,C) = 7 and d(B,C) = 5, single linkage must give 5 and
    complete linkage 7. In Stewart's theorem, the sign in front of a term is part of its
    coefficient.""",
    """
    ```python
    if method == "single":
        return (____, ____, ____, ____)
    ____  # complete, average and weighted, in the same way
    t = ____ if method == "centroid" else ____
    return (____, ____, ____, ____)
    ```
    """,
]
LW_UPDATE = [
    "This is the recurrence, typed in Python. It needs no loop and no `if`.",
    "Give the four coefficients names. Multiply each by its own distance, and add the four terms.",
    "`x, y = pair` unpacks a tuple. The bars in the last term mean `abs(...)`.",
    """
    ```python
    alpha_a, alpha_b, beta, gamma = ____
    return alpha_a * ____ + alpha_b * ____ + ____ + ____
    ```
    """,
]
SMALLEST_ENTRY = [
    "The zeros on the diagonal would always win. Hide them, but do not hide any other zero.",
    "Copy the table. Put infinity on the copy's diagonal. Find the row and column of its minimum.",
    """`np.fill_diagonal(T, value)` changes `T` itself and returns nothing. `np.argmin` gives one
    number, and `np.unravel_index` turns it into a row and a column, as in the cell above.""",
    """
    ```python
    hidden = np.array(table, dtype=float)
    np.fill_diagonal(____, ____)
    return np.unravel_index(____, ____)
    ```
    """,
]
NEXT_TABLE = [
    "Most of the new table is a copy of the old one. Only its last row and last column are new.",
    """List the positions other than `a` and `b`. Copy their distances into the top left of a table
    of zeros. Then, for each of them, ask the rule for coefficients, apply the recurrence, and write
    the result in the last row *and* in the last column.""",
    """`table[np.ix_(others, others)]` is the block to copy. `enumerate(others)` gives each
    cluster's new position together with its old one. Index `-1` is the last row or column.""",
    """
    ```python
    others = [c for c in range(len(table)) if ____]
    result = np.zeros((len(others) + 1, len(others) + 1))
    result[:-1, :-1] = ____
    for position, c in enumerate(others):
        coefficients = rule(____, ____, ____)
        result[-1, position] = result[____, ____] = lw_update(____, ____, ____, coefficients)
    return result
    ```
    """,
]
LW_LINKAGE = [
    """Keep three things that match, position by position: the table, the clusters' sizes and their
    ids. Each round writes one row of `Z`, and then updates all three.""",
    """Until one cluster is left: find the smallest entry; write a row with the two *ids*, that
    entry and the total size; make the next table, using the sizes from *before* the merge; remove
    the two old ids and sizes, and add the new ones at the end.""",
    """The steps `smallest_entry` and `next_table` do the work on the table. For a list,
    `[sizes[c] for c in others]` keeps the positions in `others`. The first new id is `len(D)`.""",
    """
    ```python
    n = len(D)
    table, ids, sizes, Z = D, ____, ____, []
    for new_id in range(____, ____):
        a, b = ____
        Z.append([____, ____, ____, ____])
        others = [c for c in range(len(ids)) if c not in (a, b)]
        table = ____
        ids = [ids[c] for c in others] + [____]
        sizes = ____
    return np.array(Z)
    ```
    """,
]
IS_MONOTONE = [
    "Only one column of `Z` matters. One step down in that column is enough for `False`.",
    """Compare each height with the one before it. Return `False` as soon as one is lower. Return
    `True` only after you have seen them all.""",
    "`Z[:, c]` is column `c`, counted from 0. `np.diff` gives the steps between neighbours.",
    """
    ```python
    heights = ____
    for r in range(1, len(heights)):
        if ____:
            return ____
    return ____
    ```
    """,
]
INVERSION_POINTS = [
    "Three points in the plane are enough. On a line it is not possible.",
    """Put A and B on the x axis. They must merge first, so C must be farther from each of them than
    they are from each other. But C must be *nearer* than that to their midpoint.""",
    """Put C straight above the midpoint. In a triangle with three equal sides, is the height longer
    or shorter than a side? Start from that triangle, and move C a little to break the tie.""",
]
