"""Telling which mistake an answer makes from how it behaves over many examples."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from math import comb, isclose, isfinite
from typing import Any

import numpy as np

from dendrolab.checking import slips
from dendrolab.checking.contract import Contract
from dendrolab.checking.failures import Changed, Failure, Wrong
from dendrolab.checking.findings import Slip
from dendrolab.checking.selfchecks import Example, SelfCheck

RIGHT, RAISED, NOTHING = "", "!", "-"
_BY_CHANCE, _BY_A_RIVAL = 0.005, 0.1  # a kind of input is named only below these probabilities


@dataclass(frozen=True)
class Trial:
    index: int
    example: Example
    got: Any
    failure: Failure | None


def outcome(contract: Contract, trial: Trial) -> str:
    """A short fingerprint of what happened, the same for results that differ only by rounding."""
    if trial.failure is None or isinstance(trial.failure, Changed):
        return RIGHT
    if trial.got is None:
        return NOTHING if trial.failure.verdict == "wrong" else RAISED
    return _digest(contract, trial.got)


def _digest(contract: Contract, got: Any) -> str:
    with suppress(Wrong):  # too malformed to have a standard form
        got = contract.form(got)
    return sha256(_rounded(got).encode()).hexdigest()[:4]


def _rounded(value: Any) -> str:
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, dict):
        value = sorted(value.items())
    if isinstance(value, set | frozenset):
        return _rounded(sorted(map(_rounded, value)))
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_rounded, value[:2000]))}]"
    if isinstance(value, int | float) and abs(value) < 1e300:
        return f"{value:.5g}" if abs(value) > 1e-12 else "0"
    return ascii(value)


def known_mistake(
    check: SelfCheck, trials: Sequence[Trial], part: str
) -> tuple[Slip, list[Trial]] | None:
    """The known mistake that gives the same wrong results, and the trials on which it does."""
    seen = {trial.index: outcome(check.contract, trial) for trial in trials}
    in_part = [trial for trial in trials if trial.example.part == part]
    yes_or_no = all(isinstance(trial.example.expected, bool | np.bool_) for trial in trials)

    def agreement(theirs: list[str], among: Sequence[Trial]) -> tuple[float, list[Trial]]:
        either = [t for t in among if seen[t.index] or theirs[t.index]]
        both = [t for t in either if seen[t.index] == theirs[t.index]]
        return len(both) / max(len(either), 1), both

    candidates = []
    for slip, outcomes in check.mistakes:
        theirs = outcomes.split(",")
        share, agreeing = agreement(theirs, in_part)
        kinds = {seen[trial.index] for trial in agreeing}
        # Raising everywhere, as a typo does, says nothing about the cause.
        if not kinds or (kinds == {RAISED} and len(agreeing) == len(in_part)):
            continue
        # There is only one way to get a yes or no wrong, so unlike mistakes often agree.
        if yes_or_no and agreement(theirs, trials)[0] < 1:
            continue
        # Other tie-breaks change some results. But one result again and again (False, or an
        # error) is weak evidence, and must turn up in just the same places.
        if share >= (0.55 if len(kinds - {RAISED}) > 2 else 0.9):
            candidates.append((round(share, 1), agreement(theirs, trials)[0], slip, agreeing))
    if not candidates:
        return None
    _, _, slip, agreeing = max(candidates, key=lambda candidate: candidate[:2])
    return slip, agreeing


def constant(check: SelfCheck, trials: Sequence[Trial]) -> Slip | None:
    """One result on nearly every example, or on all of one size, though the right ones differ."""
    results = Counter(_digest(check.contract, t.got) for t in trials if t.got is not None)
    failed = sum(trial.failure is not None for trial in trials)
    same = max(results.values(), default=0)
    if failed >= 5 and same >= 0.97 * len(trials) and check.contract.call_wrapper is None:
        return slips.IGNORES_ARGUMENTS
    by_size = defaultdict(list)
    for trial in trials:
        if trial.example.size and trial.got is not None:
            by_size[trial.example.size].append(_digest(check.contract, trial.got))
    groups = [group for group in by_size.values() if len(group) >= 5]
    if len(groups) >= 2 and all(len(set(group)) == 1 for group in groups):
        return slips.IGNORES_VALUES if failed >= 0.6 * len(trials) else None
    return None


def relation(trials: Sequence[Trial]) -> Slip | None:
    """One rule that turns the right numbers into the student's, on every failure."""
    failures = [trial.failure for trial in trials if trial.failure]
    pairs = [f.numbers for f in failures if f.numbers and all(map(isfinite, f.numbers))]
    if len({right for _, right in pairs}) < 4 or len(pairs) < 0.8 * len(failures):
        return slips.ROUNDED if len(pairs) == len(failures) and _are_rounded(pairs) else None
    yours, right = np.array(pairs, dtype=float).T
    with np.errstate(all="ignore"):
        factor, offset = np.median(yours / right), np.median(yours - right)
        guesses = [
            (slips.SQUARED, right**2),
            (slips.ROOTED, np.sqrt(right)),
            *[(slips.ROUNDED, np.round(right, digits)) for digits in range(16)],
            (slips.ROUNDED, np.trunc(right)),
            (slips.FACTOR, right * factor),
            (slips.OFFSET, right + offset),
        ]
        for slip, guess in guesses:
            fits = np.isclose(yours, guess, rtol=1e-6, atol=0).mean() > 0.9
            if fits and yours.any() and guess.any():  # all zeros would fit a factor of 0
                return slip
    return None


def _are_rounded(pairs: Sequence[tuple[float, float]]) -> bool:
    """Rounding to many places shows on few examples, but nothing else gives just those digits."""
    return any(
        all(isclose(yours, round(right, digits), rel_tol=1e-12) for yours, right in pairs)
        and any(yours for yours, _ in pairs)
        for digits in range(5, 16)
    )


def trait(check: SelfCheck, trials: Sequence[Trial]) -> Slip | None:
    """A kind of input that all the failures share, if neither chance nor another kind explains it.

    Kinds often go together: the examples with negative numbers may be those with many columns.
    """
    failed = [trial for trial in trials if trial.failure]
    if not failed:
        return None
    # Small examples hide most mistakes, so only those as large as a failing one are evidence.
    least = min(trial.example.size or 0 for trial in failed)
    parts = {trial.example.part for trial in failed}
    fair = [t for t in trials if t.example.part in parts and (t.example.size or 0) >= least]
    kinds = [(slip, {t.index for t in fair if has[t.index] == "1"}) for slip, has in check.traits]
    shared = [(slip, having) for slip, having in kinds if all(t.index in having for t in failed)]

    def chance(having: set[int], among: set[int]) -> float:
        """That failures which fell at random among these examples would all be of this kind."""
        return comb(len(having & among), len(failed)) / comb(len(among), len(failed))

    for slip, having in sorted(shared, key=lambda pair: len(pair[1])):
        rivals = [other for name, other in shared if name != slip]
        if chance(having, {t.index for t in fair}) < _BY_CHANCE:
            return slip if all(chance(having, other) < _BY_A_RIVAL for other in rivals) else None
    return None
