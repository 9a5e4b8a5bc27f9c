"""Hidden tests for 09_in_practice."""

from math import isclose

import numpy as np
from hypothesis import strategies as st

from dendrograder.exercises import Exercise, Mix
from dendrolab.checking.contract import Call
from dendrolab.judges import breaking
from dendrolab.judges import in_practice as judges
from dendrolab.judges.values import Array, number

from .. import libraries
from . import answer_key, hints, reference, steps
from . import score_answers as scores
from . import table_answers as tables
from . import value_answers as values
from .inputs import (
    CODES,
    NO_NUMBER,
    PLAIN_MASSES,
    UNTIDY_MASSES,
    has_a_score,
    labelled_table,
    masses,
    two_clusterings,
    with_nulls,
    with_samples,
)

PERSONAL = {"STUDENT_ID": reference.STUDENT_ID}
Problem = tuple[Array, int, list[Array]]

to_grams = Exercise(
    "to_grams",
    reference.to_grams,
    judge=judges.masses,
    traits=tables.GRAMS_TRAITS,
    variants=tables.GRAMS_RIGHT,
    mistakes=tables.GRAMS_WRONG,
    hints=hints.TO_GRAMS,
)


@to_grams.test("missing masses", [["4 kg", text] for text in NO_NUMBER + CODES] + [["?", "-1"]])
@to_grams.test(
    "commas, capitals and spaces",
    Mix(
        *[(6, masses(kind)) for kind in UNTIDY_MASSES],
        (2, masses("g", "kg")),
        hidden=[(1, masses(*times * (*PLAIN_MASSES, *UNTIDY_MASSES))) for times in (2, 6)],
    ),
)
@to_grams.test(
    "the three units",
    Mix(
        *[(4, masses(kind)) for kind in PLAIN_MASSES],
        (3, masses(*PLAIN_MASSES)),
        (1, st.just(["4", "0.5"])),  # grams, although they look like kilograms
    ),
    weight=2,
)
def test_to_grams(call: Call, texts: list[str]) -> None:
    to_grams.verify(call, texts)


cluster_profiles = Exercise(
    "cluster_profiles",
    reference.cluster_profiles,
    judge=judges.profiles,
    variants=tables.PROFILES_RIGHT,
    mistakes=tables.PROFILES_WRONG,
    hints=hints.CLUSTER_PROFILES,
)


@cluster_profiles.test(
    "missing values, and any labels",
    Mix(
        (8, labelled_table((4, 6), [1, 2], missing=0.25)),
        (3, labelled_table((5, 6), [0, 1], missing=0.25)),
        (4, labelled_table((4, 6), [-1, 0, 1])),
        (4, labelled_table((4, 6), [2, 10, 33])),
        (1, labelled_table((1, 3), [4])),
        hidden=[(1, labelled_table((n, n), range(-1, 12), missing=0.2)) for n in (20, 60)],
    ),
)
@cluster_profiles.test(
    "complete tables, with labels from 1",
    Mix((8, labelled_table((4, 6), [1, 2])), (4, labelled_table((7, 12), [1, 2, 3]))),
)
def test_cluster_profiles(call: Call, drawn: tuple[Array, Array]) -> None:
    cluster_profiles.verify(call, *drawn)


adjusted_rand = Exercise(
    "adjusted_rand",
    reference.adjusted_rand,
    judge=judges.agreement,
    forbidden=libraries.RAND_INDEX,
    variants=scores.RAND_RIGHT,
    mistakes=scores.RAND_WRONG,
    hints=hints.ADJUSTED_RAND,
    steps=[steps.PAIRS_TOGETHER],
)


@adjusted_rand.test(
    "ordinary clusterings",
    Mix(
        (6, two_clusterings((4, 6), [0, 1], [0, 1])),
        (8, two_clusterings((5, 6), [0, 1], [0, 1, 2])),
        (6, two_clusterings((7, 12), [0, 1, 2], [0, 1, 2])),
        hidden=[(1, two_clusterings((n, n), range(4), range(6))) for n in (20, 60, 200)],
    ),
    weight=2,
)
def test_adjusted_rand(call: Call, drawn: tuple[Array, Array]) -> None:
    adjusted_rand.verify(call, *drawn)


@adjusted_rand.test(
    "only the groups matter, not their names or which clustering comes first",
    Mix(
        (4, two_clusterings((5, 6), [1, 2], [1, 2, 3])),
        (4, two_clusterings((5, 6), [-1, 0, 1], [7, 40])),
        (5, two_clusterings((6, 6), [1, 11], [2, 12])),
        (5, two_clusterings((6, 6), [1, 2], [2, 12])),
        (2, two_clusterings((4, 6), [0, 1], [3])),
        (2, two_clusterings((4, 4), [0, 1], range(4))),
        hidden=[(3, two_clusterings((30, 30), range(-1, 12), range(1, 15)))],
    ),
)
def test_only_the_groups_matter(call: Call, drawn: tuple[Array, Array]) -> None:
    a, b = drawn
    score = number(adjusted_rand.verify(call, a, b))
    swapped = number(adjusted_rand.verify(call, b, a))
    assert isclose(swapped, score, abs_tol=1e-5), "Swapping a and b changes the score."
    if has_a_score(a):
        renamed = number(adjusted_rand.verify(call, a, 5 - a))
        assert isclose(renamed, 1, abs_tol=1e-5), "The same groups, renamed, do not score 1."


