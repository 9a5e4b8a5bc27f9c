"""`dendrograder gradescope`: the autograder to upload. `on_gradescope` is what runs there."""

from pathlib import Path

from dendrograder.archive import write_zip
from dendrograder.authoring.catalog import Course
from dendrograder.classroom.outcome import number
from dendrograder.publish.bundle import course_entries, kit_entries
from dendrolab.execution import MEMORY_MB

_TEMPLATES = Path(__file__).parent / "templates" / "gradescope"
_GRADER_MB = 384  # the grader itself and the libraries
_DEFAULT_CONTAINER_MB = 768


def gradescope(course: Course, name: str, out: Path) -> None:
    assignment = course.assignment(name)
    scripts = {
        file.name: file.read_text(encoding="utf-8").replace("@NAME@", name).encode()
        for file in _TEMPLATES.iterdir()
    }
    own = {f"course/{path}": content for path, content in course_entries(assignment).items()}
    own[f"course/assignments/{name}/{name}.checks"] = assignment.checks_file()
    write_zip(out, {**scripts, **kit_entries(), **own}, ("setup.sh", "run_autograder"))

    automatic = sum(item.points for item in assignment.items if not item.written)
    print(f"Wrote {out}. In Gradescope, set Autograder Points to {number(automatic)}.")
    for item in assignment.items:
        if item.written:
            print(f"Enable manual grading, and add a question {item.id} of {number(item.points)}.")
    memory = course.settings.limits.memory_mb
    if memory != MEMORY_MB and memory + _GRADER_MB > _DEFAULT_CONTAINER_MB:
        print(f"Under Autograder Settings, choose a container of {memory + _GRADER_MB} MB or more.")
