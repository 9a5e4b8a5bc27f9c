"""The kit's own data as readable JSON: examples, and the self-checks that a release writes."""

import json
from dataclasses import fields, is_dataclass
from functools import cache
from pkgutil import resolve_name
from typing import Any

import numpy as np

from dendrolab.errors import UserError


def dumps(value: Any) -> str:
    return json.dumps(_flatten(value), ensure_ascii=False, separators=(",", ":"))


def loads(text: str) -> Any:
    return json.loads(text, object_hook=_build)


def _flatten(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return {"array": value.tolist(), "dtype": value.dtype.name}
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, list):
        return [_flatten(item) for item in value]
    if isinstance(value, tuple):
        return {"tuple": _flatten(list(value))}
    if isinstance(value, set | frozenset):
        return {"set": _flatten(sorted(value))}
    if isinstance(value, dict):
        return {"dict": [[_flatten(key), _flatten(item)] for key, item in value.items()]}
    if is_dataclass(value):
        given = [getattr(value, field.name) for field in fields(value) if field.init]
        return {"new": _name(type(value)), "with": _flatten(given)}
    return {"function": _name(value)} if callable(value) else value


def _build(item: dict[str, Any]) -> Any:
    match item:
        case {"array": values, "dtype": dtype}:
            return np.array(values, dtype=dtype)
        case {"tuple": values}:
            return tuple(values)
        case {"set": values}:
            return set(values)
        case {"dict": pairs}:
            return dict(pairs)
        case {"new": name, "with": given}:
            return _resolve(name)(*given)
    return _resolve(item["function"])


def _name(thing: Any) -> str:
    name = f"{thing.__module__}:{thing.__qualname__}"
    if "<" in name or not name.startswith("dendrolab."):
        raise UserError(f"A self-check can only use what students have, in dendrolab, not {name}.")
    return name.removeprefix("dendrolab.")


@cache
def _resolve(name: str) -> Any:
    return resolve_name(f"dendrolab.{name}")
