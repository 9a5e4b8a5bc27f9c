from itertools import islice

import pytest

from dendrolab import practice
from dendrolab.cli import main
from dendrolab.errors import UserError
from dendrolab.questions import Problem, bank, kind, number, show
from dendrolab.quiet import quietly

KINDS = bank.all_kinds()
HEAD = "from dendrolab.questions import *\n@kind('Mine', lesson='02_naive', minutes=1)\n"


def names(wanted):
    return [kind.name for kind in bank.select(KINDS, wanted)]


def test_a_name_is_a_kind_a_topic_or_a_lesson():
    assert names("cophenetic") == ["cophenetic"]
    assert names("average") == ["matrix_average", "plane_average", "which_linkage"]
    assert names("04_ward") == names("4") == names("04_Ward.ipynb") == ["ward_line", "ward_next"]
    assert names("Lance–Williams") == ["one_update"]


def test_an_unknown_name_gets_a_suggestion():
    with pytest.raises(UserError, match="Did you mean 'average'"):
        practice("avrage")


def test_practice_is_silent_under_the_grader(capsys):
    practice("cophenetic")
    assert "Cophenetic" in capsys.readouterr().out
    with quietly():
        practice("cophenetic")
    assert not capsys.readouterr().out


def test_practice_never_shows_a_quiz_problem_even_of_a_small_kind_and_with_its_seed():
    @kind("Double", lesson="any", minutes=1)
    def double(rng):
        n = rng.randrange(12)
        return Problem([f"Double {n}."], [number("Result", 2 * n)], ["Add it to itself."])

    drawn = {
        use: [p.given[0] for p in islice(bank.problems(double, "seed", use), 15)]
        for use in ("practice", "quiz")
    }
    assert not set(drawn["practice"]) & set(drawn["quiz"])
    assert len({*drawn["practice"], *drawn["quiz"]}) == 12
    for texts in drawn.values():  # nothing repeats before the rest has been used
        assert set(texts[: len(set(texts))]) == set(texts)


def test_mistakes_that_give_the_answer_are_left_out():
    part = number("x", 2.5, (2.504, "too near"), (3, "kept"), (3.001, "the same again"))
    assert part.mistakes == {3: "kept"}


def test_numbers_are_shown_plainly():
    assert [*map(show, [100, 0, -0.001, -2.5, 7.666])] == ["100", "0", "0", "−2.5", "7.67"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("x = 1", "defines no kind"),
        ("def (", "mine.py failed: SyntaxError"),
        (HEAD + "def cophenetic(rng): pass", "Two kinds are called cophenetic"),
        (HEAD + "def mine(rng): 1 / 0", "mine failed at line 3 of mine.py: ZeroDivisionError"),
        (HEAD + "def mine(rng): pass", "returned None 20,000 times"),
        (HEAD + "def mine(rng): return 7", "must return a Problem"),
        (HEAD + "def mine(rng): return Problem('text', [], [])", "`given` must be a list"),
        (HEAD + "def mine(rng): choice(rng, 'x', 'a', {'a': ''})", "equals its answer"),
        (HEAD + "def mine(rng): choice(rng, 'x', 1, {2: ''})", "must be text"),
    ],
)
def test_a_fault_in_an_added_file_is_named(tmp_path, capsys, source, message):
    (file := tmp_path / "mine.py").write_text(source)
    page = tmp_path / "page.html"
    assert main(["practice", "mine", "--add", str(file), "--out", str(page)]) == 2
    assert message in capsys.readouterr().err
    assert not page.exists()


def test_the_page_must_be_html(tmp_path, capsys):
    assert main(["practice", "--out", str(tmp_path / "work.ipynb")]) == 2
    assert "must end in .html" in capsys.readouterr().err
