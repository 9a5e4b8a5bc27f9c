"""Judging what a student reads off the tree in `draw.reading`, one question at a time."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from dendrolab.checking import slips
from dendrolab.checking.failures import Wrong
from dendrolab.draw.reading import LEAVES, TREE
from dendrolab.execution.wire import Opaque
from dendrolab.judges import by_hand_slips as named
from dendrolab.judges import trees
from dendrolab.judges.values import BY_HAND, describe, number, show

_BLANKS = (None, Opaque("ellipsis"))


def answer_to(got: Any, _expected: Any, key: str, *question: Any) -> None:
    if not isinstance(got, dict):
        raise Wrong(f"The answer is {describe(got)}. It should be a dict.", slips.WRONG_SHAPE)
    given = {str(name).strip().lower(): value for name, value in got.items()}
    if not isinstance(value := given.get(key), np.ndarray) and value in _BLANKS:
        raise Wrong(f'The dict has no value for "{key}".', named.MISSING_KEY)
    _JUDGES[key](value, *question)


def _bars() -> list[tuple[float, set[str]]]:
    """Each bar's height and the leaves below it, from the lowest up."""
    members = trees.read(TREE, len(LEAVES)).members[len(LEAVES) :]
    return [(row[2], {LEAVES[i] for i in below}) for row, below in zip(TREE, members, strict=True)]


def _number(got: Any, key: str) -> float:
    try:
        return number(got)
    except Wrong:
        words = f'"{key}" is {describe(got)}. It should be one number.'
        raise Wrong(words, slips.WRONG_SHAPE) from None


def _height(got: Any, one: str, other: str) -> None:
    height, pair = _number(got, "height"), {one, other}
    read = next((below for at, below in _bars() if abs(at - height) <= BY_HAND), set())
    if read == next(below for _, below in _bars() if pair <= below):
        return
    slip = [named.NO_SUCH_BAR, named.OWN_BAR, named.LATER_BAR][len(pair & read)]
    raise Wrong(f'"height": {one} and {other} do not first meet at {show(height)}.', slip)


def _count(got: Any, cut: float) -> None:
    count = _number(got, "count")
    made = [below for at, below in _bars() if at <= cut]
    right = len(LEAVES) - len(made)
    if abs(count - right) <= BY_HAND:
        return
    lone = len(set(LEAVES).difference(*made))
    guesses = {float(len(made)): named.COUNTS_MERGES, right - lone: named.LONE_POINTS_LEFT_OUT}
    words = f'"count": the cut at {show(cut)} does not leave {show(count)} clusters.'
    raise Wrong(words, guesses.get(count, named.MISCOUNTED_BRANCHES))


def _members(got: Any, leaf: str, clusters: int) -> None:
    letters, bars = _letters(got), [below for _, below in _bars()]
    right = {leaf}.union(*(below for below in bars[: len(LEAVES) - clusters] if leaf in below))
    if letters == right:
        return
    if leaf not in letters:
        slip = named.POINT_LEFT_OUT
    else:
        slip = named.WRONG_LEVEL if letters in [{leaf}, *bars] else named.NOT_A_BRANCH
    shown = ", ".join(sorted(letters)[: len(LEAVES)])
    words = f'"members": with {clusters} clusters, the one that holds {leaf} is not {{{shown}}}.'
    raise Wrong(words, slip)


def _letters(got: Any) -> set[str]:
    """A collection of letters, or one string of them, in either case."""
    items = got.tolist() if isinstance(got, np.ndarray) else got
    items = list(items) if isinstance(items, list | tuple | set | frozenset) else [items]
    if not all(isinstance(item, str) for item in items):
        words = f'"members" is {describe(got)}. It should be a set of letters, each in quotes.'
        raise Wrong(words, slips.WRONG_SHAPE)
    return set(re.findall(r"\w", re.sub(r"\bAND\b", "", " ".join(items).upper())))


_JUDGES: dict[str, Callable[..., None]] = {"height": _height, "count": _count, "members": _members}
