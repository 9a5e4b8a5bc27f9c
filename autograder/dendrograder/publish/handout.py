"""`dendrograder handout`: all that a student needs for one assignment, and no more."""

import re
import shlex
from importlib.metadata import distribution
from pathlib import Path
from string import Template

import dendrolab
from dendrograder.authoring.catalog import Assignment, Course
from dendrograder.publish import leaks, release
from dendrograder.publish.archive import files_in, write_zip
from dendrolab.errors import UserError
from dendrolab.notebook.cells import read_cells
from dendrolab.notebook.libraries import PERMITTED
from dendrolab.paths import shipped

TEMPLATES = Path(__file__).parent / "templates"
_CARRIED = ("dendrolab/assignments/", "dendrolab/datasets/")  # inside an installed package


def handout(course: Course, name: str, out: Path) -> None:
    assignment = course.assignment(name)
    # Made afresh, so that a course.toml beside the installed notebooks sets their points too.
    (notebook,) = release.notebooks([assignment])
    if release.has_own_notebooks(course) and not (
        assignment.recorded_checks and release.holds(assignment.release, notebook)
    ):
        raise UserError(f"The release of {name} is out of date. Run `dendrograder release` first.")
    package = files_in(Path(dendrolab.__file__).parent, "dendrolab")
    code = {path: file for path, file in package.items() if not path.startswith(_CARRIED)}
    leaks.refuse(leaks.surviving(assignment.solution, {p: f.read_bytes() for p, f in code.items()}))
    entries: dict[str, bytes | Path] = {
        f"{name}.ipynb": notebook,
        f"{name}.checks": assignment.checks_file(),
        "START_HERE.md": _start_page(assignment, out).encode(),
        "dendrolab/LICENSE": (
            distribution("dendrolab").read_text("licenses/LICENSE") or ""
        ).encode(),
        **assignment.data,
        **code,
        **_data(notebook),
    }
    write_zip(out, {f"{name}/{path}": content for path, content in entries.items()})
    print(f"Wrote {out}.")


def _data(notebook: bytes) -> dict[str, Path]:
    """The datasets that the notebook loads or tells students to load, and their licences."""
    text = "\n".join(cell.source for cell in read_cells(notebook, "handout.ipynb"))
    folder = shipped("datasets")
    files = [file for file in folder.glob("*.csv") if re.search(rf"\b{file.stem}\(", text)]
    licences = [folder / "README.md"] if files else []
    return {f"dendrolab/datasets/{file.name}": file for file in files + licences}


def _start_page(assignment: Assignment, out: Path) -> str:
    libraries = [name.replace("sklearn", "scikit-learn") for name in PERMITTED]
    return Template((TEMPLATES / "start_here.md").read_text(encoding="utf-8")).substitute(
        title=assignment.title,
        name=assignment.name,
        zip=shlex.quote(out.name),
        libraries=" ".join(libraries),
        listed=", ".join(libraries),
    )
