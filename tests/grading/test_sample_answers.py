"""Sample answers that once got a wrong verdict. benchmarks/verdicts.py marks them all."""

import pytest

from dendrograder.authoring.catalog import open_course
from dendrograder.grading.grader import Grader
from marked import mark_of
from sample_answers import samples

pytestmark = pytest.mark.slow

ONCE_MISJUDGED = (
    "bit masks as labels",
    "random ties, labels above",
    "LIB sklearn DistanceMetric",
    "LIB KDTree",
    "int8 ids overflow",
    "clamped at zero",
    "tolerance 0.1",
    "expanded square unclipped, only",
    "running minimum uses 0",
    "row and column of the minimum found",
    "ten times the maximum",
    "uint8 labels wrap",
    "relative tolerance with math.isclose",
    "drops merges at height 0",
    "np.allclose to spot constant",
    "cluster keys are joined digits",
    "forgives only negatives above",
    "sizes sorted, distances not",
    "checks children, ends and every other",
    "only six squarings",
    "follows parents at most 32 steps",
    "drops pairs with i > j whenever",
    "guesses that a small bare number",
)


@pytest.fixture(scope="module")
def grader():
    with Grader(open_course(), confined=True) as opened:
        yield opened


def marked(grader, about):
    sample = next(sample for sample in samples() if sample.about.startswith(about))
    return sample, mark_of(grader, sample.within(), sample.exercise)


@pytest.mark.parametrize("about", ONCE_MISJUDGED)
def test_full_marks_go_to_right_answers_alone(grader, about):
    sample, mark = marked(grader, about)
    assert (mark.score == mark.max_score) == sample.is_right


def test_a_stale_cache_is_shown_with_the_call_that_filled_it(grader):
    finding = marked(grader, "memoises on (n, k) only")[1].finding
    assert finding.mistake == "state_kept"
    assert len(finding.counterexample.split("\n")) == 2
