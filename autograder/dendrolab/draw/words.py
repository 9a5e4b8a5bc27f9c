"""Text alternatives: what each picture shows, for a reader who cannot see it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from dendrolab.quiet import unless_quiet

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

MOST_LISTED = 12  # beyond this many points, a description gives a summary

_sentences: WeakKeyDictionary[Axes, list[str]] = WeakKeyDictionary()


@unless_quiet
def describe(ax: Axes, text: str, *, replace: bool = False) -> None:
    """Add to the text alternative of `ax`. The kit's own pictures describe themselves."""
    from dendrolab.draw.figure import show_with_description

    show_with_description(ax.figure)
    _sentences[ax] = [text] if replace else [*_sentences.get(ax, []), text]


def description(figure: Figure) -> str:
    """A line for each panel that has been described, beginning with its title."""
    lines, panels = [figure.get_suptitle()], [ax for ax in figure.axes if ax in _sentences]
    for ax in panels:
        title = ax.get_title() and ax.get_title().rstrip(".") + "."
        place = _place_in_grid(ax) if len(panels) > 1 else ""
        lines.append(" ".join(filter(None, [place, title, *_sentences[ax]])))
    return "\n".join(filter(None, lines)).replace(r"\$", "$")


def _place_in_grid(ax: Axes) -> str:
    spec = ax.get_subplotspec()
    if spec is None or spec.get_gridspec().nrows == 1:
        return ""
    return f"Row {spec.rowspan.start + 1}, column {spec.colspan.start + 1}:"


def listed(items: Iterable[object]) -> str:
    """The items as in a sentence, cut short if there are many."""
    words = [str(item) for item in items]
    if len(words) > MOST_LISTED:
        words[MOST_LISTED - 1 :] = [f"{len(words) - MOST_LISTED + 1} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def braced(names: Iterable[str]) -> str:
    return "{" + ", ".join(names) + "}"


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"
