"""`hint`, and `check` with a name that has no check."""

import pytest

from dendrograder.authoring.suites import Suite
from dendrograder.exercises import Exercise
from dendrolab.checking import hints
from dendrolab.errors import UserError
from lessons import Script, suite_of


@pytest.fixture
def script():
    hints._shown.clear()
    script = Script("06_cutting")
    script.run("from dendrolab import check, hint")
    return script


def test_each_call_gives_the_next_hint_and_then_the_last_again(script):
    rungs = suite_of("06_cutting").exercises["cut_k"].hints
    for expected in [*rungs, rungs[-1]]:
        shown = script.run('hint("cut_k")')
        assert [rung for rung in rungs if rung in shown] == [expected]
    assert "This is the last one" in shown
    assert script.run('hint("labels_of")').startswith("Hint 1 of 4 for `labels_of`")


def test_asking_by_number_does_not_move_on(script):
    assert script.run('hint("cut_k", 3)').startswith("Hint 3 of 4")
    assert script.run("def cut_k(): pass\nhint(cut_k)").startswith("Hint 1 of 4")


@pytest.mark.parametrize(
    ("call", "says"),
    [
        ('hint("cut_k", 5)', "the numbers 1 to 4"),
        ('hint("cut_k", "2")', "the numbers 1 to 4"),
        ('hint("cutk")', 'Did you mean "cut_k"?'),
        ('hint("comparison_argument")', "has no hints"),
        ("hint()", "name in quotes"),
        ('check("comparison_argument")', "✎ comparison_argument: a person marks"),
        ('check("Cut_K ")', 'There is no check for "Cut_K "'),
        ("check()", "name in quotes"),
        ("penguin_labels = [1, 2]\ncheck(penguin_labels)", 'quotes: check("penguin_labels")'),
    ],
)
def test_a_call_that_cannot_be_answered_says_why_and_raises_nothing(script, call, says):
    assert says in script.run(call)


def test_not_started_says_how_to_get_a_hint(script):
    assert 'run hint("cut_k") in a new cell' in script.run('check("cut_k")')
    assert 'from dendrolab import hint; hint("cut_k")' in script.run('del hint\ncheck("cut_k")')


def test_only_a_marked_exercise_fails_its_cell_under_nbgrader(script, monkeypatch):
    monkeypatch.setenv("NBGRADER_EXECUTION", "validate")
    assert "not started" in script.run('check("labels_of")')
    for name in ("cut_k", "no_such_exercise"):
        with pytest.raises(AssertionError, match=name):
            script.run(f'check("{name}")')


def test_one_string_is_one_hint():
    assert Exercise("double", abs, hints="Think.").hints == ["Think."]


def test_a_step_cannot_have_the_name_of_an_exercise(tmp_path):
    (tmp_path / "test_own.py").write_text(
        "from dendrograder.exercises import Exercise, Step\n"
        'size = Exercise("size", abs, steps=[Step("size", abs, [(-1,)])])'
    )
    with pytest.raises(UserError, match="both a step and an exercise called size"):
        Suite(tmp_path, "own")
