"""The pictures of the last notebook: heat maps, trees side by side, and regions of an image."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any

import numpy as np

from dendrolab.draw import style
from dendrolab.draw.clouds import points
from dendrolab.draw.inputs import Floats, as_groups, as_tree
from dendrolab.draw.layout import Layout, layout
from dendrolab.draw.trees import dendrogram
from dendrolab.draw.words import counted, describe, listed
from dendrolab.quiet import unless_quiet

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike, NDArray

    from dendrolab.data import BloodCells

_LABEL_BOX = {"facecolor": "white", "edgecolor": "none", "pad": 1}


@unless_quiet
def heat_map(
    cells: BloodCells,
    cell_tree: ArrayLike | None = None,
    gene_tree: ArrayLike | None = None,
    *,
    title: str = "",
) -> None:
    """Draw gene expression, with the rows and columns in the order of their trees' leaves."""
    from matplotlib.colors import to_rgb
    from matplotlib.patches import Patch

    figure = style.new_figure((10, 6.4))
    figure.suptitle(style.literal(title), color=style.INK)
    ax = figure.subplot_mosaic(
        [[".", ".", "genes", "."], ["cells", "types", "map", "key"]],
        width_ratios=[0.01 if cell_tree is None else 5, 0.6, 26, 4.5],
        height_ratios=[0.01 if gene_tree is None else 1, 6],
    )
    rows, columns = (list(range(length)) for length in cells.X.shape)
    if cell_tree is not None:
        rows = _margin(ax["cells"], layout(cell_tree), sideways=True)
    if gene_tree is not None:
        columns = _margin(ax["genes"], layout(gene_tree), sideways=False)

    table = cells.X[np.ix_(rows, columns)]
    image = ax["map"].imshow(table, aspect="auto", cmap="Greys", interpolation="nearest")
    ax["map"].set_xticks(range(len(columns)), cells.genes[columns], rotation=90, fontsize=8)
    ax["map"].set_yticks([])
    colours = {name: style.colour(i) for i, name in enumerate(np.unique(cells.cell_types))}
    ax["types"].imshow([[to_rgb(colours[name])] for name in cells.cell_types[rows]], aspect="auto")
    key = [Patch(color=colour, label=name) for name, colour in colours.items()]
    ax["key"].legend(handles=key, loc="upper left", frameon=False, fontsize=9, borderaxespad=0)
    figure.colorbar(image, ax["key"].inset_axes((0.1, 0, 0.15, 0.5)), label="expression")
    for name in ("cells", "genes", "types", "key"):
        ax[name].set_axis_off()
    describe(ax["map"], _heat_map_in_words(cells, rows))


def _heat_map_in_words(cells: BloodCells, rows: list[int]) -> str:
    text = "A heat map of {} cells by {} genes.".format(*cells.X.shape)
    runs = [list(run) for _, run in groupby(rows, key=lambda row: cells.cell_types[row])]
    if len(runs) > len(rows) / 4:
        return f"{text} The types of cell are mixed, and there is no pattern."
    bands = (
        f"{len(run)} of type {cells.cell_types[run[0]]}, darkest at "
        + listed(cells.genes[np.argsort(-cells.X[run].mean(axis=0))[:3]])
        for run in runs
    )
    return f"{text} The rows form bands. From the top: {'; '.join(bands)}."


def _margin(ax: Axes, tree: Layout, *, sideways: bool) -> list[int]:
    """Draw a bare tree along one side of the heat map, and return the order of its leaves."""
    for row in range(len(tree.children)):
        along, up = np.transpose(tree.arch(row))
        ax.plot(*((-up, along) if sideways else (along, up)), color=style.INK, linewidth=0.8)
    ax.margins(0.02)
    if sideways:
        ax.set_ylim(len(tree.order) - 0.5, -0.5)
    else:
        ax.set_xlim(-0.5, len(tree.order) - 0.5)
    return tree.order


@unless_quiet
def tallies(kinds: ArrayLike, trees: Mapping[str, ArrayLike], *, clusters: int) -> None:
    """Cut each tree, and draw how many cells of each kind its clusters hold."""
    kinds = np.asarray(kinds)
    for (title, Z), ax in zip(trees.items(), style.panels(len(trees)), strict=True):
        groups, stacked = _cut(Z, clusters), np.zeros(clusters)
        for i, kind in enumerate(np.unique(kinds)):
            counts = np.bincount(np.compress(kinds == kind, groups), minlength=clusters)
            bars = ax.bar(range(clusters), counts, bottom=stacked, color=style.colour(i))
            words = [f"{kind}: {count}" if count else "" for count in counts]
            ax.bar_label(bars, words, label_type="center", fontsize=8, bbox=_LABEL_BOX)
            stacked += counts
        ax.set_xticks(range(clusters), [f"cluster {i + 1}" for i in range(clusters)])
        style.axes(ax, title).set(ylim=(0, 1.1 * stacked.max()), ylabel="cells")
        describe(ax, "A bar for each cluster.")
        for i in range(clusters):
            held = Counter(kinds[np.equal(groups, i)].tolist())
            describe(ax, f"Cluster {i + 1}: {listed(f'{n} {kind}' for kind, n in held.items())}.")


