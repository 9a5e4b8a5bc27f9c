"""Importing a hidden test file, and refusing what pytest would run but no grader can."""

import importlib
import importlib.util
import inspect
import sys
import traceback
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from types import ModuleType

from dendrograder.authoring.stamps import BUILT_IN_TESTS
from dendrograder.digests import digest
from dendrograder.exercises import Exercise, Part
from dendrolab.errors import UserError


def load(folder: Path, file: Path) -> ModuleType:
    """Import a test file as part of its folder, so that it can use `from . import reference`."""
    package = "dendrograder.course"
    if folder != BUILT_IN_TESTS:
        package = f"course_{digest(str(folder))}"
        if package not in sys.modules:
            spec = importlib.machinery.ModuleSpec(package, None, is_package=True)
            spec.submodule_search_locations = [str(folder)]
            sys.modules[package] = importlib.util.module_from_spec(spec)
    parts = file.relative_to(folder).with_suffix("").parts
    try:
        module = importlib.import_module(".".join([package, *parts]))
    except Exception as error:
        raise UserError(f"{file} cannot be imported.\n{own_traceback(error, folder)}") from None
    exercises = [value for value in vars(module).values() if isinstance(value, Exercise)]
    if problems := list(_problems(module, list(dict.fromkeys(exercises)))):
        raise UserError("\n  ".join([f"{file} has tests that cannot give marks.", *problems]))
    return module


def own_traceback(error: BaseException, folder: Path) -> str:
    """A traceback with the lines of the course's tests alone."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(folder)]
    return "".join([*traceback.format_list(own), *traceback.format_exception_only(error)]).rstrip()


def _problems(module: ModuleType, exercises: Sequence[Exercise]) -> Iterator[str]:
    parts = [part for exercise in exercises for part in exercise.parts]
    declared = {part.test for part in parts}
    decorator = f'@{exercises[0].id if exercises else "EXERCISE"}.test("a title", examples)'
    for name, value in vars(module).items():
        if name.startswith("test") and inspect.isfunction(value) and value not in declared:
            yield f"{name} belongs to no exercise. Put {decorator} above it, as its top decorator."
        if name.startswith("Test") and getattr(value, "__module__", "") == module.__name__:
            yield f"{name} is a class. Write each test as a function, under {decorator}."
    yield from dict.fromkeys(filter(None, map(_problem_of, parts)))
    for id, count in Counter(exercise.id for exercise in exercises).items():
        if count > 1:
            yield f"Two exercises have the id {id}."
    for (id, title), count in Counter((part.exercise, part.title) for part in parts).items():
        if count > 1:
            yield f'Two tests of {id} have the title "{title}". A title may hold an {{option}}.'


def _problem_of(part: Part) -> str | None:
    test, name = part.test, part.test.__name__
    if marks := [mark.name for mark in getattr(test, "pytestmark", [])]:
        if "parametrize" in marks:
            return (
                f'{name} uses parametrize. List the cases, as in .test("title", [1, 2]), '
                'or give options, as in .test("{way}", examples, way=["up", "down"]).'
            )
        return f"{name} has the mark {marks[0]}, which graders do not read. Remove it."
    if getattr(test, "is_hypothesis_test", False) or hasattr(test, "hypothesis_explicit_examples"):
        return f'{name} uses @given or @example. Write .test("title", a strategy or a list).'
    if inspect.iscoroutinefunction(test) or inspect.isgeneratorfunction(test):
        return f"{name} would never run. Write it without `async` and `yield`."
    takes = ["call", *["example"] * (part.draws is not None)]
    try:
        inspect.signature(test).bind(*takes, **part.options)
    except TypeError:
        return f"{name} must take ({', '.join([*takes, *part.options])}). There are no fixtures."
    return None
