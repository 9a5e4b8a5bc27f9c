"""What late work costs. Only the platform's own record counts, and a doubt costs nothing."""

import math
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from zoneinfo import ZoneInfo

from dendrograder.authoring.settings import Settings
from dendrograder.classroom.store import Attempt
from dendrograder.intake.submissions import Student
from dendrograder.terminal import count

_DAY = 24 * 60
_BY_HAND = "To take a penalty, fill in the late_percent row of marking.csv."


@dataclass(frozen=True)
class Lateness:
    percent: float = 0  # of the marks earned
    note: str = ""  # for the student; empty if the work is not known to be late
    doubt: str = ""  # for the instructor: why a penalty that may be due was not taken

    def penalty(self, earned: float) -> float:
        return round(earned * self.percent / 100, 2)


def lateness_of(settings: Settings, attempt: Attempt) -> Lateness:
    """The attempt's penalty. Its time is the download's, or else that in Moodle's worksheet."""
    entry = attempt.roster
    return late_penalty(
        settings,
        attempt.assignment,
        attempt.student,
        attempt.submitted_at or entry.submitted_at,
        attempt.late if entry.late is None else entry.late,
        platform_extension=entry.extension,
    )


def late_penalty(
    settings: Settings,
    assignment: str,
    student: Student,
    submitted_at: datetime | None,
    late: bool | None = False,
    *,
    platform_due: datetime | None = None,
    platform_extension: datetime | None = None,
) -> Lateness:
    """The deadline is the student's extension, else the course's date, else the platform's.

    `late` is what the platform says, or None if it does not say.
    """
    policy = settings.late
    extension = _own_extension(settings, assignment, student) or platform_extension
    due = extension or settings.due.get(assignment) or platform_due
    if submitted_at and due:
        return _by_the_clock(settings, submitted_at, due)

    # Without both times, there is only the platform's word to go by.
    costs = policy.percent_per_day > 0 and policy.max_percent > 0
    if late is None and costs:
        return Lateness(doubt=_why_unknown(assignment, student, has_deadline=due is not None))
    if not late:
        return Lateness()
    note = "" if extension else "The platform marks this work as late."
    flat = policy.percent_per_day >= policy.max_percent and not policy.grace_minutes
    if costs and flat and not extension:  # how late makes no difference
        return Lateness(policy.max_percent, f"{note} That costs {policy.max_percent:g}%.")
    lack = "the platform gives no time" if submitted_at is None else "there is no due date"
    doubt = f"Late, but {lack}, so nothing was taken off. {_BY_HAND}"
    return Lateness(0, note, doubt if costs else "")


def _own_extension(settings: Settings, assignment: str, student: Student) -> datetime | None:
    """If course.toml names the student twice, the later entry counts."""
    for who, dates in reversed(settings.extensions.items()):
        if assignment in dates and is_called(student, who):
            return dates[assignment]
    return None


def _by_the_clock(settings: Settings, submitted_at: datetime, due: datetime) -> Lateness:
    policy = settings.late
    handed_in, deadline = (_in_utc(moment, settings.timezone) for moment in (submitted_at, due))
    if (handed_in.tzinfo is None) != (deadline.tzinfo is None):
        return Lateness(
            doubt="Lateness is unknown: of the due date and the platform's time, only one has "
            "a time zone. Set timezone in course.toml."
        )
    minutes = (handed_in - deadline) // timedelta(minutes=1)  # all of 23:59 is on time
    if minutes <= policy.grace_minutes:
        return Lateness()
    percent = min(math.ceil(minutes / _DAY) * policy.percent_per_day, policy.max_percent)
    cost = f" That costs {percent:g}%." if percent else ""
    when = f"{due:%Y-%m-%d %H:%M %Z}".strip()
    return Lateness(percent, f"Handed in {_duration(minutes)} after the deadline of {when}.{cost}")


def is_called(student: Student, who: str) -> bool:
    """Whether `who` is the student's key, name or one of their ids."""
    names = (student.key, student.name, *student.ids.values())
    return who.casefold() in {name.casefold() for name in names if name}


def _why_unknown(assignment: str, student: Student, has_deadline: bool) -> str:
    if not has_deadline:
        why = f"{assignment} has no date under [due] in course.toml."
    elif "moodle" in student.ids:
        why = f"Moodle's times are in its English worksheet, to give as --gradebook. {_BY_HAND}"
    else:
        why = f"nothing records when this was handed in. {_BY_HAND}"
    return f"The late policy could not be applied, so nothing was taken off: {why}"


def _in_utc(moment: datetime, zone: str | None) -> datetime:
    """Python subtracts times of one zone by the wall clock, which is wrong when clocks change."""
    if moment.tzinfo is None and zone:
        moment = moment.replace(tzinfo=ZoneInfo(zone))
    return moment.astimezone(timezone.utc) if moment.tzinfo else moment


def _duration(minutes: int) -> str:
    parts = ((minutes // _DAY, "day"), (minutes % _DAY // 60, "hour"), (minutes % 60, "minute"))
    return " ".join(count(number, unit) for number, unit in parts if number)
