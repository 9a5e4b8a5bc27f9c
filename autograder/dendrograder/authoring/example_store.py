"""The examples behind the marks: drawn from the strategies once for each seed, then stored."""

import json
import random
import zlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from hypothesis import given, settings
from hypothesis.strategies import SearchStrategy

from dendrograder.exercises import Exercise, Mix, Part
from dendrograder.machine import drafted
from dendrolab.checking import stored
from dendrolab.execution.deterministic_hypothesis import deterministic_hypothesis

Drawn = dict[tuple[str, str], tuple[list[Any], list[Any]]]  # (exercise, part): visible, hidden


def examples(exercises: Sequence[Exercise], seed: int, stamp: str, store: Path) -> Drawn:
    """Read the examples from `store`, or draw them anew if the tests or the seed have changed."""
    head = json.dumps({"stamp": stamp, "seed": seed})
    with suppress(FileNotFoundError):
        first, *lines = store.read_text(encoding="utf-8").strip().split("\n")
        if first == head:
            return dict(map(stored.loads, lines))
    drawn = {(e.id, part.title): _draw(e, part, seed) for e in exercises for part in e.parts}
    with suppress(OSError), drafted(store) as draft:  # an installed course may be read-only
        draft.write_text("\n".join([head, *map(stored.dumps, drawn.items()), ""]), encoding="utf-8")
    return drawn


def _draw(exercise: Exercise, part: Part, seed: int) -> tuple[list[Any], list[Any]]:
    if not isinstance(part.draws, Mix):
        return list(part.draws or [None]), []
    seen: set[str] = set()
    name = f"{exercise.id} {part.title}"
    visible = [x for n, s in part.draws.shares for x in _sample(s, n, f"{name} {len(seen)}", seen)]
    shares = [*part.draws.shares, *part.draws.hidden]
    hidden = [x for n, s in shares for x in _sample(s, n, f"{name} {len(seen)} {seed}", seen)]
    return visible, hidden


def _sample(strategy: SearchStrategy[Any], count: int, salt: str, seen: set[str]) -> list[Any]:
    """Hypothesis starts simple and then varies what it has, so draw plenty and pick at random."""
    found: dict[str, Any] = {}

    @settings(max_examples=4 * count + 10)
    @given(strategy)
    def collect(value: Any) -> None:
        found[stored.dumps(value)] = value

    with deterministic_hypothesis(zlib.crc32(salt.encode())):
        collect()
    new = [key for key in found if key not in seen]
    new = new[len(new) > count :]  # the first is always the simplest possible
    chosen = sorted(random.Random(salt).sample(new, min(count, len(new))), key=len)
    seen.update(chosen)
    return [found[key] for key in chosen]
