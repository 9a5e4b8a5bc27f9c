"""What a marker entered, as edits to the journal. A mistake is a UserError, and saves nothing.

Each form carries `seen`: the versions that its page showed. An edit replaces only those, so a
colleague's change since then becomes a conflict, and is never overwritten.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Iterator

from werkzeug.datastructures import MultiDict

from dendrograder.classroom.journal import (
    Change,
    Journal,
    JournalEdit,
    RubricItem,
    Score,
    Subject,
    Value,
)
from dendrograder.classroom.outcome import LATE, Outcome, number
from dendrograder.classroom.sheet_rows import check_mark, parse_mark
from dendrograder.classroom.tables import tidy, to_number
from dendrograder.reports.app.questions import Answer, QuestionState
from dendrolab.errors import UserError


def seen_field(journal: Journal, subjects: Iterable[Subject]) -> str:
    return " ".join(id for subject in subjects for id in journal.versions(subject))


class Form:
    def __init__(self, fields: "MultiDict[str, str]", journal: Journal) -> None:
        self.fields = fields
        self._seen: dict[Subject, list[Change]] = defaultdict(list)
        for id in fields.get("seen", "").split():
            if change := journal.changes.get(id):
                self._seen[change.subject].append(change)

    def text(self, name: str) -> str:
        return tidy(self.fields.get(name, "").replace("\r\n", "\n").replace("\0", ""))

    def seen(self, subject: Subject) -> list[Value]:
        return [change.value for change in self._seen[subject] if change.value is not None]

    def edit(self, subject: Subject, value: Value) -> Iterator[JournalEdit]:
        """Nothing, if that is what the page showed."""
        if self.seen(subject) != ([] if value is None else [value]):
            yield JournalEdit(subject, value, tuple(change.id for change in self._seen[subject]))


def answer_edits(form: Form, progress: QuestionState, answer: Answer) -> Iterator[JournalEdit]:
    items = tuple(id for id in progress.rubric if id in form.fields.getlist("item"))
    points = parse_mark(form.text("points"))
    if points is not None:
        check_mark(points, answer.mark.max_score, "", overrides=False)
    elif not items and "none" not in form.fields:
        raise UserError("Choose the rubric items that it has, or press 0 for none of them.")
    for key in answer.keys:
        yield from form.edit(("mark", *key), Score(points, items, answer.answer_hash))
        yield from form.edit(("comment", *key), form.text("comment") or None)


def rubric_edits(form: Form, progress: QuestionState) -> Iterator[JournalEdit]:
    most = progress.question.item.points
    for id in form.fields.getlist("id"):
        subject = progress.question.subject("rubric", secrets.token_hex(6) if id == "new" else id)
        old = [value for value in form.seen(subject) if isinstance(value, RubricItem)]
        text, typed = " ".join(form.text(f"text {id}").split()), form.text(f"points {id}")
        points = to_number(typed)
        if f"remove {id}" in form.fields or (id == "new" and not text and not typed):
            yield from form.edit(subject, None)
            continue
        if not text:
            raise UserError("A rubric item needs words.")
        if points is None or abs(points) > most:
            raise UserError(f'"{text[:40]}" needs points from -{number(most)} to {number(most)}.')
        if old and number(old[-1].points) == number(points):
            points = old[-1].points  # a third of a point is shown rounded
        places = [item.place for versions in progress.rubric.values() for item in versions]
        place = old[-1].place if old else max(places, default=0) + 1
        yield from form.edit(
            subject, RubricItem(text, points, place, f"public {id}" in form.fields)
        )


def team_edits(form: Form, progress: QuestionState) -> Iterator[JournalEdit]:
    names = {name.strip().casefold(): name.strip() for name in form.text("team").split(",")}
    team = tuple(filter(None, names.values()))
    return form.edit(progress.question.subject("team"), team or None)


def appeal_edits(form: Form, outcome: Outcome) -> Iterator[JournalEdit]:
    lines = outcome.by_exercise
    for exercise in (*lines, LATE):
        if f"mark {exercise}" not in form.fields:
            continue  # it came to count after the page was shown
        key, line = (outcome.student.key, outcome.assignment, exercise), lines.get(exercise)
        comment = form.text(f"comment {exercise}")
        try:
            mark = parse_mark(form.text(f"mark {exercise}"))
            is_new = mark != parse_mark(form.text(f"shown {exercise}"))
            if mark is not None and (is_new or not comment):
                overrides = not line or not (line.written or line.cannot_run)
                check_mark(mark, line.mark.max_score if line else 100, comment, overrides)
        except UserError as error:
            raise UserError(f"{exercise}: {error}") from None
        subject, answer_hash = ("mark", *key), form.text(f"answer {exercise}")
        if is_new:
            yield from form.edit(subject, None if mark is None else Score(mark, (), answer_hash))
        elif f"confirm {exercise}" in form.fields:
            for old in form.seen(subject)[-1:]:
                if isinstance(old, Score):
                    yield from form.edit(subject, Score(old.points, old.items, answer_hash))
        yield from form.edit(("comment", *key), comment or None)


def appeal_subjects(outcome: Outcome) -> list[Subject]:
    return [
        (kind, outcome.student.key, outcome.assignment, exercise)
        for exercise in (*outcome.by_exercise, LATE)
        for kind in ("mark", "comment")
    ]
