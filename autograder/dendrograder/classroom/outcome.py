"""One student's standing on one assignment: the grader's marks, typed marks and lateness."""

from dataclasses import dataclass, field

from dendrograder.classroom.flags import Flag
from dendrograder.classroom.lateness import Lateness
from dendrograder.grading.results import Mark, PartMark
from dendrograder.intake.submissions import Student
from dendrolab.checking.findings import Finding

UNIDENTIFIED = "unidentified"  # stands for the assignment when nothing tells which it is


@dataclass(frozen=True)
class ManualMark:
    """What a person typed into one row of the marking sheet."""

    mark: float | None = None
    comment: str = ""
    basis: str = ""  # a fingerprint of the answer that they were looking at
    extra: dict[str, str] = field(default_factory=dict)  # cells in columns of their own


@dataclass(frozen=True)
class Line:
    """One exercise."""

    mark: Mark
    written: bool = False
    typed: ManualMark = field(default_factory=ManualMark)
    basis: str = ""  # a fingerprint of the answer as it is now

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
        return self.mark.score if self.typed.mark is None else self.typed.mark

    @property
    def changed(self) -> bool:
        return self.typed.mark is not None and self.typed.basis != self.basis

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
            score = f"{number(self.typed.mark)} out of {number(self.mark.max_score)}"
            automatic = not self.written and self.mark.score is not None
            instead = f", in place of the automatic {number(self.mark.score or 0)}" * automatic
            said.append(f"A marker gave this {score}{instead}.")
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
        return sum(line.mark.max_score for line in self.lines if line.pending)

    @property
    def status(self) -> str:
        states = {
            "grader_fault": any(line.fault and line.score is None for line in self.lines),
            "unreadable": self.problem,
            "outdated": self.outdated,
            "pending": any(line.pending for line in self.lines),
        }
        return next((state for state, holds in states.items() if holds), "final")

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


def number(value: float) -> str:
    return f"{value:.4f}".rstrip("0").rstrip(".")
