"""A lesson's cells, run in this process as a script. Figures are made but never rendered."""

import io
import sys
from contextlib import redirect_stdout
from types import ModuleType

import matplotlib.pyplot as plt
import pytest

from builder import ROOT
from dendrograder.authoring.catalog import open_course
from dendrolab.draw.words import description

plt.switch_backend("Agg")
COURSE = open_course(ROOT)
LESSONS = list(COURSE.exercise_ids)


def suite_of(name):
    return COURSE.assignment(name).suite


def code_cells(notebook):
    cells = enumerate(notebook.cells)
    return [notebook.source(at) for at, cell in cells if cell["cell_type"] == "code"]


class Script:
    def __init__(self, name="02_naive"):
        self.module, self.folder = ModuleType("__main__"), ROOT / "assignments" / name
        self.names = vars(self.module)
        self.pictures = []  # the text alternatives of the last cell's figures

    def run(self, source):
        """What the cell prints."""
        with pytest.MonkeyPatch.context() as patch, redirect_stdout(io.StringIO()) as printed:
            patch.setitem(sys.modules, "__main__", self.module)
            patch.setattr(plt, "show", lambda: None)
            patch.chdir(self.folder)
            try:
                exec(source, self.names)
                self.pictures = [description(plt.figure(number)) for number in plt.get_fignums()]
            finally:
                plt.close("all")
        return printed.getvalue()
