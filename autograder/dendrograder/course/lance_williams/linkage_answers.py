"""Right and wrong answers to lw_linkage."""

import heapq
from functools import cache, partial
from itertools import combinations
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import lance_williams as judges
from dendrolab.judges import trees

from .. import slips, strategies
from ..naive.step_answers import Function
from . import step_answers as steps
from .reference import lw_linkage, lw_update


def on_matrix(fault: str = "", update: Function = lw_update, far: float = np.inf) -> Function:
    """The usual loop, in which the new cluster takes over a row, with room for one fault."""

    def linkage(D: Any, rule: Function) -> Any:
        n = len(D)
        d = D if fault == "in place" else D.astype(int if fault == "integers" else float)
        ids, sizes, alive, Z = list(range(n)), [1] * n, list(range(n)), []
        for new in range(n, 2 * n - 1 - (fault == "short")):
            pairs = [(d[a, b], a, b) for a, b in combinations(alive, 2)]
            if fault == "zero":
                pairs = [pair for pair in pairs if pair[0]] or pairs
            height, a, b = (max if fault == "farthest" else min)(pairs)
            if fault == "diagonal":
                height, b = 0, a
            height, total = min(height, far), sizes[a] + sizes[b]
            named = (alive.index(a), alive.index(b)) if fault == "positions" else (ids[a], ids[b])
            Z.append([*named, height, 2 if fault == "size 2" else total])
            if fault != "left active":
                alive.remove(b)
            for c in set(alive) - {a, b}:
                n_a, n_b, n_c = sizes[a], sizes[b], sizes[c]
                asked = {
                    "early": (total, n_b, n_c),
                    "never": (1, 1, 1),
                    "ones": (1, 1, 1),
                    "C first": (n_c, n_a, n_b),
                    "swapped": (n_b, n_a, n_c),
                    "n_c is 1": (n_a, n_b, 1),
                    "n_c is the union": (n_a, n_b, total),
                    "n_c is the rest": (n_a, n_b, n - total),
                    "n_c is the first": (n_a, n_b, sizes[min(set(alive) - {a, b})]),
                    "n_c is 0": (n_a, n_b, 0),
                }.get(fault, (n_a, n_b, n_c))
                old = D if fault == "reads D" else d
                d_ab = D[a, b] if fault == "d_ab from D" else height
                gap = update(old[a, c], old[b, c], d_ab, rule(*asked))
                if fault != "stale":
                    d[(c, a) if fault == "column only" else (a, c)] = gap
                if fault not in ("stale", "row only", "column only"):
                    d[c, a] = gap
            ids[a] = {"old id": ids[a], "id + 1": new + 1, "id - n": new - n}.get(fault, new)
            sizes[a] = {"never": 1, "always 2": 2, "size + 1": sizes[a] + 1}.get(fault, total)
        return np.array(Z, dtype=float).reshape(-1, 4)

    return linkage


def by_argmin(fault: str = "", far: float = np.inf) -> Function:
    """Searches the whole matrix, with `far` on the diagonal and for the retired clusters."""

    def linkage(D: Any, rule: Function) -> Any:
        n = len(D)
        d = np.where(D == 0 if fault == "zero" else np.eye(n), far, D)
        ids, sizes, alive, Z = list(range(n)), [1] * n, set(range(n)), []
        for new in range(n, 2 * n - 1):
            a, b = divmod(int(d.argmin()), n)
            Z.append([ids[a], ids[b], d[a, b], sizes[a] + sizes[b]])
            for c in alive - {a, b}:
                gap = lw_update(d[a, c], d[b, c], d[a, b], rule(sizes[a], sizes[b], sizes[c]))
                if fault != "column only" and (fault != "later only" or c > a):
                    d[a, c] = gap
                if fault != "row only" and (fault != "later only" or c > a):
                    d[c, a] = gap
            d[b, :] = d[:, b] = far
            if fault != "retired too":
                alive.discard(b)
            ids[a], sizes[a] = new, sizes[a] + sizes[b]
        return np.array(Z)

    return linkage


def shrinking(D: Any, rule: Function, forgotten: str = "") -> Any:
    """Deletes the retired cluster from each of its lists, unless one is `forgotten`."""
    n, d, Z = len(D), D.tolist(), []
    ids, sizes = list(range(n)), [1] * n
    for new in range(n, 2 * n - 1):
        height, a, b = min((d[a][b], a, b) for a, b in combinations(range(len(d)), 2))
        for c in set(range(len(d))) - {a, b}:
            four = rule(sizes[a], sizes[b], sizes[c])
            d[a][c] = d[c][a] = lw_update(d[a][c], d[b][c], height, four)
        Z.append([ids[a], ids[b], height, sizes[a] + sizes[b]])
        ids[a], sizes[a] = new, sizes[a] + sizes[b]
        for name, lists in [("rows", [d]), ("columns", d), ("ids", [ids]), ("sizes", [sizes])]:
            for items in lists if name != forgotten else []:
                del items[b]
    return np.array(Z)


