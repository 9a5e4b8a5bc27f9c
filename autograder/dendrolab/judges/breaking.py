"""Judging an input that should break one of the three faulty functions of 09_in_practice.

The first three functions here are the notebook's. Any input counts on which the
function's docstring makes a promise and the function does not keep it.
"""

from collections import Counter
from fractions import Fraction
from statistics import StatisticsError, mean, median
from typing import Any

import numpy as np

from dendrolab.checking.failures import Wrong
from dendrolab.checking.findings import Slip
from dendrolab.judges.values import describe

MOST_ITEMS = 1000


def fill_missing(values: list[Any]) -> list[Any]:
    """Replace each None with the median of the numbers, and leave the numbers as they are.

    values is a list of numbers and Nones, with at least one number.
    """
    middle = median([value for value in values if value])
    return [value or middle for value in values]


def most_typical(numbers: list[float]) -> float:
    """The number in the list whose total distance to the others is smallest. Any wins a tie.

    numbers is a list of one or more numbers.
    """
    centre = mean(numbers)
    return min(numbers, key=lambda number: abs(number - centre))


def best_agreement(a: list[Any], b: list[Any]) -> int:
    """The most points on which a and b can agree, if b's clusters get new names, all different.

    a and b are lists of labels, of the same length.
    """
    used_a, used_b, total = set(), set(), 0
    for (in_a, in_b), count in Counter(zip(a, b, strict=True)).most_common():
        if in_a not in used_a and in_b not in used_b:
            used_a.add(in_a)
            used_b.add(in_b)
            total += count
    return total


NOT_ALLOWED = Slip(
    "input_not_allowed",
    "this is not an input that the function promises to handle",
    "what does the docstring say that the input is? A fair test stays within that.",
)
FILLS_RIGHTLY = Slip(
    "does_not_break",
    "the function is right on this input",
    "the code tells numbers from None in a short way. Does that work for every number?",
)
PICKS_RIGHTLY = Slip(
    "does_not_break",
    "the function is right on this input",
    "the code never adds up distances. What does it use instead, and what can pull that away?",
)
PAIRS_RIGHTLY = Slip(
    "does_not_break",
    "the function is right on this input",
    "the code takes the largest count first. Which other counts can it then no longer take?",
)


def _items(got: Any, what: str) -> list[Any]:
    items = got.tolist() if isinstance(got, np.ndarray) else got
    if not isinstance(items, list) or not 1 <= len(items) <= MOST_ITEMS:
        words = f"Your input is {describe(got)}. It should be {what}, with 1 to 1,000 items."
        raise Wrong(words, NOT_ALLOWED)
    return items


def _require_numbers(items: list[Any]) -> None:
    for item in items:
        if not isinstance(item, int | float) or not abs(item) < 1e300:
            raise Wrong(
                f"Your list holds {describe(item)}, which is not an ordinary number.", NOT_ALLOWED
            )


def breaks_fill_missing(got: Any, _expected: Any) -> None:
    values = _items(got, "a list of numbers and Nones")
    known = [value for value in values if value is not None]
    _require_numbers(known)
    if not known:
        raise Wrong("Your list holds no number, so it has no median.", NOT_ALLOWED)
    try:
        result = fill_missing(values)
    except StatisticsError:
        return
    middle = median(known)
    if result == [middle if value is None else value for value in values]:
        raise Wrong(f"fill_missing gives {describe(result)}, as it should.", FILLS_RIGHTLY)


def breaks_most_typical(got: Any, _expected: Any) -> None:
    numbers = _items(got, "a list of numbers")
    _require_numbers(numbers)
    result = most_typical(numbers)
    # On a line, the total distance is smallest from one middle number to the other.
    ordered = sorted(numbers)
    if ordered[(len(numbers) - 1) // 2] <= result <= ordered[len(numbers) // 2]:
        total = float(sum(abs(Fraction(number) - Fraction(result)) for number in numbers))
        raise Wrong(
            f"most_typical gives {result}. Its total distance is {total:g}, and no number in the "
            "list has a smaller one.",
            PICKS_RIGHTLY,
        )


def breaks_best_agreement(got: Any, _expected: Any) -> None:
    from scipy.optimize import linear_sum_assignment

    pair = got.tolist() if isinstance(got, np.ndarray) else got
    if not isinstance(pair, list) or len(pair) != 2:
        raise Wrong(f"Your input is {describe(got)}. It should be a pair (a, b).", NOT_ALLOWED)
    # The function takes "aab" as it takes ["a", "a", "b"].
    a, b = (_items(list(x) if isinstance(x, str) else x, "a list of labels") for x in pair)
    _require_numbers([label for label in a + b if not isinstance(label, str)])
    if len(a) != len(b):
        raise Wrong(f"a has {len(a)} labels, but b has {len(b)}.", NOT_ALLOWED)
    shared = Counter(zip(a, b, strict=True))
    columns = set(b)
    table = np.array([[shared[in_a, in_b] for in_b in columns] for in_a in set(a)])
    result = best_agreement(a, b)
    if result == table[linear_sum_assignment(table, maximize=True)].sum():
        words = f"best_agreement gives {result}, and no other choice of names does better."
        raise Wrong(words, PAIRS_RIGHTLY)
