"""The dendrogram that notebook 1 asks students to read."""

from dendrolab.draw import style
from dendrolab.draw.trees import dendrogram
from dendrolab.draw.words import describe
from dendrolab.quiet import unless_quiet

LEAVES = "DAHBECFG"
TREE = (
    (5, 6, 1, 2),
    (1, 2, 2, 2),
    (7, 8, 3, 3),
    (3, 4, 4, 2),
    (0, 9, 6, 3),
    (10, 11, 7, 5),
    (12, 13, 9, 8),
)


def bars_in_words() -> list[str]:
    """What each bar joins: as much as the picture shows, and no more."""
    parts = [*LEAVES, *(f"the bar at height {row[2]}" for row in TREE)]
    return [f"The bar at height {h} joins {parts[a]} and {parts[b]}." for a, b, h, _ in TREE]


@unless_quiet
def mystery_tree() -> None:
    """Draw the tree on a grid, with its heights left for the reader to find."""
    ax = style.axes(None, "Eight points, A to H", (6.0, 4.0))
    dendrogram(TREE, names=LEAVES, heights=False, ax=ax)
    # The usual description lists each cluster's members, which is the reader's task here.
    describe(ax, " ".join(["A dendrogram.", *bars_in_words()]), replace=True)
    ax.set_yticks(range(10))
    ax.grid(axis="y", color=style.GREY, alpha=0.3)
    ax.set_axisbelow(True)
