"""Right and wrong answers to prove_equivalence."""

from contextlib import suppress
from itertools import combinations
from typing import Any

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.judges import proofs, suspects

from ..naive.reference import naive_linkage
from .graph_answers import Function
from .reference import components, join_heights, mst_to_linkage
from .tree_answers import relabelling


def grid(high: int = 3, d: int = 2, sizes: tuple[int, int] = (4, 8), unique: bool = False) -> Any:
    point = st.tuples(*[st.integers(0, high)] * d)
    return st.lists(point, min_size=sizes[0], max_size=sizes[1], unique=unique).map(np.array)


def proof(agree: Function, points: Function = grid, examples: int = 15) -> Function:
    """A proof that asserts agree(Z, edges). Few examples keep the audit of wrong ones quick."""

    def prove(linkage: Function, mst: Function) -> None:
        @settings(max_examples=examples, deadline=1)
        @given(points())
        def test(X: Any) -> None:
            assert agree(linkage(X), mst(X))

        test()

    return prove


def joins(compare: Function = np.allclose, convert: Function = mst_to_linkage) -> Function:
    return lambda Z, edges: compare(join_heights(Z), join_heights(np.array(convert(edges))))


def same_partitions(Z: Any, edges: Any) -> bool:
    n, in_tree = len(Z) + 1, join_heights(Z)
    for height in {*Z[:, 2], *(edge[2] for edge in edges)}:
        labels = components(n, [(i, j) for i, j, length in edges if length <= height + 1e-9])
        if ((labels[:, None] == labels) != (in_tree <= height + 1e-9)).any():
            raise ValueError(f"they differ at {height}")
    return True


def same_longest_edges(Z: Any, edges: Any) -> bool:
    def longest(here: int, goal: int, came_from: int) -> float:
        onward = [(j if i == here else i, length) for i, j, length in edges if here in (i, j)]
        routes = [max(x, longest(k, goal, here)) for k, x in onward if k != came_from]
        return 0 if here == goal else min(routes, default=np.inf)

    in_tree = join_heights(Z)
    pairs = combinations(range(len(Z) + 1), 2)
    return all(abs(in_tree[i, j] - longest(i, j, -1)) < 1e-3 for i, j in pairs)


def leaves_the_placeholder(linkage: Function, mst: Function) -> None:
    proof(joins(np.array_equal), examples=50)(linkage, mst)
    raise NotImplementedError


def never_runs(linkage: Function, mst: Function) -> None:
    @given(grid())
    def test(X: Any) -> None:
        assert joins()(linkage(X), mst(X))


def swallows(linkage: Function, mst: Function) -> None:
    with suppress(AssertionError):
        proof(joins())(linkage, mst)


def returns_a_verdict(linkage: Function, mst: Function) -> bool:
    with suppress(AssertionError):
        proof(joins())(linkage, mst)
        return True
    return False


def trusts_mst(linkage: Function, mst: Function) -> None:
    proof(joins(convert=lambda Z: Z))(linkage, lambda X: naive_linkage(X, "single"))


def _same_heights(Z: Any, edges: Any) -> bool:
    return bool(np.allclose(Z[:, 2], sorted(edge[2] for edge in edges)))


def _same_row(row: int) -> Function:
    return joins(lambda A, B: np.allclose(A[row], B[row]) and {*A.flat} == {*B.flat})


RIGHT = [
    proof(same_partitions, lambda: grid(high=5), examples=100),
    proof(same_longest_edges, lambda: grid(high=2), examples=100),
    proof(joins(), lambda: grid(high=6, d=1, sizes=(2, 7)), examples=100),
    leaves_the_placeholder,
]
WRONG = [
    Mistake(proofs.NEVER_RUNS, never_runs),
    Mistake(proofs.REJECTS_RIGHT, proof(lambda Z, edges: False)),
    Mistake(proofs.REJECTS_RIGHT, proof(lambda Z, edges: np.allclose(Z, mst_to_linkage(edges)))),
    Mistake(proofs.REJECTS_RIGHT, proof(joins(convert=relabelling(order=list)))),
    Mistake(proofs.CRASHES, proof(lambda Z, edges: edges[Z[0, 0]])),
    Mistake(proofs.MISSES_HEIGHTS, swallows),
    Mistake(proofs.RETURNS_VERDICT, returns_a_verdict),
    Mistake(proofs.ONE_SIDE, trusts_mst),
    Mistake(proofs.MISSES_TREE, proof(_same_heights)),
    *[Mistake(proofs.MISSES_TREE, proof(_same_row(row), examples=30)) for row in (0, 1, -1)],
    Mistake(
        proofs.MISSES_TREE,
        proof(joins(lambda A, B: np.allclose(A.diagonal(1), B.diagonal(1))), examples=30),
    ),
    Mistake(proofs.MISSES_SLIGHT, proof(joins(lambda A, B: np.allclose(A, B, atol=0.05)))),
    Mistake(proofs.MISSES_HEIGHTS, proof(joins(lambda A, B: (A - B).max() < 1e-9))),
    Mistake(proofs.NO_REPEATS, proof(joins(), lambda: grid(unique=True))),
    Mistake(
        proofs.MISSES_ZEROS,
        proof(
            joins(lambda A, B: np.allclose(A * (B > 0), B * (A > 0)) or not (A.any() and B.any())),
            examples=50,
        ),
    ),
    Mistake(proofs.WEAK_INPUTS, proof(joins(), lambda: grid(sizes=(2, 2)))),
    Mistake(suspects.NOT_POINTS, proof(joins(), lambda: grid(sizes=(1, 8)))),
    Mistake(general.LIBRARY_CALL, proof(lambda Z, edges: not proofs.disagreement(Z, edges))),
]
