"""09_in_practice: its references, the students' own data, and the three faulty functions."""

import ast
import inspect
from collections import Counter
from itertools import count, permutations, product
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

from dendrograder.course.in_practice import answer_key, make_data_sets, reference
from dendrolab import data, my_data_sets, own_data
from dendrolab.checking import selfchecks
from dendrolab.checking.diagnosis import self_check
from dendrolab.checking.failures import Wrong
from dendrolab.checking.local_answers import LocalAnswers
from dendrolab.errors import UserError
from dendrolab.judges import breaking

ROOT = Path(__file__).parents[2]
LESSON = ROOT / "solutions/09_in_practice"
quick = settings(derandomize=True, deadline=None, max_examples=60)
label_pairs = st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=3, max_size=9)


@quick
@given(label_pairs)
def test_the_adjusted_rand_index_is_scikit_learns(pairs):
    a, b = zip(*pairs, strict=True)
    assume(1 < len(set(a)) < len(a))
    assert reference.adjusted_rand(a, b) == pytest.approx(adjusted_rand_score(a, b), abs=1e-12)


def test_the_lessons_worked_examples():
    assert reference.adjusted_rand([1, 1, 1, 2, 2, 2], [1, 1, 2, 2, 3, 3]) == pytest.approx(
        0.8 / 3.3
    )
    X = np.array([[0.0], [2], [10], [14]])
    assert reference.gap_statistic(X, 2, [X * 2**0.5, X * 8**0.5]) == pytest.approx(1.386, abs=1e-3)
    table = [[1, 10], [5, np.nan], [9, 30], [7, 20], [2, 40]]
    assert reference.cluster_profiles(table, [2, 1, 2, 1, 2]).tolist() == [[6, 20], [2, 30]]


def test_the_messy_masses_are_those_of_the_clean_penguins():
    notes = pd.read_csv(LESSON / "data/field_notes.csv").drop_duplicates()
    grams = reference.to_grams(notes["mass"].tolist())
    known = Counter(np.round(grams[np.isfinite(grams)] / 25) * 25)  # The scales had steps of 25 g.
    assert known.total() == 338 and not known - Counter(data.penguins().X[:, 3])


def test_each_student_has_their_own_points_however_the_id_is_typed():
    firsts = {my_data_sets(f"s{number}")[0].tobytes() for number in range(100)}
    assert len(firsts) == 100
    assert np.array_equal(my_data_sets(" AB12 "), my_data_sets("ab12"))
    assert np.array_equal(my_data_sets(1234), my_data_sets("1234"))
    with pytest.raises(UserError, match="STUDENT_ID is empty"):
        my_data_sets("")


def test_every_student_has_both_kinds_of_set_and_no_answer_is_common():
    answers = Counter(tuple(answer_key.true_counts(f"s{number}")) for number in range(1000))
    assert {answer.count(1) for answer in answers} == {1, 2}
    assert len(answers) == 60 and max(answers.values()) < 50


@pytest.mark.slow
def test_the_lessons_rule_finds_the_count_of_every_stored_set():
    ids = {}
    for number in count():
        ids.setdefault(own_data.allotment(number)[0], number)
        if len(ids) == own_data.ROWS:
            break
    rng = np.random.default_rng(0)
    for id in ids.values():
        gaps = [make_data_sets.gaps(X, make_data_sets.one_cloud, rng, 10) for X in my_data_sets(id)]
        assert [1 + np.argmax(g >= g.max() - 0.15) for g in gaps] == answer_key.true_counts(id)


def test_the_self_check_says_the_same_of_every_possible_verdict():
    checks = selfchecks.read(ROOT / "assignments/09_in_practice/09_in_practice.checks")

    def checked(verdicts, id=reference.STUDENT_ID):
        names = {"my_verdicts": verdicts, "STUDENT_ID": id}
        with LocalAnswers(checks.contracts, names, (), 5) as answers:
            return self_check(checks, "my_verdicts", answers)

    (finding,) = {checked(list(verdicts)) for verdicts in product(range(1, 6), repeat=3)}
    assert finding.verdict == "unjudged"
    assert checked([0, 2, 3]).mistake == "not_a_count"
    assert "STUDENT_ID is empty" in checked([1, 2, 3], "").message
    recorded = checks["my_verdicts"]
    assert not recorded.mistakes and {(e.args, e.expected) for e in recorded.examples} == {
        ((), None)
    }


@pytest.mark.parametrize(("changed", "credit"), [(1, 0.5), (2, 0), (3, 0)])
def test_two_right_verdicts_earn_half_and_one_earns_nothing(changed, credit):
    truth = answer_key.true_counts("ab12")
    answer_key.mark_verdicts(truth, "ab12")
    with pytest.raises(Wrong, match=f"{3 - changed} of the 3") as caught:
        answer_key.mark_verdicts([t % 5 + 1 for t in truth[:changed]] + truth[changed:], "ab12")
    assert caught.value.credit == credit


@pytest.mark.parametrize("name", ["fill_missing", "most_typical", "best_agreement"])
def test_the_judge_runs_the_function_that_the_notebook_prints(name):
    cells = nbformat.read(LESSON / "09_in_practice.ipynb", 4).cells
    (printed,) = (cell.source for cell in cells if cell.source.startswith(f"def {name}("))
    sources = printed, inspect.getsource(getattr(breaking, name))
    shown, judged = ([ast.dump(line) for line in ast.parse(s).body[0].body] for s in sources)
    assert shown == judged


def accepts(judge, answer):
    try:
        judge(answer, None)
    except Wrong:
        return False
    return True


@quick
@given(st.lists(st.sampled_from([None, 0, -2, 2, 5]), min_size=1, max_size=5))
def test_any_list_that_is_filled_wrongly_counts(values):
    assume(any(values))
    right = pd.Series(values, dtype=float).pipe(lambda column: column.fillna(column.median()))
    broken = breaking.fill_missing(values) != right.tolist()
    assert accepts(breaking.breaks_fill_missing, values) == broken


@quick
@given(st.lists(st.sampled_from([0, 1, 2, 3, 5, 40]), min_size=4, max_size=8))
def test_any_list_with_a_more_typical_number_counts(numbers):
    totals = {x: sum(abs(x - y) for y in numbers) for x in numbers}
    broken = totals[breaking.most_typical(numbers)] > min(totals.values())
    assert accepts(breaking.breaks_most_typical, numbers) == broken


@quick
@given(label_pairs)
def test_any_labels_that_can_agree_better_count(pairs):
    a, b = map(list, zip(*pairs, strict=True))
    best = max(sum(x == names[y] for x, y in pairs) for names in permutations(range(3)))
    broken = breaking.best_agreement(a, b) < best
    assert accepts(breaking.breaks_best_agreement, [a, b]) == broken