def vectorised(D: Any, rule: Function) -> Any:
    """Asks the rule about every C at once, and shrinks the matrix."""
    n = len(D)
    ids, sizes, Z = np.arange(n), np.ones(n), np.zeros((n - 1, 4))
    for row in range(n - 1):
        b, a = np.unravel_index((D + np.diag([np.inf] * len(D))).argmin(), D.shape)
        Z[row] = ids[a], ids[b], D[a, b], sizes[a] + sizes[b]
        rest = np.setdiff1d(np.arange(len(D)), [a, b])
        new = lw_update(D[a, rest], D[b, rest], D[a, b], rule(sizes[a], sizes[b], sizes[rest]))
        D = np.pad(D[np.ix_(rest, rest)], (1, 0))
        D[0, 1:] = D[1:, 0] = new
        ids, sizes = np.r_[n + row, ids[rest]], np.r_[Z[row, 3], sizes[rest]]
    return Z


def with_heap(D: Any, rule: Function) -> Any:
    n = len(D)
    gaps = {frozenset(pair): D[pair] for pair in combinations(range(n), 2)}
    heap = sorted((gap, -max(pair), -min(pair)) for pair, gap in gaps.items())
    sizes = dict.fromkeys(range(n), 1)
    while len(sizes) > 1:
        height, a, b = map(abs, heapq.heappop(heap))
        if a in sizes and b in sizes:
            new, n_a, n_b = 2 * n - len(sizes), sizes.pop(a), sizes.pop(b)
            for c in sizes:
                old = gaps[frozenset((a, c))], gaps[frozenset((b, c))]
                gap = steps.by_order(*old, height, rule(n_a=n_a, n_b=n_b, n_c=sizes[c]))
                gaps[frozenset((new, c))] = gap
                heapq.heappush(heap, (gap, -new, -c))
            sizes[new] = n_a + n_b
            yield a, b, height, sizes[new]


def recursive(D: Any, rule: Function) -> Any:
    """Keeps no table: a distance is worked out from the newer cluster's halves when needed."""
    n, Z = len(D), list[Any]()

    def size(c: int) -> Any:
        return 1 if c < n else Z[c - n][3]

    @cache
    def gap(u: int, c: int) -> Any:
        if u < c:
            return gap(c, u)
        if u < n:
            return D[u][c]
        a, b, height, _ = Z[u - n]
        return lw_update(gap(a, c), gap(b, c), height, rule(size(a), size(b), size(c)))

    alive = set(range(n))
    while len(alive) > 1:
        a, b = min(combinations(sorted(alive, reverse=True), 2), key=lambda pair: gap(*pair))
        Z.append((a, b, gap(a, b), size(a) + size(b)))
        alive ^= {a, b, n + len(Z) - 1}
    return Z


def by_scipy(D: Any, rule: Function) -> Any:
    from scipy.cluster.hierarchy import weighted
    from scipy.spatial.distance import squareform

    return weighted(squareform(D))


def _changed(change: Function, linkage: Function = lw_linkage) -> Function:
    return lambda D, rule: change(linkage(D, rule))


def _heights(change: Function, linkage: Function = lw_linkage) -> Function:
    return _changed(lambda Z: np.column_stack([Z[:, :2], change(Z[:, 2]), Z[:, 3]]), linkage)


SIZES_NEVER = Slip(
    "sizes_never_updated",
    "the sizes do not keep up with the merges",
    "when clusters of 2 and 3 points merge, what size does your code remember for their union?",
)
WRONG_N_C = Slip(
    "wrong_n_c",
    "the rule is not given the size of each C",
    "can two other clusters differ in size? How often does your code ask the rule in one round?",
)
ORIGINAL_DISTANCES = Slip(
    "original_distances",
    "the update reads the original D, not the distances as they are now",
    "when A is itself a merged cluster, where are its distances kept?",
)
SORTED = Slip(
    "rows_sorted",
    "the merges are sorted by height",
    "under this rule a later merge can be lower. In which order does the exercise want the rows?",
)
FORCED_MONOTONE = Slip(
    "forced_monotone",
    "the heights are kept from going down",
    "if the recurrence gives less than the last height, what should go into Z?",
)
RULE_IGNORED = Slip(
    "rule_ignored",
    "it builds one fixed linkage, whatever the rule says",
    "where do the four numbers that the rule returns enter your update?",
)
INFINITY_UPDATED = Slip(
    "infinity_updated",
    "entries marked with infinity go through the recurrence",
    "what is inf - inf? For which clusters C does your code work out a new distance?",
)
SIZES_MIXED_UP = Slip(
    "sizes_mixed_up",
    "the three sizes are given in the wrong order",
    "which two of n_a, n_b and n_c belong to the clusters that merge?",
)

