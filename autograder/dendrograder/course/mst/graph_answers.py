"""Right and wrong answers to components and kruskal."""

import heapq
from collections.abc import Callable
from itertools import combinations, pairwise, product
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import spanning
from dendrolab.judges.spanning import PARENTS_FOR_ROOTS

from .. import slips, strategies
from .reference import components, find, kruskal

Function = Callable[..., Any]

UNION_WITHOUT_FIND = Slip(
    "union_without_find",
    "it unites points, not their roots",
    "if a point has a parent already and you give it another, what becomes of the old link?",
)
PARTLY_RELABELLED = Slip(
    "partly_relabelled",
    "a join reaches only some members of a component",
    "when two components join, does every member change label? What do you compare each with?",
)
ONE_WAY = Slip(
    "one_way_pairs",
    "it treats a pair as having a direction",
    "should (2, 0) do anything different from (0, 2)?",
)
PAIR_SKIPPED = Slip(
    "pair_skipped",
    "it ignores some of the pairs",
    "does your loop reach the first pair and the last, whatever has been joined before?",
)
NO_PAIRS = Slip(
    "no_pairs", "it goes wrong only when there are no pairs", "what are the components then?"
)
REDUNDANT_PAIR = Slip(
    "redundant_pair",
    "it goes wrong only when a pair is connected already",
    "what does your code do when both points have the same root?",
)
SINGLETONS = Slip(
    "lonely_points",
    "points that are in no pair do not get a label of their own",
    "which component does such a point belong to, and where does your code learn that it exists?",
)
CYCLES_ALLOWED = Slip(
    "cycles_allowed",
    "it takes the shortest edges without checking for cycles",
    "which edges does Kruskal skip, and does your code record each edge that it builds?",
)
SEEN_FOR_CONNECTED = Slip(
    "seen_for_connected",
    "it skips an edge whenever both ends have been used before",
    "can two points each have an edge already, and still be in different components?",
)
ZERO_EDGES = Slip(
    "zero_edges_dropped",
    "it drops edges of length zero",
    "two different points can be at the same place. Is the edge between them real?",
)
EDGES_AS_GIVEN = Slip(
    "edges_assumed_sorted",
    "it does not take the edges in order of length",
    "do you sort the edges? If so, by which of their three numbers?",
)
LONGEST_FIRST = Slip(
    "longest_first", "it starts from the longest edges", "which way round is your sort?"
)
ROOTS_FOR_ENDS = Slip(
    "roots_for_ends",
    "it records the roots of the components in place of the edge's ends",
    "have i and j been overwritten by the time that you store the edge?",
)
FEW_NEIGHBOURS = Slip(
    "few_neighbours",
    "it looks only at each point's few nearest neighbours",
    "two large groups lie far apart. Is the edge that connects them among those that you try?",
)
NEAREST_ONLY = Slip(
    "nearest_only",
    "it links each point only to its nearest neighbour",
    "two tight pairs lie far apart. Which edge connects them, and would your code find it?",
)


def unite(parent: list[int], i: int, j: int) -> None:
    parent[find(parent, j)] = find(parent, i)


def unite_by_size(parent: list[int], i: int, j: int) -> None:
    roots = [find(parent, k) for k in range(len(parent))]
    if roots.count(roots[i]) < roots.count(roots[j]):
        i, j = j, i
    parent[j] = parent[roots[j]] = parent[i] = roots[i]


def unite_under_lowest(parent: list[int], i: int, j: int) -> None:
    low, high = sorted([find(parent, i), find(parent, j)])
    parent[high] = low


def linking(child: Function, target: Function) -> Function:
    """A union that puts child(parent, j) under target(parent, i)."""

    def union(parent: list[int], i: int, j: int) -> None:
        if find(parent, i) != find(parent, j):
            parent[child(parent, j)] = target(parent, i)

    return union


def itself(parent: list[int], i: int) -> int:
    return i


def one_step(parent: list[int], i: int) -> int:
    return parent[i]


def two_steps(parent: list[int], i: int) -> int:
    return parent[parent[i]]


