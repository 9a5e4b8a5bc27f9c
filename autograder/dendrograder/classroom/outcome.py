"""One student's standing on one assignment: the grader's marks, typed marks and lateness."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from dendrograder.classroom.flags import Flag
from dendrograder.classroom.lateness import Lateness
from dendrograder.digests import fingerprint
from dendrograder.grading.results import Graded, Mark, PartMark
from dendrograder.intake.submissions import Student
from dendrolab.checking.findings import Finding

LATE = "late_percent"  # stands for the exercise in a typed mark that overrides the late penalty
Key = tuple[str, str, str]  # student, assignment, exercise


@dataclass(frozen=True)
class ManualMark:
    """What markers have said of one answer."""

    mark: float | None = None
    comment: str = ""
    answer_hash: str = ""  # of the answer that they were looking at
    reasons: tuple[str, ...] = ()  # its rubric items, if students may read them
    disputed: tuple[tuple[str, float], ...] = ()  # markers and their different marks: none counts

    @property
    def dispute(self) -> str:
        marks = " and ".join(f"{number(mark)} ({marker})" for marker, mark in self.disputed)
        return marks and f"conflict between {marks}"


@dataclass(frozen=True)
class Line:
    """One exercise."""

    mark: Mark
    written: bool = False
    typed: ManualMark = field(default_factory=ManualMark)
    answer_hash: str = ""  # of the answer as it is now

    @property
    def exercise(self) -> str:
        return self.mark.finding.exercise

    @property
    def finding(self) -> Finding:
        """The grader's finding, which must not promise a marker once one has been."""
        if self.mark.finding.verdict == "manual" and self.typed.mark is not None:
            return Finding(self.exercise, "manual", "marked")
        return self.mark.finding

    @property
    def parts(self) -> tuple[PartMark, ...]:
        """The parts, where they explain lost marks."""
        lost = self.mark.score is not None and self.mark.score < self.mark.max_score
        return self.mark.parts if lost and len(self.mark.parts) > 1 else ()

    @property
    def score(self) -> float | None:
        if self.typed.mark is not None:
            return min(self.typed.mark, self.mark.max_score)
        return None if self.typed.disputed else self.mark.score

    @property
    def changed(self) -> bool:
        return self.typed.mark is not None and self.typed.answer_hash not in ("", self.answer_hash)

    @property
    def overridden(self) -> bool:
        return self.typed.mark is not None and not self.written and self.mark.score is not None

    @property
    def cannot_run(self) -> str:
        """Why the grader could not run this code, which a person must then mark."""
        finding = self.mark.finding
        return (finding.message or finding.headline) if finding.verdict == "pending" else ""

    @property
    def fault(self) -> bool:
        return self.mark.finding.verdict == "grader_fault"

    @property
    def pending(self) -> bool:
        return self.score is None and not self.fault

    @property
    def shown(self) -> str:
        if self.score is None:
            return "grader_fault" if self.fault else "pending"
        return number(self.score)

    @property
    def marker_says(self) -> str:
        said = []
        if self.typed.mark is not None:
            score = f"{number(self.score or 0)} out of {number(self.mark.max_score)}"
            instead = (
                f", in place of the automatic {number(self.mark.score or 0)}" * self.overridden
            )
            said.append(f"A marker gave this {score}{instead}.")
        said += [f"• {reason}" for reason in self.typed.reasons]
        if self.changed:
            said.append("The answer or its points changed after that mark was given.")
        if self.typed.comment:
            said.append(f"Marker's comment: {self.typed.comment}")
        return "\n".join(said)


