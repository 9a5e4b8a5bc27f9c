"""A course: its notebooks, their exercises and points, its hidden tests and its settings."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from dendrograder.authoring import lesson_data, seeds, skipping
from dendrograder.authoring.manifest import upgrade_advice
from dendrograder.authoring.pictures import with_named_pictures
from dendrograder.authoring.settings import Settings, nearest, read_settings
from dendrograder.authoring.skipping import NotebookCell, nbgrader_of, source_of
from dendrograder.authoring.stamps import BUILT_IN_TESTS, engine_stamp
from dendrograder.digests import digest
from dendrolab.errors import UserError
from dendrolab.notebook.cells import Cell, attachments_of, read_cells
from dendrolab.paths import shipped

if TYPE_CHECKING:
    from dendrograder.authoring.suites import Suite
    from dendrolab.checking.selfchecks import CheckFile, SelfCheck

SETTINGS_FILE, OWN_TESTS = "course.toml", "hidden_tests"
MODEL_ANSWER = re.compile(r"BEGIN SOLUTION[^\n]*\n(.*?)\n[^\n]*END SOLUTION", re.S)


@dataclass(frozen=True)
class Item:
    """An exercise as the notebook declares it."""

    id: str
    points: float
    written: bool
    question: str = ""
    model_answer: str = ""
    rubric: tuple[str, ...] = ()
    attachments: tuple[tuple[str, str], ...] = ()  # the pictures in those texts: name, data URL


@dataclass(frozen=True, eq=False)
class Course:
    root: Path | None  # None: the kit as it was installed
    solutions: Path
    assignments: Path
    tests: Path
    settings: Settings
    exercise_ids: dict[str, tuple[str, ...]]
    seed: int  # chooses the private examples

    def assignment(self, name: str) -> "Assignment":
        if name not in self.exercise_ids:
            raise UserError(f"There is no assignment {name}. {nearest(name, self.exercise_ids)}")
        return _assignment(self, name)

    def chosen(self, names: Sequence[str] = ()) -> list["Assignment"]:
        """The assignments that are named, or else those that count."""
        counting = filter(self.settings.counts, self.exercise_ids)
        return [self.assignment(name) for name in dict.fromkeys(names or counting)]

    @property
    def secrets(self) -> tuple[Path, ...]:
        """What student code must never read."""
        own = (self.root / seeds.STATE, self.root / SETTINGS_FILE) if self.root else ()
        return (self.solutions, self.tests, *own)


@dataclass(frozen=True, eq=False)
class Assignment:
    course: Course
    name: str

    @property
    def solution(self) -> Path:
        return self.course.solutions / self.name / f"{self.name}.ipynb"

    @property
    def release(self) -> Path:
        return self.course.assignments / self.name / f"{self.name}.ipynb"

    @cached_property
    def title(self) -> str:
        heading = re.search(r"^# +(.+)", "\n".join(map(source_of, _cells(self.solution))), re.M)
        return heading[1].strip() if heading else self.name

    @cached_property
    def data(self) -> dict[str, bytes]:
        """The lesson's own data files, by their path from the notebook."""
        files = lesson_data.data_files(self.solution, map(source_of, _cells(self.solution)))
        return {name: path.read_bytes() for name, path in files.items()}

    @cached_property
    def removed(self) -> list[str]:
        """The skipped exercises that students do not see."""
        return skipping.removable(_cells(self.solution), self.course.settings.skip)

    @cached_property
    def suite(self) -> "Suite":
        from dendrograder.authoring.suites import Suite

        try:
            return Suite(self.course.tests, self.name, self.course.seed, self.data)
        except UserError as refusal:
            raise UserError(f"{refusal}\n{upgrade_advice(self.course.root)}".strip()) from None

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """The exercises that count, in the notebook's order, with the course's own points."""
        settings, suite = self.course.settings, self.suite
        items = []
        for item in declared_items(self.solution):
            if not item.written and item.id not in suite.exercises:
                raise UserError(f'{suite.file} has no Exercise("{item.id}", ...) for {self.name}.')
            rubric = tuple(suite.written[item.id].rubric) if item.id in suite.written else ()
            points = settings.points.get(item.id, item.points)
            if item.id not in settings.skip:
                items.append(replace(item, points=points, rubric=rubric))
        return tuple(items)

    @cached_property
    def released_cells(self) -> tuple[Cell, ...]:
        if not self.release.is_file():
            raise UserError(f"{self.release} is missing. Run `dendrograder release` first.")
        return read_cells(self.release.read_bytes(), self.release.name)

    @cached_property
    def lesson_cells(self) -> tuple[Cell, ...]:
        """All that is the lesson's and not a student's: this release, then earlier ones.

        `earlier/NAME*` beside the tests holds earlier releases, or just their changed cells.
        """
        files = sorted((self.course.tests / "earlier").glob(f"{self.name}*"))
        earlier = (cell for file in files for cell in read_cells(file.read_bytes(), file.name))
        return (*self.released_cells, *earlier)

    @cached_property
    def stamp(self) -> str:
        """Changes whenever a mark or its feedback might."""
        settings = self.course.settings
        points = [(item.id, item.points) for item in self.items]
        facts = points, self.course.seed, settings.limits, self.lesson_cells
        return digest(self.suite.stamp, engine_stamp(), repr(facts))

    @cached_property
    def recorded_checks(self) -> "CheckFile | None":
        """The released self-checks, unless the tests or the exercises have changed since."""
        from dendrolab.checking import selfchecks

        with suppress(FileNotFoundError, KeyError, ValueError):  # missing, or damaged
            checks = selfchecks.read(self.release.with_suffix(".checks"))
            if checks.stamp == self.suite.stamp and list(checks.lines) == self.checked:
                return checks
        return None

    @cached_property
    def checked(self) -> list[str]:
        """Every autograded exercise that students see, whether or not it counts."""
        items = declared_items(self.solution)
        return [item.id for item in items if not item.written and item.id not in self.removed]

    def checks_file(self) -> bytes:
        """What NAME.checks should hold. Recording it anew takes seconds."""
        checks = self.recorded_checks or self.suite.check_file(self.checked)
        items = declared_items(self.solution)
        written = [item.id for item in items if item.written and item.id not in self.removed]
        return replace(checks, hints=self.hints, written=written).text().encode()

    @property
    def hints(self) -> dict[str, list[str]]:
        """The hints that students get: as many of each exercise's as the course allows."""
        shown, limit = self.suite.with_steps(self.checked), self.course.settings.hints
        return {each.id: hints for each in shown if (hints := each.hints[:limit])}

    def self_check(self, exercise: str) -> "SelfCheck":
        """The examples that explain a failure, with the exercise's real judge."""
        recorded, declared = self.recorded_checks, self.suite.exercises[exercise]
        check = recorded[exercise] if recorded and exercise in recorded.lines else None
        if check and check.contract.judge is declared.contract.judge:
            return check
        return self.suite.self_check(declared)