def two_steps_shortened(parent: list[int], i: int) -> int:
    parent[i] = parent[parent[i]]
    return parent[i]


def flipped(union: Function) -> Function:
    return lambda parent, i, j: union(parent, j, i)


def labelling(union: Function = unite, root: Function = find) -> Function:
    def answer(n: int, pairs: Any) -> Any:
        parent = list(range(n))
        for i, j in pairs:
            union(parent, i, j)
        return [root(parent, i) for i in range(n)]

    return answer


def relabel_while_comparing(labels: list[int], i: int, j: int) -> None:
    for k in range(len(labels)):
        if labels[k] == labels[j]:
            labels[k] = labels[i]


def relabel_the_pair(labels: list[int], i: int, j: int) -> None:
    labels[i] = labels[j] = min(labels[i], labels[j])


def relabel_one(labels: list[int], i: int, j: int) -> None:
    labels[j] = labels[i]


def unite_by_rank(parent: list[int], i: int, j: int) -> None:
    def height(top: int) -> int:
        below = [k for k, above in enumerate(parent) if above == top != k]
        return 1 + max(map(height, below), default=0)

    shorter, taller = sorted([find(parent, j), find(parent, i)], key=height)
    parent[shorter] = taller


def with_sets(n: int, pairs: Any, careful: bool = True) -> Any:
    groups = [{i} for i in range(n)]
    for pair in pairs:
        A, B = (next(group for group in groups if end in group) for end in pair)
        if A is not B or not careful:
            groups.remove(B)
            A |= B
    return tuple(next(-k for k, group in enumerate(groups) if i in group) for i in range(n))


def by_search(n: int, pairs: Any, both_ways: bool = True) -> Any:
    arrows = [*pairs, *([(j, i) for i, j in pairs] if both_ways else [])]
    labels = np.full(n, -1)

    def visit(i: int, label: int) -> None:
        if labels[i] < 0:
            labels[i] = label
            for j in [b for a, b in arrows if a == i]:
                visit(j, label)

    for i in range(n):
        visit(i, i + 100)
    return labels


def in_a_byte(n: int, pairs: Any) -> Any:
    labels = np.arange(n).astype(np.int8)
    for i, j in pairs:
        labels[labels == labels[j]] = labels[i]
    return labels


def by_scipy_graph(n: int, pairs: Any) -> Any:
    from scipy.sparse.csgraph._traversal import connected_components

    linked = np.eye(n)
    for pair in pairs:
        linked[pair] = 1
    return connected_components(linked, directed=False)[1]


def by_scipy_sets(n: int, pairs: Any) -> Any:
    from scipy.cluster.hierarchy import DisjointSet

    sets = DisjointSet(range(n))
    for pair in pairs:
        sets.merge(*pair)
    return [sets[i] for i in range(n)]


UNIONS = [unite, flipped(unite), unite_by_size, flipped(unite_by_size)]
UNIONS += [unite_under_lowest, unite_by_rank]
ROOTLESS = [linking(itself, itself), linking(itself, find), linking(one_step, one_step)]
ROOTLESS += [flipped(union) for union in ROOTLESS]
COMPONENTS_RIGHT = [with_sets, by_search, *map(labelling, UNIONS[1:])]
COMPONENTS_WRONG = [
    *[Mistake(UNION_WITHOUT_FIND, labelling(union)) for union in ROOTLESS],
    *[Mistake(PARENTS_FOR_ROOTS, labelling(u, r)) for u in UNIONS for r in (one_step, two_steps)],
    *[
        Mistake(PARTLY_RELABELLED, labelling(union, one_step))
        for union in (relabel_while_comparing, flipped(relabel_while_comparing), relabel_the_pair)
    ],
    *[
        Mistake(PARTLY_RELABELLED, labelling(union, one_step))
        for union in (relabel_one, flipped(relabel_one))
    ],
    Mistake(ONE_WAY, lambda n, pairs: by_search(n, pairs, both_ways=False)),
    Mistake(ONE_WAY, lambda n, pairs: components(n, [(i, j) for i, j in pairs if i < j])),
    Mistake(PAIR_SKIPPED, lambda n, pairs: components(n, pairs[:-1])),
    Mistake(PAIR_SKIPPED, lambda n, pairs: components(n, pairs[1:])),
    Mistake(PAIR_SKIPPED, lambda n, pairs: components(n, pairs[: n - 1])),
    Mistake(NO_PAIRS, lambda n, pairs: components(n, np.array(pairs)[:, :2])),
    Mistake(NO_PAIRS, lambda n, pairs: components(n, pairs) if pairs else [0] * n),
    Mistake(REDUNDANT_PAIR, lambda n, pairs: with_sets(n, pairs, careful=False)),
    Mistake(SINGLETONS, lambda n, p: np.where(np.isin(range(n), p), components(n, p), -1)),
    Mistake(strategies.MANY_POINTS, in_a_byte),
    Mistake(general.PRINTS, lambda n, pairs: print(components(n, pairs))),
    Mistake(general.LIBRARY_CALL, by_scipy_graph),
    Mistake(general.LIBRARY_CALL, by_scipy_sets),
]


