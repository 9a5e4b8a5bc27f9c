"""The one rule for running an answer again. Every runner calls `best_run`.

The cause of a failure may lie outside the answer: in what an earlier answer left behind, in code
that was set aside or that came later in the notebook, or in an earlier answer that this one calls.
So a failing answer is run again under each setup that would remove such a cause. Every run has
all of the examples, and the best single run counts: a retry can cure a failure, but not skip it.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Protocol, TypeVar

from dendrolab.checking.answers import Answers, Functions, Setup
from dendrolab.checking.findings import Verdict


class Run(Protocol):
    """How an answer did on all of an exercise's examples."""

    @property
    def share(self) -> float:
        """How much of it was right, from 0 to 1."""

    @property
    def verdicts(self) -> set[Verdict]:
        """The verdicts of its failures."""

    def recurs(self, answers: Answers) -> bool:
        """Whether each example that failed does so again with these answers, and no less badly."""


R = TypeVar("R", bound=Run)


@contextmanager
def best_run(
    answers: Answers,
    exercise: str,
    run: Callable[[Answers], R],
    stand_ins: Callable[[Sequence[str]], Sequence[Functions]] = lambda _names: (),
    failed_earlier: Collection[str] = (),
) -> Iterator[tuple[Answers, R]]:
    """The best result of `run`, and the answers that gave it.

    `stand_ins` gives sets of right functions for the earlier exercises that it is given.
    `failed_earlier` names those that lost marks, and decides only which of two equal runs is shown.
    """
    was_shared = answers.is_used
    best = run(answers)
    answers.close_if_busy()
    used = answers.uses(exercise)
    with ExitStack() as stack:
        if best.verdicts - {"missing"}:
            stack.callback(answers.close)  # what it left behind must not cost the next answer
        for setup in _setups(answers, exercise, best.verdicts, was_shared, stand_ins(used)):
            answers.close()  # two processes would share the limit on files
            other = stack.enter_context(answers.reopened(setup))
            # With a faulty helper out of the way, the feedback is about this answer's own fault.
            explains_more = bool(
                setup.stand_ins and not answers.setup.stand_ins and {*used} & {*failed_earlier}
            )
            # Most retries change nothing, which the examples that failed are enough to show.
            if explains_more or not best.recurs(other):
                other.start_again(exercise)
                again = run(other)
                if _rank(again) > _rank(best) or (explains_more and again.share == best.share):
                    answers, best = other, again
            if answers is not other:
                other.close()
            if not best.verdicts:
                break
        yield answers, best


def _setups(
    answers: Answers,
    exercise: str,
    verdicts: set[Verdict],
    was_shared: bool,
    stand_ins: Sequence[Functions],
) -> list[Setup]:
    """The setups that are worth a try, from the least change to the most."""
    if not verdicts:
        return []
    setups = [Setup()] if was_shared and verdicts - {"missing", "delegated"} else []
    focuses: list[str | None] = [None]
    if answers.has_extras:
        setups.append(Setup(focus=exercise))
        focuses.append(exercise)
    # Stand-ins replace sound helpers too. Otherwise a mistake in a helper could raise this mark.
    if verdicts - {"missing"}:
        setups += [Setup(focus, right) for right in stand_ins if right for focus in focuses]
    return setups


def _rank(run: Run) -> tuple[float, bool]:
    """For the same marks, an answer that ran to its end gives the better feedback."""
    return run.share, run.verdicts <= {"wrong", "pending"}
