"""Copying a judge or a test, with all that it uses, into a self-check."""

import ast
import dis
import inspect
import sys
from collections.abc import Callable, Collection, Iterator
from textwrap import dedent
from types import CodeType, ModuleType
from typing import Any

from dendrograder.exercises import Exercise
from dendrolab.checking import stored
from dendrolab.checking.shared_code import SharedExercise, SharedFunction
from dendrolab.errors import UserError
from dendrolab.notebook.libraries import PERMITTED


def _students_have(thing: Any) -> bool:
    """Whether a module, function or class can be imported wherever a handout runs."""
    module = thing.__name__ if isinstance(thing, ModuleType) else getattr(thing, "__module__", "")
    return str(module).partition(".")[0] in {"dendrolab", *PERMITTED, *sys.stdlib_module_names}


def shared(
    function: Callable[..., Any], answers: Collection[Any], callers: tuple[Any, ...] = ()
) -> SharedFunction:
    """Refuses a function that uses one of the `answers`, or anything that students lack."""
    name = getattr(function, "__name__", repr(function))

    def refusal(why: str) -> UserError:
        return UserError(f"{name} cannot be shared with students: {why}.")

    if not inspect.isfunction(function) or function.__closure__ or not name.isidentifier():
        raise refusal("write it as a plain `def` at the top level of its file")
    if function in callers:
        raise refusal("it and another function call each other")
    definition = _definition(function)
    imports: list[str] = []
    values: dict[str, Any] = {}
    used = set(_globals(compile(definition, name, "exec"))) & function.__globals__.keys()
    for each in sorted(used - {name}):
        value = function.__globals__[each]
        if isinstance(value, Exercise):
            values[each] = SharedExercise(value.id, value.contract.by_hand)
        elif any(value is answer for answer in answers):
            raise refusal(f"it uses {each}, which is an answer")
        elif isinstance(value, ModuleType) and _students_have(value):
            imports.append(f"import {value.__name__} as {each}")
        elif callable(value) and _students_have(value) and hasattr(value, "__name__"):
            imports.append(f"from {value.__module__} import {value.__name__} as {each}")
        elif inspect.isfunction(value) and not value.__module__.startswith("_pytest"):
            values[each] = shared(value, answers, (*callers, function))
        elif _is_plain_data(value):
            values[each] = value
        else:
            raise refusal(f"it uses {each}, which is neither plain data nor in their libraries")
    return SharedFunction(name, "\n".join([*imports, definition]), values)


def _definition(function: Callable[..., Any]) -> str:
    """Its source without decorators, annotations or comments."""
    (node,) = ast.parse(dedent(inspect.getsource(function))).body
    assert isinstance(node, ast.FunctionDef)
    node.decorator_list, node.returns = [], None
    for argument in ast.walk(node.args):
        if isinstance(argument, ast.arg):
            argument.annotation = None
    return ast.unparse(node)


def _globals(code: CodeType) -> Iterator[str]:
    for instruction in dis.get_instructions(code):
        if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
            yield instruction.argval
        elif isinstance(instruction.argval, CodeType):
            yield from _globals(instruction.argval)


def _is_plain_data(value: Any) -> bool:
    try:
        return bool(stored.dumps(value))
    except (TypeError, UserError):
        return False
