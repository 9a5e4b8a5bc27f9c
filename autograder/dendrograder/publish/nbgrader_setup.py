"""The settings, and the few extra steps, that make a course folder an nbgrader course."""

import json
import re
from pathlib import Path
from typing import Any

from nbformat import NotebookNode
from nbgrader import preprocessors as stock
from nbgrader.converters import GenerateAssignment
from traitlets import Dict, List, Unicode
from traitlets.config import Config

from dendrograder.authoring import lesson_data, skipping
from dendrograder.authoring.catalog import open_course
from dendrograder.authoring.settings import Settings
from dendrograder.machine import write_file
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
    c.ExchangeFactory.release_assignment = "dendrograder.publish.exchange.ReleaseOneFile"
    c.GenerateFeedback.preprocessors = [
        stock.GetGrades,
        stock.ClearHiddenTests,
        "dendrograder.publish.exchange.ClearSetup",
        "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
    ]


def configure_release(c: Config, root: Path, settings: Settings) -> None:
    c.CourseDirectory.root = str(root)
    c.CourseDirectory.source_directory = "solutions"
    c.CourseDirectory.release_directory = "assignments"
    c.CourseDirectory.ignore = [*lesson_data.IGNORED, "feedback"]
    c.RemoveSkipped.skip = list(settings.skip)
    c.SetPoints.points = {**settings.points, **dict.fromkeys(settings.skip, 0)}
    steps = list(GenerateAssignment.preprocessors.default())
    steps.insert(steps.index(stock.ClearSolutions) + 1, DropStubAfterValue)
    c.GenerateAssignment.preprocessors = [RefuseLeaks, RemoveSkipped, SetPoints, *steps, Strip]


class RefuseLeaks(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """Guards `nbgrader generate_assignment` too."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        leaks.refuse(leaks.in_source(_solution(resources)))
        return notebook, resources


class Strip(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """nbgrader clears a region's text, and leaves its pictures and all metadata."""

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        leaks.strip(notebook)
        solution = _solution(resources)
        beside = lesson_data.files_beside(solution)
        files = {name: path.read_bytes() for name, path in beside.items()}
        files[solution.name] = json.dumps(notebook).encode()
        leaks.refuse(leaks.surviving(solution, files))
        return notebook, resources


def _solution(resources: Any) -> Path:
    return Path(resources["metadata"]["path"], f"{resources['metadata']['name']}.ipynb")


class RemoveSkipped(stock.NbGraderPreprocessor):  # type: ignore[misc]
    skip: Any = List().tag(config=True)

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        cells = skipping.without(notebook.cells, skipping.removable(notebook.cells, self.skip))
        notebook.cells = list(map(NotebookNode, cells))
        return notebook, resources


class WriteChecks(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """`nbgrader generate_assignment` empties the released folder, self-checks included."""

    root: Any = Unicode().tag(config=True)

    def preprocess(self, notebook: Any, resources: Any) -> tuple[Any, Any]:
        assignment = open_course(Path(self.root)).assignment(resources["nbgrader"]["assignment"])
        write_file(assignment.release.with_suffix(".checks"), assignment.checks_file())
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
                words = f"({points:g} point{'s' * (points != 1)})" if points else "(not marked)"
                cell.source = re.sub(heading, rf"\1{words}", cell.source)
        return cell, resources


class DropStubAfterValue(stock.NbGraderPreprocessor):  # type: ignore[misc]
    """`name = ...` is its own stub. A `raise` after it would stop Run All."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if cell.cell_type == "code":
            cell.source = _STUB_AFTER_VALUE.sub(r"\1", cell.source)
        return cell, resources
