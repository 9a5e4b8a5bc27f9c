from dataclasses import replace

import pytest

from dendrograder.intake.written_answers import written_answer
from dendrolab.notebook.cells import Cell

MINE = "## Background\n\nBecause **both** join the closest pair.\n\n$$\nd = 1\n$$"
MARKER = "**Your answer to `why`:**"
BEFORE = Cell("markdown", "## Background\n\nA lesson on shapes and how to measure them.", "intro")
QUESTION = Cell("markdown", "### Exercise 2: `why` (3 points)\n\nSay why.\nBe brief.", "q")
SLOT = Cell("markdown", f"{MARKER}\n\nYOUR ANSWER HERE", "why")
AFTER = Cell("markdown", "## Recap\n\nYou have now measured every shape that there is.", "recap")
CODE = Cell("code", "draw(shapes)\n\nshow()", "demo")
RELEASED = (BEFORE, QUESTION, SLOT, AFTER, CODE)
ANSWER = replace(SLOT, source=f"{MARKER}\n\n{MINE}")


def text(source):
    return Cell("markdown", source)


def merged(*cells):
    return text("\n\n".join(cell.source for cell in cells))


@pytest.mark.parametrize(
    "cells",
    [
        (BEFORE, QUESTION, ANSWER, AFTER, CODE),
        (BEFORE, QUESTION, ANSWER, ANSWER, CODE),
        (BEFORE, QUESTION, replace(SLOT, source=MINE, kind="code"), AFTER),
        (BEFORE, QUESTION, text(f"{MARKER} {MINE}"), AFTER),
        (BEFORE, QUESTION, text(MINE), AFTER),
        (BEFORE, QUESTION, SLOT, text(""), Cell("raw", MINE), AFTER, text("Thanks!")),
        (BEFORE, QUESTION, text(MINE), SLOT, AFTER),
        (BEFORE, QUESTION, SLOT, replace(AFTER, source=MINE), AFTER),
        (BEFORE, replace(QUESTION, source=f"{QUESTION.source}\n{MINE}"), SLOT, AFTER),
        (BEFORE, text(MINE), AFTER),
        (BEFORE, QUESTION, AFTER, CODE, ANSWER),
        (merged(BEFORE, QUESTION, ANSWER, AFTER), CODE),
        (QUESTION, ANSWER, text("**Your answer to `how`:** Not this.")),
    ],
)
def test_the_answer_is_found(cells):
    assert written_answer(cells, RELEASED, "why") == MINE


@pytest.mark.parametrize(
    "cells",
    [
        RELEASED,
        RELEASED[::-1],
        (),
        (BEFORE, AFTER),
        (merged(*RELEASED[:4]), CODE),
        (QUESTION, SLOT, Cell("code", "show()")),
        (QUESTION, SLOT, replace(AFTER, source=AFTER.source + " Good.")),
    ],
)
def test_the_lesson_is_no_answer(cells):
    assert written_answer(cells, RELEASED, "why") == ""


def test_added_cells_join_the_answer():
    cells = (QUESTION, ANSWER, Cell("code", "print(1)"), text("So there."), AFTER)
    assert written_answer(cells, RELEASED, "why") == f"{MINE}\n\nprint(1)\n\nSo there."
