"""The example class gets the marks that its README describes."""

import subprocess
import sys

import pytest

import make_class
from damaged_class import Marks

pytestmark = pytest.mark.slow

CLASS = make_class.HERE / "class"
# For each student, the verdict and the recognised mistake of every exercise that loses marks.
EXPECTED = {
    "amara": {},
    "bao": {"naive_linkage": ("wrong", "mean_of_means")},
    "carmen": {"pairwise_distances": ("wrong", "squared")},
    "dmitri": {},
    "esi": {"naive_linkage": ("delegated", "library_call")},
    "farid": {"naive_linkage": ("wrong", "positions_for_ids"), "pairs_compared": ("missing", None)},
    "greta": {"closest_pair": ("error", "index_out_of_range")},
    "hiro": {"line_linkage": ("wrong", "wrong_sizes"), "my_merges": ("missing", None)},
    "imani": {"lw_update": ("wrong", "no_absolute_value")},
    "jonas": {"ward_linkage": ("wrong", "ward_cost")},
    "kavya": {"prove_equivalence": ("missing", None)},
    "luis": {"pairs_compared": ("error", "syntax_error")},
}


def test_the_marks(tmp_path):
    grade = [sys.executable, "-m", "dendrograder", "grade", CLASS, "--out", tmp_path / "marks"]
    subprocess.run(grade, check=True)
    marks = Marks(tmp_path / "marks")
    assert {
        student: {
            exercise: (verdict, marks.tests(student)[exercise]["extra_data"]["mistake"])
            for exercise, verdict in marks.losses(student).items()
        }
        for student in marks.rows
    } == EXPECTED
    assert marks.rows["amara"]["total"] == marks.rows["dmitri"]["total"] == "20"
    assert [who for who, row in marks.rows.items() if "The same as" in row["notes"]] == ["luis"]
    assert 0 < marks.tests("bao")["naive_linkage"]["score"] < 9


def test_the_digests_are_those_of_the_class():
    assert (make_class.HERE / "digests.txt").read_text() == make_class.digests(CLASS)
