"""Judging `slink`: its pointers, the rows that it asked for, and the memory that it held."""

import gc
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from itertools import count, pairwise
from typing import Any

import numpy as np

from dendrolab.checking import slips
from dendrolab.checking.failures import Wrong
from dendrolab.checking.findings import Slip
from dendrolab.judges.meters import Rows
from dendrolab.judges.values import Array, array, first_difference, show, tolerance

# On 320 points, even four bytes for each distance come to 638 bytes a point.
MEASURED_POINTS = 320
BYTES_PER_POINT = 635

SWAPPED = Slip(
    "column_order",
    "the heights come before the pointers",
    "in which order does the docstring list them?",
)
LAST_POINT = Slip(
    "last_point",
    "the last point's pointer or height is not as agreed",
    "no later point ever overtakes the last one. What are its pointer and height?",
)
FINITE_INFINITY = Slip(
    "finite_infinity",
    "a big number stands in for infinity",
    "which height does a newcomer start with? What if a real distance is larger still?",
)
NEVER_LINKED = Slip(
    "never_linked",
    "a point other than the last is left without a link",
    "does every newcomer arrive, and does each earlier point get its turn, the previous one too?",
)
_WATCH_THE_HEIGHT = (
    "print the heights at the start, and again after each new point. "
    "When does this one first differ from what you get by hand?"
)
TOO_HIGH = Slip("height_too_high", "a height is too high", _WATCH_THE_HEIGHT)
TOO_LOW = Slip("height_too_low", "a height is too low", _WATCH_THE_HEIGHT)
WRONG_TARGET = Slip(
    "wrong_target",
    "the heights are right, but a pointer does not lead to a later point of its cluster",
    "when exactly should a pointer move to the newcomer, in the first sweep and in the second?",
)
STALE_POINTER = Slip(
    "stale_pointer",
    "the heights are right, but a pointer is not to the last point of its cluster",
    "what should happen to a pointer once its target has been overtaken at a lower height?",
)
ROW_AGAIN = Slip(
    "row_asked_twice",
    "it asks for a row more than once",
    "could you keep the newcomer's row in a variable until you have finished with it?",
)
ROWS_OUT_OF_ORDER = Slip(
    "rows_out_of_order",
    "it asks for the rows out of order",
    "in which order do the points arrive?",
)
QUADRATIC = Slip(
    "quadratic_memory",
    "it keeps far more than O(n) numbers",
    "once a newcomer has been dealt with, what still holds its row? Is any array n by n?",
)


class _RowsRepeated(BaseException):
    """Stops an answer that asks for more than n rows, even if it catches every Exception."""


def measured(slink: Callable[..., Any], n: int, row: Callable[[int], Array]) -> list[Any]:
    """The result, and the most bytes held at once. Small inputs are not measured."""
    if n < MEASURED_POINTS:
        return [slink(n, row), 0]
    with suppress(Exception):  # what a first call imports is not the answer's memory
        slink(3, lambda i: np.arange(i) + 1.0)

    asked = count(1)

    def tidy_row(i: int) -> Array:
        gc.collect()  # nor is garbage; frozen objects are skipped, so this is quick
        distances = row(i)
        if next(asked) > n:
            raise _RowsRepeated
        return distances

    gc.freeze()
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before, _ = tracemalloc.get_traced_memory()
        return [slink(n, tidy_row), tracemalloc.get_traced_memory()[1] - before]
    except _RowsRepeated:
        return [None, 0]
    finally:
        tracemalloc.stop()
        gc.unfreeze()


def representation(got: Any, _expected: None, n: int, row: Rows) -> None:
    if len(row.calls) > n >= MEASURED_POINTS:  # it was stopped, so there is no result
        _rows_in_order(row.calls)
    match got:
        case [None, _]:
            raise Wrong("The result is None.", slips.RETURNS_NOTHING)
        case [result, int(peak)]:
            what = f"(pointer, height), each of length {n}"
            pointer, height = array(result, (2, n), what, finite=False)
        case _:
            raise Wrong("The result cannot be read.")
    swapped = np.isinf(pointer[-1]) and height[-1] == n - 1
    if swapped:
        pointer, height = height, pointer
    _links(pointer, height, _joins(row.points.tobytes(), n))
    _rows_in_order(row.calls)
    if peak > BYTES_PER_POINT * n:
        # The peak itself varies a little between runs, and feedback must not.
        raise Wrong(
            f"On {n} scattered points the tree is right, but it held more at once than the "
            f"{BYTES_PER_POINT * n // 1000} kB allowed. "
            f"A list of {n} numbers takes about {32 * n // 1000} kB.",
            QUADRATIC,
        )
    if swapped:
        raise Wrong("The result is (height, pointer).", SWAPPED, credit=0.75)
    if pointer[-1] != n - 1 or height[-1] != np.inf:
        words = f"The last point has pointer {pointer[-1]:g} and height {height[-1]:g}"
        slip = FINITE_INFINITY if _stands_in(height[-1]) else LAST_POINT
        raise Wrong(f"{words}, but should have {n - 1} and inf.", slip, credit=0.75)


@lru_cache(maxsize=256)  # a whole class is marked on the same points
def _joins(points: bytes, n: int) -> Array:
    from scipy.cluster.hierarchy import cophenet, linkage
    from scipy.spatial.distance import pdist, squareform

    return np.asarray(squareform(cophenet(linkage(pdist(np.frombuffer(points).reshape(n, -1))))))


def _rows_in_order(calls: list[int]) -> None:
    for before, after in pairwise(calls):
        if after <= before:
            again = calls.count(after) > 1
            words = f"It calls row({after}) " + ("again." if again else f"after row({before}).")
            raise Wrong(words, ROW_AGAIN if again else ROWS_OUT_OF_ORDER, credit=0.25)


def _stands_in(last_height: float) -> bool:
    return bool(99 <= last_height < np.inf)


def _links(pointer: Array, height: Array, joins: Array) -> None:
    """Check all points but the last against the height at which every two points join."""
    n, within = len(joins), tolerance(joins)
    later = np.where(np.tri(n, dtype=bool), np.inf, joins)
    right = later.min(axis=1)
    if at := first_difference(height[:-1], right[:-1], within):
        j = at[0]
        yours, wanted = float(height[j]), float(right[j])
        words = (
            f"height[{j}] is {show(yours, wanted)}, but point {j} first shares a cluster with a "
            f"later point ({later[j].argmin()}) at {show(wanted, yours)}."
        )
        if yours == height[-1] < wanted and _stands_in(yours):
            raise Wrong(words, FINITE_INFINITY)
        slip = NEVER_LINKED if yours == np.inf else TOO_HIGH if yours > wanted else TOO_LOW
        raise Wrong(words, slip, sure=False, numbers=(yours, wanted))
    for j, target in enumerate(pointer[:-1].tolist()):
        cluster = np.flatnonzero(later[j] <= right[j] + within).tolist()
        # On a tie, the target may be overtaken at this very height.
        if target not in cluster or right[int(target)] < right[j] - within:
            words = (
                f"pointer[{j}] is {show(target)}, but at height {show(right[j])} "
                f"the last point in point {j}'s cluster is {cluster[-1]}."
            )
            raise (
                Wrong(words, STALE_POINTER, credit=0.5)
                if target in cluster
                else Wrong(words, WRONG_TARGET, sure=False)
            )
