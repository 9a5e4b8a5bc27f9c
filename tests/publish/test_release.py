"""Releasing, on the one-exercise course of the how-to, and the state of the kit's own release."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from dendrograder.authoring.catalog import open_course
from dendrograder.publish.handout import handout
from dendrograder.publish.release import release
from dendrolab.errors import UserError

ROOT = Path(__file__).parents[2]
SOLUTION, RELEASE = "solutions/09_words/09_words.ipynb", "assignments/09_words/09_words.ipynb"
TESTS = "hidden_tests/test_09_words.py"
HEADING, ANSWER, CHECK = 2, 3, 4
pytestmark = pytest.mark.slow


@pytest.fixture
def root(tmp_path, add_words):
    add_words(tmp_path)
    return tmp_path


def edited(change):
    def edit(root):
        notebook = nbformat.read(root / SOLUTION, 4)
        change(notebook.cells)
        nbformat.write(notebook, root / SOLUTION)

    return edit


def replaced(index, old, new):
    def change(cells):
        assert old in cells[index].source
        cells[index].source = cells[index].source.replace(old, new)

    return edited(change)


def added(cell):
    return edited(lambda cells: cells.append(cell))


def written(name, text):
    def write(root):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        with (root / name).open("a") as file:
            file.write(text)

    return write


def answer_text(cells):
    return cells[ANSWER].source.split("SOLUTION")[1].replace("### END", "")


def test_the_kits_own_release_is_up_to_date():
    assert release(open_course(ROOT), check=True) == 0


def test_students_get_a_stub_and_the_visible_check(root):
    release(open_course(root))
    cells = nbformat.read(root / RELEASE, 4).cells
    assert cells[ANSWER].source.endswith(
        '"""\n    # YOUR CODE HERE\n    raise NotImplementedError()'
    )
    assert cells[CHECK].source == 'check("longest_run")'
    assert not list(root.glob("*.db"))


def test_a_typed_answer_is_released_as_its_first_line():
    cells = nbformat.read(ROOT / "assignments/01_by_hand/01_by_hand.ipynb", 4).cells
    assert "line_merges = ...  # a list of (set, set, height)" in [cell.source for cell in cells]


@pytest.mark.parametrize(
    ("settings", "points", "words"),
    [
        ("[points]\nlongest_run = 1", 1, "(1 point)"),
        ("[points]\nlongest_run = 2.5", 2.5, "(2.5 points)"),
        ("[points]\nlongest_run = 0", 0, "(not marked)"),
    ],
)
def test_the_courses_points_reach_metadata_and_heading(root, settings, points, words):
    (root / "course.toml").write_text(settings)
    release(open_course(root))
    cells = nbformat.read(root / RELEASE, 4).cells
    assert cells[CHECK].metadata.nbgrader.points == points
    assert f"`longest_run` {words}" in cells[HEADING].source


def test_a_skipped_exercise_leaves_the_notebook_and_its_checks(root):
    (root / "course.toml").write_text('skip = ["longest_run"]')
    release(open_course(root))
    assert [cell.source for cell in nbformat.read(root / RELEASE, 4).cells] == [
        "# 9. Words",
        "from dendrolab import check",
    ]
    assert "longest_run" not in (root / RELEASE).with_suffix(".checks").read_text()
    assert release(open_course(root), check=True) == 0


def test_only_the_notebooks_that_count_are_released(root):
    written("solutions/10_more/10_more.ipynb", '{"cells": []}')(root)
    (root / "course.toml").write_text('notebooks = ["09_words"]')
    release(open_course(root))
    assert [path.name for path in (root / "assignments").iterdir()] == ["09_words"]