stability = Exercise(
    "stability",
    reference.stability,
    judge=judges.stability,
    variants=scores.STABILITY_RIGHT,
    mistakes=scores.STABILITY_WRONG,
    hints=hints.STABILITY,
)


@stability.test(
    "the mean over the samples",
    Mix(
        (4, with_samples((5, 6), (1, 2), (2, 2), repeats=2)),
        (4, with_samples((6, 6), (1, 2), (2, 3), repeats=3)),
        (3, with_samples((9, 12), (2, 3), (3, 4), repeats=4)),
        hidden=[(1, with_samples((n, n), (4, 4), (5, 5), repeats=3)) for n in (20, 45)],
    ),
    weight=2,
)
def test_stability(call: Call, drawn: Problem) -> None:
    stability.verify(call, *drawn)


@stability.test(
    "one sample, and a sample of every row",
    Mix(
        (3, with_samples((5, 6), (1, 1), (2, 2), repeats=1)),
        (3, with_samples((6, 8), (2, 2), (3, 3), repeats=1)),
    ),
)
def test_nothing_changes_if_no_row_is_left_out(call: Call, drawn: Problem) -> None:
    X, k, samples = drawn
    stability.verify(call, X, k, samples)
    every_row = np.roll(np.arange(len(X)), 2)
    score = number(stability.verify(call, X, k, [every_row]))
    assert isclose(score, 1, abs_tol=1e-5), "The same rows, in another order, do not score 1."


gap_statistic = Exercise(
    "gap_statistic",
    reference.gap_statistic,
    judge=judges.gap,
    variants=scores.GAP_RIGHT,
    mistakes=scores.GAP_WRONG,
    hints=hints.GAP_STATISTIC,
    steps=[steps.WITHIN_SQUARES],
)


@gap_statistic.test(
    "the mean over the null sets",
    Mix(
        (3, with_nulls((4, 5), (1, 1), (2, 2), repeats=2)),
        (5, with_nulls((5, 6), (2, 2), (2, 3), repeats=3)),
        (2, with_nulls((3, 4), (1, 2), (1, 1), repeats=3)),
        (2, with_nulls((9, 12), (3, 3), (3, 4), repeats=4)),
        hidden=[(1, with_nulls((n, n), (4, 4), (6, 6), repeats=3)) for n in (20, 45)],
    ),
    weight=2,
)
def test_gap_statistic(call: Call, drawn: Problem) -> None:
    gap_statistic.verify(call, *drawn)


@gap_statistic.test(
    "one null set, and the data as its own null set",
    Mix(
        (3, with_nulls((4, 5), (1, 1), (1, 2), repeats=1)),
        (3, with_nulls((5, 6), (2, 2), (2, 3), repeats=1)),
    ),
)
def test_data_is_no_tighter_than_itself(call: Call, drawn: Problem) -> None:
    X, k, nulls = drawn
    gap_statistic.verify(call, X, k, nulls)
    gap = number(gap_statistic.verify(call, X, k, [X[::-1].copy()]))
    assert isclose(gap, 0, abs_tol=1e-5), "Compared with its own rows, X has a gap that is not 0."


my_verdicts = Exercise(
    "my_verdicts",
    reference.my_verdicts,
    judge=judges.verdicts_form,
    personal=("STUDENT_ID",),
    sealed=True,
    variants=values.VERDICTS_RIGHT,
    mistakes=values.VERDICTS_WRONG,
    hints=hints.MY_VERDICTS,
)


@my_verdicts.test("the three verdicts")
def test_my_verdicts(call: Call) -> None:
    verdicts = judges.read_verdicts(my_verdicts.verify(call))
    answer_key.mark_verdicts(verdicts, call("STUDENT_ID"))


breaks_fill_missing = Exercise(
    "breaks_fill_missing",
    reference.breaks_fill_missing,
    judge=breaking.breaks_fill_missing,
    variants=values.FILL_RIGHT,
    mistakes=values.FILL_WRONG,
    hints=hints.BREAKS_FILL_MISSING,
)


@breaks_fill_missing.test("a fair input on which it is wrong")
def test_breaks_fill_missing(call: Call) -> None:
    breaks_fill_missing.verify(call)


breaks_most_typical = Exercise(
    "breaks_most_typical",
    reference.breaks_most_typical,
    judge=breaking.breaks_most_typical,
    variants=values.TYPICAL_RIGHT,
    mistakes=values.TYPICAL_WRONG,
    hints=hints.BREAKS_MOST_TYPICAL,
)


@breaks_most_typical.test("a fair input on which it is wrong")
def test_breaks_most_typical(call: Call) -> None:
    breaks_most_typical.verify(call)


breaks_best_agreement = Exercise(
    "breaks_best_agreement",
    reference.breaks_best_agreement,
    judge=breaking.breaks_best_agreement,
    variants=values.AGREEMENT_RIGHT,
    mistakes=values.AGREEMENT_WRONG,
    hints=hints.BREAKS_BEST_AGREEMENT,
)


@breaks_best_agreement.test("a fair input on which it is wrong")
def test_breaks_best_agreement(call: Call) -> None:
    breaks_best_agreement.verify(call)
