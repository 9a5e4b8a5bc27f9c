"""The examples behind the marks.

A part is tested on three sets, in this order:

- visible: the self-check shows these.
- public: more small ones. They are stored beside the tests and are the same in every course, so
  a mistake that they catch is caught whatever the seed.
- private: one more of each share, and all the large ones. They come from the course's seed and
  are never stored, so knowing the other two sets earns nothing.
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from hypothesis import given, settings
from hypothesis.control import BuildContext
from hypothesis.errors import StopTest, UnsatisfiedAssumption
from hypothesis.internal.conjecture.data import ConjectureData
from hypothesis.strategies import SearchStrategy

from dendrograder.exercises import Exercise, Mix, Part
from dendrograder.machine import write_file
from dendrolab.checking import stored
from dendrolab.execution.deterministic_hypothesis import deterministic_hypothesis

LARGE = 20  # an input above this size is slow to run, so it is not tested both ways
_TRIES = 40  # draws for each private example, since a share may have no unused values left

# By exercise, part, and "visible" or "public". Each example is in the form of `stored.dumps`.
Stored = defaultdict[tuple[str, str, str], list[str]]


def stored_examples(exercises: Sequence[Exercise], stamp: str, file: Path) -> Stored:
    """Read the visible and public examples, or draw them anew if the strategies have changed."""
    head = json.dumps({"generated": "by `dendrograder release`; do not edit", "stamp": stamp})
    with suppress(FileNotFoundError):
        first, *lines = file.read_text(encoding="utf-8").strip().split("\n")
        if first == head:
            return _parsed(lines)
    lines = [
        f'{{"for":{json.dumps([exercise.id, part.title, kind])},"example":{example}}}'
        for exercise in exercises
        for part in exercise.parts
        for kind, example in _draw_stored(exercise, part)
    ]
    with suppress(OSError):  # an installed course may be read-only
        write_file(file, "\n".join([head, *lines, ""]).encode())
    return _parsed(lines)


def _parsed(lines: Sequence[str]) -> Stored:
    examples: Stored = defaultdict(list)
    for line in lines:
        key, _, example = line.removeprefix('{"for":').removesuffix("}").partition(',"example":')
        examples[tuple(json.loads(key))].append(example)
    return examples


def _draw_stored(exercise: Exercise, part: Part) -> Iterator[tuple[str, str]]:
    if not isinstance(part.draws, Mix):
        return
    seen: set[str] = set()

    def sample(count: int, strategy: SearchStrategy[Any], salt: str) -> tuple[list[str], str]:
        """Some new examples, and the simplest one that the strategy has."""
        salt = f"{exercise.id} {part.title} {len(seen)}{salt}"
        # Hypothesis starts simple and then varies what it has, so draw plenty and pick at random.
        found = _generate(strategy, 4 * count + 10, salt)
        new = [example for example in found if example not in seen]
        if len(new) > count:
            del new[0]  # the simplest, which is needed only when there are too few others
        chosen = sorted(Random(salt).sample(new, min(count, len(new))), key=len)
        seen.update(chosen)
        return chosen, found[0]

    for share in part.draws.shares:
        yield from (("visible", example) for example in sample(*share, "")[0])
    for share in part.draws.shares:
        yield from (("public", example) for example in sample(*share, " 0")[0])
    for share in part.draws.hidden:
        chosen, simplest = sample(*share, " 0")
        if not _is_large(exercise, part, simplest):
            yield from (("public", example) for example in chosen)


def _generate(strategy: SearchStrategy[Any], count: int, salt: str) -> list[str]:
    found: dict[str, None] = {}

    @settings(max_examples=count)
    @given(strategy)
    def collect(value: Any) -> None:
        found[stored.dumps(value)] = None

    with deterministic_hypothesis(zlib.crc32(salt.encode())):
        collect()
    return list(found)


def private_examples(exercise: Exercise, part: Part, seed: int, known: Sequence[str]) -> list[str]:
    """Examples of every share that are not among the `known` ones."""
    if not isinstance(part.draws, Mix):
        return []
    seen, chosen = set(known), []
    with deterministic_hypothesis():
        for number, (count, strategy) in enumerate([*part.draws.shares, *part.draws.hidden]):
            random = Random(f"{seed} {exercise.id} {part.title} {number}")
            new = _unseen(strategy, random, _TRIES * count, seen)
            first = list(islice(new, 1))
            hidden = number >= len(part.draws.shares)
            large = hidden and any(_is_large(exercise, part, example) for example in first)
            chosen += [*first, *islice(new, count - 1 if large else 0)]
    return chosen


def _unseen(
    strategy: SearchStrategy[Any], random: Random, tries: int, seen: set[str]
) -> Iterator[str]:
    """Plain random draws. Hypothesis's public ways to draw take twenty times as long."""
    for _ in range(tries):
        data = ConjectureData(random=random)
        try:
            with BuildContext(data, wrapped_test=_unseen):
                example = stored.dumps(data.draw(strategy))
        except (StopTest, UnsatisfiedAssumption):  # a filter turned it down
            continue
        if example not in seen:
            seen.add(example)
            yield example


def _is_large(exercise: Exercise, part: Part, example: str) -> bool:
    args = exercise.opening_call(part, stored.loads(example))
    return args is not None and (exercise.size(*args) or 0) > LARGE
