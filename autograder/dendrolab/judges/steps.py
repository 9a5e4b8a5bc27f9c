"""Judges for the unmarked steps that lead up to the harder exercises."""

from typing import Any

import numpy as np

from dendrolab.checking import slips
from dendrolab.checking.failures import Wrong
from dendrolab.checking.findings import Slip
from dendrolab.judges import trees
from dendrolab.judges.meters import ClusterDistances
from dendrolab.judges.values import array, describe, first_difference, number, show, tolerance

HALVES_DIFFER = Slip(
    "table_not_symmetric",
    "the new table is not symmetric",
    "each distance belongs in two entries. Which line of your code fills each of these two?",
)
DIAGONAL_NOT_ZERO = Slip(
    "diagonal_not_zero",
    "the diagonal is not zero",
    "how far is a cluster from itself? Which line of your code fills this entry?",
)
KEPT_DISTANCE = Slip(
    "kept_distance",
    "a distance between two clusters that did not merge has changed",
    "print the part that you take from the old table. Does it have one row and one column for "
    "each cluster that stays?",
)
NEW_DISTANCE = Slip(
    "new_distance",
    "a distance to the new cluster is wrong",
    "work out this entry by hand. Which three distances and three sizes does it need, and which "
    "does your code use?",
)


def _clusters(got: Any, what: str = "a list of clusters") -> list[list[float]]:
    """Each cluster's points in increasing order, since their order means nothing."""
    try:
        return [sorted(array(list(cluster), (None,), what).tolist()) for cluster in got]
    except (TypeError, Wrong):
        words = f"The result is {describe(got)}. It should be {what}."
        raise Wrong(words, slips.WRONG_SHAPE) from None


def cluster_list(got: Any, expected: Any, *_args: Any) -> None:
    mine, right = _clusters(got), _clusters(expected)
    for position, (yours, wanted) in enumerate(zip(mine, right, strict=False)):
        if yours != wanted:
            raise Wrong(
                f"Position {position} holds {describe(list(got)[position])}, "
                f"but should hold {describe(expected[position])}."
            )
    if len(mine) != len(right):
        raise Wrong(f"The list has {len(mine)} clusters, but should have {len(right)}.")


def two_halves(got: Any, expected: Any, *_args: Any) -> None:
    if sorted(_clusters(got, "two lists of points")) != sorted(_clusters(expected)):
        raise Wrong(f"The halves are {describe(got)}, but should be {describe(expected)}.")


def smallest_entry(got: Any, expected: Any, table: Any) -> None:
    a, b = array(got, (2,), "a row and a column").tolist()
    if a == b:
        raise Wrong(f"Entry [{show(a)}, {show(b)}] is on the diagonal.", trees.SELF_MERGE)
    if {a, b} != set(expected):
        raise Wrong(
            f"The result is ({show(a)}, {show(b)}), but the smallest entry off the diagonal is "
            f"{show(table[tuple(expected)])}, at {list(expected)}."
        )


def next_table(got: Any, expected: Any, *_args: Any) -> None:
    """The hint depends on the part of the table in which the first wrong entry lies."""
    n, within = len(expected), tolerance(expected)
    mine = array(got, (n, n), f"a {n} × {n} table")
    if not (at := first_difference(mine, expected, within)):
        return
    i, j = at
    yours, right = float(mine[i, j]), float(expected[i, j])
    words = f"Entry [{i}, {j}] is {show(yours, right)}, but should be {show(right, yours)}."
    if i == j:
        slip = DIAGONAL_NOT_ZERO
    elif abs(mine[j, i] - right) <= within:
        slip, words = HALVES_DIFFER, f"{words} Entry [{j}, {i}] is right."
    else:
        slip = NEW_DISTANCE if n - 1 in at else KEPT_DISTANCE
    raise Wrong(words, slip, sure=False, numbers=(yours, right))


def pointers_and_heights(got: Any, expected: Any, *_args: Any) -> None:
    right = np.array(expected)
    n = right.shape[1]
    what = f"(pointer, height), each of length {n}: the newcomer needs its own entries"
    mine = array(got, right.shape, what, finite=False)
    wrong = np.argwhere(~np.isclose(mine, right, rtol=1e-6, atol=0).T)
    if len(wrong):
        point, part = wrong[0]
        name = f"{('pointer', 'height')[part]}[{point}]"
        raise Wrong(f"{name} is {mine[part, point]:g}, but should be {right[part, point]:g}.")


def grown_chain(
    got: Any, expected: Any, start: Any, _clusters_left: Any, distances: ClusterDistances
) -> None:
    if not isinstance(got, list | tuple) or len(got) != 2:
        words = f"The result is {describe(got)}. It should be (chain, height)."
        raise Wrong(words, slips.WRONG_SHAPE)
    chain, height = expected
    if _clusters(got[0], "the chain, as a list of clusters") != _clusters(chain):
        raise Wrong(f"The chain is {describe(got[0])}, but should be {describe(chain)}.")
    if abs((yours := number(got[1], "one height, after the chain")) - height) > tolerance(height):
        raise Wrong(f"The height is {show(yours, height)}, but should be {show(height, yours)}.")
    if len(distances.calls) > (tips := len(chain) - len(start) + 1):
        raise Wrong(
            f"The result is right, but it calls distances {len(distances.calls)} times. "
            f"One call for each tip is enough, and that makes {tips}."
        )


def same_tree(got: Any, expected: Any, n: int, _merges: Any) -> None:
    """Where the order of the rows is given, only `a` and `b` are free to swap."""
    mine, right = trees.form(trees.read(got, n).Z), trees.form(expected)
    if at := first_difference(mine, right, tolerance(right)):
        yours, wanted = (", ".join(map(show, Z[at[0]].tolist())) for Z in (mine, right))
        raise Wrong(f"Row {at[0]} is [{yours}], but should be [{wanted}].")
