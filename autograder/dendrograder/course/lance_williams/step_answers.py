"""Right and wrong answers to lw_coefficients and lw_update."""

from fractions import Fraction
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import lance_williams as judges

from .. import strategies
from ..naive.step_answers import Function
from .reference import lw_coefficients, lw_update


def by_fractions(method: str, n_a: int, n_b: int, n_c: int) -> Any:
    t = Fraction(n_b, n_a + n_b) if method in ("average", "centroid") else Fraction(1, 2)
    beta = t * (t - 1) if method in ("centroid", "median") else 0
    return [1 - t, t, beta, Fraction((method == "complete") - (method == "single"), 2)]


def _but(methods: str, rule: Function) -> Function:
    """Right, except that the methods named follow `rule(n_a, n_b, n_c)`."""
    return lambda method, *sizes: (
        rule(*sizes) if method in methods.split() else lw_coefficients(method, *sizes)
    )


def _as(methods: str, other: str) -> Function:
    return _but(methods, lambda *sizes: lw_coefficients(other, *sizes))


def _centroid_beta(beta: Function) -> Function:
    return _but("centroid", lambda a, b, c: (a / (a + b), b / (a + b), beta(a, b, c), 0))


def _changed(change: Function) -> Function:
    return lambda *args: change(*lw_coefficients(*args))


SIZES_IGNORED = Slip(
    "sizes_ignored",
    "it ignores the sizes, in a method that needs them",
    "which two of the six methods give every point a vote?",
)
SIZES_USED = Slip(
    "sizes_used",
    "it uses the sizes, in a method that ignores them",
    "the names mislead. Which methods give each half one vote, whatever its size?",
)
THIRD_SIZE = Slip(
    "n_c_counted",
    "the size of C is counted in the shares",
    "whose points make up the merged cluster? Do your two α's add up to 1?",
)
NOT_SHARES = Slip(
    "alphas_not_divided",
    "the α's are not divided by the total size",
    "if A and B are both 5 from C, what should their union be? What do your α's make it?",
)
WHOLE_DIVISION = Slip(
    "whole_division", "the fractions are cut to whole numbers", "what do 1 // 2 and 1 / 2 give?"
)
BETA_DENOMINATOR = Slip(
    "beta_denominator",
    "β is divided by the total size once, not twice",
    "both t and 1 - t are fractions. What is the denominator of their product?",
)

