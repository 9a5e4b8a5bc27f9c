"""Hidden tests for 05_mst."""

import random
from collections.abc import Callable
from itertools import combinations, pairwise
from typing import Any

import numpy as np
from hypothesis import strategies as st

from dendrograder.exercises import Exercise, Mix, Written
from dendrolab.checking.contract import Call
from dendrolab.judges import partitions, proofs, suspects, trees
from dendrolab.judges import spanning as judges
from dendrolab.judges.spanning import Edges
from dendrolab.judges.suspects import Linkage, Mst
from dendrolab.judges.values import Array

from .. import libraries, strategies
from ..strategies import Sizes, generators
from . import graph_answers as graphs
from . import hints, reference
from . import proof_answers as spanning_proofs
from . import tree_answers as spanning_trees

Pairs = list[tuple[int, int]]
Graph = tuple[int, Pairs]


def random_tree(n: int, rng: random.Random) -> Pairs:
    """The pairs of a spanning tree, in any order and either way round."""
    names = rng.sample(range(n), n)
    pairs = [(names[i], names[rng.randrange(max(0, i - 3), i)]) for i in range(1, n)]
    return [rng.choice([(i, j), (j, i)]) for i, j in rng.sample(pairs, n - 1)]


@st.composite
def forests(draw: st.DrawFn, sizes: Sizes, missing: Sizes = (0, 1), spare: int = 0) -> Graph:
    """A tree less some of its pairs, with `spare` pairs among points that are in one already."""
    n, rng = draw(st.integers(*sizes)), draw(generators)
    pairs = random_tree(n, rng)[draw(st.integers(*missing)) :]
    for _ in range(spare):
        at = rng.randint(1, len(pairs))
        labels, i = reference.components(n, pairs[:at]), rng.choice(pairs[:at])[0]
        pairs.insert(at, (i, rng.choice([j for j in range(n) if labels[j] == labels[i]])))
    return n, pairs


def knockout(rounds: int) -> Graph:
    """Equal components join again and again, so that even careful unions make a deep tree."""
    n, steps = 2**rounds, [2**k for k in range(rounds)]
    return n + 1, [(i, i + step) for step in steps for i in range(0, n, 2 * step)]


@st.composite
def nested(draw: st.DrawFn, n: int) -> Array:
    """Distances within pairs, pairs of pairs and so on, and last of all to one far point.

    Union-find grows deep on them, and every cycle must be refused before the last edge is due.
    """
    rng = draw(generators)
    places, D = rng.sample([*range(n - 1), 2 * n], n), np.zeros((n, n))
    for i, j in combinations(range(n), 2):
        level = (places[i] ^ places[j]).bit_length()
        D[i, j] = D[j, i] = 10 * level - rng.randint(1, 9)
    return D


@st.composite
def deep(draw: st.DrawFn, rounds: int) -> Array:
    """The edges of a knockout come first, then every cycle among them, then one far point.

    No cycle is looked at while the trees grow, so that shortening paths cannot keep them flat.
    """
    rng, n = draw(generators), 2**rounds + 1
    D = np.triu([[rng.randint(10, 89) for _ in range(n)] for _ in range(n)], 1).astype(float)
    D[:-1, -1] += 80
    for level in range(rounds):
        for start in range(0, n - 1, 2 * (half := 2**level)):
            D[start + rng.randrange(half), start + half + rng.randrange(half)] = level + 1
    order = rng.sample(range(n), n)
    return np.asarray((D + D.T)[np.ix_(order, order)])


def has_spare_pair(n: int, pairs: Pairs) -> bool:
    return len(pairs) > n - len(set(reference.components(n, pairs)))


@st.composite
def edge_lists(
    draw: st.DrawFn, sizes: Sizes, pool: list[float] | None = None, power: int = 0
) -> Edges:
    """A tree's edges. The lengths all differ, unless they come from a small `pool`."""
    n, rng = draw(st.integers(*sizes)), draw(generators)
    lengths = [k / 2 for k in rng.sample(range(1, 4 * n), n - 1)]
    if pool:  # its first length is sure to be there
        lengths = rng.sample([pool[0], *rng.choices(pool, k=n - 2)], n - 1)
    pairs = zip(random_tree(n, rng), lengths, strict=True)
    return [(i, j, float(f"{length}e{power}")) for (i, j), length in pairs]


