"""Plain data from a student's process: numbers, text, arrays, and containers of them."""

import json
import math
import numbers
import struct
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice
from typing import IO, Any

import numpy as np

MAX_BYTES = 8 * 2**20
MAX_DEPTH = 24
MAX_ITEMS = 200_000  # taken from an iterator, which may be endless
_DTYPES = {"b": "|b1", "i": "<i8", "u": "<i8", "f": "<f8"}
_LENGTH = struct.Struct("<I")


class Garbled(ValueError):
    """The bytes are not plain data within the limits."""


@dataclass(frozen=True)
class Opaque:
    """Stands for an object that is not plain data. It equals no right answer."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind!a} object>"


def _simplify(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        if dtype := _DTYPES.get(value.dtype.kind):
            raw = np.asarray(value, dtype=dtype).tobytes()
            return {"$": "array", "v": [dtype, value.shape, b64encode(raw).decode()]}
        return value.tolist()
    if isinstance(value, np.bool_):
        return bool(value)
    if isinstance(value, numbers.Integral):
        return int(value)
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, set | frozenset):
        return {"$": "set", "v": list(value)}
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "to_numpy"):  # pandas
        return np.asarray(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes) and not hasattr(value, "nnz"):
        return list(islice(value, MAX_ITEMS))
    return {"$": "object", "v": type(value).__name__}


def _restore(item: dict[str, Any]) -> Any:
    kind, value = item.get("$"), item.get("v")
    if kind == "array" and isinstance(value, list):
        dtype, shape, text = value
        # An empty array costs no bytes, so its other sides need a bound of their own.
        if (
            dtype not in _DTYPES.values()
            or math.prod(max(side, 1.0) for side in shape[:99]) > MAX_BYTES
        ):
            raise ValueError("not an array of numbers")
        return np.frombuffer(b64decode(text), dtype=dtype).reshape(shape).copy()
    if kind == "set" and isinstance(value, list):
        # A set of tuples or of sets arrives as a list.
        return set(value) if all(type(x) in (int, float, str) for x in value) else value
    return Opaque(value[:40]) if kind == "object" and isinstance(value, str) else item


_encode = json.JSONEncoder(default=_simplify, skipkeys=True, separators=(",", ":")).encode
_decode = json.JSONDecoder(object_hook=_restore).decode


def encode(value: Any) -> bytes:
    """Tuples and iterators become lists, and NumPy's numbers become Python's."""
    try:
        data = _encode(value).encode()
    except (RecursionError, ValueError) as error:
        raise Garbled("it is nested too deeply, or holds itself or an enormous number") from error
    if len(data) > MAX_BYTES:
        raise Garbled(f"it is larger than {MAX_BYTES >> 20} MB")
    return data


def decode(data: bytes) -> Any:
    try:
        value = _decode(data.decode())
    except (ValueError, TypeError, RecursionError, OverflowError) as error:
        raise Garbled("it is not plain data") from error
    level = [value]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (
                outer.values() if type(outer) is dict else outer if type(outer) is list else ()
            )
            if type(inner) in (list, dict)
        ]
        if not level:
            return value
    raise Garbled("it is nested too deeply")


def send(pipe: IO[bytes], data: bytes) -> None:
    pipe.write(_LENGTH.pack(len(data)) + data)
    pipe.flush()


def receive(pipe: IO[bytes], limit: int = MAX_BYTES) -> bytes:
    head = pipe.read(_LENGTH.size)
    if len(head) < _LENGTH.size:
        raise EOFError
    (length,) = _LENGTH.unpack(head)
    if length > limit:
        raise Garbled(f"it is larger than {limit >> 20} MB")
    return pipe.read(length)