# Faults of bookkeeping, which Ward's method on a matrix can have too.
WRONG_BOOKS = [
    *[
        Mistake(slip, on_matrix(fault))
        for slip, faults in [
            (slips.ROW_NOT_COLUMN, ["row only", "column only"]),
            (slips.STALE_DISTANCES, ["stale"]),
            (slips.SIZES_EARLY, ["early"]),
            (slips.FARTHEST, ["farthest"]),
            (slips.POSITIONS_FOR_IDS, ["positions"]),
            (slips.IDS_FROM_ONE, ["id + 1"]),
            (SIZES_NEVER, ["never", "ones", "always 2", "size + 1"]),
            (WRONG_N_C, ["n_c is 1", "n_c is the union", "n_c is the rest", "n_c is the first"]),
            (ORIGINAL_DISTANCES, ["reads D", "d_ab from D"]),
            (judges.ALPHAS_SWAPPED, ["swapped"]),
            (trees.SELF_MERGE, ["diagonal"]),
            (trees.ID_REUSED, ["old id", "id - n", "left active"]),
            (trees.WRONG_SIZES, ["size 2"]),
            (trees.MERGE_COUNT, ["short"]),
            (strategies.ZERO_DISTANCE, ["zero"]),
        ]
        for fault in faults
    ],
    *[Mistake(strategies.LARGE_SCALE, on_matrix(far=far)) for far in (999, 1e12)],
    *[Mistake(strategies.LARGE_SCALE, by_argmin(far=far)) for far in (1e6, 1e9)],
    *[Mistake(slips.ROW_NOT_COLUMN, by_argmin(fault)) for fault in ("row only", "column only")],
    Mistake(slips.STALE_DISTANCES, by_argmin("later only")),
    Mistake(strategies.ZERO_DISTANCE, by_argmin("zero")),
    Mistake(INFINITY_UPDATED, by_argmin("retired too")),
    *[Mistake(slips.STALE_INDICES, partial(shrinking, forgotten=f)) for f in ("columns", "sizes")],
    Mistake(slips.IDS_FROM_ONE, _changed(lambda Z: np.add(Z, [1, 1, 0, 0]))),
]

OVERTAKEN = Slip(
    "stand_in_overtaken",
    "a number just above the largest distance stands in for infinity",
    "can an update make a distance larger than any that D had at the start?",
)

RIGHT = [on_matrix(), by_argmin(), shrinking, vectorised, with_heap, recursive]
WRONG = [
    *WRONG_BOOKS,
    *[Mistake(m.slip, on_matrix(update=m.answer)) for m in steps.WRONG_FORMULAS],
    *[
        Mistake(RULE_IGNORED, on_matrix(update=lambda x, y, *_, fold=fold: fold([x, y])))
        for fold in (min, max, np.mean)
    ],
    Mistake(WRONG_N_C, on_matrix("n_c is 0")),
    Mistake(SIZES_MIXED_UP, on_matrix("C first")),
    Mistake(general.IGNORES_ARGUMENTS, lambda D, rule: [[0, 1, 2, 2], [4, 2, 6, 3], [5, 3, 15, 4]]),
    Mistake(steps.SQUARES_INSIDE, _heights(np.sqrt, lambda D, rule: lw_linkage(D**2, rule))),
    Mistake(steps.SQUARES_INSIDE, lambda D, rule: lw_linkage(D**2, rule)),
    Mistake(general.ROOTED, _heights(np.sqrt)),
    Mistake(SORTED, _changed(lambda Z: Z[np.argsort(Z[:, 2], kind="stable")])),
    Mistake(SORTED, _heights(np.sort)),
    Mistake(FORCED_MONOTONE, _heights(np.maximum.accumulate)),
    Mistake(FORCED_MONOTONE, on_matrix(update=lambda x, y, z, f: max(z, lw_update(x, y, z, f)))),
    Mistake(strategies.TIES, _changed(lambda Z: Z[np.sort(np.unique(Z[:, 2], True)[1])])),
    Mistake(strategies.LARGE_SCALE, by_argmin(far=1e12)),
    Mistake(OVERTAKEN, lambda D, rule: by_argmin(far=D.max() + 1)(D, rule)),
    Mistake(general.ROUNDED, on_matrix("integers")),
    *[Mistake(general.ROUNDED, _heights(lambda h, k=k: h.round(k))) for k in (2, 4, 6)],
    Mistake(slips.COLUMN_ORDER, _changed(lambda Z: Z[:, [0, 1, 3, 2]])),
    Mistake(general.WRONG_SHAPE, _changed(lambda Z: Z[:, :3])),
    Mistake(general.ARGUMENT_CHANGED, on_matrix("in place")),
    Mistake(general.PRINTS, _changed(print)),
    Mistake(general.LIBRARY_CALL, by_scipy),
]