def edge_traits() -> list[strategies.Trait]:
    def on_lengths(has: Callable[[list[float]], bool]) -> Callable[..., bool]:
        return lambda edges, *_: has([length for _, _, length in edges])

    return [
        (strategies.ZERO_DISTANCE, on_lengths(lambda lengths: 0 in lengths)),
        (strategies.TIES, on_lengths(lambda lengths: len(set(lengths)) < len(lengths))),
        (
            strategies.NEAR_TIES,
            on_lengths(lambda lengths: 0 < np.ptp(lengths) < 1e-2 * min(lengths)),
        ),
        (strategies.LARGE_SCALE, on_lengths(lambda lengths: max(lengths) > 900)),
        (strategies.SMALL_SCALE, on_lengths(lambda lengths: 0 < max(lengths) < 0.01)),
        (strategies.MANY_POINTS, on_lengths(lambda lengths: len(lengths) > 5)),
    ]


def nested_edges(n: int) -> st.SearchStrategy[Edges]:
    return nested(n).map(lambda D: sorted(reference.kruskal(D)))


def any_edges(times: int, largest: int) -> Mix:
    return Mix(
        (1, edge_lists((2, 2))),
        (2 * times, edge_lists((3, 4))),
        (3 * times, edge_lists((5, 6))),
        (2 * times, edge_lists((4, 6), [1, 2])),
        (2 * times, edge_lists((3, 5), [0, 0, 1, 2, 3, 4, 5])),
        *[(1, edge_lists((4, 4), power=power)) for power in (4, 12, -4)],
        (4, edge_lists((4, 5), power=-10)),
        (times, edge_lists((9, 14))),
        (2 * times, nested_edges(6)),
        (1, nested_edges(17)),
        (3, edge_lists((4, 5)).map(lambda edges: [(i, j, 30_000 + 2 * h) for i, j, h in edges])),
        hidden=[
            (1, edge_lists((12, 14), [0, 1, 2])),
            (3, nested_edges(33)),
            *[(1, edge_lists((n, n))) for n in (80, largest)],
        ],
    )


DISTINCT_EDGES = Mix((1, edge_lists((3, 3))), (3, edge_lists((4, 4))), (3, edge_lists((5, 6))))

components = Exercise(
    "components",
    reference.components,
    judge=judges.components,
    form=partitions.form,
    forbidden=libraries.CONNECTED_COMPONENTS + libraries.LINKAGE,
    size=lambda n, pairs: n,
    traits=[
        (graphs.NO_PAIRS, lambda n, pairs: not pairs),
        (graphs.REDUNDANT_PAIR, has_spare_pair),
        (strategies.MANY_POINTS, lambda n, pairs: n > 6),
    ],
    variants=graphs.COMPONENTS_RIGHT,
    mistakes=graphs.COMPONENTS_WRONG,
    hints=hints.COMPONENTS,
)


@components.test("pairs that each join two components", Mix((6, forests((3, 5)))))
@components.test(
    "any pairs",
    Mix(
        (4, st.integers(1, 6).map(lambda n: (n, []))),
        (6, forests((2, 4))),
        (16, forests((5, 6))),
        (4, forests((5, 6), missing=(2, 3))),
        (4, forests((3, 5), spare=1)),
        (4, forests((4, 6), spare=3)),
        (6, forests((9, 16), missing=(1, 3))),
        (3, st.integers(2, 4).map(knockout)),
        (1, forests((300, 300), missing=(295, 298))),  # more components than a byte can number
        *[(1, st.just((n, list(pairwise(range(n)))))) for n in (25, 70, 200)],  # one long path
        hidden=[(1, st.just(knockout(6))), (2, forests((280, 300), missing=(9, 20), spare=10))],
    ),
    weight=2,
)
def test_joined_points_share_a_label(call: Call, graph: Graph) -> None:
    components.verify(call, *graph)


kruskal = Exercise(
    "kruskal",
    reference.kruskal,
    judge=judges.minimum_tree,
    form=judges.edges_form,
    forbidden=libraries.SPANNING_TREE + libraries.LINKAGE,
    traits=strategies.matrix_traits(),
    extreme=strategies.is_extreme,
    variants=graphs.KRUSKAL_RIGHT,
    mistakes=graphs.KRUSKAL_WRONG,
    hints=hints.KRUSKAL,
)


def needs_a_skip(D: Array) -> bool:
    """Whether the n - 1 shortest edges are not the answer."""
    return bool((reference.kruskal(D)[-1][2] > D).sum() > 3 * len(D) - 4)


