"""Judges for typed answers about numbers on a line. They work from the numbers alone."""

from typing import Any

import numpy as np

from dendrolab.checking.failures import Failure, Wrong
from dendrolab.errors import UserError
from dendrolab.judges import by_hand_slips as named
from dendrolab.judges import merges, spaces, trees
from dendrolab.judges.merges import Merge
from dendrolab.judges.values import BY_HAND, Array, array, first_difference, show
from dendrolab.personal import my_points

_TIE = 1e-9  # distances this close, relative to their size, differ only by rounding


def distances(got: Any, _expected: Any, numbers: list[int]) -> None:
    n = len(numbers)
    D = array(got, (n, n), f"a {n} × {n} list of lists", finite=False)
    right = _between(numbers)
    if (at := first_difference(D, right, BY_HAND)) is None:
        return
    off = np.abs(D - right) > BY_HAND
    if not (off & ~np.eye(n, dtype=bool)).any():
        slip, credit = named.DIAGONAL, 0.5
    elif _typed_as(np.abs(D), right):
        slip, credit = named.SIGNED, 0.5
    elif off.sum() > 2 and not (np.triu(off).any() and np.tril(off).any()):
        slip, credit = named.ONE_TRIANGLE, 0.5
    elif _typed_as(D, right**2):
        slip, credit = named.SQUARED, 0.0
    elif _typed_as(D, _between(list(range(n)))):
        slip, credit = named.BETWEEN_POSITIONS, 0.0
    else:
        slip, credit = named.MISCOUNTED, 0.5 if off.sum() <= 2 else 0.0
    x, y = (numbers[i] for i in at)
    words = f"The row for {x} has {show(D[at])} in the column for {y}, which is not their distance."
    raise Wrong(words, slip, credit=credit)


def _between(numbers: list[int]) -> Array:
    return spaces.of_points(numbers, "single").table([[i] for i in range(len(numbers))])


def _typed_as(typed: Array, value: Array) -> bool:
    return first_difference(typed, value, BY_HAND) is None


def merge_list(got: Any, _expected: Any, numbers: list[int], method: str) -> None:
    merges.replay(merges.read(got), numbers, method)


def own_merge_list(got: Any, _expected: Any, method: str, student_id: Any) -> None:
    try:
        numbers = my_points(student_id)
    except UserError as refusal:
        raise Failure("missing", f"These merges cannot be marked. {refusal}") from None
    try:
        merge_list(got, None, numbers, method)
    except Wrong as wrong:
        if wrong.slip is named.OTHER_POINTS:
            wrong.message += " Your points come from STUDENT_ID, and change if it does."
        raise


def linkage_matrix(got: Any, _expected: Any, numbers: list[int], method: str) -> None:
    n = len(numbers)
    empty = isinstance(got, list) and not got
    Z = np.empty((0, 4)) if empty else array(got, (None, 4), "rows of [a, b, height, size]")
    wrong = _fault_in(Z, numbers, method)
    if wrong is None:
        return
    ids, rest = Z[:, :2], Z[:, 2:]
    repairs = [
        (named.COLUMN_ORDER, Z[:, [0, 1, 3, 2]]),
        (named.IDS_OFF_BY_ONE, np.hstack([ids - 1, rest])),
        (named.IDS_OFF_BY_ONE, np.hstack([ids - (ids > n), rest])),
    ]
    for slip, repaired in repairs:
        if _fault_in(repaired, numbers, method) is None:
            raise Wrong(wrong.message, slip, credit=0.5)
    # Two numbers from the line, both too large to be ids yet, can only mean those points.
    if wrong.slip is trees.ID_UNKNOWN and any(
        set(pair) <= set(numbers) and min(pair) >= n + row
        for row, pair in enumerate(ids[: n - 1].tolist())
    ):
        wrong.slip = named.VALUES_FOR_IDS
    raise wrong


def _fault_in(Z: Array, numbers: list[int], method: str) -> Wrong | None:
    steps = _as_merges(Z, numbers)
    try:
        merges.replay(steps, numbers, method)
    except Wrong as wrong:
        if wrong.slip is not trees.MERGE_COUNT:
            return wrong
        credit = wrong.credit
    else:
        credit = 0.5
    try:
        trees.read(Z, len(numbers))
    except Wrong as wrong:
        wrong.credit = credit  # for the right rows before it
        return wrong
    for row, (step, size) in enumerate(zip(steps, Z[:, 3].tolist(), strict=True), start=1):
        if abs(size - len(step.a | step.b)) > BY_HAND:
            words = f"Merge {row} makes a cluster whose size is not {show(size)}."
            return Wrong(words, trees.WRONG_SIZES, credit=0.75)
    return None


def _as_merges(Z: Array, numbers: list[int]) -> list[Merge]:
    """The rows, up to the first that does not name two current clusters."""
    current = {id: merges.Cluster([x]) for id, x in enumerate(numbers)}
    steps: list[Merge] = []
    for new_id, (a, b, height, _) in enumerate(Z.tolist(), start=len(numbers)):
        if a == b or a not in current or b not in current:
            break
        steps.append(Merge(current.pop(a), current.pop(b), height))
        current[new_id] = steps[-1].a | steps[-1].b
    return steps


def second_merges_differ(got: Any, _expected: Any) -> None:
    """On a line only neighbours merge, so a merge is named by the gap that it closes."""
    numbers = np.sort(_flat(got))
    if len(numbers) < 4:
        words = "With so short a list, the linkages have no choice at the second merge."
        raise Wrong(words, named.TOO_FEW)
    gaps = np.diff(numbers)
    firsts = _least(gaps)
    for first in sorted(firsts):
        away = np.abs(np.arange(len(gaps)) - first)
        nearest = np.where(away == 0, np.inf, gaps)
        single, complete = _least(nearest), _least(nearest + gaps[first] * (away == 1))
        if not single & complete:
            continue
        second = min(single & complete)
        if len(firsts) > 1 or len(single | complete) > 1:
            slip, verb = named.RELIES_ON_TIE, "can join"
        elif away[second] == 1:
            slip, verb = named.ONLY_HEIGHT_DIFFERS, "join"
        else:
            slip, verb = named.FIRST_CLUSTER_UNUSED, "join"
        if gaps[first] == 0:
            slip = named.REPEATED_NUMBER
        merged = f"{{{show(numbers[first])}, {show(numbers[first + 1])}}}"
        a, b = (
            merged if i in (first, first + 1) else f"{{{show(numbers[i])}}}"
            for i in (second, second + 1)
        )
        words = f"After the first merge makes {merged}, both linkages {verb} {a} and {b}."
        raise Wrong(words, slip)


def _flat(got: Any) -> Array:
    """Numbers as a list, a set, or a column."""
    listed = list(got) if isinstance(got, set | frozenset) else got
    try:
        return array(listed, (None, 1), "").ravel()
    except Wrong:
        return array(listed, (None,), "a list of numbers")


def _least(distances: Array) -> set[int]:
    return set(np.flatnonzero(distances <= distances.min() * (1 + _TIE)).tolist())