def greedy(
    pairs: Function = lambda D: combinations(range(len(D)), 2),
    key: Function = lambda edge: edge[2],
    union: Function = unite,
    root: Function = find,
    end: Function = itself,
) -> Function:
    """Kruskal's algorithm, with each of its steps open to change."""

    def answer(D: Any) -> Any:
        parent, edges = list(range(len(D))), []
        for i, j, length in sorted(((i, j, D[i, j]) for i, j in pairs(D)), key=key):
            if root(parent, i) != root(parent, j):
                edges.append((end(parent, i), end(parent, j), length))
                union(parent, i, j)
        return edges[: len(D) - 1]

    return answer


def prim(D: Any) -> Any:
    inside, edges = {0}, []
    heap = [(D[0, j], 0, j) for j in range(len(D))]
    heapq.heapify(heap)
    while heap:
        length, i, j = heapq.heappop(heap)
        if j not in inside:
            inside.add(j)
            edges.append((i, j, length))
            for k in range(len(D)):
                heapq.heappush(heap, (D[j, k], j, k))
    return edges


def by_masking(D: Any, infinity: float = np.inf) -> Any:
    labels, edges = np.arange(len(D)), []
    for _ in range(len(D) - 1):
        i, j = divmod(np.where(labels[:, None] == labels, infinity, D).argmin(), len(D))
        labels[labels == labels[j]] = labels[i]
        edges.append([j, i, D[i, j]])
    return np.array(edges)


def asks_scipy_about_cycles(D: Any) -> Any:
    edges: list[Any] = []
    for i, j in sorted(combinations(range(len(D)), 2), key=lambda pair: D[pair]):
        labels = by_scipy_graph(len(D), [edge[:2] for edge in edges])
        edges += [(i, j, D[i, j])] * int(labels[i] != labels[j])
    return edges


def unless_both_seen(D: Any) -> Any:
    edges: list[Any] = []
    for i, j in sorted(combinations(range(len(D)), 2), key=lambda pair: D[pair]):
        if not {i, j} <= {end for edge in edges for end in edge[:2]}:
            edges.append((i, j, D[i, j]))
    return edges


def nearest_neighbours(D: Any) -> Any:
    return {
        tuple(sorted([i, np.delete(np.arange(len(D)), i)[np.delete(D[i], i).argmin()]]))
        for i in range(len(D))
    }


def few_neighbours(count: int) -> Function:
    return greedy(lambda D: [(i, j) for i in range(len(D)) for j in D[i].argsort()[: count + 1]])


def shallow_find(D: Any) -> Any:
    """Union by rank and shortened paths keep the trees flat enough on most inputs."""
    parent, rank, edges = list(range(len(D))), [0] * len(D), []
    for i, j in sorted(combinations(range(len(D)), 2), key=lambda pair: D[pair]):
        a, b = two_steps_shortened(parent, i), two_steps_shortened(parent, j)
        if a != b:
            a, b = (b, a) if rank[a] < rank[b] else (a, b)
            parent[b] = a
            rank[a] += rank[a] == rank[b]
            edges.append((i, j, D[i, j]))
    return edges[: len(D) - 1]


