"""Reading and comparing numbers and arrays. Whatever a student returns, these raise only Wrong."""

import reprlib
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from dendrolab.checking import slips
from dendrolab.checking.failures import Wrong

Array: TypeAlias = NDArray[Any]

ROUNDING = 2e-6  # of the data's scale
BY_HAND = 0.005 + 1e-9
_LARGEST = 1e100  # far beyond any right answer, and safe to square


def show(number: float, beside: float | None = None) -> str:
    """A number in a sentence: four digits, or as many as tell it from the one `beside` it."""
    digits = 4
    while beside is not None and digits < 12 and f"{number:.{digits}g}" == f"{beside:.{digits}g}":
        digits += 2
    whole = abs(number) < 1e10 and (number == round(number) or abs(number) >= 10**digits)
    return str(round(number)) if whole else f"{number:.{digits}g}"


def describe(got: Any) -> str:
    """A short picture of any result."""
    return reprlib.repr(got.tolist() if isinstance(got, np.ndarray) else got)[:160]


def tolerance(*data: Any) -> float:
    """How far rounding may move a number that is computed from `data`, in the same units."""
    scale = max(float(np.abs(np.asarray(part)).max(initial=0)) for part in data)
    return ROUNDING * scale or 1e-12


def array(got: Any, shape: Sequence[int | None], what: str, *, finite: bool = True) -> Array:
    """`got` as a float array of this shape, in which None is any length.

    `what` completes "It should be ...", as in "a 3 × 3 matrix".
    """
    if got is None:
        raise Wrong(f"The result is None. It should be {what}.", slips.RETURNS_NOTHING)
    try:
        raw = np.asarray(got)
        if raw.dtype.kind not in "biuf" and not all(type(x) in (int, float) for x in raw.flat):
            raise TypeError
        result = raw.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise Wrong(
            f"The result is {describe(got)}. It should be {what}.", slips.WRONG_SHAPE
        ) from None
    if not shape and result.size == 1:
        result = result.reshape(())
    if result.ndim != len(shape) or any(
        want not in (None, have) for want, have in zip(shape, result.shape, strict=True)
    ):
        seen = f"has shape {result.shape}" if result.ndim else f"is {describe(got)}"
        raise Wrong(f"The result {seen}. It should be {what}.", slips.WRONG_SHAPE)
    if np.abs(result).max(initial=0) <= _LARGEST:
        return result
    if (bad := ~np.isfinite(result) if finite else np.isnan(result)).any():
        at = np.argwhere(bad)[0].tolist()
        where = f"Entry {at}" if at else "The result"
        raise Wrong(f"{where} is {result[tuple(at)]}.", slips.NOT_FINITE)
    return np.where(np.isinf(result), result, np.clip(result, -_LARGEST, _LARGEST))


def number(got: Any, what: str = "one number") -> float:
    return float(array(got, (), what))


def first_difference(got: Array, expected: Array, within: float) -> tuple[int, ...] | None:
    """The index of the first entry that is off by more than `within`."""
    off = np.abs(got - expected) > within
    return tuple(int(i) for i in np.argwhere(off)[0]) if off.any() else None


def as_is(got: Any) -> Any:
    return got


def same(got: Any, expected: Any, *_args: Any) -> None:
    """The default judge: numbers agree up to rounding, and anything else is equal."""
    if not _numeric(expected):
        if _plain(got) != _plain(expected):
            raise Wrong(f"The result is {describe(got)}, but should be {describe(expected)}.")
        return
    right = np.asarray(expected)
    mine = _shaped_like(got, right)
    at = first_difference(mine, right, tolerance(right) if right.dtype.kind == "f" else 1e-9)
    if at is not None:
        yours, wanted = float(mine[at]), float(right[at])
        where = f"Entry {list(at)}" if at else "The result"
        words = f"{where} is {show(yours, wanted)}, but should be {show(wanted, yours)}."
        raise Wrong(words, numbers=(yours, wanted))


def same_by_hand(got: Any, expected: Any, *_args: Any) -> None:
    """The default judge of a typed value. It never shows the right one."""
    if expected is None:
        return  # the self-check holds no by-hand answer
    if _numeric(expected):
        right = np.asarray(expected)
        at = first_difference(_shaped_like(got, right), right, BY_HAND)
    else:
        at = None if _plain(got) == _plain(expected) else ()
    if at is not None:
        raise Wrong(f"Entry {list(at)} is not right." if at else "The value is not right.")


def _shaped_like(got: Any, right: Array) -> Array:
    return array(got, right.shape, f"of shape {right.shape}" if right.ndim else "one number")


def _numeric(value: Any) -> bool:
    try:
        return np.asarray(value).dtype.kind in "biuf" and np.size(value) > 0
    except ValueError:  # ragged
        return False


def _plain(value: Any) -> Any:
    """Lists for every kind of sequence, and text keys, as results arrive."""
    if isinstance(value, np.ndarray):
        return value.tolist()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return value