@dataclass(frozen=True)
class Outcome:
    student: Student
    assignment: str
    lines: tuple[Line, ...]
    title: str = ""
    origin: str = ""
    lateness: Lateness = field(default_factory=Lateness)
    problem: str | None = None  # why there was nothing to grade
    notes: tuple[str, ...] = ()  # for the student and the instructor
    alerts: tuple[str, ...] = ()  # for the instructor alone
    flags: tuple[Flag, ...] = ()  # for the instructor alone
    outdated: str = ""  # for a result from earlier tests: the PATH to grade again
    confined: bool = True
    confinement: tuple[str, ...] = ()  # what held the code
    typed_late: ManualMark = field(default_factory=ManualMark)
    policy_lateness: Lateness = field(default_factory=Lateness)  # before any override

    def with_marks(self, typed: Mapping[str, ManualMark]) -> "Outcome":
        """With these typed marks, by exercise, in place of those that it has."""
        untyped = ManualMark()
        lines = tuple(replace(ln, typed=typed.get(ln.exercise, untyped)) for ln in self.lines)
        late, lateness = typed.get(LATE, untyped), self.policy_lateness
        if late.mark is not None:
            note = f"A marker set the late penalty to {late.mark:g}%: {late.comment}"
            lateness = Lateness(late.mark, note)
        return replace(self, lines=lines, lateness=lateness, typed_late=late)

    def with_pictures(self, whole: Graded | None) -> "Outcome":
        """`whole` is the same result with its pictures, or None if they are lost."""
        if whole is None:
            return self
        pairs = zip(self.lines, whole.marks, strict=True)
        return replace(self, lines=tuple(replace(line, mark=mark) for line, mark in pairs))

    @property
    def by_exercise(self) -> dict[str, Line]:
        return {line.exercise: line for line in self.lines}

    @property
    def earned(self) -> float:
        return round(sum(line.score or 0 for line in self.lines), 4)

    @property
    def penalty(self) -> float:
        return min(self.lateness.penalty(self.earned), self.earned)

    @property
    def total(self) -> float | None:
        """The marks so far. There is no total while a fault of the grader hides a mark."""
        if not self.lines or any(line.fault and line.score is None for line in self.lines):
            return None
        return round(self.earned - self.penalty, 4)

    @property
    def maximum(self) -> float:
        return round(sum(line.mark.max_score for line in self.lines), 4)

    @property
    def pending(self) -> float:
        """The points that await a marker."""
        if self.typed_late.disputed:
            return self.maximum
        return sum(line.mark.max_score for line in self.lines if line.pending)

    @property
    def status(self) -> str:
        states = {
            "grader_fault": any(line.fault and line.score is None for line in self.lines),
            "unreadable": self.problem,
            "outdated": self.outdated,
            "pending": self.typed_late.disputed or any(line.pending for line in self.lines),
        }
        return next((state for state, holds in states.items() if holds), "final")

    @property
    def to_look_at(self) -> list[str]:
        return list(filter(None, (*self.alerts, self.lateness.doubt)))

    @property
    def disputes(self) -> list[tuple[str, str]]:
        """Each exercise on which markers disagree, with what they gave."""
        typed = {line.exercise: line.typed for line in self.lines} | {LATE: self.typed_late}
        return [(exercise, each.dispute) for exercise, each in typed.items() if each.disputed]

    @property
    def remarks(self) -> list[str]:
        """What the student is told besides the exercises."""
        outdated = self.outdated and "The tests have changed since this was graded."
        unconfined = "" if self.confined else "Graded with --unconfined."
        remarks = (self.problem, self.lateness.note, *self.notes, outdated, unconfined)
        return [remark for remark in remarks if remark]

    @property
    def distinct_name(self) -> str:
        """The student's name, unless their key already says it."""
        return "" if self.student.name in self.student.key else self.student.name

    @property
    def stem(self) -> str:
        """Where this student's reports go, without the extension."""
        return f"{self.student.key}/{self.assignment}"


def by_assignment(outcomes: Iterable[Outcome]) -> dict[str, list[Outcome]]:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[outcome.assignment].append(outcome)
    return dict(sorted(groups.items()))


def exercises_of(outcomes: Iterable[Outcome]) -> list[str]:
    in_order = sorted(outcomes, key=lambda outcome: outcome.assignment)
    return list(dict.fromkeys(line.exercise for outcome in in_order for line in outcome.lines))


def answer_hash(work_digest: str, mark: Mark) -> str:
    """A fingerprint of what a marker sees. For code that is the whole work, and its score."""
    seen = mark.writing.split() or (work_digest, mark.score is not None and float(mark.score))
    return fingerprint(seen, float(mark.max_score))[:8]


def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")
