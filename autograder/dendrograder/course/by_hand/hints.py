"""Hints for 01_by_hand. They explain the method, and use none of the exercises' numbers."""

LINE_DISTANCES = [
    "Each entry answers one question: how far is the point of this row from that of this column?",
    """Make a table on paper. Write the four points above it, and again down its left side. In
    each box, subtract the smaller of the two points from the larger.""",
    """Type each row of your table as a list, and put the four lists inside one more list, like
    `example_distances`. The diagonal is all zeros, and no entry is negative.""",
]
LINE_MERGES = [
    "Draw the points on a line. In each round, close the smallest gap that is still open.",
    """Copy the table of the run on `example`. In each round, write down the clusters and the gaps
    between neighbours, and choose one smallest gap. That gap is the height.""",
    """There is one merge fewer than there are points. Each has the form `({____}, {____}, ____)`,
    and each set holds *all* the numbers of its cluster.""",
]
LINE_MERGES_COMPLETE = [
    "You still merge the *closest* two clusters. Only the way to measure two clusters changes.",
    """On a line, measure from the left end of the left cluster to the right end of the right
    cluster. Do that for all neighbours, and choose the smallest result.""",
    """Start from your `line_merges`. Two single points have the same distance under both linkages.
    Which of your merges joins clusters with more than one point?""",
]
DENDROGRAM_READING = [
    "Each bar is one merge. It puts all the leaves below it into one cluster, at its height.",
    """List the merges from the lowest to the highest. After each one, write down all the
    clusters. Do not forget the points that are still alone.""",
    """`"height"`: find the first line of your list in which the two letters are together.
    `"count"`: take the last line that is below the cut. `"members"`: take the line that has three
    clusters.""",
]
LINE_LINKAGE = [
    "This is your `line_merges` again, with an id in place of each set.",
    """Write the positions 0, 1, 2, 3 under the four points. These are their ids. Then go through
    your merges in order, and give each new cluster the next number that is free.""",
    """Each row is `[____, ____, ____, ____]`: two ids, the height, and the number of points in the
    new cluster. A row can use only the ids of points, and of clusters that earlier rows made.""",
]
SECOND_MERGE_DIFFERS = [
    """Look at merge 2 in the two tables for `example`. Which distance changed from one table to
    the other, and which did not?""",
    """Take four numbers, and let the first two merge first. Then there are two choices: the third
    number joins that pair, or it joins the fourth. Each linkage must make a different choice.""",
    """Call the three gaps p, q and r, from left to right, with p the smallest. Single linkage
    compares q with r. What does complete linkage compare with r? Choose r between the two.""",
]
MY_MERGES = [
    "Under single linkage on a line, each merge closes one gap between neighbouring points.",
    """Write your six points in order, with the five gaps between them. Close the gaps one at a
    time, from the smallest to the largest.""",
    """When you close a gap, the first set is the *whole* cluster on its left and the second set
    is the *whole* cluster on its right. The height is that one gap, not a sum.""",
]
