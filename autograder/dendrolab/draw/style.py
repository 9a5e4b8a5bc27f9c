"""The colours, shapes and axes that all pictures share."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any, cast

from dendrolab.quiet import unless_quiet

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's palette, with a violet in place of its faint yellow.
COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#6f4bb8")
# Six shapes against seven colours: no two of the first 42 clusters look alike.
MARKERS = ("o", "s", "^", "D", "v", "P")
INK = "#24292f"
GREY = "#7d8590"
ALERT = "#d55e00"


def colour(group: int) -> str:
    """The colour of a cluster; a negative group is noise."""
    return GREY if group < 0 else COLOURS[group % len(COLOURS)]


def marker(group: int) -> str:
    return "X" if group < 0 else MARKERS[group % len(MARKERS)]


def number(value: float) -> str:
    """Three significant digits, or the nearest whole number from 100 up."""
    return f"{value:.0f}" if 100 <= abs(value) < 1e6 else f"{value + 0.0:.3g}"


def literal(text: object) -> str:
    """Text that Matplotlib will not read as mathematics."""
    return str(text).replace("$", r"\$")


def new_figure(size: tuple[float, float]) -> Figure:
    import matplotlib.pyplot as plt

    return plt.figure(figsize=size, layout="constrained", facecolor="white")


def axes(ax: Axes | None, title: str | None, size: tuple[float, float] = (5.2, 3.8)) -> Axes:
    """`ax`, or the axes of a new figure of `size` inches, in the house style."""
    if ax is None:
        ax = new_figure(size).add_subplot()
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[:].set_color(GREY)
    ax.tick_params(color=GREY, labelcolor=INK, labelsize=9)
    if title is not None:
        ax.set_title(literal(title), color=INK, fontsize=11)
    return ax


def note(
    ax: Axes,
    text: str,
    at: tuple[float, float],
    offset: tuple[float, float],
    *,
    size: float = 10,
    align: str = "center",
) -> None:
    """Write `text` a few points away from `at`, on white to keep it clear of lines."""
    ax.annotate(
        literal(text),
        at,
        offset,
        textcoords="offset points",
        ha=align,
        fontsize=size,
        color=INK,
        zorder=4,
        bbox={"boxstyle": "round,pad=0.08", "color": "white", "alpha": 0.85, "linewidth": 0},
    )


def panels(count: int, *, columns: int | None = None) -> list[Axes]:
    """`count` axes side by side, row by row, to pass as `ax=`."""
    if count < 1 or (columns is not None and columns < 1):
        raise ValueError(f"count and columns must be at least 1, not {count} and {columns}")
    columns = columns or (count if count <= 4 else 3)
    return _grid(count, columns) or [cast("Axes", _Nothing())] * count


@unless_quiet
def _grid(count: int, columns: int) -> list[Axes]:
    rows = math.ceil(count / columns)
    width = min(4.8, 11.4 / columns) if columns > 1 else 7.0
    size = (width * columns, min(3.6, 0.92 * width) * rows)
    figure = new_figure(size)
    return [axes(figure.add_subplot(rows, columns, i + 1), None) for i in range(count)]


class _Nothing:
    """Stands in for axes while pictures are off: any method may be called, to no effect."""

    def __getattr__(self, name: str) -> _Nothing:
        return self

    def __getitem__(self, key: object) -> _Nothing:
        return self

    def __call__(self, *args: Any, **kwargs: Any) -> _Nothing:
        return self

    __iter__ = None  # Otherwise __getitem__ would make a loop over it endless.
