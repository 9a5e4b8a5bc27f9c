"""Judging 09_in_practice: cleaned masses, profiles, three scores, and the form of the verdicts."""

from typing import Any

import numpy as np

from dendrolab.checking import slips
from dendrolab.checking.failures import Failure, Wrong
from dendrolab.checking.findings import Slip
from dendrolab.errors import UserError
from dendrolab.judges.values import (
    ROUNDING,
    Array,
    array,
    describe,
    first_difference,
    number,
    show,
    tolerance,
)
from dendrolab.personal import canonical_id

MASS_TOLERANCE = 1e-4  # of the mass, so that a pound may have more digits than the lesson gives
MOST_CLUSTERS = 5

ENTRIES_DROPPED = Slip(
    "entries_dropped",
    "some entries are left out of the result",
    "each result must stay beside its own bird. What goes in the place of a missing mass?",
)
NOT_A_NUMBER = Slip(
    "not_a_number",
    "an entry of the result is not a number",
    "what turns a text into a float? Which float stands for a missing value?",
)
MISSING_SPREADS = Slip(
    "missing_value_spreads",
    "one missing value makes a whole median NaN",
    "does the function that you use for the median skip NaN?",
)
NOT_A_COUNT = Slip(
    "not_a_count",
    "a verdict is not a number of clusters from 1 to 5",
    "how many clusters does that set have? One cloud, with no groups in it, counts as 1.",
)


def masses(got: Any, expected: Array, texts: list[str]) -> None:
    entries = got.tolist() if isinstance(got, np.ndarray) else got
    what = "a list or an array, with one number for each text"
    if not isinstance(entries, list):
        raise Wrong(f"The result is {describe(got)}. It should be {what}.", slips.WRONG_SHAPE)
    if len(entries) != len(texts):
        words = f"The list of texts has length {len(texts)}, but the result has {len(entries)}."
        only_known = len(entries) == np.isfinite(expected).sum()
        raise Wrong(words, ENTRIES_DROPPED if only_known else slips.WRONG_SHAPE)
    for text, entry, wanted in zip(texts, entries, expected.tolist(), strict=True):
        yours = _mass(text, entry)
        if not np.isclose(yours, wanted, rtol=MASS_TOLERANCE, atol=0, equal_nan=True):
            right = "a missing mass, which is nan" if np.isnan(wanted) else f"{wanted:g} g"
            raise Wrong(f'For "{text}" your result is {yours:g}, but that is {right}.')


def _mass(text: str, entry: Any) -> float:
    # pandas takes None and its own NA for NaN, so they are right too.
    if entry is None or getattr(entry, "kind", "") == "NAType":
        return np.nan
    if not isinstance(entry, int | float):
        raise Wrong(f'For "{text}" your result is {describe(entry)}.', NOT_A_NUMBER)
    return float(max(min(entry, 1e100), -1e100))


def profiles(got: Any, expected: Array, X: Array, labels: Array) -> None:
    k, d = expected.shape
    what = f"{k} × {d}: a row for each cluster, and a column for each column of X"
    try:
        mine = array(got, (k, d), what)
    except Wrong as wrong:
        if wrong.slip is slips.NOT_FINITE and np.isnan(X).any():
            raise Wrong(wrong.message, MISSING_SPREADS, sure=False) from None
        raise
    if at := first_difference(mine, expected, tolerance(expected, np.nan_to_num(X))):
        label, yours, wanted = np.unique(labels)[at[0]], float(mine[at]), float(expected[at])
        values = describe(X[labels == label, at[1]])
        raise Wrong(
            f"Row {at[0]} is for the cluster with label {label}. In column {at[1]} that cluster "
            f"has {values}. The median is {show(wanted, yours)}, but you give "
            f"{show(yours, wanted)}.",
            numbers=(yours, wanted),
        )


def _score(got: Any, expected: float, working: str = "") -> None:
    """A score has no unit, and is often 0, so its rounding is measured against 1."""
    mine = number(got)
    if abs(mine - expected) > ROUNDING * max(1, abs(expected)):
        words = f"The result is {show(mine, expected)}, but should be {show(expected, mine)}."
        raise Wrong(f"{words} {working}".strip(), numbers=(mine, expected))


def agreement(got: Any, expected: float, a: Array, b: Array) -> None:
    in_a, in_b = (np.equal.outer(x, x)[np.triu_indices(len(x), 1)] for x in (a, b))
    working = (
        f"Of the {len(in_a)} pairs of points, {in_a.sum()} are together in a, {in_b.sum()} in b, "
        f"and {(in_a & in_b).sum()} in both."
    )
    _score(got, expected, working)


def stability(got: Any, expected: float, _X: Array, _k: int, samples: list[Array]) -> None:
    many = f"It is the mean of {len(samples)} scores, one for each sample."
    _score(got, expected, many if len(samples) > 1 else "That is the score of the only sample.")


def gap(got: Any, expected: float, *_args: Any) -> None:
    _score(got, expected)


def read_verdicts(got: Any) -> list[int]:
    counts = array(got, (3,), "a list of three numbers: one for each of A, B and C")
    for name, count in zip("ABC", counts.tolist(), strict=True):
        if count not in range(1, MOST_CLUSTERS + 1):
            raise Wrong(f"Your verdict on {name} is {show(count)}.", NOT_A_COUNT)
    return [int(count) for count in counts]


def verdicts_form(got: Any, _expected: Any, student_id: Any) -> None:
    """Only the form. If a check could tell right from wrong, 125 tries would find the answer."""
    try:
        canonical_id(student_id)
    except UserError as error:
        raise Failure("missing", f"These verdicts cannot be marked. {error}") from None
    read_verdicts(got)
