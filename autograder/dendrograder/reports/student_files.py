"""Each student's own files: their feedback page, its JSON, their code and their notebook."""

from functools import cache
from pathlib import Path

from dendrograder.classroom import store
from dendrograder.classroom.folder import Folder
from dendrograder.classroom.outcome import Outcome
from dendrograder.classroom.store import Attempt
from dendrograder.digests import fingerprint
from dendrograder.reports.pages import student_page
from dendrograder.reports.results_json import as_bytes, results
from dendrograder.reports.returning.notebook import annotated


def file_names(attempt: Attempt) -> dict[str, str]:
    """By suffix."""
    student, assignment = attempt.key
    names = {suffix: f"{student}/{assignment}{suffix}" for suffix in (".html", ".json")}
    if not attempt.problem:
        names[".py"] = f"code/{assignment}/{student}.py"
    if attempt.address.platform == "canvas":
        names[".ipynb"] = f"{student}/{assignment}.ipynb"
    return names


def write(folder: Folder, attempt: Attempt, outcome: Outcome) -> None:
    """Does nothing if they are up to date. `outcome` has no pictures, so they are loaded here."""
    names = file_names(attempt)
    tag = fingerprint(store.encode(outcome), attempt.bulk, _layout())
    if all(folder.is_current(name, tag) for name in names.values()):
        return
    whole = store.load_whole(folder, attempt)
    outcome = outcome.with_pictures(whole)
    folder.publish(names[".html"], student_page(outcome), tag)
    folder.publish(names[".json"], [as_bytes(results(outcome))], tag)
    if ".py" in names:
        folder.publish(names[".py"], [whole.code.encode(errors="replace")] if whole else [], tag)
    if ".ipynb" in names:
        folder.publish(
            names[".ipynb"], [annotated(store.load_cells(folder, attempt), outcome)], tag
        )


@cache
def _layout() -> str:
    folder = Path(__file__).parent
    sources = sorted([*folder.rglob("*.py"), *folder.glob("templates/*.*")])
    return fingerprint([source.read_bytes() for source in sources])
