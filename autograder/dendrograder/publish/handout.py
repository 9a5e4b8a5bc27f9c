"""`dendrograder handout`: all that a student needs for one assignment, and no more."""

import re
import shlex
from importlib.metadata import distribution
from pathlib import Path
from string import Template

import dendrolab
from dendrograder.archive import files_in, write_zip
from dendrograder.authoring.catalog import Assignment, Course
from dendrograder.machine import write_all
from dendrograder.publish import leaks, release
from dendrograder.publish.one_file import one_file, requirements
from dendrolab.errors import UserError
from dendrolab.notebook import setup_cell
from dendrolab.notebook.cells import read_cells
from dendrolab.notebook.libraries import PERMITTED
from dendrolab.paths import shipped

TEMPLATES = Path(__file__).parent / "templates"
_CARRIED = ("dendrolab/assignments/", "dendrolab/datasets/")  # inside an installed package


def handout(course: Course, name: str, out: Path) -> None:
    assignment = course.assignment(name)
    if out.is_dir() or out.suffix.lower() not in (".ipynb", ".zip"):
        raise UserError(f"--out must name an .ipynb or a .zip file, and {out} does not.")
    if out.suffix.lower() == ".ipynb":
        _refuse_to_replace_work(out)
        write_all({out: one_file(name, handout_entries(assignment))})
    else:
        entries = handout_entries(assignment) | {"START_HERE.md": _start_page(assignment, out)}
        write_zip(out, {f"{name}/{path}": content for path, content in entries.items()})
    print(f"Wrote {out}.")


def handout_entries(assignment: Assignment) -> dict[str, bytes | Path]:
    """The notebook, and all that it needs, by their paths from its folder."""
    course, name = assignment.course, assignment.name
    # Made afresh, so that a course.toml beside the installed notebooks sets their points too.
    (notebook,) = release.released_notebooks([assignment])
    if release.has_own_notebooks(course) and not (
        assignment.recorded_checks and release.has_content(assignment.release, notebook)
    ):
        raise UserError(f"The release of {name} is out of date. Run `dendrograder release` first.")
    package = files_in(Path(dendrolab.__file__).parent, "dendrolab")
    code = {path: file for path, file in package.items() if not path.startswith(_CARRIED)}
    leaks.refuse(leaks.surviving(assignment.solution, {p: f.read_bytes() for p, f in code.items()}))
    return {
        f"{name}.ipynb": notebook,
        f"{name}.checks": assignment.checks_file(),
        "dendrolab/LICENSE": (
            distribution("dendrolab").read_text("licenses/LICENSE") or ""
        ).encode(),
        **assignment.data,
        **code,
        **_data(notebook),
    }


def _refuse_to_replace_work(out: Path) -> None:
    if out.exists():
        data = out.read_bytes()
        is_handout = setup_cell.BEGIN.encode() in data
        if not is_handout or any(cell.count for cell in read_cells(data, out.name)):
            raise UserError(f"{out} is there already, and may hold work. Choose another name.")


def _data(notebook: bytes) -> dict[str, Path]:
    """The datasets that the notebook loads or tells students to load, and their licences."""
    text = "\n".join(cell.source for cell in read_cells(notebook, "handout.ipynb"))
    folder = shipped("datasets")
    files = [file for file in folder.glob("*.csv") if re.search(rf"\b{file.stem}\(", text)]
    licences = [folder / "README.md"] if files else []
    return {f"dendrolab/datasets/{file.name}": file for file in files + licences}


def _start_page(assignment: Assignment, out: Path) -> bytes:
    libraries = [name.replace("sklearn", "scikit-learn") for name in PERMITTED]
    pins = requirements(PERMITTED)
    page = Template((TEMPLATES / "start_here.md").read_text(encoding="utf-8")).substitute(
        title=assignment.title,
        name=assignment.name,
        zip=shlex.quote(out.name),
        libraries=" ".join(f'"{pin}"' for pin in pins.values()),
        hypothesis=f'"{pins["hypothesis"]}"',
        listed=", ".join(libraries),
    )
    return page.encode()
