"""Hints for 09_in_practice: the idea, a plan, a tool, and a skeleton with blanks."""

TO_GRAMS = [
    """Write a helper for one text, and call it on each. Make the text tidy first, so that fewer
    cases are left.""",
    """Make the letters small, and change a comma to a point. Split the text into its number and its
    unit. With no number, or a number that is not above 0, the mass is missing. Otherwise multiply
    the number by the grams in that unit.""",
    """`text.lower()`, `text.replace(",", ".")` and `text.strip()` tidy a text.
    `text.removesuffix("kg")` takes off an ending. `float("?")` raises `ValueError`, which you can
    catch. Take care: `"4 kg"` also ends in `"g"`.""",
    """
    ```python
    def one_mass(text):
        text, factor = ____, 1
        for unit, grams in [____]:
            if text.endswith(unit):
                text, factor = ____, ____
                break
        try:
            number = ____
        except ValueError:
            return ____
        return ____ if ____ else ____

    return [____ for text in texts]
    ```
    """,
]
CLUSTER_PROFILES = [
    "Take one cluster at a time. Its profile is the median of each column, over its own rows.",
    """Find which labels there are, from the lowest to the highest. For each, pick the rows of `X`
    that have it, and take the median of each column. Skip NaN in that column only.""",
    """With NumPy: `np.unique` gives the sorted labels, `X[labels == 2]` picks rows, and
    `np.nanmedian` skips NaN. With pandas: a `DataFrame` has `groupby`, which takes an array of
    labels.""",
    """
    ```python
    profiles = []
    for label in ____:
        rows = ____
        profiles.append(____(rows, axis=____))
    return np.array(profiles)
    ```
    """,
]
PAIRS_TOGETHER = [
    "You do not need to list the pairs. The size of each group is enough.",
    "Count how often each label appears. A group of `m` has `m(m - 1)/2` pairs. Add those up.",
    "`Counter(labels).values()` gives the sizes. `Counter` works on tuples too.",
    """
    ```python
    sizes = ____
    return sum(____ for m in sizes)
    ```
    """,
]
ADJUSTED_RAND = [
    "T, A and B are all the same kind of count: the pairs of points that share a label.",
    """Count the pairs together in `a`, and in `b`. Two points are together in *both* if they have
    the same label in `a` and the same label in `b`. So give each point the tuple of its two labels,
    and count again. Then use the formula.""",
    """`list(zip(a, b))` makes those tuples, and the step `pairs_together` counts. Divide with `/`,
    not `//`: E is seldom a whole number.""",
    """
    ```python
    A, B, T = ____, ____, ____
    all_pairs = ____
    E = ____
    return (____) / (____)
    ```
    """,
]
STABILITY = [
    "Each sample gives two opinions on the same rows: the old labels, and new ones.",
    """Cluster all of `X` once. For each sample, cluster only its rows. Pick the old labels of the
    same rows, in the same order, and score the two lists. Return the mean score.""",
    """If `rows` is `[4, 0, 2]`, then `X[rows]` is those three rows in that order, and
    `labels[rows]` is their three labels. `ward_labels` does the clustering.""",
    """
    ```python
    labels = ____
    scores = []
    for rows in samples:
        new_labels = ____
        scores.append(adjusted_rand(____, ____))
    return ____
    ```
    """,
]
WITHIN_SQUARES = [
    "Take one cluster at a time, and add up the results.",
    """For each label, pick its rows. Subtract their mean row from each. Square every number that is
    left, and add them all up. You need no square root.""",
    "`X[labels == 2]` picks rows, and `rows.mean(axis=0)` is their centroid.",
    """
    ```python
    total = 0
    for label in np.unique(labels):
        rows = ____
        total += np.sum((____) ** 2)
    return total
    ```
    """,
]
GAP_STATISTIC = [
    "Do exactly the same thing to `X` and to each null set. Then compare the results.",
    """Write a helper for one set of points: cluster it into `k`, work out W, and take the
    logarithm. Take the mean of that over the null sets, and subtract the value for `X`.""",
    """`ward_labels` clusters, the step `within_squares` gives W, and `np.log` is the natural
    logarithm. Each null set needs labels of its own.""",
    """
    ```python
    def log_w(points):
        labels = ____
        return ____

    return np.mean([____ for null in nulls]) - ____
    ```
    """,
]
MY_VERDICTS = [
    "Do to each of your three sets what the lesson did to the penguins.",
    """For each set, make about 20 null sets, and work out the gap for `k` from 1 to 6. Find the
    largest gap. Your verdict is the smallest `k` whose gap is within 0.15 of that.""",
    """`null_sets(points)` makes the null sets. Make them from the set that you are testing, not
    from the penguins. If all six gaps are near 0, the verdict is 1.""",
    """
    ```python
    for points in my_data_sets(STUDENT_ID):
        nulls = ____
        print([round(____, 2) for k in range(1, 7)])
    ```
    """,
]
BREAKS_FILL_MISSING = [
    "The docstring speaks of `None`. Does the code ever mention it?",
    "`if value` and `value or ...` ask whether a value counts as true. Which values do not?",
    "Try `bool(...)` on several numbers. When one surprises you, put it in a list with others.",
]
BREAKS_MOST_TYPICAL = [
    "The docstring speaks of total distance, but the code uses the mean. Are they always alike?",
    "One far number pulls the mean a long way. Does it move the best choice as much?",
    """With four numbers or fewer, the function is always right. Work out each number's total
    distance with `sum(abs(x - y) for y in numbers)`, and compare.""",
]
BREAKS_BEST_AGREEMENT = [
    "The code takes the largest count first, and never changes its mind.",
    """Draw a 2 × 2 table: a row for each label of `a`, a column for each label of `b`, and a count
    of points in each cell. There are two ways to pair the rows with the columns.""",
    """Choose counts so that the largest is on one diagonal, but the other diagonal has the larger
    sum. Then write lists with those counts. `pd.crosstab(np.array(a), np.array(b))` shows your
    table.""",
]
