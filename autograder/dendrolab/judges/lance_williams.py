"""Judges for the Lance–Williams recurrence, and the rules that `lw_linkage` is given."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from dendrolab.checking import slips
from dendrolab.checking.failures import Wrong
from dendrolab.checking.findings import Slip
from dendrolab.execution.calling import PureFunction
from dendrolab.judges import trees
from dendrolab.judges.spaces import Space
from dendrolab.judges.values import ROUNDING, Array, array, describe, number, show, tolerance

ALPHAS_SWAPPED = Slip(
    "alphas_swapped",
    "the two α's have changed places",
    "if A is far bigger than B, which of d(A,C) and d(B,C) should count for more?",
)
BETA_LEFT_OUT = Slip("beta_left_out", "β is left out", "where does d(A,B) come into the update?")
BETA_SIGN = Slip(
    "beta_sign",
    "β has the wrong sign",
    "the recurrence adds its β term. Where does a minus sign belong, and is it there just once?",
)
GAMMA_LEFT_OUT = Slip(
    "gamma_left_out",
    "γ is left out",
    "without the last term the update is a mean. What can move it to the smaller or the larger?",
)
GAMMA_SIGN = Slip(
    "gamma_sign",
    "γ has the wrong sign",
    "does a positive γ move the update towards the smaller distance, or the larger?",
)
BETA_GAMMA_SWAPPED = Slip(
    "beta_gamma_swapped",
    "β and γ have changed places",
    "which coefficient goes with d(A,B), and which with the gap between d(A,C) and d(B,C)?",
)
WRONG_ALPHAS = Slip(
    "wrong_alphas",
    "the weights of d(A,C) and d(B,C) are wrong",
    "in this method's formula, what multiplies each of the two? Which sizes does it mention?",
)
WRONG_BETA = Slip(
    "wrong_beta",
    "the weight of d(A,B) is wrong",
    "does this method's formula mention d(A,B)? If so, what exactly multiplies it?",
)
WRONG_GAMMA = Slip(
    "wrong_gamma",
    "the weight of the gap between d(A,C) and d(B,C) is wrong",
    "does this method care which of the two is larger? If so, how far is each from their mean?",
)


@dataclass(frozen=True)
class Rule(PureFunction):
    """A made-up linkage. The α's vary with the halves' sizes, and β with the size of C."""

    alpha: float
    beta: float
    gamma: float = 0
    by_halves: float = 0
    by_third: float = 0

    def __call__(self, n_a: Any, n_b: Any, n_c: Any) -> tuple[Any, ...]:
        # Arrays of sizes work too, and so does the 0 that an answer may give a retired cluster.
        return (
            self.alpha + self.by_halves / (1 + n_b),
            self.alpha + self.by_halves / (1 + n_a),
            self.beta + self.by_third / (1 + n_c),
            float(self.gamma),
        )

    def __repr__(self) -> str:
        def term(fixed: float, varying: float, size: str) -> str:
            pieces = [f"{fixed:g}"] * bool(fixed) + [f"{varying:g} / (1 + {size})"] * bool(varying)
            return " + ".join(pieces) or "0"

        alphas = ", ".join(term(self.alpha, self.by_halves, size) for size in ("n_b", "n_a"))
        beta = term(self.beta, self.by_third, "n_c")
        return f"lambda n_a, n_b, n_c: ({alphas}, {beta}, {self.gamma:g})"


def _terms(d_ac: float, d_bc: float, d_ab: float) -> Array:
    return np.array([d_ac, d_bc, d_ab, abs(d_ac - d_bc)])


def _distances(terms: Array) -> str:
    return "d(A,C) = {}, d(B,C) = {} and d(A,B) = {}".format(*map(show, terms))


def coefficients(got: Any, expected: Any, method: str, *_sizes: int) -> None:
    """Show what wrong coefficients do to three distances, and leave the right ones to be found."""
    yours = array(got, (4,), "four numbers, (alpha_a, alpha_b, beta, gamma)")
    right = np.array(expected, dtype=float)
    off = np.flatnonzero(np.abs(yours - right) > ROUNDING)
    if not off.size:
        return
    # These terms span all four dimensions, so a wrong tuple shows on at least one.
    probes = [_terms(*trio) for trio in [(16, 10, 4), (10, 16, 4), (10, 10, 4), (10, 10, 8)]]
    terms = max(probes, key=lambda terms: abs(terms @ (yours - right)) > ROUNDING)
    made, wanted = float(terms @ yours), float(terms @ right)
    names = " and ".join(["alpha_a", "alpha_b", "beta", "gamma"][i] for i in off)
    names = names.replace(" and ", ", ", max(len(off) - 2, 0))
    kind = "squared distance" if method in ("centroid", "median", "Ward's") else "distance"
    words = (
        f"You give ({', '.join(map(show, yours))}). Look again at {names}. From the {kind}s "
        f"{_distances(terms)}, yours make the new {kind} {show(made, wanted)}, "
        f"but {method} linkage makes it {show(wanted, made)}."
    )
    for slip, slipped in [
        (ALPHAS_SWAPPED, right[[1, 0, 2, 3]]),
        (BETA_GAMMA_SWAPPED, right[[0, 1, 3, 2]]),
        (BETA_LEFT_OUT, right * [1, 1, 0, 1]),
        (BETA_SIGN, right * [1, 1, -1, 1]),
        (GAMMA_LEFT_OUT, right * [1, 1, 1, 0]),
        (GAMMA_SIGN, right * [1, 1, 1, -1]),
    ]:
        if np.allclose(yours, slipped, rtol=0, atol=ROUNDING):
            raise Wrong(words, slip)
    symptom = [WRONG_ALPHAS, WRONG_ALPHAS, WRONG_BETA, WRONG_GAMMA][off[0]]
    raise Wrong(words, symptom, sure=False, numbers=(yours[off[0]], right[off[0]]))


def update(got: Any, expected: float, d_ac: float, d_bc: float, d_ab: float, four: Any) -> None:
    yours, terms = number(got), _terms(d_ac, d_bc, d_ab)
    if abs(yours - expected) > tolerance(terms, expected):
        raise Wrong(
            "The result is {}, but the four terms, {}, {}, {} and {}, add up to {}.".format(
                show(yours, expected), *map(show, terms * four), show(expected, yours)
            ),
            numbers=(yours, expected),
        )


def linkage(got: Any, expected: Any, D: Array, rule: Rule) -> None:
    """Follow the student's own merges: under most rules a distance depends on their order."""
    n = len(D)
    tree = trees.read(got, n)
    table = np.pad(np.asarray(D, dtype=float), (0, n - 1))
    origins = {}
    waiting = set(range(n))
    for new, (a, b) in enumerate(tree.pairs, start=n):
        waiting -= {a, b}
        for c in waiting:
            terms = _terms(table[a, c], table[b, c], table[a, b])
            sizes = [len(tree.members[i]) for i in (a, b, c)]
            table[new, c] = table[c, new] = terms @ rule(*sizes)
            origins[new, c] = terms, sizes, (a, b, c)
        waiting.add(new)

    def phrase(A: Sequence[int], B: Sequence[int]) -> str:
        if len(A) == len(B) == 1:
            return "their distance in D"
        older, newer = sorted(tree.members.index(list(cluster)) for cluster in (A, B))
        terms, sizes, trio = origins[newer, older]
        who = "A = {}, B = {} and C = {}".format(*(space.name(tree.members[i]) for i in trio))
        four = ", ".join(map(show, rule(*sizes)))
        return f"the update for {who}, from {_distances(terms)} with coefficients ({four}),"

    space = Space([str(i) for i in range(n)], tolerance(table), lambda _: table, phrase)
    trees.replay(tree, space, expected)


def monotone(got: Any, expected: bool, Z: Array) -> None:
    yours = number(got, "True or False")
    if yours not in (0, 1):
        raise Wrong(f"The result is {describe(got)}, not True or False.", slips.WRONG_SHAPE)
    if yours != expected:
        heights = Z[:, 2].tolist()
        listed = ", ".join(f"{height:.10g}" for height in heights)
        truth = "none of them is lower than the one before it"
        if not expected:
            row = min(range(1, len(Z)), key=lambda i: heights[i] - heights[i - 1])
            truth = f"{heights[row]:.10g} comes straight after {heights[row - 1]:.10g}"
        raise Wrong(f"You say {bool(yours)}. The heights are {listed}, and {truth}.")
