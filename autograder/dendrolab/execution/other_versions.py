"""What a student's Python or NumPy may have, and this one may lack.

A kernel can have Python 3.10 to 3.14, and NumPy 1 or 2. Names with a plain equivalent are supplied.
The others are listed, so that using one is known to be no mistake of the student's.
"""

import builtins
import copy
import dataclasses
import datetime
import heapq
import itertools
import math
import operator
import sys
import typing
from collections.abc import Callable, Iterable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

import numpy as np

# Pairs of names for the same thing in NumPy. Either may be the one that is missing.
_NUMPY_SYNONYMS = """
    Inf=inf Infinity=inf infty=inf PINF=inf NaN=nan NAN=nan float_=float64 longfloat=longdouble
    complex_=complex128 cfloat=complex128 string_=bytes_ unicode_=str_ bool8=bool_ bool=bool_
    int0=intp uint0=uintp long=int_ ulong=uint product=prod cumproduct=cumprod alltrue=all
    sometrue=any round_=round row_stack=vstack mat=asmatrix trapz=trapezoid trapezoid=trapz
    concat=concatenate permute_dims=transpose pow=power acos=arccos asin=arcsin atan=arctan
    atan2=arctan2 acosh=arccosh asinh=arcsinh atanh=arctanh bitwise_invert=invert
    bitwise_left_shift=left_shift bitwise_right_shift=right_shift
"""
# Real names, in some version, for which nothing is supplied.
_NOT_SUPPLIED = {
    "numpy": """cast source lookfor who find_common_type issubclass_ issubsctype issctype
        maximum_sctype obj2sctype sctype2char sctypes set_string_function nbytes safe_eval disp
        recfromcsv recfromtxt byte_bounds compare_chararrays format_parser DataSource asscalar
        RankWarning ComplexWarning VisibleDeprecationWarning AxisError TooHardError isdtype
        bitwise_count cumulative_sum cumulative_prod unique_all unique_counts unique_inverse
        matvec vecmat strings""",
    "numpy.linalg": "cross diagonal matmul matrix_norm matrix_transpose svdvals tensordot trace",
    "builtins": "ExceptionGroup BaseExceptionGroup PythonFinalizationError",
    "asyncio": "TaskGroup Runner timeout",
    "concurrent.futures": "InterpreterPoolExecutor",
    "contextlib": "chdir",
    "enum": "StrEnum ReprEnum EnumType verify member nonmember",
    "functools": "Placeholder",
    "os": "process_cpu_count",
    "random": "binomialvariate",
    "statistics": "kde kde_random",
    "sys": "exception monitoring",
    "warnings": "deprecated",
}


def exists_elsewhere(module: str, name: str) -> bool:
    return name in _NOT_SUPPLIED.get(module, "").split()


def supply_missing_names() -> None:
    """This changes the libraries for the whole process, so it is never done in a live kernel."""
    pairs = (pair.split("=") for pair in _NUMPY_SYNONYMS.split())
    synonyms = {name: vars(np)[other] for name, other in pairs if other in vars(np)}
    for module, names in [(np, synonyms), *_equivalents().items()]:
        for name in names.keys() - vars(module).keys():
            setattr(module, name, names[name])
            if module is np and name not in vars(builtins):
                np.__all__.append(name)
    if sys.version_info < (3, 14):
        vars(typing).setdefault("__getattr__", _later_typing)


