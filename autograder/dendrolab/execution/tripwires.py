"""Noticing, as an answer runs, that it has called a certain library function.

The function's own code object is swapped, so every alias of it trips, and nothing else is
slowed down. Compiled code has no code object, so its name is replaced instead: in its module, if
possible before the notebook runs, and in the notebook's variables.

A name may end in a pattern, as in `module.pdist_*`. A name written `module:function` is watched
only where that module calls it, which gives away a compiled class that cannot be watched itself.
"""

import inspect
import sys
import traceback
from collections.abc import Callable, Sequence
from fnmatch import filter as matching
from functools import partial
from types import FrameType, FunctionType
from typing import Any


def _detour(*args: Any, _through: Any = None, **kwargs: Any) -> Any:
    return _through(*args, **kwargs)


class Tripwires:
    def __init__(self) -> None:
        self.tripped: dict[str, list[tuple[FrameType, int]]] = {}  # with the stack of the call
        self._armed: set[str] = set()
        self._undo: list[Callable[[], object]] = []
        self._seen: tuple[Sequence[str], int] = ((), 0)

    def arm(self, names: Sequence[str], variables: dict[str, Any]) -> bool:
        """Watch those of these functions that are imported by now. Was any of them new?"""
        if (names, len(sys.modules)) == self._seen:
            return False
        self._seen = (names, len(sys.modules))
        before = len(self._armed)
        for name in names:
            owner, attributes = (None, []) if name in self._armed else _imported(name)
            for attribute in attributes:
                self._armed.add(name)
                self._watch(name, owner, attribute, variables)
        return len(self._armed) > before

    def remove(self) -> None:
        while self._undo:
            self._undo.pop()()
        self._armed.clear()
        self._seen = ((), 0)

    def _watch(self, name: str, owner: Any, attribute: str, variables: dict[str, Any]) -> None:
        target = getattr(owner, attribute)
        function = inspect.unwrap(target)

        def through(*args: Any, **kwargs: Any) -> Any:
            if name not in self.tripped:
                self.tripped[name] = list(traceback.walk_stack(sys._getframe()))[::-1]
            return target(*args, **kwargs)

        if ":" in name or not isinstance(function, FunctionType):  # only the name is watched
            self._set(owner, attribute, through)
            for alias in [
                k for k, value in variables.items() if value is target and ":" not in name
            ]:
                self._undo.append(partial(variables.__setitem__, alias, target))
                variables[alias] = through
            return
        code = function.__code__
        target = FunctionType(
            code, function.__globals__, None, function.__defaults__, function.__closure__
        )
        target.__kwdefaults__ = function.__kwdefaults__
        self._set(function, "__signature__", inspect.signature(function))
        self._set(function, "__kwdefaults__", {"_through": through})
        self._set(function, "__defaults__", None)
        self._set(function, "__code__", _detour.__code__.replace(co_freevars=code.co_freevars))

    def _set(self, owner: Any, attribute: str, value: Any) -> None:
        old = getattr(owner, attribute, None)
        self._undo.append(lambda: setattr(owner, attribute, old))
        setattr(owner, attribute, value)


def _imported(name: str) -> tuple[Any, list[str]]:
    """The module or class that holds this dotted name, and its attributes that match."""
    path, _, attribute = name.replace(":", ".").rpartition(".")
    owner = sys.modules.get(path)
    if owner is None:
        module, _, holder = path.rpartition(".")
        # Not getattr: asking a package for an attribute can import it.
        owner = getattr(sys.modules.get(module), "__dict__", {}).get(holder)
    if owner is not None and "*" in attribute:
        return owner, matching(vars(owner), attribute)
    return owner, [attribute] if hasattr(owner, attribute) else []
