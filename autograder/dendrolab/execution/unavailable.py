"""Telling an error of the student's from something that their computer has and this one lacks."""

import dis
import sys
import traceback
from difflib import get_close_matches
from types import ModuleType

from dendrolab.execution.other_versions import exists_elsewhere
from dendrolab.execution.speed_libraries import STOOD_IN_FOR
from dendrolab.notebook.libraries import PERMITTED

_NICKNAMES = ("np", "pd", "plt", "sp", "sns", "scikit", "scikit_learn", "pyplot")
# Real modules whose names look like a misspelling of one that we have.
_LOOKALIKES = ("ujson", "orjson", "ipdb", "simpy", "pathlib2", "jsonlines", "graphviz")


def cause(error: BaseException) -> str | None:
    """What is lacking here, or None if the code would fail in the same way anywhere."""
    if isinstance(error, ModuleNotFoundError) and error.name:
        package = error.name.partition(".")[0]
        if package in STOOD_IN_FOR or (package == error.name and not _is_misspelt(package)):
            return f"{error.name}, which is neither installed here nor a file beside the notebook"
        return None
    module, name = _looked_up(error)
    if module.partition(".")[0] in STOOD_IN_FOR and not hasattr(sys.modules[module], "__file__"):
        return f"{module}.{name}, and {module} is not installed here"
    if exists_elsewhere(module, name):
        library = "NumPy" if module.startswith("numpy") else "Python"
        return f"{name}, which the version of {library} here does not have"
    return None


def _is_misspelt(package: str) -> bool:
    known = [name for name in (*PERMITTED, "dendrolab", *sys.stdlib_module_names) if name[0] != "_"]
    is_near = get_close_matches(package.lower(), known, n=1, cutoff=0.8)
    return package in _NICKNAMES or (bool(is_near) and package not in _LOOKALIKES)


def _looked_up(error: BaseException) -> tuple[str, str]:
    """The module, and the name that was not found in it."""
    if isinstance(error, NameError):
        return "builtins", error.name or ""
    if isinstance(error, AttributeError) and isinstance(error.obj, ModuleType):
        return error.obj.__name__, error.name or ""
    for frame, _ in list(traceback.walk_tb(error.__traceback__))[-1:]:
        code = frame.f_code
        if code.co_name == "__getattr__" and code.co_argcount == 1:  # a module's, such as NumPy's
            return frame.f_globals["__name__"], frame.f_locals[code.co_varnames[0]]
        if isinstance(error, ImportError) and error.name in sys.modules:
            # Before Python 3.12, the error does not say which name was being imported.
            names = [op.argval for op in dis.get_instructions(code) if op.opname == "IMPORT_FROM"]
            missing = [name for name in names if name not in vars(sys.modules[error.name])]
            return error.name, "".join(missing[:1])
    return "", ""
