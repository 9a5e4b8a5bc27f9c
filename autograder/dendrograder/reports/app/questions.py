"""What only a person can mark, a question at a time, and how far the team has got."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from dendrograder.authoring.catalog import Item
from dendrograder.classroom.course_summary import CourseSummary
from dendrograder.classroom.journal import Change, Journal, JournalEdit, RubricItem, Score, Subject
from dendrograder.classroom.outcome import Key, Line, answer_hash
from dendrograder.classroom.store import Attempt
from dendrograder.classroom.typed_marks import Rubric, rubric_of, typed_mark
from dendrograder.digests import fingerprint
from dendrograder.grading.results import Mark

_MOST_COMMENTS = 200  # offered for reuse


@dataclass(frozen=True)
class Answer:
    """One text, or one piece of code that cannot run, with everyone who handed it in."""

    id: str
    keys: tuple[Key, ...]
    mark: Mark
    answer_hash: str

    @property
    def subjects(self) -> list[Subject]:
        return [(kind, *key) for key in self.keys for kind in ("mark", "comment")]


@dataclass(frozen=True)
class MarkingQuestion:
    assignment: str
    item: Item
    answers: dict[str, Answer]  # by id, whose order is shuffled and the same for every marker

    def subject(self, kind: str, *rest: str) -> Subject:
        return kind, self.assignment, self.item.id, *rest

    @property
    def wording(self) -> str:
        """Without the notebook's "(2 points)", which the course's settings may have changed."""
        return re.sub(r" *\([\d.]+ points?\)", "", self.item.question, count=1)

    @cached_property
    def answer_ids(self) -> dict[str, str]:
        """By student."""
        return {key[0]: id for id, answer in self.answers.items() for key in answer.keys}

    @cached_property
    def first_rubric(self) -> list[JournalEdit]:
        """The course's rubric, with the points shared equally. The first mark records it."""
        texts = self.item.rubric or ("Right",)
        edits = []
        for place, text in enumerate(texts):
            item = RubricItem(text, self.item.points / len(texts), place)
            subject = self.subject("rubric", fingerprint(place, text)[:12])
            edits.append(JournalEdit(subject, item, (), fingerprint(subject, item)[:12]))
        return edits


def find_questions(course: CourseSummary, attempts: Sequence[Attempt]) -> Iterator[MarkingQuestion]:
    alike: dict[tuple[str, str], dict[str, list[tuple[Attempt, Mark]]]] = defaultdict(dict)
    for attempt in attempts:
        for mark in attempt.graded.marks if attempt.graded and not attempt.problem else ():
            if mark.finding.verdict in ("manual", "pending"):
                question = attempt.assignment, mark.finding.exercise
                seen = " ".join(mark.writing.split()) or attempt.digest
                id = fingerprint(question, seen, mark.max_score)
                alike[question].setdefault(id, []).append((attempt, mark))
    for name, assignment in course.assignments.items():
        for item in assignment.items:
            answers = {}
            for id, group in sorted(alike[name, item.id].items()):
                keys = tuple((*attempt.key, item.id) for attempt, _ in group)
                first, mark = group[0]
                answers[id] = Answer(id, keys, mark, answer_hash(first.digest, mark))
            if answers:
                yield MarkingQuestion(name, item, answers)


@dataclass(frozen=True)
class AnswerState:
    """An answer with what has been said of it."""

    answer: Answer
    lines: list[Line]  # one for each student who gave it
    change: Change | None  # the last that gave it a mark
    owner: str  # whose share it is in, if the question has been split

    @cached_property
    def state(self) -> str:
        if any(line.typed.disputed for line in self.lines):
            return "conflict"
        if any(line.score is None for line in self.lines):
            return "unmarked"
        return "changed" if any(line.changed for line in self.lines) else "marked"

    @property
    def line(self) -> Line:
        """The one to show, since a late twin of a marked answer has no mark of its own yet."""
        return max(self.lines, key=lambda line: (line.typed.disputed, line.score is not None))

    @property
    def score(self) -> Score:
        value = self.change.value if self.change and self.state != "conflict" else None
        return value if isinstance(value, Score) else Score(None)

    @property
    def twins_differ(self) -> bool:
        return len({(ln.score, ln.typed.comment) for ln in self.lines if ln.score is not None}) > 1


