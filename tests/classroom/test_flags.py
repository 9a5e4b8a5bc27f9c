"""Copies and borrowed ids are shown to the instructor, and to nobody else."""

from zipfile import ZipFile

import pytest

from builder import ROOT, solved
from damaged_class import grade
from dendrograder.classroom.flags import find_flags
from dendrograder.classroom.store import Attempt
from dendrograder.grading.results import WHOLE_NOTEBOOK, Graded
from dendrograder.intake.submissions import Student


def attempt(key, assignment="one", origin=None, ids=None, **graded):
    student = Student(key, ids=ids or {})
    return Attempt(student, assignment, key, origin or key, "/", graded=Graded((), **graded))


def typed(key, value, **fields):
    return attempt(key, personal={"ID": value}, **fields)


def summary(*attempts):
    return [(flag.kind, *flag.students) for flag in find_flags(attempts)]


def test_students_with_the_same_answers_share_one_flag():
    same = {"sort": "a", WHOLE_NOTEBOOK: "b"}
    found = summary(
        attempt("bo", signatures=same),
        attempt("ada", signatures=same),
        attempt("cy", signatures={"sort": "c"}),
        attempt("di", "two", signatures=same),
    )
    assert found == [("classmate", "ada", "bo")]


def test_two_copies_of_the_model_answer_are_not_also_each_others():
    copies = [attempt(key, signatures={"sort": "a"}, from_model=("sort",)) for key in "ab"]
    assert summary(*copies) == [("model_answer", "a"), ("model_answer", "b")]


@pytest.mark.parametrize("together", [{"origin": "one.ipynb"}, {"ids": {"group": "Team 7"}}])
def test_a_group_is_not_flagged_for_its_own_work(together):
    members = [typed(key, "17", signatures={"sort": "a"}, **together) for key in "ab"]
    assert summary(*members) == []
    assert summary(*members, attempt("c", signatures={"sort": "a"})) == [("classmate", *"abc")]


def test_a_flag_keeps_its_id_until_it_says_something_else():
    a, b, c = (attempt(key, signatures={"sort": "a"}) for key in "abc")
    [first], [again], [wider] = map(find_flags, ([a, b], [b, attempt("z"), a], [a, b, c]))
    assert first.id == again.id != wider.id


def test_a_note_stays_short_however_many_share_an_answer():
    [flag] = find_flags(attempt(f"s{n:03}", signatures={"sort": "a"}) for n in range(500))
    assert flag.note("s001").endswith("Compare with s000, s002, s003 and 496 more.")
    assert flag.note("s400").endswith("Compare with s000, s001, s002 and 496 more.")


def test_an_id_that_is_shared_or_the_models():
    found = summary(
        *(typed(key, id) for key, id in {"ada": "17", "bo": "17", "di": "", "ed": ""}.items()),
        typed("cy", "18"),
        typed("cy", "18", assignment="two"),
        typed("flo", "model", from_model=("ID",)),
    )
    assert found == [("model_id", "flo"), ("shared_id", "ada", "bo")]


def test_an_invented_id_stands_out_when_most_are_the_students_own():
    honest = [
        typed("ada_41234", "41234"),
        typed("bo", "s0202617", ids={"sid": "202617"}),
        typed("Zoë Li", "li, zoe"),
        typed("cy.d@example.edu", "cy.d"),
    ]
    assert summary(*honest, typed("ed", "banana")) == [("foreign_id", "ed")]


def test_no_id_stands_out_when_the_download_does_not_hold_them():
    assert summary(typed("ada", "ada"), typed("bo", "1001"), typed("cy", "1002")) == []


@pytest.mark.slow
def test_copies_are_flagged_in_the_class_files_alone_and_keep_their_marks(tmp_path):
    own = solved("02_naive").swap("naive_linkage", "n = len(X)", "n = max(len(X), X.shape[0])")
    works = {
        "leaker": {"02_naive.ipynb": (ROOT / "solutions/02_naive/02_naive.ipynb").read_bytes()},
        "author": own,
        "copier": own.swap("naive_linkage", "members", "groups"),
    }
    marks = grade(tmp_path, works, "")
    notes = {name: marks.rows[name]["notes"] for name in works}
    assert "same as the model's" in notes["leaker"]
    assert "Compare with copier" in notes["author"]
    assert "Compare with author" in notes["copier"]
    assert "same as a classmate" in (marks.out / "index.html").read_text("utf-8")
    for name in works:
        assert marks.losses(name) == {}
    for_students = [path.read_bytes() for name in works for path in (marks.out / name).iterdir()]
    for path in marks.out.glob("return/*.zip"):
        with ZipFile(path) as returned:
            for_students += map(returned.read, returned.namelist())
    assert len(for_students) > 2 * len(works)
    assert not [data for data in for_students if b"but for names" in data]
