"""Right and wrong answers to to_grams and cluster_profiles."""

import re
import statistics
from collections.abc import Callable, Mapping
from math import isnan, nan
from typing import Any

import numpy as np

from dendrograder.exercises import Mistake
from dendrolab.checking import slips as general
from dendrolab.checking.findings import Slip
from dendrolab.judges import in_practice as judges

from ..naive.step_answers import Function
from ..strategies import Trait
from .reference import GRAMS_IN, cluster_profiles, to_grams

UNIT_IGNORED = Slip(
    "unit_ignored",
    "the number is not converted to grams",
    "how many grams are in one of each unit, and which line uses that?",
)
KG_READ_AS_G = Slip(
    "kg_read_as_g",
    "kilograms are taken for grams",
    'the text "4 kg" also ends in "g". Which unit does your code look for first?',
)
POUNDS = Slip(
    "pounds",
    "it goes wrong on masses in pounds",
    "how many grams does the exercise give for one pound? Do you multiply by that?",
)
DECIMAL_COMMA = Slip(
    "decimal_comma",
    "it goes wrong when a number has a comma",
    'here "3,5" means three and a half. What does your code make of the comma?',
)
CAPITALS = Slip(
    "capital_letters",
    "it goes wrong when a unit has capital letters",
    'Python tells "KG" from "kg". What can you do to the text before you look at it?',
)
SPACES = Slip(
    "spaces",
    "it depends on where the spaces are",
    'do "4kg", "4 kg" and " 4 kg " all take the same path through your code?',
)
NO_UNIT = Slip(
    "no_unit",
    "it goes wrong when a number has no unit",
    "which unit does the exercise say that a bare number has?",
)
CODE_KEPT = Slip(
    "missing_code_kept",
    "a code for a missing mass is taken for a real mass",
    "can a bird weigh 0 or less? Does your code see the minus sign?",
)
NO_NUMBER = Slip(
    "text_without_number",
    "it goes wrong on a text that has no number",
    'what does your code do with "", "?" or "not weighed"? What should it give?',
)
MISSING_AS_ZERO = Slip(
    "missing_as_zero",
    "a missing value is treated as 0",
    "0 is a number, and it pulls a median or a mean down. What should happen to a missing value?",
)


def by_endings(
    units: Mapping[str, float] = {"kg": 1000, "lb": 453.6, "g": 1, "": 1},
    tidy: Callable[[str], str] = lambda text: text.lower().replace(",", ".").strip(),
    is_real: Callable[[float], bool] = lambda mass: mass > 0,
    missing: Any = nan,
) -> Function:
    def grams(text: str) -> Any:
        unit = next((unit for unit in units if text.endswith(unit)), "?")
        try:
            mass = float(text.rstrip("kglb")) * units[unit]
        except (KeyError, ValueError):
            return missing
        return mass if is_real(mass) else missing

    return lambda texts: [grams(tidy(text)) for text in texts]


def by_columns_of_text(texts: list[str]) -> Any:
    import pandas as pd

    parts = pd.Series(texts).str.lower().str.extract(r"(-?\d[\d.,]*)\s*([a-z]*)")
    numbers = parts[0].map(lambda text: float(str(text).replace(",", ".")))
    grams = numbers * parts[1].map(GRAMS_IN)
    return grams.where(grams > 0).astype("Float64")


def with_a_space_assumed(texts: list[str]) -> Any:
    return to_grams(["" if re.search(r"\d[a-zA-Z]", text) else text for text in texts])


def with_a_number_assumed(texts: list[str]) -> Any:
    numbers = [re.findall(r"\d", text)[0] for text in texts]
    return to_grams(texts)[: len(numbers)]


def with_small_numbers_as_kilograms(texts: list[str]) -> Any:
    return to_grams([re.sub(r"^1?\d(\.\d+)?$", r"\g<0> kg", text) for text in texts])


def _any_text(pattern: str) -> Callable[[list[str]], bool]:
    return lambda texts: any(re.search(pattern, text) for text in texts)


