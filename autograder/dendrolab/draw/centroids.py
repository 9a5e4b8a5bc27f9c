"""Clusters in the plane and their centres, for the lessons on centroid and Ward linkage."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from dendrolab.draw import style
from dendrolab.draw.clouds import place, plane, points
from dendrolab.draw.inputs import Floats, as_points
from dendrolab.draw.words import describe, listed
from dendrolab.quiet import unless_quiet

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike


@unless_quiet
def spokes(*clusters: ArrayLike, title: str | None = None, ax: Axes | None = None) -> None:
    """Draw each cluster with a line from each of its points to its centroid."""
    groups = [plane(as_points(cluster)) for cluster in clusters]
    ax = style.axes(ax, title)
    for number, (group, centre) in enumerate(zip(groups, _centres(groups, ax), strict=True)):
        for point in group:
            ax.plot(*np.transpose([centre, point]), color=style.colour(number), lw=1, alpha=0.6)
    describe(ax, "A line joins each point to the centroid of its cluster.")


@unless_quiet
def merged(
    A: ArrayLike,
    B: ArrayLike,
    C: ArrayLike,
    *,
    t: float,
    title: str | None = None,
    ax: Axes | None = None,
) -> None:
    """Draw the triangle of three centroids, and the line to C from `t` of the way from A to B.

    Each side shows its squared length.
    """
    ax = style.axes(ax, title)
    a, b, c = _centres([plane(as_points(cluster)) for cluster in (A, B, C)], ax)
    new = a + t * (b - a)
    ax.plot(*np.transpose([a, b, c, a]), color=style.GREY, lw=1)
    ax.plot(*np.transpose([new, c]), color=style.ALERT, lw=2, linestyle="dashed")
    ax.scatter(new[0], new[1], s=170, color=style.ALERT, marker="*", zorder=5)
    style.note(ax, "new centre", tuple(new), (4, -17), align="left")
    for name, centre in zip("ABC", (a, b, c), strict=True):
        style.note(ax, name, tuple(centre), (-9, 7), size=12)
    describe(ax, "These are A, B and C, and they form a triangle.")
    for side, start, end in [("A to B", a, b), ("B to C", b, c), ("C to A", c, a)]:
        square = style.number(np.sum((end - start) ** 2))
        describe(ax, f"From {side}, the squared distance is {square}.")
        style.note(ax, f"d² = {square}", tuple(0.3 * start + 0.7 * end), (0, 4), size=9)
    describe(ax, f"A dashed line joins C to the new centre, at {place(new)}.")
    ax.update_datalim([c + 0.2 * (c - new)])  # room for C's name
    ax.autoscale_view()


def _centres(groups: list[Floats], ax: Axes) -> list[Floats]:
    """Draw the groups, with a cross at each centroid, and return the centroids."""
    labels = [number for number, group in enumerate(groups) for _ in group]
    points(np.vstack(groups), labels, ax=ax)
    centres = [group.mean(axis=0) for group in groups]
    across, up = np.transpose(centres)
    ax.scatter(across, up, s=45, color=style.INK, marker="x", zorder=4)
    describe(ax, f"Crosses mark the centroids, at {listed(map(place, centres))}.")
    return centres
