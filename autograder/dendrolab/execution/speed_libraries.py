"""Stand-ins for libraries that change only how fast code runs, or show its progress.

They are used only where the real library is not installed.
"""

import sys
from collections.abc import Callable, Iterable, Iterator
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from types import FunctionType, ModuleType
from typing import Any

import numpy as np


def install() -> None:
    sys.meta_path.append(_Importer())


class _Importer(Loader):
    def find_spec(self, name: str, *_where: Any) -> ModuleSpec | None:
        if name not in _MODULES:
            return None
        # A library that looks for an optional helper must still find that it is missing.
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__", "").startswith(_IMPORT_SYSTEM):
            frame = frame.f_back
        is_library = "-packages" in frame.f_code.co_filename
        return None if is_library else ModuleSpec(name, self, is_package=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(_MODULES[module.__name__])


def _unchanged(function: Any = None, *_signatures: Any, **_options: Any) -> Any:
    """A decorator that does nothing, with or without options."""
    return function if isinstance(function, FunctionType | type) else _unchanged


def _vectorized(function: Any = None, *_signatures: Any, **_options: Any) -> Any:
    return np.vectorize(function) if isinstance(function, FunctionType) else _vectorized


class _NumberType:
    """Such as `numba.float64`: a dtype, a conversion, or part of a signature."""

    def __init__(self, name: str) -> None:
        self.dtype = np.dtype(name)

    def __getitem__(self, _axes: Any) -> "_NumberType":
        return self

    def __call__(self, *args: Any) -> Any:
        is_signature = all(isinstance(arg, _NumberType) for arg in args)
        return self if is_signature else self.dtype.type(*args)


class _List(list[Any]):
    @classmethod
    def empty_list(cls, *_types: Any) -> "_List":
        return cls()


class _Dict(dict[Any, Any]):
    @classmethod
    def empty(cls, *_types: Any, **_named_types: Any) -> "_Dict":
        return cls()


class _ProgressBar:
    def __init__(self, iterable: Iterable[Any] = (), *_args: Any, **_kwargs: Any) -> None:
        self._items = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __enter__(self) -> "_ProgressBar":
        return self

    def __exit__(self, *_error: object) -> None:
        pass

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *_args, **_kwargs: None

    @staticmethod
    def write(*_args: Any, **_kwargs: Any) -> None:
        pass


_IMPORT_SYSTEM = ("importlib", "_frozen_importlib")
_TYPE_NAMES = "float32 float64 int8 int16 int32 int64 intp uint8 uint32 uint64 f4 f8 i4 i8 void"
_TYPES = {name: _NumberType(name) for name in _TYPE_NAMES.split()} | {"boolean": _NumberType("?")}
_TYPED = {"List": _List, "Dict": _Dict}
_BARS = {"tqdm": _ProgressBar, "trange": lambda *args, **_: _ProgressBar(range(*args))}


def _module(name: str, names: dict[str, Any]) -> ModuleType:
    vars(module := ModuleType(name)).update(names)
    return module


_MODULES: dict[str, dict[str, Any]] = {
    "numba": {
        **_TYPES,
        "jit": _unchanged,
        "njit": _unchanged,
        "vectorize": _vectorized,
        "prange": range,
        "set_num_threads": lambda _count: None,
        "types": _module("numba.types", _TYPES),
        "typed": _module("numba.typed", _TYPED),
    },
    "numba.types": _TYPES,
    "numba.typed": _TYPED,
    "numba.experimental": {"jitclass": _unchanged},
    "line_profiler": {"profile": _unchanged},
    "memory_profiler": {"profile": _unchanged},
    **dict.fromkeys(["tqdm", "tqdm.auto", "tqdm.autonotebook", "tqdm.notebook"], _BARS),
}
STOOD_IN_FOR = frozenset(name.partition(".")[0] for name in _MODULES)