GRAMS_TRAITS: list[Trait] = [
    (DECIMAL_COMMA, _any_text(r"\d,")),
    (CAPITALS, _any_text(r"\d.*[A-Z]")),
    (POUNDS, _any_text(r"(?i)\d *lb")),
    (SPACES, _any_text(r"\d[a-zA-Z]")),
    (SPACES, _any_text(r"^ .*\d|\d.* $")),
    (NO_UNIT, _any_text(r"\d *$")),
    (CODE_KEPT, _any_text(r"^ *(-\d|0([.,]0)?(?![\d.,]))")),
    (NO_NUMBER, _any_text(r"^\D*$")),
]
GRAMS_RIGHT = [
    by_endings(),
    by_endings({"kg": 1000, "lb": 453.59237, "g": 1, "": 1}),
    by_endings(missing=None),
    by_columns_of_text,
]
GRAMS_WRONG = [
    Mistake(UNIT_IGNORED, by_endings({"": 1})),
    Mistake(UNIT_IGNORED, by_endings({"kg": 1 / 1000, "lb": 1 / 453.6, "": 1})),
    Mistake(KG_READ_AS_G, by_endings({"g": 1, "kg": 1000, "lb": 453.6, "": 1})),
    Mistake(POUNDS, by_endings({"kg": 1000, "": 1})),
    Mistake(POUNDS, by_endings({"kg": 1000, "lb": 454, "": 1})),
    Mistake(NO_UNIT, by_endings({"kg": 1000, "lb": 453.6, "g": 1})),
    Mistake(NO_UNIT, with_small_numbers_as_kilograms),
    Mistake(DECIMAL_COMMA, by_endings(tidy=lambda text: text.lower().strip())),
    Mistake(DECIMAL_COMMA, by_endings(tidy=lambda text: text.lower().replace(",", "").strip())),
    Mistake(CAPITALS, by_endings(tidy=lambda text: text.replace(",", ".").strip())),
    Mistake(SPACES, by_endings(tidy=lambda text: text.lower().replace(",", "."))),
    Mistake(SPACES, with_a_space_assumed),
    Mistake(CODE_KEPT, by_endings(is_real=lambda mass: True)),
    Mistake(CODE_KEPT, by_endings(is_real=lambda mass: mass >= 0)),
    Mistake(CODE_KEPT, by_endings(is_real=lambda mass: mass not in (0, -999))),
    Mistake(CODE_KEPT, lambda texts: to_grams([text.replace("-", "") for text in texts])),
    Mistake(NO_NUMBER, with_a_number_assumed),
    Mistake(MISSING_AS_ZERO, by_endings(missing=0)),
    Mistake(judges.NOT_A_NUMBER, by_endings(missing="nan")),
    Mistake(judges.ENTRIES_DROPPED, lambda texts: [m for m in to_grams(texts) if not isnan(m)]),
]

MEAN_FOR_MEDIAN = Slip(
    "mean_for_median",
    "it takes the mean",
    "which kind of average does the exercise ask for?",
)
ROWS_DROPPED = Slip(
    "whole_rows_dropped",
    "a point with one missing value is left out of every column",
    "a point that lacks one number still has the others. Which columns should skip it?",
)
ROW_ORDER = Slip(
    "cluster_order",
    "the clusters are not in increasing order of label",
    "in which order does your code meet the labels? A set has no order that you can rely on.",
)
LABELS_AS_POSITIONS = Slip(
    "labels_assumed",
    "it goes wrong when the labels are not consecutive, or start elsewhere",
    "SciPy's labels start at 1, and others at 0 or -1. How can you find which labels there are?",
)
EVEN_COUNT = Slip(
    "even_median",
    "the median of an even number of values is wrong",
    "with an even number of values, there are two in the middle. What is the median then?",
)


def by_groupby(X: Any, labels: Any) -> Any:
    import pandas as pd

    return pd.DataFrame(X).groupby(labels).median()


def profiling(
    middle: Function = statistics.median,
    names: Function = lambda labels: sorted(set(labels)),
    keep: Callable[[float], bool] = lambda value: not isnan(value),
) -> Function:
    def answer(X: Any, labels: Any) -> Any:
        clusters = [X[labels == name].T.tolist() for name in names(labels.tolist())]
        return [[middle([*filter(keep, column)] or [nan]) for column in c] for c in clusters]

    return answer


def on_complete_rows(X: Any, labels: Any) -> Any:
    return profiling()(np.where(np.isnan(X).any(axis=1, keepdims=True), nan, X), labels)


def zeros_written_in(X: Any, labels: Any) -> Any:
    result = cluster_profiles(X, labels)
    X[np.isnan(X)] = 0
    return result


PROFILES_RIGHT = [by_groupby, profiling()]
PROFILES_WRONG = [
    Mistake(MEAN_FOR_MEDIAN, profiling(statistics.fmean)),
    Mistake(EVEN_COUNT, profiling(statistics.median_high)),
    Mistake(EVEN_COUNT, profiling(statistics.median_low)),
    Mistake(judges.MISSING_SPREADS, profiling(np.median, keep=lambda value: True)),
    Mistake(MISSING_AS_ZERO, lambda X, labels: cluster_profiles(np.nan_to_num(X), labels)),
    Mistake(ROWS_DROPPED, on_complete_rows),
    Mistake(ROW_ORDER, profiling(names=dict.fromkeys)),
    Mistake(ROW_ORDER, profiling(names=set)),
    Mistake(LABELS_AS_POSITIONS, profiling(names=lambda labels: range(len(set(labels))))),
    Mistake(LABELS_AS_POSITIONS, profiling(names=lambda labels: range(max(labels) + 1))),
    Mistake(LABELS_AS_POSITIONS, profiling(names=lambda labels: range(1, max(labels) + 1))),
    Mistake(general.ARGUMENT_CHANGED, zeros_written_in),
]
