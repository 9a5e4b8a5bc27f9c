"""`dendrograder release`: make assignments/ from solutions/."""

import logging
import shutil
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from nbgrader.converters import GenerateAssignment
from nbgrader.coursedir import CourseDirectory
from nbgrader.nbgraderformat import ValidationError
from traitlets.config import Config

from dendrograder.authoring.catalog import Assignment, Course, declared_items, open_course
from dendrograder.authoring.lesson_data import files_beside, is_code
from dendrograder.machine import cores, write_all
from dendrograder.publish import leaks
from dendrograder.publish.nbgrader_setup import configure_release
from dendrolab.errors import UserError

_HIDDEN_LINE = "from dendrograder.kernel import check"


def release(course: Course, names: Sequence[str] = (), check: bool = False) -> int:
    if not has_own_notebooks(course):
        raise UserError(
            "There is no solutions folder of yours here to release. "
            "`dendrograder init DIR` makes a course folder that has one."
        )
    assignments = course.chosen(names)
    if not names:
        leaks.refuse(_misplaced(course))
    notebooks = dict(zip(assignments, released_notebooks(assignments), strict=True))
    if check:
        return _check(course, notebooks)
    _write(course, notebooks)
    return 0


def _check(course: Course, notebooks: Mapping[Assignment, bytes]) -> int:
    stale = [
        assignment.name
        for assignment, notebook in notebooks.items()
        if not assignment.recorded_checks
        or _changes(assignment, notebook, assignment.checks_file())
    ]
    if stale:
        print(f"Out of date: {', '.join(stale)}. Run `dendrograder release`.")
        return 1
    print(f"{course.assignments} is up to date.")
    return 0


def _write(course: Course, notebooks: Mapping[Assignment, bytes]) -> None:
    """Nothing is written to assignments/ until every notebook has been checked for leaks."""
    recorded = _record_all(course, [each.name for each in notebooks if not each.recorded_checks])
    files: dict[Path, bytes | None] = {}
    stale = []
    for assignment, notebook in notebooks.items():
        checks = recorded.get(assignment.name) or assignment.checks_file()
        if changes := _changes(assignment, notebook, checks):
            stale.append(assignment)
            files |= changes
    for assignment in notebooks:
        _ = assignment.suite.stored_examples  # so that grading need not write to the course
    write_all(files)
    for assignment in stale:
        for remark in _remarks(assignment):
            print(f"{assignment.name}: {remark}")
    names, folder = ", ".join(assignment.name for assignment in stale), course.assignments
    print(f"Released {names} in {folder}." if stale else f"{folder} is up to date.")


def _changes(assignment: Assignment, notebook: bytes, checks: bytes) -> dict[Path, bytes | None]:
    """What must be written or deleted to bring the released folder up to date."""
    release, folder = assignment.release, assignment.release.parent
    beside = {f"{assignment.name}.checks": checks, **assignment.data}
    hints = "\n".join(text for texts in assignment.hints.values() for text in texts)
    leaks.refuse(leaks.surviving(assignment.solution, {**beside, "hints": hints.encode()}))
    wanted = {release: notebook, **{folder / name: content for name, content in beside.items()}}
    unwanted = [
        *(p for p in files_beside(release).values() if p not in wanted and not is_code(p)),
        *assignment.solution.parent.glob(f"{assignment.name}.checks"),  # where 0.1 kept a copy
    ]
    changed = {path: content for path, content in wanted.items() if not has_content(path, content)}
    return {**changed, **dict.fromkeys(unwanted)}


def _remarks(assignment: Assignment) -> Iterator[str]:
    if assignment.data:
        yield f"students also get {', '.join(assignment.data)}."
    text = assignment.release.read_text(encoding="utf-8")
    for id in assignment.course.exercise_ids[assignment.name]:
        if id in assignment.removed:
            if f"`{id}`" in text:
                yield f"{id} is taken out, but the lesson's text still mentions it."
        elif id in assignment.course.settings.skip:
            yield f"{id} stays in, not marked: other code uses it, or no heading names it."


def has_own_notebooks(course: Course) -> bool:
    return course.solutions.parent == course.root


def has_content(path: Path, content: bytes) -> bool:
    # Git may have changed the line ends.
    return path.is_file() and path.read_bytes().splitlines() == content.splitlines()