@kruskal.test(
    "distinct distances",
    Mix(
        (3, strategies.table((3, 3), unique=True)),
        *[(5, strategies.table((n, n), unique=True).filter(needs_a_skip)) for n in (4, 5, 6)],
    ),
)
@kruskal.test(
    "many cycles to refuse",
    Mix(
        (6, nested(5)),
        (6, nested(6)),
        (2, nested(17)),
        (3, deep(4)),
        # No larger, since finding the components afresh for every pair is honest.
        hidden=[(1, nested(33)), (3, deep(5)), (1, nested(65))],
    ),
)
@kruskal.test(
    "ties, zeros and any scale",
    strategies.with_extremes(
        strategies.distance_matrices(24), strategies.table((4, 5), unique=True)
    ),
    weight=2,
)
def test_no_spanning_tree_is_shorter(call: Call, D: Array) -> None:
    kruskal.verify(call, D)


mst_to_linkage = Exercise(
    "mst_to_linkage",
    reference.mst_to_linkage,
    judge=judges.tree_of_edges,
    form=trees.form,
    forbidden=libraries.LINKAGE,
    size=lambda edges: len(edges) + 1,
    traits=edge_traits(),
    extreme=strategies.is_extreme,
    variants=spanning_trees.LINKAGE_RIGHT,
    mistakes=spanning_trees.LINKAGE_WRONG,
    hints=hints.MST_TO_LINKAGE,
)


@mst_to_linkage.test("edges shortest first", DISTINCT_EDGES.map(reference.shortest_first))
@mst_to_linkage.test("edges in any order", DISTINCT_EDGES)
@mst_to_linkage.test("ties, zeros and any scale", any_edges(2, largest=132), weight=2)
def test_every_merge_follows_the_shortest_edge_left(call: Call, edges: Edges) -> None:
    mst_to_linkage.verify(call, edges)


cut_mst = Exercise(
    "cut_mst",
    reference.cut_mst,
    judge=judges.cut,
    form=partitions.form,
    forbidden=(*libraries.LINKAGE, *libraries.CUTS),
    size=lambda edges, k: len(edges) + 1,
    traits=[
        (spanning_trees.ONE_CLUSTER, lambda edges, k: k == 1),
        (spanning_trees.ALL_APART, lambda edges, k: k > len(edges)),
        *edge_traits(),
    ],
    extreme=strategies.is_extreme,
    variants=spanning_trees.CUT_RIGHT,
    mistakes=spanning_trees.CUT_WRONG,
    hints=hints.CUT_MST,
)


@cut_mst.test("distinct lengths, and k between 1 and n", DISTINCT_EDGES)
def test_the_longest_edges_are_deleted(call: Call, edges: Edges) -> None:
    for k in range(2, len(edges) + 1):
        cut_mst.verify(call, edges, k)


@cut_mst.test("any k, with ties and zeros", any_edges(1, largest=280))
def test_every_k_gives_k_clusters(call: Call, edges: Edges) -> None:
    n = len(edges) + 1
    for k in range(1, n + 1) if n <= 6 else (1, 2, 3, n // 2, n - 2) if n < 99 else (3, n - 2):
        cut_mst.verify(call, edges, k)


def broken(faults: tuple[str, ...]) -> list[Any]:
    return [pair for f in faults for pair in [(Linkage(f), Mst()), (Linkage(), Mst(f))]]


prove_equivalence = Exercise(
    "prove_equivalence",
    reference.prove_equivalence,
    judge=proofs.verdict,
    call_wrapper=proofs.attempt,
    forbidden=("dendrolab.judges.proofs.disagreement", "dendrolab.judges.trees.first_wrong_merge"),
    timeout_factor=15,
    isolated=True,
    variants=spanning_proofs.RIGHT,
    mistakes=spanning_proofs.WRONG,
    hints=hints.PROVE_EQUIVALENCE,
)


@prove_equivalence.test("catches faults on repeated points", broken(suspects.WRONG_ON_REPEATS))
@prove_equivalence.test("catches a wrong tree", broken(suspects.WRONG_TREE))
@prove_equivalence.test("catches wrong heights", broken(suspects.WRONG_HEIGHTS))
@prove_equivalence.test("accepts a right pair", [(Linkage(), Mst())], gate=True)
def test_it_raises_exactly_on_broken_pairs(call: Call, pair: tuple[Linkage, Mst]) -> None:
    prove_equivalence.verify(call, *pair)


mst_argument = Written(
    "mst_argument",
    rubric=[
        "Half a point: at any height, both give the components of the pairs at most that far apart "
        "(or: each merge is the shortest edge between two clusters, as is each of Kruskal's).",
        "Half a point: says why ties change the edges or merges, but not the join heights.",
        "Half a point: a test tries finitely many inputs, so it can refute but not prove.",
        "Half a point: a concrete bug that would pass, and why their own strategy misses it.",
    ],
)
