"""Right and wrong answers to diana."""

import heapq
from fractions import Fraction
from itertools import count
from statistics import fmean
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import beyond as judges
from dendrolab.judges import trees

from .. import slips, strategies
from ..naive import linkage_answers as naive_linkage
from ..naive.step_answers import Function
from .reference import diameter, diana, split

SEED = Slip(
    "wrong_seed",
    "the splinter group starts from the wrong point",
    "which point has the largest mean distance to the others, within this cluster alone?",
)
SELF_COUNTED = Slip(
    "self_counted",
    "a point counts itself among those that remain",
    "when 3 points remain, how many distances go into the first mean of a gain?",
)
SUMS = Slip(
    "sums_for_means",
    "the gain does not compare two mean distances",
    "which distances go into each half of the gain, and what is each sum divided by?",
)
NOT_THE_BEST = Slip(
    "not_the_best_move",
    "points move without being the one with the largest gain",
    "how many points move in a round, and what happens to the other gains when one has?",
)
STOPS_EARLY = Slip(
    "stops_early",
    "the splinter group stops growing too soon",
    "what are the only two reasons for a split to finish?",
)
STALE_GAINS = Slip(
    "stale_gains",
    "the gains measure the distance to the seed alone",
    "once a point has moved, whom does the splinter group hold?",
)
ZERO_MOVES = Slip(
    "zero_gain_moves",
    "a point moves with a gain of exactly 0",
    "does the rule say 'positive' or 'not negative'?",
)
SIGN = Slip(
    "gain_sign",
    "the gain has the wrong sign",
    "should a point move when it is nearer to the splinter group, or farther from it?",
)
BOTTOM_UP = Slip(
    "bottom_up", "the tree is built by merging", "which cluster does DIANA start from?"
)
SPLIT_ORDER = Slip(
    "split_order",
    "the rows are in the order of the splits",
    "can a row use a cluster that a later row makes? Which split belongs in the last row?",
)
GAIN_TOLERANCE = Slip(
    "small_scale",
    "a gain counts as 0 when distances are very small",
    "what do you compare the largest gain with? Could a real gain be smaller than that?",
)

# Faults that change the tree of few inputs, and a number of points on which each can show.
SUBTLE = {
    "farthest seed": 5,
    "seed overall": 6,
    "self": 4,
    "first": 6,
    "all": 5,
    "one move": 6,
    "seed only": 6,
    "nearest": 6,
    "two remain": 5,
    "larger half": 6,
}


