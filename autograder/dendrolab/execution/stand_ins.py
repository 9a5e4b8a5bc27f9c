"""A right function in the place of a student's wrong one, as their other answers expect it."""

import inspect
import pickle
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

_MOST_REMEMBERED = 20_000


@dataclass(frozen=True)
class InOwnForm:
    """A right result, to go in whatever kind of container the student's function returns."""

    value: Any


def in_place_of(own: Any, right: Callable[..., Any]) -> Callable[..., Any]:
    """The student's calls use their own names for the parameters, and their own defaults."""

    def stand_in(*args: Any, **kwargs: Any) -> Any:
        plain, named = args, kwargs
        with suppress(TypeError, ValueError):
            bound = inspect.signature(own).bind(*args, **kwargs)
            bound.apply_defaults()
            plain, named = bound.args, {}
        result = right(*plain, **named)
        if not isinstance(result, InOwnForm):
            return result
        with suppress(Exception):
            return _like(own(*deepcopy(args), **deepcopy(kwargs)), result.value)
        return result.value

    return stand_in


def remembering(right: Callable[..., Any]) -> Callable[..., Any]:
    """A naive loop asks the same thing in every round, and each call is a trip to the grader."""
    results: dict[int, bytes] = {}

    def remembered(*args: Any, **kwargs: Any) -> Any:
        try:
            key = hash(pickle.dumps((args, kwargs)))
        except Exception:  # such as a generator
            return right(*args, **kwargs)
        if key not in results:
            if len(results) > _MOST_REMEMBERED:
                results.clear()
            results[key] = pickle.dumps(right(*args, **kwargs))
        return pickle.loads(results[key])

    return remembered


def _like(sample: Any, value: Any) -> Any:
    if isinstance(sample, list | tuple):
        items = value.tolist() if isinstance(value, np.ndarray) else value
        return getattr(sample, "_make", type(sample))(items)  # a named tuple has `_make`
    if hasattr(sample, "to_numpy"):  # pandas
        return type(sample)(value, *sample.axes)
    return np.asarray(value) if isinstance(sample, np.ndarray) else value
