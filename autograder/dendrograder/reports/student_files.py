"""Each student's own files: their feedback page, its JSON and their code."""

from functools import cache
from pathlib import Path

from dendrograder.classroom import store
from dendrograder.classroom.course_summary import CourseSummary
from dendrograder.classroom.folder import Folder, fingerprint
from dendrograder.classroom.outcome import Outcome
from dendrograder.classroom.report_inputs import ReportInputs
from dendrograder.classroom.store import Attempt
from dendrograder.reports.pages import student_page
from dendrograder.reports.results_json import as_bytes, results


def file_names(attempt: Attempt) -> list[str]:
    student, assignment = attempt.key
    code = [] if attempt.problem else [f"code/{assignment}/{student}.py"]
    return [f"{student}/{assignment}.html", f"{student}/{assignment}.json", *code]


def write(folder: Folder, course: CourseSummary, inputs: ReportInputs, outcome: Outcome) -> None:
    """Does nothing if they are up to date. `outcome` has no pictures, so they are loaded here."""
    attempt = inputs.attempt
    names = file_names(attempt)
    tag = fingerprint(store.encode(outcome), attempt.bulk, _layout())
    if all(folder.is_current(name, tag) for name in names):
        return
    whole = store.load_whole(folder, attempt)
    outcome = inputs.outcome(course, whole)
    page, document, *code = names
    folder.publish(page, student_page(outcome), tag)
    folder.publish(document, [as_bytes(results(outcome))], tag)
    for name in code:
        folder.publish(name, [whole.code.encode(errors="replace")] if whole else [], tag)


@cache
def _layout() -> str:
    folder = Path(__file__).parent
    sources = sorted([*folder.glob("*.py"), *folder.glob("templates/*.*")])
    return fingerprint([source.read_bytes() for source in sources])
