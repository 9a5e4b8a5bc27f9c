"""Union-find's list of parents, drawn as trees."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from dendrolab.draw import style
from dendrolab.draw.words import describe, listed
from dendrolab.quiet import unless_quiet

if TYPE_CHECKING:
    from matplotlib.axes import Axes


@unless_quiet
def parents(parent: Sequence[int], *, title: str | None = None, ax: Axes | None = None) -> None:
    """Draw an arrow from each point to its parent. Roots, their own parents, are on top."""
    n = len(parent)
    depth = {i: 0 for i in range(n) if parent[i] == i}
    for level in range(n):
        depth |= {i: level + 1 for i in range(n) if i not in depth and parent[i] in depth}
    if len(depth) < n:
        raise ValueError(f"parent must lead every point to a root, but it is {list(parent)}")

    ax = style.axes(ax, title, (4.0, 2.6))
    describe(ax, f"Roots: {listed(i for i in range(n) if not depth[i])}.")
    if arrows := listed(f"{i} to {parent[i]}" for i in range(n) if depth[i]):
        describe(ax, f"Arrows lead from {arrows}.")
    for i in range(n):
        spot = (i, -depth[i])
        ax.scatter(*spot, s=420, color=style.GREY if depth[i] else style.colour(0), zorder=3)
        ax.text(*spot, str(i), ha="center", va="center", color="white", weight="bold")
        if depth[i]:
            arrow = {"arrowstyle": "-|>", "color": style.INK, "shrinkA": 11, "shrinkB": 11}
            ax.annotate("", (parent[i], 1 - depth[i]), spot, arrowprops=arrow)
    ax.set(xlim=(-0.6, n - 0.4), ylim=(-max(2, *depth.values()) - 0.4, 0.4), xticks=[], yticks=[])
    ax.set_xlabel(f"parent = {[int(p) for p in parent]}", color=style.INK)
    ax.spines[:].set(visible=True, alpha=0.4)
