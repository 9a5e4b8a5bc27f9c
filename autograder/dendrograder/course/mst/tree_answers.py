"""Right and wrong answers to mst_to_linkage and cut_mst."""

import heapq
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import spanning, trees

from .. import slips, strategies
from ..naive.linkage_answers import ids_in_a_byte
from . import graph_answers as graphs
from .graph_answers import EDGES_AS_GIVEN, LONGEST_FIRST, ZERO_EDGES, Function
from .reference import components, cut_mst, mst_to_linkage, shortest_first

POINTS_FOR_IDS = Slip(
    "points_for_ids",
    "Z holds points where it should hold cluster ids",
    "once a point has merged, under which id does its cluster go in later rows?",
)
POINT_COUNT = Slip(
    "point_count",
    "it gets the number of points wrong",
    "how many points does a tree of 3 edges span?",
)
ONE_TOO_MANY = Slip(
    "k_edges_deleted", "it deletes one edge too many", "how many pieces does one deletion leave?"
)
ONE_TOO_FEW = Slip(
    "too_few_deleted", "it deletes one edge too few", "how many deletions leave k pieces?"
)
KEEPS_K = Slip(
    "keeps_k_edges",
    "it mixes up the edges kept and the edges deleted",
    "of the n - 1 edges, how many remain when there are k clusters?",
)
SHORTEST_CUT = Slip(
    "shortest_deleted",
    "it deletes the shortest edges",
    "at which end of your sorted list are the longest?",
)
THRESHOLD_FOR_K = Slip(
    "threshold_for_k",
    "it cuts by length, so tied edges all go or all stay",
    "three edges have the same length and k is 2. How many should go, and how many do?",
)
ONE_CLUSTER = Slip(
    "k_is_one",
    "it goes wrong only when k is 1",
    "what does your slice, or your index, mean when there is nothing to delete?",
)
ALL_APART = Slip(
    "k_is_n", "it goes wrong only when k is n", "what does your code do when no edge is left?"
)

ORDERS: list[Function] = [list, sorted]


def relabelling(fault: str = "", order: Function = shortest_first) -> Function:
    def answer(edges: Any) -> Any:
        n = len(edges) + 1
        ids, size, Z = list(range(n)), dict.fromkeys(range(n), 1), []
        for row, (i, j, length) in enumerate(order(edges)):
            a, b = ids[i], ids[j]
            new = {"id a": a, "id b": b, "lowest": min(a, b), "from 1": n + row + 1}.get(
                fault, n + row
            )
            new -= fault == "n too small"
            size[new] = size[a] + (1 if fault == "plus one" else size[b])
            moved = {"ends only": [i, j], "one half": [k for k in range(n) if ids[k] == a] + [j]}
            for k in moved.get(fault, [k for k in range(n) if ids[k] in (a, b)]):
                ids[k] = new
            Z.append([i, j, length, size[new]] if fault == "ends" else [a, b, length, size[new]])
        return Z

    return answer


def with_frozensets(edges: Any) -> Any:
    ids = {frozenset([i]): i for i in range(len(edges) + 1)}
    heap = [(length, -i, j) for i, j, length in edges]
    heapq.heapify(heap)
    for new in range(len(ids), 2 * len(ids) - 1):
        length, i, j = heapq.heappop(heap)
        A, B = (next(C for C in ids if end in C) for end in (j, -i))
        ids[A | B] = new
        yield ids.pop(A), ids.pop(B), length, len(A | B)


def as_array(edges: Any) -> Any:
    table = np.array(edges)[::-1]
    return table[np.argsort(table[:, 2])]


def sorts_in_place(answer: Function) -> Function:
    def sorting(edges: Any, *k: int) -> Any:
        edges.sort(key=lambda edge: edge[2])
        return answer(edges, *k)

    return sorting


def by_scipy(edges: Any) -> Any:
    from scipy.cluster.hierarchy import single
    from scipy.spatial.distance import squareform

    return single(squareform(spanning.as_matrix(edges, 1e30)))


def _column(index: int, change: Function) -> Function:
    def answer(edges: Any) -> Any:
        Z = mst_to_linkage(edges)
        Z[:, index] = change(Z[:, index])
        return Z

    return answer


def _longest_first(edges: Any) -> Any:
    return sorted(edges, key=lambda edge: -edge[2])


def _by_rounded_length(edges: Any) -> Any:
    return sorted(edges, key=lambda edge: round(edge[2], 6))


def _one_of_each_length(edges: Any) -> Any:
    return shortest_first({edge[2]: edge for edge in edges}.values())


