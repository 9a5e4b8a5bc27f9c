"""While answers are being judged, checks, pictures and the player do nothing."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

_depth = 0


@contextmanager
def quietly() -> Iterator[None]:
    global _depth
    _depth += 1
    try:
        yield
    finally:
        _depth -= 1


def is_quiet() -> bool:
    return _depth > 0


def unless_quiet(function: Callable[P, T]) -> Callable[P, T | None]:
    @wraps(function)
    def shown(*args: P.args, **kwargs: P.kwargs) -> T | None:
        return None if _depth else function(*args, **kwargs)

    return shown