_assignment = cache(Assignment)


def open_course(root: Path | None = None, seed: int | None = None) -> Course:
    """The course in `root`, or else the one that we are in, or else the kit's own.

    `seed` is used if the course has none of its own. Without either, the seed is random.
    """
    if root and not _is_course(root):
        raise UserError(
            f"{root} is not a course: it has no {SETTINGS_FILE} and no solutions folder."
        )
    root = root.resolve() if root else course_root(Path.cwd())
    solutions, assignments = shipped("solutions", BUILT_IN_TESTS.parent), shipped("assignments")
    tests, file = BUILT_IN_TESTS, None
    if root:
        if _has_notebooks(root):
            solutions, assignments = root / "solutions", root / "assignments"
        tests = root / OWN_TESTS if (root / OWN_TESTS).is_dir() else tests
        file = root / SETTINGS_FILE if (root / SETTINGS_FILE).is_file() else None
    notebooks = [p for p in sorted(solutions.glob("*/*.ipynb")) if p.stem == p.parent.name]
    ids = {path.stem: tuple(item.id for item in declared_items(path)) for path in notebooks}
    settings = read_settings(file, ids)
    own_seed = settings.seed or seeds.environment_seed() or (root and seeds.folder_seed(root))
    seed = own_seed or seed or seeds.new_seed()
    return Course(root, solutions, assignments, tests, settings, ids, seed)


def course_root(folder: Path) -> Path | None:
    """The course folder that `folder` is, or is in."""
    return next(filter(_is_course, [folder, *folder.parents]), None)


def _is_course(folder: Path) -> bool:
    return (folder / SETTINGS_FILE).is_file() or _has_notebooks(folder)


def _has_notebooks(folder: Path) -> bool:
    # Any course may have a folder called solutions, so that alone is not enough.
    ours = (folder / OWN_TESTS).is_dir() or (folder / "autograder" / "dendrograder").is_dir()
    return ours and (folder / "solutions").is_dir()


def declared_items(solution: Path) -> list[Item]:
    """A test cell `check_ID` carries an exercise's points. A written answer carries its own."""
    items, question, cells = [], "", _cells(solution)
    texts, pictures = with_named_pictures(
        Cell(cell.get("cell_type", "code"), source_of(cell), attachments=attachments_of(cell))
        for cell in cells
    )
    for cell, text in zip(cells, texts, strict=True):
        meta = nbgrader_of(cell)
        if meta.get("grade"):
            id, points = meta["grade_id"], float(meta.get("points", 0))
            if meta.get("solution"):
                model = "\n".join(MODEL_ANSWER.findall(text.source))
                pasted = tuple(pair for pair in pictures.items() if pair[0] in question + model)
                items.append(Item(id, points, True, question, model, attachments=pasted))
            else:
                items.append(Item(id.removeprefix("check_"), points, False))
        question = text.source
    return items


def _cells(notebook: Path) -> list[NotebookCell]:
    try:
        return list(json.loads(notebook.read_bytes())["cells"])
    except (ValueError, KeyError, TypeError) as error:
        raise UserError(f"{notebook} is not a notebook: {error}.") from None
