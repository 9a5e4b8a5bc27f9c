"""A results folder as one marker has it open. It follows other markers and later runs of grade."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from dendrograder.classroom import store
from dendrograder.classroom.class_results import open_results
from dendrograder.classroom.flags import Flag, find_flags
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.journal import Journal
from dendrograder.classroom.marking import take_in_sheet
from dendrograder.classroom.outcome import LATE, Outcome
from dendrograder.classroom.typed_marks import rubric_of, typed_mark
from dendrograder.reports.app.questions import MarkingQuestion, QuestionState, find_questions


class MarkingWorkspace:
    def __init__(self, out: Path, marker: str, course_root: Path | None = None) -> None:
        self.folder, self._course_root = Folder(out), course_root
        self._load_results()
        take_in_sheet(self.folder, self.results)
        self.journal = Journal(out, marker)

    def catch_up(self) -> None:
        self.journal.reload()
        if self._loaded != self._results_changed_at():
            self._load_results()

    def progress(self, question: MarkingQuestion) -> QuestionState:
        key = question.assignment, question.item.id
        if key not in self._progress:
            self._progress[key] = QuestionState(question, self.journal)
        self._progress[key].catch_up()
        return self._progress[key]

    def outcome(self, student: str, assignment: str) -> Outcome:
        """With its pictures and today's typed marks."""
        attempt = self.attempts[student, assignment]
        whole = store.load_whole(self.folder, attempt)
        outcome = self.results.outcome(attempt).with_pictures(whole)
        typed = {
            exercise: typed_mark(
                self.journal,
                (student, assignment, exercise),
                rubric_of(self.journal, assignment, exercise),
            )
            for exercise in (*outcome.by_exercise, LATE)
        }
        return replace(outcome.with_marks(typed), flags=self._flags_of(student, assignment))

    def code(self, student: str, assignment: str) -> str:
        whole = store.load_whole(self.folder, self.attempts[student, assignment])
        return whole.code if whole else ""

    def _flags_of(self, student: str, assignment: str) -> tuple[Flag, ...]:
        flags = self.flags.values()
        return tuple(f for f in flags if f.assignment == assignment and student in f.students)

    def _load_results(self) -> None:
        self._loaded = self._results_changed_at()
        self.results = open_results(self.folder, self._course_root)
        attempts = self.results.counted
        self.attempts = {attempt.key: attempt for attempt in attempts}
        self.flags = {flag.id: flag for flag in find_flags(attempts)}
        self.questions: dict[tuple[str, str], MarkingQuestion] = {
            (question.assignment, question.item.id): question
            for question in find_questions(self.results.course, attempts)
        }
        self._progress: dict[tuple[str, str], QuestionState] = {}
        self.assignments_of: dict[str, list[str]] = defaultdict(list)
        for student, assignment in self.attempts:
            self.assignments_of[student].append(assignment)

    def _results_changed_at(self) -> list[int]:
        paths = sorted([*self.folder.state.glob("results/*"), *self.folder.state.glob("course")])
        return [path.stat().st_mtime_ns for path in paths]