REFUSED = {
    "misspelt hidden tests": (replaced(CHECK, "BEGIN HIDDEN TESTS", "BEGIN HIDEN TESTS"), "marker"),
    "both markers misspelt": (replaced(CHECK, "HIDDEN TESTS", "HIDDEN TEST"), "marker"),
    "no markers": (replaced(CHECK, "HIDDEN TESTS", "secret"), "belongs between"),
    "lower case": (replaced(ANSWER, "SOLUTION", "solution"), "marker"),
    "no end": (replaced(ANSWER, "### END SOLUTION", ""), "has no END"),
    "no begin": (replaced(ANSWER, "### BEGIN SOLUTION", ""), "has no BEGIN"),
    "no region": (replaced(ANSWER, " SOLUTION", ""), "needs its answer between"),
    "beside a valid region": (
        replaced(ANSWER, "END SOLUTION", "END SOLUTION\n#BEGIN SOLUTON\nx = 1\n#END SOLUTON"),
        "marker",
    ),
    "region in an ordinary cell": (
        added(new_code_cell("### BEGIN SOLUTION\nx = 1\n### END SOLUTION")),
        'lacks "solution"',
    ),
    "misspelt in prose": (added(new_markdown_cell("BEGIN SOLUTOIN\nIt is 3.")), "marker"),
    "another file": (written("solutions/09_words/answers.py", "x = 1"), "would reach students"),
    "a subfolder": (written("solutions/09_words/old/copy.ipynb", "{}"), "would reach students"),
    "outputs": (
        edited(lambda cells: cells[CHECK].outputs.append(new_output("stream", text="3"))),
        "saved outputs",
    ),
    "answer in the prose": (
        edited(lambda cells: cells.append(new_markdown_cell(answer_text(cells)))),
        "answer to longest_run can be read",
    ),
    "answer in the metadata": (
        edited(lambda cells: cells[0].metadata.update(slideshow={"notes": answer_text(cells)})),
        "answer to longest_run can be read",
    ),
    "no such test": (
        edited(lambda cells: cells[CHECK].metadata.nbgrader.update(grade_id="check_other")),
        "checks other, but",
    ),
    "no such cell": (
        written(TESTS, 'other = Exercise("other", len)\n'),
        "no test cell check_other",
    ),
    "checks another": (replaced(CHECK, '"longest_run"', '"other"'), "must end with"),
    "no hidden line": (replaced(CHECK, "from dendrograder.kernel import check", ""), "hidden test"),
    "one id twice": (
        edited(lambda cells: cells[CHECK].metadata.nbgrader.update(grade_id="longest_run")),
        "Duplicate grade id",
    ),
    "a notebook astray": (written("solutions/10_more/more.ipynb", "{}"), "NAME/NAME.ipynb"),
}


@pytest.mark.parametrize(("damage", "cause"), REFUSED.values(), ids=REFUSED)
def test_it_refuses_and_writes_nothing(root, contents, damage, cause):
    damage(root)
    before = contents(root)
    with pytest.raises(UserError, match=cause):
        release(open_course(root))
    assert contents(root) == before


def test_an_answer_above_an_empty_region_is_refused(root):
    replaced(ANSWER, "    ### BEGIN SOLUTION\n", "")(root)
    replaced(ANSWER, "    ### END", "    ### BEGIN SOLUTION\n    ### END")(root)
    with pytest.raises(UserError, match="needs its answer between"):
        release(open_course(root))


def test_the_answer_of_a_lesson_that_is_not_being_released_cannot_leak(root):
    other = root / "solutions/10_more/10_more.ipynb"
    other.parent.mkdir()
    secret = "return sorted(set(word), key=word.count)[-1]"
    other.write_text((root / SOLUTION).read_text().replace("return best", secret))
    cells = nbformat.read(other, 4).cells
    added(nbformat.v4.new_markdown_cell(answer_text(cells)))(root)
    replaced(ANSWER, "best", "most")(root)
    with pytest.raises(UserError, match="can be read in the released 09_words"):
        release(open_course(root), ["09_words"])


def test_honest_headings_and_jupyters_own_files_pass(root, contents):
    added(new_markdown_cell("## Solution\n## One solution\nBegin with the hidden tests."))(root)
    written("solutions/09_words/.ipynb_checkpoints/09_words-checkpoint.ipynb", "{}")(root)
    release(open_course(root))
    assert sorted(contents(root / "assignments/09_words")) == ["09_words.checks", "09_words.ipynb"]


@pytest.mark.parametrize(
    "change",
    [
        replaced(HEADING, "one letter", "a letter"),
        written(TESTS, "# changed\n"),
        written("course.toml", "[points]\nlongest_run = 5"),
        written(RELEASE.replace("ipynb", "checks"), "more"),
        lambda root: (root / RELEASE).unlink(),
    ],
)
def test_check_notices_a_change_and_writes_nothing(root, contents, change):
    release(open_course(root))
    assert release(open_course(root), check=True) == 0
    change(root)
    before = contents(root)
    assert release(open_course(root), check=True) == 1
    assert contents(root) == before
    release(open_course(root))
    assert release(open_course(root), check=True) == 0


def test_a_handout_waits_for_the_release(root):
    with pytest.raises(UserError, match="dendrograder release"):
        handout(open_course(root), "09_words", root / "words.zip")


def test_settings_alone_never_change_the_installed_notebooks(tmp_path):
    (tmp_path / "course.toml").write_text("[points]\nnaive_linkage = 1")
    with pytest.raises(UserError, match="dendrograder init"):
        release(open_course(tmp_path))
