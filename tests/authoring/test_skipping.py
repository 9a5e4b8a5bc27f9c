"""What `skip` takes out of a notebook."""

import json
import re

import pytest

from dendrograder.authoring.catalog import open_course
from dendrograder.authoring.skipping import nbgrader_of, removable, source_of, without

COURSE = open_course()


def cells_of(name):
    return json.loads(COURSE.assignment(name).solution.read_bytes())["cells"]


def test_an_exercise_goes_with_its_pictures():
    cells = cells_of("02_naive")
    assert removable(cells, ["pairs_compared", "ward_linkage"]) == ["pairs_compared"]
    left = without(cells, ["pairs_compared"])
    assert not any("pairs_compared" in source_of(c) for c in left if c["cell_type"] == "code")
    assert not any(re.search("(?m)^#.*`pairs_compared`", source_of(cell)) for cell in left)


def test_an_exercise_stays_while_another_calls_it():
    cells = cells_of("02_naive")
    assert removable(cells, ["closest_pair"]) == []
    assert removable(cells, ["cluster_distance", "closest_pair"]) == []


@pytest.mark.parametrize("name", COURSE.exercise_ids)
def test_no_other_exercise_is_touched(name):
    def graded(cells):
        return [nbgrader_of(cell)["grade_id"] for cell in cells if nbgrader_of(cell).get("grade")]

    cells = cells_of(name)
    for id in COURSE.exercise_ids[name]:
        expected = [each for each in graded(cells) if each.removeprefix("check_") != id]
        assert graded(without(cells, [id])) == expected
