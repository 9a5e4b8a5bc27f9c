"""Right and wrong answers to slink."""

from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.judges import meters, pointers

from .. import strategies
from ..mst.graph_answers import Function
from ..mst.reference import find
from .reference import slink


def sibson(fault: str = "", infinity: float = np.inf, strictly: bool = False) -> Function:
    """As in the paper, where a tie goes to the newcomer."""

    # While memory is traced every new object is slow, so the inner loops make none.
    tells = {
        takes: fault not in ("silent", "silent if taken" if takes else "silent if kept")
        for takes in (False, True)
    }

    def answer(n: int, row: Function) -> Any:
        points = list(range(n))
        pointer, height = points.copy(), [infinity] * n
        for i in points[: n - (fault == "stops early")]:
            offer = [x or np.inf if fault == "no zeros" else x for x in row(i).tolist()] + [np.inf]
            for j in points[:i][:: -1 if fault == "backwards" else 1]:
                target, takes = pointer[j], height[j] >= offer[j]
                passed = height[j] if takes != (fault == "shorter") else offer[j]
                if tells[takes] and target != j and passed < offer[target]:
                    offer[target] = passed
                if takes:
                    pointer[j], height[j] = i, offer[j]
            for j in points[: 0 if fault == "one sweep" else i]:
                mine, theirs = height[j], height[pointer[j]]
                if fault == "sweep reversed":
                    mine, theirs = theirs, mine
                if mine > theirs or (mine == theirs and not strictly):
                    pointer[j] = i
        return [pointer, height if fault == "finite end" else [*height[:-1], np.inf]]

    return answer


def by_spanning_trees(n: int, row: Function) -> Any:
    """Kruskal's algorithm on the old links and the new row, rooted at each cluster's last point."""
    links: list[Any] = []
    for i in range(1, n):
        edges = sorted([*links, *((x, j, i) for j, x in enumerate(row(i).tolist()))])
        parent, links = list(range(i + 1)), []
        for length, a, b in edges:
            low, high = sorted([find(parent, a), find(parent, b)])
            parent[a] = parent[b] = high
            if low != high:
                parent[low] = high
                links.append((length, low, high))
    links.sort(key=lambda link: link[1])
    return (*(link[2] for link in links), n - 1), (*(link[0] for link in links), float("inf"))


def with_arrays(n: int, row: Function) -> Any:
    pointer, height = np.arange(n), np.full(n, np.inf)
    for i in range(1, n):
        offer = row(i)
        for j in range(i - 1):
            offer[pointer[j]] = min(offer[pointer[j]], max(height[j], offer[j]))
        pointer[:i][offer < height[:i]] = i
        height[:i] = np.minimum(height[:i], offer)
        pointer[:i][height[:i] >= height[pointer[:i]]] = i
    return np.array([pointer, height])


def stores_rows(dtype: Any, order: Function = list) -> Function:
    def answer(n: int, row: Function) -> Any:
        rows = {i: row(i).astype(dtype) for i in order(range(n))}
        return slink(n, rows.__getitem__)

    return answer


def asks_for_each_entry(n: int, row: Function) -> Any:
    return slink(n, lambda i: np.array([row(i)[j] for j in range(i)]))


def by_scipy(n: int, row: Function) -> Any:
    from scipy.cluster.hierarchy import single

    return single(np.concatenate([row(i) for i in range(n)]))


def _changed(change: Function) -> Function:
    return lambda n, row: change(*slink(n, row))


RIGHT = [
    sibson(),
    sibson(strictly=True),
    with_arrays,
    by_spanning_trees,
    lambda n, row: slink(n, lambda i: row(i).astype(np.float32)),
]
WRONG = [
    *[
        Mistake(pointers.TOO_HIGH, sibson(fault))
        for fault in ("silent", "silent if kept", "silent if taken", "backwards")
    ],
    Mistake(pointers.TOO_LOW, sibson("shorter")),
    Mistake(pointers.STALE_POINTER, sibson("one sweep")),
    Mistake(pointers.WRONG_TARGET, sibson("sweep reversed")),
    Mistake(pointers.NEVER_LINKED, sibson("stops early")),
    Mistake(strategies.ZERO_DISTANCE, sibson("no zeros")),
    Mistake(strategies.LARGE_SCALE, sibson(infinity=1e6)),
    Mistake(pointers.LAST_POINT, _changed(lambda pointer, height: (pointer, [*height[:-1], 0]))),
    Mistake(pointers.LAST_POINT, _changed(lambda pointer, height: ([*pointer[:-1], -1], height))),
    Mistake(pointers.FINITE_INFINITY, sibson("finite end", infinity=1e9)),
    Mistake(pointers.SWAPPED, _changed(lambda pointer, height: (height, pointer))),
    Mistake(general.ROUNDED, _changed(lambda pointer, height: (pointer, np.round(height, 3)))),
    Mistake(general.ROUNDED, _changed(lambda pointer, height: (pointer, np.round(height, 9)))),
    Mistake(general.WRONG_SHAPE, _changed(lambda pointer, height: (pointer[:-1], height[:-1]))),
    Mistake(general.RETURNS_NOTHING, _changed(lambda pointer, height: None)),
    Mistake(pointers.QUADRATIC, stores_rows(float)),
    Mistake(pointers.QUADRATIC, stores_rows(np.float32)),
    Mistake(pointers.ROWS_OUT_OF_ORDER, stores_rows(float, reversed)),
    Mistake(pointers.ROW_AGAIN, lambda n, row: slink(n, lambda i: np.minimum(row(i), row(i)))),
    Mistake(pointers.ROW_AGAIN, asks_for_each_entry),
    Mistake(meters.NO_SUCH_ROW, lambda n, row: slink(n, lambda i: row(i + 1)[:i])),
    Mistake(general.LIBRARY_CALL, by_scipy),
]