def splitting(fault: str = "", *, ties: int = 1, least: float = 0) -> Function:
    """DIANA on plain lists. Ties go to the first point, as with argmax, or by -1 to the last."""

    def halves(matrix: Any, cluster: Any) -> Any:
        D, rest = matrix.tolist(), sorted(cluster)
        seeds: dict[str, Function] = {
            "farthest seed": lambda i: (max(D[i][j] for j in rest), -i),
            "seed overall": lambda i: sum(D[i]),
            "central seed": lambda i: -sum(D[i][j] for j in rest),
            "first seed": lambda i: -i,
            "lonely seed": lambda i: (min(D[i][j] for j in rest if j != i), -i),
        }
        group = [max(rest[::ties], key=seeds.get(fault, lambda i: sum(D[i][j] for j in rest)))]
        rest.remove(group[0])

        def gain(i: int) -> float:
            stay = [D[i][j] for j in rest if j != i or fault == "self"]
            go = [D[i][j] for j in (group[:1] if fault == "seed only" else group)]
            if fault == "sums":
                return float(sum(stay) - sum(go))
            folds: dict[str, Function] = {"nearest": min, "farthest": max, "one sum": sum}
            difference = fmean(stay) - folds.get(fault, fmean)(go)
            return -difference if fault == "sign" else float(difference)

        limits = {"no moves": 1, "one move": 2, "two remain": len(cluster) - 2}
        limits |= {"half": len(cluster) // 2, "larger half": (len(cluster) + 1) // 2}
        most = limits.get(fault, len(cluster))
        while len(group) < most and len(rest) > 1:
            keen = [i for i in rest if gain(i) > least or (fault == "zero moves" and gain(i) == 0)]
            if not keen:
                break
            best = [max(keen[::ties], key=gain)]
            for i in {"first": keen[:1], "all": keen[: len(rest) - 1]}.get(fault, best):
                rest.remove(i)
                group.append(i)
        return tuple(group), tuple(rest)

    return lambda D: diana(D, halves)


def exact_split(D: Any, cluster: Any) -> Any:
    """Slow but honest, in fractions."""

    def mean(i: int, others: set[int]) -> Fraction:
        return sum((Fraction(D[i, j]) for j in others), Fraction()) / len(others)

    rest = set(cluster)
    group = {max(rest, key=lambda i: mean(i, rest - {i}))}
    while len(rest := rest - group) > 1:
        gain, mover = max((mean(i, rest - {i}) - mean(i, group), i) for i in rest)
        if gain <= 0:
            break
        group.add(mover)
    return tuple(group), tuple(rest)


def with_heap(D: Any) -> Any:
    """Ids are handed out from the root down, as clusters leave the heap."""
    n, ticket = len(D), count()
    Z = np.zeros((n, 4))  # the last row is the root's imaginary parent
    heap = [(-D.max(), next(ticket), tuple(range(n)), (n - 1, 0))]
    for row in reversed(range(n - 1)):
        width, _, cluster, slot = heapq.heappop(heap)
        Z[slot], Z[row, 2:] = n + row, (-width, len(cluster))
        for side, half in enumerate(split(D, cluster)):
            Z[row, side] = half[0]
            if len(half) > 1:
                heapq.heappush(heap, (-diameter(D, half), next(ticket), half, (row, side)))
    return Z[:-1].tolist()


def _rearranged(order: Function = lambda Z, tree: Z[:, 2], height: Function | None = None) -> Any:
    """The right splits, with other heights, or with the rows sorted by another key."""

    def answer(D: Any) -> Any:
        n, Z = len(D), diana(D)
        tree = trees.read(Z, n)
        if height:
            Z[:, 2] = [height(D, tree.members[a], tree.members[b]) for a, b in tree.pairs]
        rows = np.argsort(order(Z, tree), kind="stable")
        Z[:, :2] = np.append(range(n), n + rows.argsort())[Z[:, :2].astype(int)]
        return Z[rows]

    return answer


def _heights(height: Function) -> Any:
    return _rearranged(lambda Z, tree: range(len(Z)), height)


def _hides_diagonal(D: Any) -> Any:
    Z = diana(D)
    np.fill_diagonal(D, np.nan)
    return Z


def _by_merging(D: Any) -> Any:
    return naive_linkage.on_lists(lambda D: D)(D, "complete")


def _looks_up_too_soon(D: Any) -> Any:
    """With the splits sorted by height alone, the id of a half is missing when it is wanted."""
    if _has_wide_half(D):
        raise KeyError
    return diana(D)


def _has_wide_half(D: Any) -> bool:
    Z = diana(D)
    heights = np.append(np.full(len(D), -1), Z[:, 2])
    return bool((heights[Z[:, :2].astype(int)] == Z[:, 2:3]).any())


def _skips_flat_clusters(D: Any) -> Any:
    Z = diana(D)
    return Z[Z[:, 2] > 0]


TRAITS: list[strategies.Trait] = [
    *strategies.matrix_traits(),
    (judges.PARENT_FIRST, _has_wide_half),
]
RIGHT = [splitting(ties=-1), splitting(least=1e-12), with_heap, lambda D: diana(D, exact_split)]
WRONG = [
    *[
        Mistake(SEED, splitting(fault))
        for fault in ("farthest seed", "seed overall", "central seed", "first seed", "lonely seed")
    ],
    *[
        Mistake(STOPS_EARLY, splitting(fault))
        for fault in ("no moves", "one move", "two remain", "half", "larger half")
    ],
    *[Mistake(SUMS, splitting(fault)) for fault in ("sums", "one sum", "nearest", "farthest")],
    *[Mistake(NOT_THE_BEST, splitting(fault)) for fault in ("first", "all")],
    Mistake(SELF_COUNTED, splitting("self")),
    Mistake(STALE_GAINS, splitting("seed only")),
    Mistake(ZERO_MOVES, splitting("zero moves")),
    *[Mistake(GAIN_TOLERANCE, splitting(least=least)) for least in (1e-6, 1e-9)],
    Mistake(SIGN, splitting("sign")),
    Mistake(BOTTOM_UP, _by_merging),
    Mistake(judges.NOT_DIAMETER, _heights(lambda D, A, B: D[np.ix_(A, B)].mean())),
    Mistake(judges.NOT_DIAMETER, _heights(lambda D, A, B: D[np.ix_(A, B)].max())),
    Mistake(judges.NOT_DIAMETER, _heights(lambda D, A, B: max(diameter(D, A), diameter(D, B)))),
    Mistake(judges.NOT_SORTED, _rearranged(lambda Z, tree: Z[:, 3])),
    Mistake(SPLIT_ORDER, lambda D: diana(D)[::-1]),
    Mistake(SPLIT_ORDER, _rearranged(lambda Z, tree: -np.arange(len(Z)))),
    Mistake(
        judges.PARENT_FIRST, _rearranged(lambda Z, tree: np.lexsort((-Z[:, 3], Z[:, 2])).argsort())
    ),
    Mistake(judges.PARENT_FIRST, _looks_up_too_soon),
    Mistake(strategies.ZERO_DISTANCE, _skips_flat_clusters),
    Mistake(trees.WRONG_SIZES, lambda D: np.column_stack([diana(D)[:, :3], [2] * (len(D) - 1)])),
    Mistake(slips.IDS_FROM_ONE, lambda D: np.add(diana(D), [1, 1, 0, 0])),
    Mistake(general.ROUNDED, lambda D: diana(D).round(4)),
    Mistake(general.ROUNDED, lambda D: diana(D).round(8)),
    Mistake(general.ROUNDED, lambda D: diana(D).astype(int)),
    Mistake(general.ARGUMENT_CHANGED, _hides_diagonal),
    Mistake(general.LIBRARY_CALL, lambda D: naive_linkage.by_scipy(D[:, :1], "complete")),
]
