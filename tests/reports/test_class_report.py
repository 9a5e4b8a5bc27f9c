import re

from dendrograder.reports import overview, totals
from dendrograder.reports.refresh import refresh
from fake_course import EXERCISES, broken, work


def test_the_spread_of_totals(desk):
    scores = {"ada": 0, "bo": 0.6, "cy": 2, "di": 2}
    desk.grade(
        *(work(key, "two", join=score) for key, score in scores.items()), broken("ed", "two")
    )
    found = totals.histogram(refresh(desk.out).outcomes)
    assert found.counts == [1, 0, 0, 1, 0, 0, 0, 0, 0, 2]
    assert (found.median, found.mean) == (1.3, 1.15)
    assert "median <b>1.3</b>" in desk.text("index.html")


def test_each_student_across_the_term_and_a_table_for_each_assignment(desk):
    desk.grade(work("ada"), work("ada", "two"), work("bo", "two", join=1))
    term = re.search(r"(?s)Across the term.*?</table>", desk.text("index.html"))[0]
    rows = re.sub("<[^>]*>", " ", term).splitlines()[-4:-2]
    assert [row.split() for row in rows] == [
        ["ada", "6", "/8", "4+", "2"],
        ["bo", "1", "/8", "–", "1"],
    ]
    two = desk.table("grades/two.csv")
    assert list(two[0])[:4] == ["student", "assignment", "join", "total"]
    assert [row["total"] for row in two] == ["2", "1"]


def test_unmarked_writing_has_no_mean(desk):
    desk.grade(work("ada"), work("bo", essay=None))
    means = {each.exercise: each.mean for each in overview.spreads(refresh(desk.out).outcomes)}
    assert means == {"add": 1, "sort": 1, "essay": None}


def test_only_exercises_that_cost_nothing_are_folded_away(desk):
    costly = [f"costly{n}" for n in range(9)]
    desk.course.exercise_ids = EXERCISES | {"one": ("add", *costly)}
    desk.grade(work("ada"))
    shown, folded = desk.text("index.html").split("on which nobody has lost marks")
    assert all(f"<code>{name}</code>" in shown for name in costly)
    assert "<code>add</code>" in folded
