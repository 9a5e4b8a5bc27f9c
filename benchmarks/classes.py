"""A realistic made-up class, and a stopwatch for the commands that grade it."""

import os
import random
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1] / "examples"))

from builder import Notebook, solved
from sample_answers import Sample, samples

WRONG_SHARE = 0.4
BIN = Path(sys.executable).parent


def notebooks(count: int, seed: int, only: str | None = None) -> list[Notebook]:
    """One each, from every assignment in turn. Each answer is in a style picked at random."""
    rng = random.Random(seed)
    pool: dict[str, list[Sample]] = defaultdict(list)
    for sample in samples():
        pool[sample.assignment].append(sample)
    names = [only] if only else sorted(pool)
    wrong = set(rng.sample(range(count), round(WRONG_SHARE * count)))
    made = []
    for number in range(count):
        name = names[number % len(names)]
        shuffled = rng.sample(pool[name], len(pool[name]))
        chosen = {sample.exercise: sample for sample in shuffled if sample.is_right}
        if number in wrong:
            slip = next(sample for sample in shuffled if not sample.is_right)
            chosen[slip.exercise] = slip
        notebook = solved(name)
        for sample in chosen.values():
            notebook = sample.within(notebook)
        made.append(notebook.after(-1, f"<!-- student {number} -->", kind="markdown"))
    return made


def hand_in(folder: Path, made: list[Notebook]) -> Path:
    """In nbgrader's layout."""
    for number, notebook in enumerate(made):
        notebook.save(folder / f"s{number:04}" / notebook.name)
    return folder


@dataclass(frozen=True)
class Run:
    seconds: float
    cpu_seconds: float  # of the command, and of every process that was waited for
    peak_mb: int


def timed(*command: object, cwd: Path, memory: bool = False, ok: tuple[int, ...] = (0,)) -> Run:
    """Wall time from start to exit. Sampling the memory of its processes slows it a little."""
    words = [str(BIN / str(command[0])), *map(str, command[1:])]
    environment = {**os.environ, "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}
    log, peak = cwd / "last.log", 0
    with log.open("wb") as output:
        started, cpu_before = time.perf_counter(), _children_cpu()
        process = subprocess.Popen(
            words, cwd=cwd, env=environment, stdout=output, stderr=subprocess.STDOUT
        )
        while memory and process.poll() is None:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(each.memory_full_info().pss for each in family))
            time.sleep(0.5)
        status = process.wait()
        seconds = time.perf_counter() - started
    if status not in ok:
        raise SystemExit(f"{' '.join(words)} failed:\n{log.read_text()[-2000:]}")
    return Run(seconds, _children_cpu() - cpu_before, peak >> 20)


def _children_cpu() -> float:
    return os.times().children_user + os.times().children_system
