"""When an answer gets a second try. The grader and the self-check share these rules."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Protocol, TypeVar

from dendrolab.checking.findings import Verdict
from dendrolab.checking.remote_answers import RemoteAnswers


class Result(Protocol):
    @property
    def share(self) -> float:
        """How much of it was right, from 0 to 1."""

    @property
    def verdicts(self) -> set[Verdict]:
        """On its failures."""


Tried = TypeVar("Tried", bound=Result)


@contextmanager
def best_try(
    answers: RemoteAnswers, exercise: str, run: Callable[[RemoteAnswers], Tried]
) -> Iterator[tuple[RemoteAnswers, Tried]]:
    """The best result of `run`, and the answers that gave it.

    The cause of a failure may lie outside this answer: in what an earlier one left behind, or in
    the statements that were set aside or came later. Each is ruled out in a process of its own.
    """
    shared = bool(answers.called)
    tried = run(answers)
    answers.close_if_busy()
    with ExitStack() as stack:
        if tried.verdicts - {"missing"}:
            stack.callback(answers.close)  # what it left behind must not cost the next one
        retries = []
        if shared and tried.verdicts - {"missing", "delegated"}:
            retries.append((stack.enter_context(answers.again()), "on its own"))
        if tried.verdicts and answers.notebook.has_extras:
            how = "with all your code as it stood when that answer was checked"
            retries.append((stack.enter_context(answers.again(focus=exercise)), how))
        for other, how in retries:
            if not tried.verdicts:
                break
            answers.close()  # two processes would share the limit on files
            again = run(other)
            if _progress(again) > _progress(tried):
                answers, tried = other, again
                answers.notebook.notes.append(f"{exercise} was marked on a second try, {how}.")
            else:
                other.close()
        yield answers, tried


def _progress(tried: Result) -> tuple[float, bool]:
    """For the same marks, an answer that ran to its end gives the better feedback."""
    return tried.share, tried.verdicts <= {"wrong"}
