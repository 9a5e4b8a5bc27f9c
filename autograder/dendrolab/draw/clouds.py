"""Points, the edges between them, and their distance matrix."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import compress
from typing import TYPE_CHECKING, Any

import numpy as np

from dendrolab.draw import style
from dendrolab.draw.inputs import Floats, as_edges, as_groups, as_names, as_numbers, as_points
from dendrolab.draw.words import MOST_LISTED, braced, counted, describe, listed
from dendrolab.quiet import unless_quiet

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

MOST_NUMBERS_WRITTEN = 12


def plane(X: Floats) -> Floats:
    """Where the points are drawn: their first two coordinates, or along y = 0."""
    return np.column_stack([X[:, 0], X[:, 1] if X.shape[1] > 1 else np.zeros(len(X))])


def places(spots: Floats) -> dict[tuple[float, float], list[int]]:
    """The points at each place, so that repeated points can share one caption."""
    found: dict[tuple[float, float], list[int]] = {}
    for i, (x, y) in enumerate(spots.tolist()):
        found.setdefault((x, y), []).append(i)
    return found


def bow(start: Floats, end: Floats) -> Floats:
    """An arc over the number line, where straight edges would hide one another."""
    t = np.linspace(0, 1, 25)
    rise = abs(end[0] - start[0]) * t * (1 - t)
    return np.column_stack([start[0] + t * (end[0] - start[0]), rise])


@unless_quiet
def points(
    X: ArrayLike,
    labels: Iterable[object] | None = None,
    *,
    names: Iterable[object] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    first_colour: int = 0,
) -> None:
    """Draw points, with a colour and a shape for each label (-1 is noise; strings get a legend).

    One column, or a list of numbers, is a number line. Of more columns, the first two are drawn.
    Start at a later `first_colour` where the clusters must not be taken for another panel's.
    """
    _scatter(as_points(X), labels, names, title, ax, first_colour)


@unless_quiet
def spanning_tree(
    X: ArrayLike,
    edges: Iterable[Any],
    labels: Iterable[object] | None = None,
    *,
    names: Iterable[object] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
) -> None:
    """Draw points and the edges `(i, j, length)`. An edge between two labels is dashed."""
    from matplotlib.collections import LineCollection

    cloud = as_points(X)
    links = as_edges(edges, len(cloud))
    captions = as_names(names, len(cloud))
    ax, groups = _scatter(cloud, labels, None if names is None else captions, title, ax)
    spots, flat = plane(cloud), cloud.shape[1] == 1
    paths = [bow(spots[i], spots[j]) if flat else spots[[i, j]] for i, j, _ in links]
    if not paths:
        return
    crossing = [groups[i] != groups[j] for i, j, _ in links]
    describe(ax, _edges_in_words(links, captions, crossing))
    inside = [style.GREY if labels is None else style.colour(groups[i]) for i, _, _ in links]
    lines = LineCollection(
        paths,
        colors=[style.GREY if cut else c for cut, c in zip(crossing, inside, strict=True)],
        linestyles=["dashed" if cut else "solid" for cut in crossing],
        linewidths=1.7 if len(cloud) <= 100 else 0.9,
    )
    ax.add_collection(lines)
    if flat:
        ax.set_ylim(0, 1.5 * max(path[:, 1].max() for path in paths) or 1.0)
    for path, (_, _, length) in zip(paths, links, strict=True):
        if len(links) < MOST_NUMBERS_WRITTEN and np.ptp(path, axis=0).any():
            x, y = path[len(path) // 2] if flat else path.mean(axis=0)
            style.note(ax, style.number(length), (x, y), (0, -3), size=8)


def _scatter(
    X: Floats,
    labels: Iterable[object] | None,
    names: Iterable[object] | None,
    title: str | None,
    ax: Axes | None,
    first_colour: int = 0,
) -> tuple[Axes, list[int]]:
    n, dimensions = X.shape
    labels = list(labels) if isinstance(labels, Iterable) else labels
    groups, captions, spots = as_groups(labels, n), as_names(names, n), plane(X)
    if dimensions == 1:
        ax = style.axes(ax, title, (6.4, 1.5 if title else 1.25))
        _number_line(ax, X[:, 0])
    else:
        ax = style.axes(ax, title)
        ax.set_aspect("equal", adjustable="datalim")
        ax.margins(0.12 if n <= 30 else 0.05)
    if dimensions > 2:
        ax.set_xlabel(f"the first 2 of {dimensions} dimensions", color=style.GREY, fontsize=9)

    worded = labels is not None and all(isinstance(label, str) for label in labels)
    for group in sorted(set(groups)):
        xs, ys = spots[np.equal(groups, group)].T
        look = group if group < 0 else group + first_colour
        ax.scatter(
            xs,
            ys,
            s=75 if n <= 30 else 38 if n <= 150 else 18 if n <= 1000 else 7,
            color=style.colour(look),
            marker=style.marker(look),
            edgecolors="white",
            linewidths=0.6 if n <= 150 else 0.25,
            zorder=3,
            clip_on=dimensions > 1,
            label=style.literal(labels[groups.index(group)]) if labels and worded else None,
        )
    if worded and max(groups) < MOST_NUMBERS_WRITTEN:
        ax.legend(fontsize=8.5, framealpha=0.85, edgecolor="none", handletextpad=0.1)
    for spot, here in places(spots).items():
        if names is not None:
            style.note(ax, ", ".join(captions[i] for i in here), spot, (0, 8))
        elif len(here) > 1 and n <= 60:
            style.note(ax, f"×{len(here)}", spot, (0, 8), size=9)
    called = None if names is None else captions
    describe(ax, _points_in_words(X, called))
    if labels is not None:
        describe(ax, _clusters_in_words(X, groups, labels if worded else None, called))
    return ax, groups


def place(point: Floats) -> str:
    numbers = ", ".join(map(style.number, point[:2]))
    return numbers if len(point) == 1 else f"({numbers})"


def _points_in_words(X: Floats, names: list[str] | None) -> str:
    opening = f"{counted(len(X), 'point')} {'on a line' if X.shape[1] == 1 else 'in the plane'}"
    if len(X) > MOST_LISTED:
        return f"{opening}, between {place(X.min(axis=0))} and {place(X.max(axis=0))}."
    called = [f"{name} at " for name in names] if names else [""] * len(X)
    return f"{opening}: {listed(name + place(x) for name, x in zip(called, X, strict=True))}."


def _clusters_in_words(
    X: Floats, groups: list[int], words: list[object] | None, names: list[str] | None
) -> str:
    """`words` holds each point's label, if the labels are the names of the clusters."""
    names = names or [place(x) for x in X[:MOST_LISTED]]
    clusters = []
    for group in range(max(groups) + 1):
        members = np.flatnonzero(np.equal(groups, group))
        if len(X) <= MOST_LISTED:
            cluster = braced(names[i] for i in members)
        else:
            cluster = f"{counted(len(members), 'point')} around {place(X[members].mean(axis=0))}"
        clusters.append(f"{words[members[0]]} with {cluster}" if words else cluster)
    noise = f" Noise: {counted(groups.count(-1), 'point')}." if -1 in groups else ""
    return f"{counted(len(clusters), 'cluster')}: {listed(clusters)}.{noise}"


