"""Common damage, through the command line: a student loses only the marks for what is wrong."""

import pytest

from builder import solved
from damage_table import LAST, LOSING, RIGHT, UNREADABLE, N
from damaged_class import FILE, grade

pytestmark = pytest.mark.slow

SETTINGS = "[limits]\nseconds = 0.25\n"
CASES = RIGHT | LOSING
MARKUP = "<script>alert(1)</script>"
REPEATED = ["raises", "follow_through", "delegated_under_aliases", "magics"]


@pytest.fixture(scope="module")
def marks(tmp_path_factory):
    works = {name: case.work for name, case in CASES.items()}
    works |= {name: work for name, (work, _) in UNREADABLE.items()}
    works["=1+1"] = {FILE: N.answer(LAST, f"raise ValueError({MARKUP!r})")}
    folder = tmp_path_factory.mktemp("damage")
    return grade(folder, works, SETTINGS, "--assignment", "02_naive", "--jobs", "2")


@pytest.mark.parametrize("student", CASES)
def test_only_what_is_wrong_loses_marks(marks, student):
    marks.assert_as_expected(student, CASES[student])


@pytest.mark.parametrize("student", UNREADABLE)
def test_what_cannot_be_graded_is_explained_and_listed(marks, student):
    words = UNREADABLE[student][1]
    assert words in marks.words(student)
    assert words in marks.rows[student]["notes"]


def test_names_and_output_stay_text(marks):
    (row,) = (row for row in marks.rows.values() if "1+1" in row["name"])
    assert not any(cell.startswith("=") for cell in row.values())
    pages = [page.read_text("utf-8") for page in marks.out.rglob("*.html")]
    assert not any(MARKUP in page for page in pages)
    assert any("&lt;script&gt;alert(1)" in page for page in pages)


def test_one_worker_gives_the_same_marks_and_feedback(marks, tmp_path):
    alone = grade(tmp_path, {name: CASES[name].work for name in REPEATED}, SETTINGS, "--jobs", "1")
    for student in REPEATED:
        assert alone.report(student) == marks.report(student)


@pytest.fixture(scope="module")
def by_hand(tmp_path_factory):
    right = solved("01_by_hand")
    works = {
        "owner": right,
        "borrower": right.write("STUDENT_ID", 'STUDENT_ID = " Model-Answer "'),
        "copier": right.write("STUDENT_ID", 'STUDENT_ID = "someone else"'),
        "empty_id": right.untouched("STUDENT_ID"),
        "deleted_id": right.without("STUDENT_ID"),
    }
    return grade(tmp_path_factory.mktemp("by_hand"), works, SETTINGS)


def test_a_shared_id_keeps_its_marks_and_is_shown_to_the_instructor(by_hand):
    assert by_hand.losses("owner") == by_hand.losses("borrower") == {}
    page = (by_hand.out / "index.html").read_text("utf-8")
    assert "borrower" in page.partition("Possible copies")[2].partition("</ul>")[0]
    assert "borrower" not in by_hand.words("owner")


def test_a_copied_answer_is_wrong_for_another_id(by_hand):
    assert by_hand.losses("copier") == {"my_merges": "wrong"}


@pytest.mark.parametrize("student", ["empty_id", "deleted_id"])
def test_a_missing_id_costs_only_the_exercise_that_needs_it(by_hand, student):
    assert list(by_hand.losses(student)) == ["my_merges"]
    assert "STUDENT_ID" in by_hand.tests(student)["my_merges"]["output"]
