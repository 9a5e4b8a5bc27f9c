"""`dendrograder gradescope`: the autograder to upload. `on_gradescope` is what runs there."""

from pathlib import Path

import dendrolab
from dendrograder.authoring.catalog import OWN_TESTS, SETTINGS_FILE, Assignment, Course
from dendrograder.authoring.seeds import SEED_FILE
from dendrograder.classroom.outcome import number
from dendrograder.publish.archive import files_in, write_zip
from dendrolab.paths import shipped

_ENGINE = Path(__file__).parents[1]
_TEMPLATES = Path(__file__).parent / "templates" / "gradescope"
_NOT_NEEDED = (
    "public/dendrolab/assignments/",
    *(f"private/dendrograder/{folder}/" for folder in ("course", "solutions", "publish")),
)


def gradescope(course: Course, name: str, out: Path) -> None:
    assignment = course.assignment(name)
    scripts = {
        file.name: file.read_text(encoding="utf-8").replace("@NAME@", name).encode()
        for file in _TEMPLATES.iterdir()
    }
    kit = {
        **files_in(Path(dendrolab.__file__).parent, "public/dendrolab"),
        **files_in(shipped("datasets"), "public/dendrolab/datasets"),
        **files_in(_ENGINE, "private/dendrograder"),
    }
    kit = {path: file for path, file in kit.items() if not path.startswith(_NOT_NEEDED)}
    write_zip(out, {**scripts, **kit, **_course(assignment)}, ("setup.sh", "run_autograder"))

    automatic = sum(item.points for item in assignment.items if not item.written)
    print(f"Wrote {out}. In Gradescope, set Autograder Points to {number(automatic)}.")
    for item in assignment.items:
        if item.written:
            print(f"Enable manual grading, and add a question {item.id} of {number(item.points)}.")


def _course(assignment: Assignment) -> dict[str, bytes | Path]:
    """A course folder. It has every solution, because course.toml may name any of them."""
    course, name = assignment.course, assignment.name
    # Refuse, or draw, here and not there.
    _ = assignment.items, assignment.released_cells, assignment.suite.stored_examples
    entries: dict[str, bytes | Path] = {
        **{f"solutions/{n}/{n}.ipynb": course.assignment(n).solution for n in course.exercise_ids},
        **files_in(course.tests, OWN_TESTS),
        **{f"solutions/{name}/{path}": content for path, content in assignment.data.items()},
        SEED_FILE: f"{course.seed}\n".encode(),
        f"assignments/{name}/{name}.checks": assignment.checks_file(),
        f"assignments/{name}/{name}.ipynb": assignment.release,
    }
    if course.root and (course.root / SETTINGS_FILE).is_file():
        entries[SETTINGS_FILE] = course.root / SETTINGS_FILE
    return {f"course/{path}": content for path, content in entries.items()}
