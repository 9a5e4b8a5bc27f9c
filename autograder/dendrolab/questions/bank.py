"""Finding kinds, choosing among them by name, and drawing their problems."""

import re
import traceback
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from hashlib import sha256
from importlib import import_module
from itertools import count
from pathlib import Path
from pkgutil import iter_modules
from runpy import run_path
from typing import Literal

from dendrolab.errors import UserError
from dendrolab.questions import kinds as built_in
from dendrolab.questions.records import Kind, Problem

MAX_MISSES = 200


def all_kinds(files: Iterable[Path] = ()) -> list[Kind]:
    """The kit's kinds and those that these Python files define, in the order of the lessons."""
    namespaces = [
        vars(import_module(f"{built_in.__name__}.{module.name}"))
        for module in iter_modules(built_in.__path__)
    ]
    for file in files:
        with _blaming(str(file)):
            namespaces.append(run_path(str(file)))
        if not any(isinstance(value, Kind) for value in namespaces[-1].values()):
            raise UserError(f"{file} defines no kind of problem. Put @kind(...) above a function.")
    found: dict[str, Kind] = {}
    for namespace in namespaces:
        for kind in namespace.values():
            if isinstance(kind, Kind) and found.setdefault(kind.name, kind) is not kind:
                raise UserError(f"Two kinds are called {kind.name}. Rename your function.")
    return sorted(found.values(), key=lambda kind: kind.lesson)


def select(kinds: Sequence[Kind], name: str) -> list[Kind]:
    """The kinds that `name` stands for: a kind, a topic, a lesson, or a lesson's number."""
    wanted = re.sub(r"[\s–-]+", "_", str(name).strip().lower().removesuffix(".ipynb")).zfill(2)
    if chosen := [kind for kind in kinds if wanted in _names(kind)]:
        return chosen
    close = get_close_matches(wanted, sorted({n for kind in kinds for n in _names(kind)}), n=1)
    lessons = dict.fromkeys(kind.lesson for kind in kinds)
    topics = sorted({topic for kind in kinds for topic in kind.topics})
    raise UserError(
        f"No lesson, topic or kind of problem is called {name!r}."
        + (f" Did you mean {close[0]!r}?" if close else "")
        + f"\n  Lessons: {', '.join(lessons)}\n  Topics: {', '.join(topics)}"
        + f"\n  Kinds: {', '.join(kind.name for kind in kinds)}"
    )


def _names(kind: Kind) -> set[str]:
    names = [kind.name, kind.lesson, kind.lesson.partition("_")[0], *kind.topics]
    return {name.lower().replace(" ", "_") for name in names}


def problems(kind: Kind, seed: str, use: Literal["practice", "quiz"]) -> Iterator[Problem]:
    """Problems without end. They repeat only once the kind seems to have no new ones.

    A hash of each problem's wording reserves it for one use. So practice never shows a problem
    that is in a quiz, whatever the two seeds.
    """
    seen: set[bytes] = set()
    misses = 0
    for draw in count():
        with _blaming(f"The kind {kind.name}"):
            problem = kind.problem(f"{seed} {draw}")
        wording = repr((problem.given, [part.label for part in problem.parts]))
        fingerprint = sha256(wording.encode()).digest()
        if fingerprint[0] % 2 == (use == "quiz") and fingerprint not in seen:
            seen.add(fingerprint)
            misses = 0
            yield problem
        elif (misses := misses + 1) > MAX_MISSES:
            if not seen:
                raise UserError(
                    f"The kind {kind.name} makes too few different problems. "
                    "Let `rng` choose the numbers that the student is given."
                )
            seen.clear()
            misses = 0


@contextmanager
def _blaming(culprit: str) -> Iterator[None]:
    """Report an error in an instructor's code with its line, and without a traceback."""
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        theirs = [f for f in frames if Path(f.filename).parent != Path(__file__).parent]
        theirs = [f for f in theirs if not f.filename.endswith(("runpy>", "runpy.py"))]
        place = f" at line {theirs[0].lineno} of {Path(theirs[0].filename).name}" if theirs else ""
        raise UserError(f"{culprit} failed{place}: {type(error).__name__}: {error}") from error