def _equivalents() -> dict[ModuleType, dict[str, Any]]:
    return {
        np: {
            **{kind.__name__: kind for kind in (int, float, complex, object, str)},
            "NINF": -np.inf,
            "PZERO": 0.0,
            "NZERO": -0.0,
            "math": math,
            "asfarray": lambda a, dtype=float: np.asarray(a, dtype),
            "in1d": lambda a, *args, **options: np.isin(np.ravel(a), *args, **options),
            "msort": lambda a: np.sort(a, axis=0),
            "astype": lambda x, dtype, copy=True: x.astype(dtype, copy=copy),
            "matrix_transpose": lambda x: np.swapaxes(x, -1, -2),
            "unique_values": np.unique,
            "unstack": lambda x, axis=0: tuple(np.moveaxis(x, axis, 0)),
            "vecdot": _vecdot,
        },
        np.linalg: {"outer": np.outer, "vecdot": _vecdot, "vector_norm": _vector_norm},
        math: {
            "cbrt": lambda x: float(np.cbrt(x)),
            "exp2": lambda x: 2.0**x,
            "fma": lambda x, y, z: float(x * y + z),
            "sumprod": lambda p, q: sum(x * y for x, y in zip(p, q, strict=True)),
        },
        itertools: {"batched": _batched},
        operator: {
            "call": lambda function, /, *args, **kwargs: function(*args, **kwargs),
            "is_none": lambda x: x is None,
            "is_not_none": lambda x: x is not None,
        },
        copy: {"replace": _replace},
        datetime: {"UTC": datetime.timezone.utc},
        heapq: _max_heap(),
    }


def _vecdot(x: Any, y: Any, axis: int = -1) -> Any:
    return (np.conj(x) * y).sum(axis)


def _vector_norm(x: Any, axis: int | None = None, keepdims: bool = False, ord: Any = 2) -> Any:
    return np.linalg.norm(np.ravel(x) if axis is None else x, ord, axis, keepdims)


def _batched(items: Iterable[Any], n: int, *, strict: bool = False) -> Iterator[tuple[Any, ...]]:
    rest = iter(items)
    while batch := tuple(itertools.islice(rest, n)):
        if strict and len(batch) < n:
            raise ValueError("batched(): incomplete batch")
        yield batch


def _replace(record: Any, /, **changes: Any) -> Any:
    if isinstance(record, tuple):
        return record._replace(**changes)  # type: ignore[attr-defined]
    return dataclasses.replace(record, **changes)


def _max_heap() -> dict[str, Callable[..., Any]]:
    """Python 3.14 made these public. Every earlier version that we support has them in private."""
    private = vars(heapq)

    def push(heap: list[Any], item: Any) -> None:
        heap.append(item)
        private["_siftdown_max"](heap, 0, len(heap) - 1)

    def push_pop(heap: list[Any], item: Any) -> Any:
        return private["_heapreplace_max"](heap, item) if heap and item < heap[0] else item

    names = ("heapify_max", "heappop_max", "heapreplace_max")
    renamed = {name: private[f"_{name}"] for name in names if f"_{name}" in private}
    return {**renamed, "heappush_max": push, "heappushpop_max": push_pop}


def _later_typing(name: str) -> Any:
    """Only for the notebook: libraries, typing_extensions too, probe `typing` for what it has."""
    if name[0] == "_" or sys._getframe(1).f_globals.get("__name__") != "__main__":
        raise AttributeError(f"module 'typing' has no attribute {name!r}")
    return getattr(import_module("typing_extensions"), name)


def as_scalar(value: Any) -> Any:
    """The argument of `int` or `float`. Before NumPy 2.4, it could be an array of one number."""
    return value.item() if type(value) is np.ndarray and value.size == 1 else value


def array_method(owner: Any, name: str) -> Any:
    """`owner.name`, for the methods of arrays that NumPy 2 removed."""
    if not isinstance(owner, np.ndarray):
        return getattr(owner, name)
    if name == "ptp":
        return lambda *args, **options: np.ptp(owner, *args, **options)
    return owner.tobytes if name == "tostring" else lambda *args: _set_item(owner, *args)


def _set_item(array: Any, *args: Any) -> None:
    *index, value = args
    if len(index) == 1 and not isinstance(index[0], tuple):
        array.flat[index[0]] = value
    else:
        array[index[0] if len(index) == 1 else tuple(index)] = value
