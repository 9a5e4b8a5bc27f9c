"""What a grader on another machine needs: on Gradescope, or in a container."""

from pathlib import Path

import dendrolab
from dendrograder.archive import files_in
from dendrograder.authoring.catalog import OWN_TESTS, SETTINGS_FILE, Assignment
from dendrograder.authoring.seeds import SEED_FILE
from dendrolab.paths import shipped

_ENGINE = Path(__file__).parents[1]
_NOT_NEEDED = (
    "public/dendrolab/assignments/",
    *(f"private/dendrograder/{folder}/" for folder in ("course", "solutions", "publish")),
)


def kit_entries() -> dict[str, Path]:
    """Student code may read what is under public/, and not what is under private/."""
    kit = {
        **files_in(Path(dendrolab.__file__).parent, "public/dendrolab"),
        **files_in(shipped("datasets"), "public/dendrolab/datasets"),
        **files_in(_ENGINE, "private/dendrograder"),
    }
    return {path: file for path, file in kit.items() if not path.startswith(_NOT_NEEDED)}


def course_entries(assignment: Assignment) -> dict[str, bytes | Path]:
    """A course folder. It has every solution, because course.toml may name any of them."""
    course, name = assignment.course, assignment.name
    # Refuse, or draw, here and not there.
    _ = assignment.items, assignment.released_cells, assignment.suite.stored_examples
    entries: dict[str, bytes | Path] = {
        **{f"solutions/{n}/{n}.ipynb": course.assignment(n).solution for n in course.exercise_ids},
        **files_in(course.tests, OWN_TESTS),
        **{f"solutions/{name}/{path}": content for path, content in assignment.data.items()},
        SEED_FILE: f"{course.seed}\n".encode(),
        **files_in(assignment.release.parent, f"assignments/{name}"),
    }
    if course.root and (course.root / SETTINGS_FILE).is_file():
        entries[SETTINGS_FILE] = course.root / SETTINGS_FILE
    return entries