COEFFICIENTS_RIGHT = [by_fractions, lambda *args: np.array(by_fractions(*args), dtype=np.float32)]
COEFFICIENTS_WRONG = [
    Mistake(judges.ALPHAS_SWAPPED, _changed(lambda a, b, beta, g: (b, a, beta, g))),
    Mistake(judges.BETA_GAMMA_SWAPPED, _changed(lambda a, b, beta, g: (a, b, g, beta))),
    Mistake(judges.BETA_LEFT_OUT, _changed(lambda a, b, beta, g: (a, b, 0, g))),
    Mistake(judges.BETA_LEFT_OUT, _as("median", "weighted")),
    Mistake(judges.BETA_SIGN, _changed(lambda a, b, beta, g: (a, b, -beta, g))),
    Mistake(judges.GAMMA_LEFT_OUT, _changed(lambda a, b, beta, g: (a, b, beta, 0))),
    Mistake(judges.GAMMA_SIGN, _changed(lambda a, b, beta, g: (a, b, beta, -g))),
    Mistake(judges.GAMMA_SIGN, _as("single", "complete")),
    Mistake(judges.WRONG_GAMMA, _changed(lambda a, b, beta, g: (a, b, beta, 2 * g))),
    Mistake(judges.WRONG_BETA, _but("median", lambda *_: (0.5, 0.5, -0.5, 0))),
    Mistake(judges.WRONG_BETA, _centroid_beta(lambda a, b, c: -a * b / (a * a + b * b))),
    Mistake(judges.WRONG_BETA, _centroid_beta(lambda a, b, c: -0.25)),
    Mistake(judges.WRONG_ALPHAS, _but("single", lambda *_: (1, 0, 0, 0))),
    Mistake(BETA_DENOMINATOR, _centroid_beta(lambda a, b, c: -a * b / (a + b))),
    Mistake(SIZES_IGNORED, _as("average", "weighted")),
    Mistake(SIZES_IGNORED, _as("centroid", "median")),
    Mistake(SIZES_USED, _as("weighted", "average")),
    Mistake(SIZES_USED, _as("median", "centroid")),
    Mistake(THIRD_SIZE, _but("average", lambda a, b, c: (a / (a + b + c), b / (a + b + c), 0, 0))),
    Mistake(NOT_SHARES, _but("average", lambda a, b, c: (a, b, 0, 0))),
    Mistake(WHOLE_DIVISION, _but("average", lambda a, b, c: (a // (a + b), b // (a + b), 0, 0))),
    *[Mistake(general.ROUNDED, lambda *a, k=k: np.round(lw_coefficients(*a), k)) for k in (2, 4)],
    Mistake(general.WRONG_SHAPE, _changed(lambda a, b, beta, g: (a, b, beta))),
    Mistake(general.RETURNS_NOTHING, _but("median", lambda *_: None)),
    Mistake(general.IGNORES_ARGUMENTS, lambda *_: (0, 0, 0, 0)),
]


def by_order(d_ac: float, d_bc: float, d_ab: float, coefficients: Any) -> Any:
    gap = max(d_ac, d_bc) - min(d_ac, d_bc)
    return np.dot(coefficients, [d_ac, d_bc, d_ab, gap])


def _terms(change: Function) -> Function:
    """An update that multiplies the coefficients by `change(d_ac, d_bc, d_ab)`."""
    return lambda x, y, z, coefficients: float(np.dot(coefficients, change(x, y, z)))


NO_ABSOLUTE = Slip(
    "no_absolute_value",
    "γ multiplies a difference that can be negative",
    "should the last term change when d(A,C) and d(B,C) change places?",
)
ABSOLUTE_TOO_WIDE = Slip(
    "absolute_coefficient",
    "a negative coefficient loses its sign",
    "what exactly stands between the two bars in the recurrence?",
)
WRONG_GAP = Slip(
    "wrong_gap",
    "γ multiplies something other than the gap between d(A,C) and d(B,C)",
    "which two distances stand between the bars, and what is done to them?",
)
MIXED_UP = Slip(
    "distances_mixed_up",
    "a coefficient multiplies the wrong distance",
    "which of the three distances goes with each of alpha_a, alpha_b and beta?",
)
ALPHAS_IGNORED = Slip(
    "alphas_ignored",
    "it weights the two distances equally, whatever the α's are",
    "where does your code use the first two coefficients?",
)
ALPHA_ASSUMED = Slip(
    "alphas_add_to_one",
    "it assumes that the two α's add up to 1",
    "where does your code use each of the four coefficients?",
)
CLAMPED = Slip(
    "clamped_at_zero",
    "a negative result is not returned as it is",
    "does the recurrence have a maximum in it, or bars round the whole sum?",
)
SQUARES_INSIDE = Slip(
    "squares_inside",
    "it squares the distances, or takes roots",
    "some methods act on squared distances. Whose job is the squaring: this function's, or its "
    "caller's?",
)

# These slips look the same inside lw_linkage, where A and B may be either way round.
WRONG_FORMULAS = [
    Mistake(judges.BETA_LEFT_OUT, _terms(lambda x, y, z: (x, y, 0, abs(x - y)))),
    Mistake(judges.BETA_SIGN, _terms(lambda x, y, z: (x, y, -z, abs(x - y)))),
    Mistake(judges.GAMMA_LEFT_OUT, _terms(lambda x, y, z: (x, y, z, 0))),
    Mistake(judges.GAMMA_SIGN, _terms(lambda x, y, z: (x, y, z, -abs(x - y)))),
    Mistake(judges.BETA_GAMMA_SWAPPED, _terms(lambda x, y, z: (x, y, abs(x - y), z))),
    Mistake(judges.ALPHAS_SWAPPED, _terms(lambda x, y, z: (y, x, z, abs(x - y)))),
    Mistake(NO_ABSOLUTE, _terms(lambda x, y, z: (x, y, z, x - y))),
    Mistake(NO_ABSOLUTE, _terms(lambda x, y, z: (x, y, z, y - x))),
    Mistake(ALPHAS_IGNORED, lambda x, y, z, f: lw_update(x, y, z, (0.5, 0.5, *f[2:]))),
    Mistake(MIXED_UP, lambda x, y, z, four: lw_update(x, z, y, four)),
    Mistake(MIXED_UP, lambda x, y, z, four: lw_update(z, x, y, four)),
    Mistake(MIXED_UP, _terms(lambda x, y, z: (x, x, z, abs(x - y)))),
    Mistake(SQUARES_INSIDE, lambda x, y, z, f: abs(lw_update(x * x, y * y, z * z, f)) ** 0.5),
]
UPDATE_RIGHT = [by_order, lambda *args: np.float32(lw_update(*args))]
UPDATE_WRONG = [
    *WRONG_FORMULAS,
    Mistake(SQUARES_INSIDE, lambda x, y, z, four: lw_update(x * x, y * y, z * z, four)),
    Mistake(SQUARES_INSIDE, _terms(lambda x, y, z: (x, y, z * z, abs(x - y)))),
    Mistake(ABSOLUTE_TOO_WIDE, lambda x, y, z, f: lw_update(x, y, z, (*f[:3], abs(f[3])))),
    Mistake(ABSOLUTE_TOO_WIDE, lambda x, y, z, four: lw_update(x, y, z, list(map(abs, four)))),
    *[
        Mistake(WRONG_GAP, _terms(lambda x, y, z, gap=gap: (x, y, z, gap(x, y, z))))
        for gap in (
            lambda x, y, z: abs(x - z),
            lambda x, y, z: abs(y - z),
            lambda x, y, z: x + y,
            lambda x, y, z: (x - y) ** 2,
            lambda x, y, z: 1,
        )
    ],
    Mistake(NO_ABSOLUTE, _terms(lambda x, y, z: (x, y, z, max(x - y, 0)))),
    Mistake(strategies.ZERO_DISTANCE, lambda x, y, z, f: lw_update(x or y, y or x, z, f)),
    Mistake(strategies.ZERO_DISTANCE, lambda x, y, z, f: lw_update(x, y, z, f) if z else x),
    Mistake(CLAMPED, lambda *args: max(0, lw_update(*args))),
    Mistake(CLAMPED, lambda *args: abs(lw_update(*args))),
    Mistake(ALPHA_ASSUMED, lambda x, y, z, f: lw_update(x, y, z, (f[0], 1 - f[0], *f[2:]))),
    Mistake(MIXED_UP, lambda x, y, z, four: lw_update(min(x, y), max(x, y), z, four)),
    Mistake(general.ROOTED, lambda *args: abs(lw_update(*args)) ** 0.5),
    *[
        Mistake(general.ROUNDED, lambda *args, k=k: round(lw_update(*args), k))
        for k in (2, 4, 8, 12)
    ],
    Mistake(general.ROUNDED, lambda *args: int(lw_update(*args))),
    Mistake(general.PRINTS, lambda *args: print(lw_update(*args))),
]
