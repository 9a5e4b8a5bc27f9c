"""What the class report says: who needs a person, and what to teach again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from dendrograder.classroom.outcome import Line, Outcome
from dendrograder.terminal import count
from dendrolab.checking.findings import Finding

# Failures with no named mistake are grouped by verdict.
_UNNAMED = {
    "wrong": "wrong in a way that has no name",
    "error": "raises an error",
    "timeout": "takes too long",
    "memory": "takes too much memory",
    "delegated": "hands the job to a library",
}


@dataclass(frozen=True)
class Case:
    text: str
    who: Sequence[Outcome] = ()
    exercise: str = ""


@dataclass(frozen=True)
class Concern:
    title: str
    advice: str
    cases: Sequence[Case]


@dataclass(frozen=True)
class CommonMistake:
    title: str
    named: bool
    who: Sequence[Outcome]
    example: Finding


@dataclass(frozen=True)
class Spread:
    """How the class did on one exercise."""

    assignment: str
    exercise: str
    bands: dict[str, int]  # how many got full marks, some, none, left it, or have no mark yet
    mean: float | None  # as a share of the points
    mistakes: Sequence[CommonMistake]

    @property
    def struggled(self) -> int:
        return self.bands["some"] + self.bands["none"] + self.bands["missing"]


def by_exercise(outcomes: Iterable[Outcome]) -> dict[tuple[str, str], list[tuple[Outcome, Line]]]:
    """Every answer to each (assignment, exercise), in course order."""
    answers = defaultdict(list)
    for outcome in sorted(outcomes, key=lambda outcome: outcome.assignment):
        if not outcome.problem:
            for line in outcome.lines:
                answers[outcome.assignment, line.exercise].append((outcome, line))
    return answers


def band(line: Line) -> str:
    if line.score is None:
        return "waiting"
    if line.score >= line.mark.max_score and (line.score or line.finding.verdict == "passed"):
        return "full"
    if line.score:
        return "some"
    return "missing" if line.finding.verdict == "missing" else "none"


def spreads(outcomes: Sequence[Outcome]) -> list[Spread]:
    """The exercises, with the one that most students lost marks on first."""
    found = []
    for (assignment, exercise), answers in by_exercise(outcomes).items():
        bands = dict.fromkeys(("full", "some", "none", "missing", "waiting"), 0)
        for _, line in answers:
            bands[band(line)] += 1
        marked = [line for _, line in answers if line.score is not None]
        points = sum(line.mark.max_score for line in marked)
        # Until writing is marked, only blank answers have a score, and their mean misleads.
        is_known = points and not any(line.written and line.pending for _, line in answers)
        mean = sum(line.score or 0 for line in marked) / points if is_known else None
        found.append(Spread(assignment, exercise, bands, mean, _mistakes(answers)))
    return sorted(found, key=lambda spread: (-spread.struggled, spread.mean or 0))


def _mistakes(answers: Sequence[tuple[Outcome, Line]]) -> list[CommonMistake]:
    groups = defaultdict(list)
    for outcome, line in answers:
        finding = line.finding
        if finding.verdict in _UNNAMED:
            groups[finding.mistake or finding.verdict].append((outcome, finding))
    mistakes = []
    for group in groups.values():
        example = min((finding for _, finding in group), key=_size)
        title = example.headline if example.mistake else _UNNAMED[example.verdict]
        mistakes.append(
            CommonMistake(title, bool(example.mistake), [who for who, _ in group], example)
        )
    return sorted(mistakes, key=lambda mistake: (not mistake.named, -len(mistake.who)))


def _size(finding: Finding) -> tuple[bool, int]:
    return finding.counterexample is None, len(finding.counterexample or "")


def confinement(outcomes: Sequence[Outcome]) -> list[str]:
    """A sentence for each way in which student code was confined."""
    kinds = Counter(outcome.confinement for outcome in outcomes if outcome.confinement)
    return [
        f"Confinement: {', '.join(layers)} ({count(number, 'submission')})."
        for layers, number in kinds.items()
    ]


def concerns(outcomes: Sequence[Outcome], notices: Sequence[str]) -> list[Concern]:
    lines = [(outcome, line) for outcome in outcomes for line in outcome.lines]
    unmarked = [(o, line) for o, line in lines if line.pending and not line.typed.disputed]
    found = [
        Concern(
            "Faults of the grader",
            "These are not the students' doing, and have no mark. The next run tries them again.",
            _cases(
                (o, "", ln.finding.message or ln.finding.headline) for o, ln in lines if ln.fault
            ),
        ),
        Concern(
            "Conflicting marks",
            "Markers disagree, so none of their marks counts yet. Give the one that should, in the "
            "marking app or in marking.csv.",
            _cases((o, exercise, text) for o in outcomes for exercise, text in o.disputes),
        ),
        Concern(
            "Code that cannot run here",
            "It may have run for the student, so it has no mark yet. Mend the cause and grade "
            "again, or mark it by hand.",
            _cases((o, ln.exercise, ln.cannot_run) for o, ln in unmarked if ln.cannot_run),
        ),
        Concern(
            "Nothing to grade",
            "Ask for the file again. Put it in late/STUDENT/, with STUDENT as it is written in the "
            "table below, and grade late into this folder.",
            [Case(f"{o.problem} ({o.origin})", [o]) for o in outcomes if o.problem],
        ),
        Concern(
            "Graded with earlier tests",
            "The tests or settings have changed since, so these marks may be out of date.",
            _cases((o, "", f"Grade {o.outdated} again.") for o in outcomes if o.outdated),
        ),
        Concern(
            "Submissions to look at",
            "",
            _cases((o, "", alert) for o in outcomes for alert in o.to_look_at),
        ),
        Concern(
            "Possible copies",
            "A flag is a reason to look, not proof. It changes no mark, and no student sees it.",
            _flagged(outcomes),
        ),
        Concern(
            "Handed to a library",
            "The parts in which the call was made scored nothing. A marker can override that.",
            _cases(
                (o, ln.exercise, ln.finding.headline)
                for o, ln in lines
                if ln.finding.verdict == "delegated" and ln.typed.mark is None
            ),
        ),
        Concern(
            "Too slow for the larger inputs",
            "Those inputs were left out at no cost, so a fault that needs one would go unseen.",
            _cases((o, ln.exercise, "") for o, ln in lines if ln.mark.too_slow_from),
        ),
        Concern(
            "Changed since marking",
            "The typed mark still counts. Save it again in the marking app, or empty its check "
            "cell in marking.csv.",
            _cases((o, ln.exercise, "") for o, ln in lines if ln.changed),
        ),
        Concern(
            "Unmarked writing",
            "Mark it with dendrograder mark, or in marking.csv.",
            _cases((o, ln.exercise, "") for o, ln in unmarked if not ln.cannot_run),
        ),
        Concern(
            "Graded with --unconfined",
            "This code could read the hidden tests and other students' work.",
            _cases((o, "", "") for o in outcomes if not o.confined),
        ),
        Concern("Settings and the marking sheet", "", [Case(notice) for notice in notices]),
    ]
    return [concern for concern in found if concern.cases]


def _cases(entries: Iterable[tuple[Outcome, str, str]]) -> list[Case]:
    """Students of whom the same is said share a case."""
    groups: dict[tuple[str, str], dict[str, Outcome]] = defaultdict(dict)
    for outcome, exercise, text in entries:
        groups[exercise, text][outcome.stem] = outcome
    return [Case(text, list(who.values()), exercise) for (exercise, text), who in groups.items()]


def _flagged(outcomes: Sequence[Outcome]) -> list[Case]:
    groups = defaultdict(list)
    for outcome in outcomes:
        for flag in outcome.flags:
            groups[flag.id, flag.text].append(outcome)
    return [Case(text, who) for (_, text), who in groups.items()]