@unless_quiet
def cuts(X: ArrayLike, trees: Mapping[str, ArrayLike], *, clusters: int, truth: ArrayLike) -> None:
    """Draw each tree, under the points coloured by its cut.

    A point is ringed if most of its cluster has another label in `truth`.
    """
    _, kinds = np.unique(truth, return_inverse=True)
    axes = style.panels(2 * len(trees), columns=len(trees))
    for column, (title, Z) in enumerate(trees.items()):
        groups = np.array(_cut(Z, clusters))
        points(X, groups, title=title, ax=axes[column])
        usual = [np.bincount(kinds[groups == group]).argmax() for group in groups]
        x, y = np.asarray(X)[kinds != usual].T
        axes[column].scatter(x, y, s=170, facecolors="none", edgecolors=style.INK)
        describe(axes[column], f"Ringed as misplaced: {counted(len(x), 'point')}.")
        between = np.append(0, as_tree(Z)[:, 2])[-clusters:][:2].mean()
        dendrogram(Z, cut=between, ax=axes[len(trees) + column])


@unless_quiet
def boxed(image: Floats, window: tuple[slice, slice]) -> None:
    """Draw an image, with a box around `image[window]`."""
    from matplotlib.patches import Rectangle

    ax = style.axes(None, None)
    _photo(ax, image, "The photograph")
    rows, columns = window
    corner = columns.start - 1.5, rows.start - 1.5
    width, height = columns.stop - columns.start, rows.stop - rows.start
    ax.add_patch(Rectangle(corner, width, height, fill=False, color=style.colour(1), linewidth=2))
    describe(ax, f"A box marks {width} by {height} of its pixels.")


@unless_quiet
def regions(image: Floats, trees: Mapping[str, ArrayLike], *, clusters: int) -> None:
    """Draw an image, then its pixels coloured by the cut of each tree."""
    first, *others = style.panels(1 + len(trees))
    _photo(first, image, "The pixels")
    for (title, Z), ax in zip(trees.items(), others, strict=True):
        groups = _cut(Z, clusters)
        _photo(ax, _coloured(image, groups), title)
        describe(ax, _regions_in_words(np.reshape(groups, image.shape)))


@unless_quiet
def outlines(image: Floats, labels: ArrayLike) -> None:
    """Draw an image, and beside it its pixels' clusters, tinted and outlined."""
    plain, marked = style.panels(2)
    groups = np.reshape(labels, image.shape)
    _photo(plain, image, "The photograph")
    _photo(marked, image, f"{len(np.unique(groups))} regions")
    marked.imshow(_coloured(image, as_groups(groups.flat, image.size)), alpha=0.45)
    describe(marked, _regions_in_words(groups))
    y, x = np.nonzero(np.diff(groups, axis=1))
    marked.vlines(x + 0.5, y - 0.5, y + 0.5, color="white", linewidth=0.9)
    y, x = np.nonzero(np.diff(groups, axis=0))
    marked.hlines(y + 0.5, x - 0.5, x + 0.5, color="white", linewidth=0.9)


def _regions_in_words(groups: NDArray[Any]) -> str:
    from scipy.ndimage import label

    masks = [groups == group for group in np.unique(groups)]
    each = (
        f"{counted(mask.sum(), 'pixel')} in {counted(label(mask)[1], 'piece')}" for mask in masks
    )
    return f"The colours show {counted(len(masks), 'cluster')}: {listed(each)}."


def _coloured(image: Floats, groups: list[int]) -> Floats:
    from matplotlib.colors import to_rgb

    return np.reshape([to_rgb(style.colour(group)) for group in groups], (*image.shape, 3))


def _photo(ax: Axes, image: Floats, title: str) -> None:
    style.axes(ax, title).imshow(image, cmap="gray")
    ax.set_axis_off()
    describe(ax, f"An image, {image.shape[1]} pixels wide and {image.shape[0]} high.")


def _cut(Z: ArrayLike, clusters: int) -> list[int]:
    """SciPy cuts by height, and these heights may go down, so the row numbers stand in for them."""
    from scipy.cluster.hierarchy import fcluster

    tree = as_tree(Z)
    tree[:, 2] = np.arange(len(tree))
    return as_groups(fcluster(tree, clusters, "maxclust"), len(tree) + 1)