def _edges_in_words(edges: list[tuple[int, int, float]], names: list[str], cut: list[bool]) -> str:
    each = [f"{names[i]} to {names[j]} of length {style.number(length)}" for i, j, length in edges]
    if len(edges) > MOST_LISTED:
        longest = sorted((length for _, _, length in edges), reverse=True)[:3]
        text = f"{len(edges)} edges, of which the longest are {listed(map(style.number, longest))}."
    else:
        text = f"{counted(len(edges), 'edge')}: {listed(each)}."
    dashed = listed(compress(each, cut))
    return f"{text} Dashed, between clusters: {dashed}." if dashed else text


def _matrix_in_words(table: Floats, names: list[str]) -> str:
    opening = f"A {len(table)} by {len(table)} matrix"
    if len(table) > MOST_LISTED:
        return f"{opening}, from {style.number(table.min())} to {style.number(table.max())}."
    rows = (", ".join(map(style.number, row)) for row in table)
    each = (f"Row {name}: {row}." for name, row in zip(names, rows, strict=True))
    return f"{opening}, with the columns in the order of the rows. {' '.join(each)}"


def _number_line(ax: Axes, values: Floats) -> None:
    ax.spines["left"].set_visible(False)
    ax.spines["bottom"].set_position(("data", 0))
    ax.set_yticks([])
    ax.set_ylim(-0.5, 1)
    ax.margins(x=0.08)
    ax.tick_params("x", length=7, labelsize=10)
    ticks = np.unique(values)
    written = [f"{tick:g}" for tick in ticks]
    # Each point has its own tick, if the numbers are exact and fit side by side.
    exact = np.allclose(np.array(written, dtype=float), ticks, rtol=1e-12, atol=0)
    if exact and (np.diff(ticks) > np.ptp(ticks) * max(map(len, written)) / 70).all():
        ax.set_xticks(ticks, written)


@unless_quiet
def matrix(
    D: ArrayLike,
    *,
    names: Iterable[object] | None = None,
    title: str | None = None,
    ax: Axes | None = None,
    darkest: float | None = None,
) -> None:
    """Draw a square matrix of distances, darker for farther. A small one shows its numbers.

    Give several matrices the same `darkest` distance, and they share one scale.
    """
    table = as_numbers(D, "D")
    if table.ndim != 2 or table.shape[0] != table.shape[1] or table.size == 0:
        raise ValueError(f"D must be a square matrix, but its shape is {table.shape}")
    n = len(table)
    captions = [style.literal(name) for name in as_names(names, n)]
    side = min(5.0, 1.5 + 0.42 * n)
    ax = style.axes(ax, title, (side + 0.5, side))
    describe(ax, _matrix_in_words(table, captions))
    low, high = min(0, table.min()), darkest or table.max() or 1
    image = ax.imshow(table, cmap="Blues", vmin=low, vmax=high)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    if n <= 30:
        turn = (
            90
            if max(map(len, captions)) > (max(3, 21 // n) if n <= MOST_NUMBERS_WRITTEN else 1)
            else 0
        )
        ax.set_xticks(range(n), captions, rotation=turn)
        ax.set_yticks(range(n), captions)
    if n > MOST_NUMBERS_WRITTEN:
        ax.figure.colorbar(image, ax=ax, shrink=0.8).ax.spines[:].set_visible(False)
        return
    for (i, j), value in np.ndenumerate(table):
        ink = "white" if value - low > 0.6 * (high - low) else style.INK
        size = 10 if n <= 6 else 7.5
        ax.text(j, i, style.number(value), ha="center", va="center", color=ink, fontsize=size)
