"""Whose marks moved since the last finished run, and why."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from dendrograder.classroom import store
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.old_keys import OldKeys
from dendrograder.classroom.outcome import Outcome, number
from dendrograder.classroom.store import Attempt
from dendrograder.digests import fingerprint
from dendrograder.terminal import count, say

_SHEET = "the marking sheet changed"


@dataclass(frozen=True)
class _Shown:
    """One row of marks as the last finished run reported it."""

    who: str
    total: str
    scores: dict[str, str]
    causes: dict[str, str]  # for each reason that a mark can move, a fingerprint


def print_changes(folder: Folder, attempts: Sequence[Attempt], outcomes: Sequence[Outcome]) -> None:
    before = store.load(folder, "shown", list[_Shown]) or []
    after = {shown.who: shown for shown in map(_shown, attempts, outcomes)}
    if moves := list(_moves(before, after, store.load_old_keys(folder))):
        say("Marks that moved:")
        for move in moves:
            say(f"  {move}")
    store.save(folder, "shown", list(after.values()))


def _shown(attempt: Attempt, outcome: Outcome) -> _Shown:
    total = "no total" if outcome.total is None else number(outcome.total)
    return _Shown(
        f"{outcome.student.key}, {outcome.assignment}",
        f"{total}/{number(outcome.maximum)}",
        {line.exercise: line.shown for line in outcome.lines},
        {
            "the submission changed": attempt.digest,
            "the tests or settings changed": attempt.stamp,
            _SHEET: fingerprint(
                [(ln.exercise, ln.typed.mark) for ln in outcome.lines if ln.typed.mark is not None]
            ),
            "the late penalty changed": number(outcome.lateness.percent),
            "a fault of the grader came or went": str(attempt.faulty),
            "confinement changed": str(attempt.confined),
        },
    )


def _moves(before: Sequence[_Shown], after: dict[str, _Shown], keys: OldKeys) -> Iterator[str]:
    newly_marked = 0
    for old in before:
        student, _, assignment = old.who.rpartition(", ")
        new = after.get(old.who) or after.get(f"{keys.new_key(student, assignment)}, {assignment}")
        if new is None:
            yield f"{old.who}: {old.total} -> removed, as it has gone or no longer counts"
        elif (old.total, old.scores) != (new.total, new.scores):
            why = [cause for cause, value in new.causes.items() if old.causes.get(cause) != value]
            names = [n for n in old.scores | new.scores if old.scores.get(n) != new.scores.get(n)]
            # A line for each of these would bury the moves that nobody expects.
            if why == [_SHEET] and {old.scores.get(name) for name in names} == {"pending"}:
                newly_marked += len(names)
                continue
            moved = [
                f"; {name} {old.scores.get(name, 'none')} -> {new.scores.get(name, 'none')}"
                for name in names
            ]
            because = " and ".join(why) or "it was graded again"
            yield f"{old.who}: {old.total} -> {new.total}, as {because}{''.join(moved)}"
    if newly_marked:
        yield f"{count(newly_marked, 'written answer')}: pending -> marked"
