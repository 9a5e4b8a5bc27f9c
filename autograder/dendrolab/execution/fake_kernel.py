"""What a live kernel gives a notebook, and a script lacks."""

import importlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from dendrolab.execution import other_versions, own_files, speed_libraries


def kernel_names() -> dict[str, Any]:
    """IPython's own names, and those that the statements were rewritten to call."""
    return {
        "get_ipython": _Shell,
        "display": _nothing,
        "Out": {},
        "_write_file": _write_file,
        "_as_scalar": other_versions.as_scalar,
        "_array_method": other_versions.array_method,
    }


def remember(names: dict[str, Any], number: int, value: Any) -> None:
    """Keep a cell's result where IPython does."""
    if value is not None:
        names.update({"___": names.get("__"), "__": names.get("_"), "_": value})
        names[f"_{number}"] = value
        if isinstance(names.get("Out"), dict):
            names["Out"][number] = value


def unattended() -> None:
    """Prepare a process that nobody watches, and whose libraries may not be the student's."""
    sys.breakpointhook = _nothing
    other_versions.supply_missing_names()
    speed_libraries.install()
    own_files.accept_later_syntax()


class _Shell:
    """Magics and shell commands do nothing, except that what is timed still runs."""

    def __getattr__(self, name: str) -> Callable[..., None]:
        if name.startswith("_"):
            raise AttributeError(name)
        return _nothing

    def run_line_magic(self, magic: str, line: str = "") -> Any:
        if magic != "time":
            return None
        frame = sys._getframe(1)
        try:
            code = compile(line, "%time", "eval")
        except SyntaxError:
            code = compile(line, "%time", "exec")
        return eval(code, frame.f_globals, frame.f_locals)


def _nothing(*_args: Any, **_kwargs: Any) -> None:
    return None


def _write_file(name: str, mode: str, text: str) -> None:
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    with open(name, mode, encoding="utf-8") as file:
        file.write(text + "\n")
    importlib.invalidate_caches()