LINKAGE_RIGHT = [
    relabelling(),
    relabelling(order=lambda edges: _longest_first(edges)[::-1]),
    with_frozensets,
    lambda edges: mst_to_linkage(as_array(edges))[:, [1, 0, 2, 3]],
]
LINKAGE_WRONG = [
    *[Mistake(EDGES_AS_GIVEN, relabelling(order=order)) for order in ORDERS],
    Mistake(
        EDGES_AS_GIVEN, lambda edges: sorted(relabelling(order=list)(edges), key=lambda r: r[2])
    ),
    Mistake(LONGEST_FIRST, relabelling(order=_longest_first)),
    Mistake(
        ZERO_EDGES, relabelling(order=lambda edges: [e for e in shortest_first(edges) if e[2]])
    ),
    Mistake(strategies.TIES, relabelling(order=_one_of_each_length)),
    Mistake(trees.MERGE_COUNT, relabelling(order=lambda edges: shortest_first(edges)[:-1])),
    *[Mistake(POINTS_FOR_IDS, relabelling(fault)) for fault in ("ends", "id a", "id b", "lowest")],
    *[Mistake(graphs.PARTLY_RELABELLED, relabelling(fault)) for fault in ("ends only", "one half")],
    Mistake(slips.IDS_FROM_ONE, relabelling("from 1")),
    Mistake(POINT_COUNT, relabelling("n too small")),
    Mistake(trees.WRONG_SIZES, relabelling("plus one")),
    Mistake(trees.WRONG_SIZES, _column(3, lambda sizes: 2)),
    Mistake(general.ROUNDED, _column(2, np.trunc)),
    Mistake(general.ROUNDED, _column(2, lambda heights: heights.round(4))),
    Mistake(strategies.SMALL_SCALE, relabelling(order=_by_rounded_length)),
    Mistake(strategies.MANY_POINTS, lambda edges: ids_in_a_byte(mst_to_linkage(edges))),
    Mistake(general.FACTOR, _column(2, lambda heights: heights / 2)),
    Mistake(slips.COLUMN_ORDER, lambda edges: mst_to_linkage(edges)[:, [0, 1, 3, 2]]),
    Mistake(general.ARGUMENT_CHANGED, sorts_in_place(mst_to_linkage)),
    Mistake(general.LIBRARY_CALL, by_scipy),
]


def keeping(
    choose: Function = lambda edges, k: edges[: len(edges) + 1 - k],
    order: Function = shortest_first,
    label: Function = components,
) -> Function:
    """Label what is left of the tree when `choose` has picked from the ordered edges."""
    return lambda edges, k: label(
        len(edges) + 1, [(int(i), int(j)) for i, j, _ in choose(order(edges), k)]
    )


def _below_the_shortest_deleted(edges: Any, k: int) -> Any:
    return [edge for edge in edges if k == 1 or edge[2] < edges[1 - k][2]]


def _up_to_the_longest_kept(edges: Any, k: int) -> Any:
    return [edge for edge in edges if k <= len(edges) and edge[2] <= edges[-k][2]]


def _labels_paired_points(n: int, pairs: Any) -> Any:
    return np.where(np.isin(range(n), pairs), components(n, pairs), -1)


def _one_point_short(n: int, pairs: Any) -> Any:
    return components(n - 1, pairs)


def cut_by_scipy(edges: Any, k: int) -> Any:
    from scipy.cluster.hierarchy import fcluster

    return fcluster(mst_to_linkage(edges), k, "maxclust")


CUT_RIGHT = [
    keeping(lambda edges, k: edges[k - 1 :], _longest_first, graphs.with_sets),
    keeping(order=as_array, label=graphs.by_search),
    keeping(label=graphs.by_scipy_graph),
    keeping(lambda edges, k: set(edges) - set(heapq.nlargest(k - 1, edges, lambda e: e[2])), list),
]
CUT_WRONG = [
    Mistake(ONE_TOO_MANY, keeping(lambda edges, k: edges[:-k])),
    Mistake(ONE_TOO_MANY, keeping(lambda edges, k: edges[k:], _longest_first)),
    Mistake(ONE_TOO_FEW, keeping(lambda edges, k: edges[: len(edges) + 2 - k])),
    Mistake(KEEPS_K, keeping(lambda edges, k: edges[: k - 1])),
    Mistake(KEEPS_K, keeping(lambda edges, k: edges[:k])),
    Mistake(KEEPS_K, keeping(lambda edges, k: edges[: k - 1], _longest_first)),
    Mistake(SHORTEST_CUT, keeping(order=_longest_first)),
    Mistake(SHORTEST_CUT, keeping(lambda edges, k: edges[k - 1 :])),
    *[Mistake(EDGES_AS_GIVEN, keeping(order=order)) for order in ORDERS],
    Mistake(EDGES_AS_GIVEN, keeping(lambda edges, k: edges[k - 1 :], list)),
    Mistake(THRESHOLD_FOR_K, keeping(_below_the_shortest_deleted)),
    Mistake(THRESHOLD_FOR_K, keeping(_up_to_the_longest_kept)),
    Mistake(ONE_CLUSTER, keeping(lambda edges, k: edges[: -(k - 1)])),
    Mistake(ALL_APART, keeping(label=lambda n, pairs: components(n, np.array(pairs)[:, :2]))),
    Mistake(ZERO_EDGES, keeping(lambda edges, k: [e for e in edges[: len(edges) + 1 - k] if e[2]])),
    Mistake(graphs.SINGLETONS, keeping(label=lambda _, p: components(np.max([(0, 0), *p]) + 1, p))),
    Mistake(graphs.SINGLETONS, keeping(label=_labels_paired_points)),
    Mistake(graphs.ONE_WAY, keeping(label=lambda n, pairs: graphs.by_search(n, pairs, False))),
    *[
        Mistake(graphs.UNION_WITHOUT_FIND, keeping(label=graphs.labelling(union)))
        for union in graphs.ROOTLESS[::3]
    ],
    *[
        Mistake(spanning.PARENTS_FOR_ROOTS, keeping(label=graphs.labelling(union, graphs.one_step)))
        for union in graphs.UNIONS[:3]
    ],
    Mistake(strategies.SMALL_SCALE, keeping(order=_by_rounded_length)),
    Mistake(strategies.MANY_POINTS, keeping(label=graphs.in_a_byte)),
    Mistake(POINT_COUNT, keeping(label=_one_point_short)),
    Mistake(general.WRONG_SHAPE, lambda edges, k: cut_mst(edges, k)[:-1]),
    Mistake(general.ARGUMENT_CHANGED, sorts_in_place(cut_mst)),
    Mistake(general.LIBRARY_CALL, cut_by_scipy),
]
