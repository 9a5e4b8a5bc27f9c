"""What a run prints."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


def say(message: str) -> None:
    """Print one line. Names come from students, so control characters are not passed on."""
    plain = "".join(char if char.isprintable() else " " for char in message)
    encoding = sys.stdout.encoding or "utf-8"
    try:
        print(plain.encode(encoding, errors="replace").decode(encoding), flush=True)
    except BrokenPipeError:  # as under `| head`: the files must still be written
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def listed(names: Sequence[str], most: int = 5) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most} more" if names[most:] else "")


def with_progress(results: Iterable[T], total: int) -> Iterator[T]:
    if total < 2:
        yield from results
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    # Refreshed by hand: Rich's own refreshing needs a thread, and workers are forked from here.
    with Progress(
        *Progress.get_default_columns(),
        MofNCompleteColumn(),
        console=Console(stderr=True),
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as progress:
        task = progress.add_task("Grading", total=total)
        progress.refresh()
        for result in results:
            progress.update(task, advance=1, refresh=True)
            yield result