def released_notebooks(assignments: Sequence[Assignment]) -> list[bytes]:
    """Each notebook as students get it. Refuses if anything would leak. Writes nothing."""
    leaks.refuse(problem for a in assignments for problem in leaks.in_source(a.solution))
    made = {a.release.name: _generated(a) for a in assignments}
    leaks.refuse(problem for a in assignments for problem in _disagreements(a))
    # One lesson can give away the answer of another, whichever of them is being released.
    earlier = {p.name: p for a in assignments for p in a.course.assignments.glob("*/*.ipynb")}
    public = {name: path.read_bytes() for name, path in earlier.items()} | made
    leaks.refuse(problem for a in assignments for problem in leaks.surviving(a.solution, public))
    others = {a.course.assignment(name) for a in assignments for name in a.course.exercise_ids}
    for other in sorted(others.difference(assignments), key=lambda each: each.name):
        leaks.refuse(leaks.surviving(other.solution, made))
    return list(made.values())


def _generated(assignment: Assignment) -> bytes:
    """Run nbgrader on a copy, since it deletes the old release before it tries the new one."""
    with TemporaryDirectory() as scratch:
        root, name = Path(scratch), assignment.name
        (root / "solutions" / name).mkdir(parents=True)
        shutil.copy(assignment.solution, root / "solutions" / name)
        config = Config()
        configure_release(config, root, assignment.course.settings)
        config.CourseDirectory.assignment_id = name
        config.GenerateAssignment.no_database = True
        config.SaveCells.enabled = False
        log = logging.Logger("nbgrader", logging.CRITICAL)
        try:
            _Generate(CourseDirectory(config=config), config=config, log=log).start()
        except (RuntimeError, ValueError, ValidationError) as error:
            cause = str(error.__context__ or error).partition("\n")[0]
            raise UserError(f"nbgrader cannot release {assignment.solution}: {cause}") from None
        return (root / "assignments" / name / f"{name}.ipynb").read_bytes()


class _Generate(GenerateAssignment):  # type: ignore[misc]
    def convert_notebooks(self) -> None:
        # The original logs an error's cause and raises another.
        for (notebook,) in self.assignments.values():
            self.convert_single_notebook(notebook)


def _misplaced(course: Course) -> Iterator[str]:
    for folder in sorted(course.solutions.iterdir()):
        if folder.name not in course.exercise_ids and not folder.name.startswith("."):
            for path in [folder] if folder.suffix == ".ipynb" else folder.glob("*.ipynb"):
                yield f"{path} must be at solutions/NAME/NAME.ipynb, with one NAME for both."


def _disagreements(assignment: Assignment) -> Iterator[str]:
    """Each way in which the notebook and its test file do not declare the same exercises."""
    suite, notebook = assignment.suite, assignment.solution.name
    items = declared_items(assignment.solution)
    for item in items:
        if not item.written and item.id not in suite.exercises:
            yield f"{notebook} checks {item.id}, but {suite.file} has no such Exercise."
    for id, exercise in suite.exercises.items():
        if id not in [*assignment.checked, *assignment.removed]:
            yield f"{suite.file} tests {id}, but {notebook} has no test cell check_{id}."
        if not any(part.weight for part in exercise.parts):
            yield f"{suite.file} has no test for {id}."
    for id in suite.written.keys() - {item.id for item in items if item.written}:
        yield f"{suite.file} has a rubric for {id}, but {notebook} has no such written answer."
    for cell in leaks.cells_of(assignment.solution):
        meta, source = cell.metadata.get("nbgrader", {}), cell.source.strip()
        if meta.get("grade") and not meta.get("solution"):
            call = f'check("{meta["grade_id"].removeprefix("check_")}")'
            if _HIDDEN_LINE not in source or not source.replace("'", '"').endswith(call):
                yield (
                    f"{notebook}: the cell {meta['grade_id']} must end with `{call}`, "
                    f"and have `{_HIDDEN_LINE}` as its hidden test."
                )


def _record_all(course: Course, names: Sequence[str]) -> dict[str, bytes]:
    """Draw the examples and record the self-checks, which takes some seconds for each lesson."""
    if not names:
        return {}
    print(f"Recording the self-checks of {', '.join(names)}.", flush=True)
    if len(names) == 1:
        return {names[0]: course.assignment(names[0]).checks_file()}
    recorded = {}
    with ProcessPoolExecutor(min(len(names), cores())) as pool:
        results = pool.map(partial(_record_in, course.root), names)
        for name, checks in zip(names, results, strict=True):
            recorded[name] = checks
            print(f"  {len(recorded)} of {len(names)}: {name}", flush=True)
    return recorded


def _record_in(root: Path | None, name: str) -> bytes:
    return open_course(root).assignment(name).checks_file()
