"""What a live kernel gives a notebook, and a script lacks."""

import importlib
import sys
from collections.abc import Callable, Iterable, Iterator
from importlib.machinery import ModuleSpec
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from typing import Any


def kernel_names() -> dict[str, Any]:
    return {"get_ipython": _Shell, "display": _nothing, "Out": {}, "_write_file": _write_file}


def remember(names: dict[str, Any], number: int, value: Any) -> None:
    """Keep a cell's result where IPython does."""
    if value is not None:
        names.update({"___": names.get("__"), "__": names.get("_"), "_": value})
        names[f"_{number}"] = value
        if isinstance(names.get("Out"), dict):
            names["Out"][number] = value


def unattended() -> None:
    """In a process that nobody watches, a breakpoint and a progress bar are passed over."""
    sys.breakpointhook = _nothing
    if find_spec("tqdm") is None:
        for name in ("tqdm", "tqdm.auto", "tqdm.autonotebook", "tqdm.notebook"):
            sys.modules[name] = module = module_from_spec(ModuleSpec(name, None, is_package=True))
            vars(module).update(tqdm=_Bar, trange=lambda *args, **_: _Bar(range(*args)))


class _Inert:
    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("_"):
            raise AttributeError(name)
        return _nothing


class _Shell(_Inert):
    """Magics and shell commands do nothing, except that what is timed still runs."""

    def run_line_magic(self, magic: str, line: str = "") -> Any:
        if magic != "time":
            return None
        frame = sys._getframe(1)
        try:
            code = compile(line, "%time", "eval")
        except SyntaxError:
            code = compile(line, "%time", "exec")
        return eval(code, frame.f_globals, frame.f_locals)


class _Bar(_Inert):
    def __init__(self, iterable: Iterable[Any] = (), *_args: Any, **_kwargs: Any) -> None:
        self._items = iterable

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items)

    def __enter__(self) -> "_Bar":
        return self

    def __exit__(self, *_error: object) -> None:
        pass


def _nothing(*_args: Any, **_kwargs: Any) -> None:
    return None


def _write_file(name: str, mode: str, text: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with open(name, mode, encoding="utf-8") as file:
        file.write(text + "\n")
    importlib.invalidate_caches()
