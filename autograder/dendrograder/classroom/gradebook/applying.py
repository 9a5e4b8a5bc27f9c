"""What a run of `grade` takes from an export: its columns, and what it says of each student."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dendrograder.authoring.settings import Settings
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.gradebook.columns import choose_columns, worksheet_column
from dendrograder.classroom.gradebook.exports import Column, Export, read_export
from dendrograder.classroom.gradebook.roster import Roster
from dendrograder.classroom.setup import FolderSetup
from dendrograder.classroom.store import Attempt, RosterEntry
from dendrograder.digests import digest
from dendrograder.intake.submissions import Submission
from dendrograder.machine import write_file
from dendrograder.terminal import say
from dendrolab.errors import UserError


def apply_export(
    folder: Folder,
    setup: FolderSetup,
    given: Path | None,
    settings: Settings,
    attempts: Sequence[Attempt],
    found: Sequence[Submission],
) -> tuple[FolderSetup, list[Attempt]]:
    """Chooses each assignment's column, and gives each attempt its student's roster entry.

    With no export given, the last one is used. `found` is what this run's PATHs hold.
    """
    if not (given or setup.export):
        return setup, list(attempts)
    export = read_export(given or folder.state / setup.export)
    names = {each.assignment for each in attempts if _is_for_credit(each, settings)}
    found = [each for each in found if _is_for_credit(each, settings)]
    if not export.is_worksheet:
        columns, reasons = choose_columns(export, names, settings)
        if given:
            _require_columns(columns, reasons, found)
        elif columns:
            say("Filling in the last export again. If the gradebook has changed, give a fresh one.")
    elif given:
        columns = worksheet_column(export, given.name, found, settings) if found else {}
    else:
        return setup, list(attempts)  # its times are those of the files that it came with
    if given:
        data = given.read_bytes()
        setup = replace(setup, export=f"exports/{digest(data)}{given.suffix or '.csv'}")
        write_file(folder.state / setup.export, data)
    return replace(setup, columns=columns), _with_entries(attempts, export, columns)


def _require_columns(
    columns: dict[str, Column], reasons: dict[str, str], found: Sequence[Submission]
) -> None:
    """Stops unless the export has a column for what was collected. It may lack the others."""
    handed_in = {each.assignment for each in found}
    wanted = handed_in & {name for each in found for name in each.collected_for} or handed_in
    if wanted and wanted.isdisjoint(columns):
        raise UserError("\n".join(reasons[name] for name in sorted(wanted)))
    for name in sorted(handed_in.intersection(reasons)):
        say(reasons[name])


def _with_entries(
    attempts: Sequence[Attempt], export: Export, columns: dict[str, Column]
) -> list[Attempt]:
    roster = Roster(export.people)

    def entry_of(attempt: Attempt) -> RosterEntry:
        people, is_certain = roster.find(attempt.student)
        is_covered = attempt.assignment in columns and not attempt.is_stray
        if not is_certain or (export.is_worksheet and not is_covered):
            return attempt.roster
        person = people[0]
        is_group = bool(person.group) and "moodle" in attempt.student.ids
        ids = attempt.roster.ids | ({} if is_group else person.entry.ids)
        ids.pop("moodle", None)  # a participant number holds for one worksheet only
        is_about_this_file = export.is_worksheet and "moodle" in attempt.student.ids
        return replace(person.entry if is_about_this_file else attempt.roster, ids=ids)

    return [replace(attempt, roster=entry_of(attempt)) for attempt in attempts]


def _is_for_credit(each: Submission, settings: Settings) -> bool:
    return each.identified and not each.is_stray and settings.counts(each.assignment)
