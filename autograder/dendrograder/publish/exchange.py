"""nbgrader's exchange and feedback, for a hub on which the kit is not installed."""

from pathlib import Path
from typing import Any

from nbgrader.exchange.default import ExchangeReleaseAssignment
from nbgrader.preprocessors import NbGraderPreprocessor

from dendrograder.authoring.catalog import open_course
from dendrograder.publish.handout import handout_entries
from dendrograder.publish.one_file import one_file
from dendrolab.errors import UserError
from dendrolab.notebook.setup_cell import without_setup


class ReleaseOneFile(ExchangeReleaseAssignment):  # type: ignore[misc]
    """`nbgrader release_assignment` hands out the notebook with its set-up cell."""

    def copy_files(self) -> None:
        name = self.coursedir.assignment_id
        try:
            assignment = open_course(Path(self.coursedir.root)).assignment(name)
            self._notebook = one_file(name, handout_entries(assignment))
        except UserError as error:
            self.fail(str(error))
        super().copy_files()

    def do_copy(self, src: str, dest: str, log: Any = None) -> None:
        super().do_copy(src, dest, log)
        Path(dest, f"{self.coursedir.assignment_id}.ipynb").write_bytes(self._notebook)


class ClearSetup(NbGraderPreprocessor):  # type: ignore[misc]
    """Feedback would begin with pages of encoded text."""

    def preprocess_cell(self, cell: Any, resources: Any, index: int) -> tuple[Any, Any]:
        if (source := without_setup(cell.source)) != cell.source:
            cell.source = source.strip()
        return cell, resources