def fills_the_diagonal(D: Any) -> Any:
    np.fill_diagonal(D, np.inf)
    return kruskal(D)


def by_scipy_tree(D: Any) -> Any:
    from scipy.sparse.csgraph._min_spanning_tree import minimum_spanning_tree

    ends = zip(*minimum_spanning_tree(D + 1).nonzero(), strict=True)
    return sorted(((i, j, D[i, j]) for i, j in ends), key=lambda edge: edge[2])


KRUSKAL_RIGHT = [
    by_masking,
    asks_scipy_about_cycles,
    lambda D: sorted(prim(D), key=lambda edge: edge[2]),
    greedy(lambda D: product(range(len(D)), repeat=2), lambda e: (e[2], -e[0]), unite_by_size),
]
KRUSKAL_WRONG = [
    Mistake(CYCLES_ALLOWED, greedy(union=lambda *_: None)),
    Mistake(
        CYCLES_ALLOWED, greedy(lambda D: product(range(len(D)), repeat=2), union=lambda *_: None)
    ),
    Mistake(SEEN_FOR_CONNECTED, unless_both_seen),
    *[Mistake(UNION_WITHOUT_FIND, greedy(union=union)) for union in ROOTLESS],
    *[Mistake(PARENTS_FOR_ROOTS, greedy(union=union, root=one_step)) for union in UNIONS],
    # The other way round, this slip builds the very same edges as a union without a find.
    Mistake(PARTLY_RELABELLED, greedy(union=relabel_while_comparing, root=one_step)),
    *[Mistake(ROOTS_FOR_ENDS, greedy(union=union, end=find)) for union in UNIONS[:3]],
    Mistake(ZERO_EDGES, greedy(lambda D: np.argwhere(np.triu(D)))),
    Mistake(LONGEST_FIRST, greedy(key=lambda edge: -edge[2])),
    Mistake(EDGES_AS_GIVEN, greedy(key=lambda edge: edge)),
    Mistake(NEAREST_ONLY, greedy(nearest_neighbours)),
    Mistake(FEW_NEIGHBOURS, few_neighbours(5)),
    Mistake(strategies.MANY_POINTS, few_neighbours(30)),
    Mistake(PARENTS_FOR_ROOTS, shallow_find),
    Mistake(strategies.SMALL_SCALE, greedy(key=lambda edge: round(edge[2], 6))),
    Mistake(strategies.SMALL_SCALE, greedy(key=lambda edge: round(edge[2], 9))),
    Mistake(slips.NEIGHBOURS_ONLY, greedy(lambda D: pairwise(range(len(D))))),
    Mistake(slips.NEIGHBOURS_ONLY, greedy(lambda D: combinations(range(len(D) - 1), 2))),
    Mistake(
        strategies.TIES,
        greedy(lambda D: {D[p]: p for p in combinations(range(len(D)), 2)}.values()),
    ),
    Mistake(spanning.UNSORTED, prim),
    Mistake(spanning.EDGE_COUNT, lambda D: kruskal(D)[:-1]),
    Mistake(slips.COLUMN_ORDER, lambda D: [(length, i, j) for i, j, length in kruskal(D)]),
    Mistake(strategies.LARGE_SCALE, lambda D: by_masking(D, 1e9)),
    Mistake(general.ROUNDED, lambda D: [(i, j, round(x, 4)) for i, j, x in kruskal(D)]),
    Mistake(general.ROUNDED, lambda D: np.array(kruskal(D), dtype=int)),
    Mistake(general.WRONG_SHAPE, lambda D: [edge[:2] for edge in kruskal(D)]),
    Mistake(general.IGNORES_ARGUMENTS, lambda D: [(0, 1, 1), (2, 3, 1), (1, 2, 4)]),
    Mistake(general.ARGUMENT_CHANGED, fills_the_diagonal),
    Mistake(general.LIBRARY_CALL, by_scipy_tree),
]
