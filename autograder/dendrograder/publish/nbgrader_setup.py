"""The settings, and the few extra steps, that make a course folder an nbgrader course."""

import re
from pathlib import Path
from typing import Any

from nbgrader import preprocessors as stock
from nbgrader.converters import GenerateAssignment
from traitlets import Dict, Unicode
from traitlets.config import Config

from dendrograder.authoring.catalog import open_course
from dendrograder.authoring.settings import Settings
from dendrograder.machine import drafted
from dendrograder.publish import leaks

CELL_SECONDS = 300  # one cell runs all of an exercise's hidden tests
_STUB_AFTER_VALUE = re.compile(
    r"^(\w+ *(?::.*)?=.*)\n+# YOUR CODE HERE\nraise NotImplementedError\(\)$", re.M
)


def configure(c: Config, root: Path) -> None:
    """What nbgrader_config.py calls."""
    course = open_course(root)
    configure_release(c, root.resolve(), course.settings)
    c.GenerateAssignment.preprocessors = [*c.GenerateAssignment.preprocessors, WriteChecks]
    c.WriteChecks.root = str(root.resolve())
    c.ExecutePreprocessor.timeout = CELL_SECONDS
    # Otherwise any warning would cost a cell all its points.
    c.IgnorePattern.enabled, c.IgnorePattern.pattern = True, "(?s)."
    c.OverwriteCells.add_missing_cells = True
    c.GenerateFeedback.preprocessors = [
        stock.GetGrades,
        stock.ClearHiddenTests,
        "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
    ]


def configure_release(c: Config, root: Path, settings: Settings) -> None:
    c.CourseDirectory.root = str(root)
    c.CourseDirectory.source_directory = "solutions"
    c.CourseDirectory.release_directory = "assignments"
    c.CourseDirectory.ignore = [*leaks.IGNORED, "feedback"]
    c.SetPoints.points = {**settings.points, **dict.fromkeys(settings.skip, 0)}
    steps = list(GenerateAssignment.preprocessors.default())
    steps.insert(steps.index(stock.ClearSolutions) + 1, DropStubAfterValue)
    c.GenerateAssignment.preprocessors = [RefuseLeaks, SetPoints, *steps]


class RefuseLeaks(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """Guards `nbgrader generate_assignment` too."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        about = resources["metadata"]
        leaks.refuse(leaks.in_source(Path(about["path"], f"{about['name']}.ipynb")))
        return notebook, resources


class WriteChecks(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """`nbgrader generate_assignment` empties the released folder, self-checks included."""

    root: Any = Unicode().tag(config=True)

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        assignment = open_course(Path(self.root)).assignment(resources["nbgrader"]["assignment"])
        with drafted(assignment.release.with_suffix(".checks")) as draft:
            draft.write_bytes(assignment.checks_file())
        return notebook, resources


class SetPoints(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """Puts the course's own points into the metadata, and into the exercise's heading."""

    points: Any = Dict().tag(config=True)

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        meta = cell.metadata.get("nbgrader", {})
        for exercise, points in self.points.items():
            if meta.get("grade") and meta["grade_id"] in (exercise, f"check_{exercise}"):
                meta["points"] = points
            if cell.cell_type == "markdown":
                heading = rf"(?m)^(#.*`{re.escape(exercise)}`.*)\([\d.]+ points?\)"
                words = f"({points:g} point{'s' * (points != 1)})"
                cell.source = re.sub(heading, rf"\1{words}", cell.source)
        return cell, resources


class DropStubAfterValue(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """`name = ...` is its own stub. A `raise` after it would stop Run All."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if cell.cell_type == "code":
            cell.source = _STUB_AFTER_VALUE.sub(r"\1", cell.source)
        return cell, resources