class QuestionState:
    """A question as the journal has it now."""

    def __init__(self, question: MarkingQuestion, journal: Journal) -> None:
        self.question, self._journal = question, journal
        self._changes_seen = len(journal.changes)
        self._read_all()

    def catch_up(self) -> None:
        """Only answers with new changes are read again, which keeps a large class quick."""
        new = [c.subject for c in islice(self._journal.changes.values(), self._changes_seen, None)]
        self._changes_seen += len(new)
        if any(subject[0] in ("rubric", "team") for subject in new):
            self._read_all()
            return
        here = self.question.assignment, self.question.item.id
        students = {subject[1] for subject in new if subject[2:4] == here}
        for id in {self.question.answer_ids.get(student, "") for student in students} - {""}:
            self.rows[id] = self._row(self.rows[id].answer, self.rows[id].owner)

    def _read_all(self) -> None:
        question, journal = self.question, self._journal
        self.rubric: Rubric = rubric_of(journal, question.assignment, question.item.id)
        self.is_started = bool(journal.subjects(*question.subject("rubric")))
        if not self.is_started:
            first = {edit.subject[-1]: edit.value for edit in question.first_rubric}
            self.rubric = {id: [item] for id, item in first.items() if isinstance(item, RubricItem)}
        teams = [team for team in journal.values(question.subject("team")) if type(team) is tuple]
        self.team = list(dict.fromkeys(name for team in teams for name in team))
        owners, count = self.team or [""], len(question.answers)
        self.rows = {
            answer.id: self._row(answer, owners[place * len(owners) // count])
            for place, answer in enumerate(question.answers.values())
        }

    @property
    def states(self) -> Counter[str]:
        return Counter(row.state for row in self.rows.values())

    @property
    def my_rows(self) -> list[AnswerState]:
        """Someone who has no share works through them all."""
        me = self._journal.marker.casefold()
        rows = list(self.rows.values())
        return [row for row in rows if row.owner.casefold() == me] or rows

    @property
    def is_done(self) -> bool:
        return self.next_to_mark() is None

    def next_to_mark(self, after: str = "") -> AnswerState | None:
        waiting = [row for row in self.my_rows if row.state != "marked"]
        return min(waiting, key=lambda row: row.answer.id <= after, default=None)

    def shares(self) -> dict[str, Counter[str]]:
        """For each of the team, how many of their answers are in each state."""
        shares: dict[str, Counter[str]] = {name: Counter() for name in self.team}
        for row in self.rows.values():
            if row.owner:
                shares[row.owner][row.state] += 1
        return shares

    def markers(self) -> Counter[str]:
        return Counter(row.change.by for row in self.rows.values() if row.change)

    def uses(self) -> Counter[str]:
        """How many answers have each rubric item."""
        return Counter(id for row in self.rows.values() for id in row.score.items)

    def comments(self) -> list[str]:
        """The lines of earlier comments: those that were reused first, and oldest first."""
        written = sorted(
            (change.at, line)
            for row in self.rows.values()
            for change in self._journal.latest(("comment", *row.answer.keys[0]))
            if isinstance(change.value, str)
            for line in change.value.splitlines()
        )
        uses = Counter(line for _, line in written if line.strip())
        return sorted(uses, key=lambda line: uses[line] == 1)[:_MOST_COMMENTS]

    def _row(self, answer: Answer, owner: str) -> AnswerState:
        journal = self._journal
        lines = [
            Line(
                answer.mark,
                self.question.item.written,
                typed_mark(journal, key, self.rubric),
                answer.answer_hash,
            )
            for key in answer.keys
        ]
        latest = (change for key in answer.keys for change in journal.latest(("mark", *key))[::-1])
        change = next((change for change in latest if change.value), None)
        return AnswerState(answer, lines, change, owner)
