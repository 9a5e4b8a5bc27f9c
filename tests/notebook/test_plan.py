"""Which of a notebook's statements are run, and what the student is told about the rest."""

import pytest

from dendrolab.notebook.cells import Cell
from dendrolab.notebook.plan import make_plan
from dendrolab.notebook.records import AnswerNames

WANTED = AnswerNames(("f", "g"), ("f", "g"))
F, G = "def f(n):\n    return n", "def g(n):\n    return f(n) * SIX"
BLANK = "def f(n):\n    raise NotImplementedError()"


def cells_of(sources):
    return [each if isinstance(each, Cell) else Cell("code", each) for each in sources]


def plan_of(*sources, released=(), **options):
    return make_plan(cells_of(sources), cells_of(released), WANTED, **options)


def texts(plan):
    return [step.text for step in plan.steps]


def test_only_what_the_answers_depend_on_is_run():
    plan = plan_of("SIX = 6\nunused = 7", F, "while True:\n    pass", G)
    assert texts(plan) == ["SIX = 6", F, G]
    assert plan.uses == {"f": [], "g": ["f"]}
    assert plan.has_extras and "cell 1, cell 3" in plan.notes[0]


def test_a_statement_that_changes_a_needed_object_is_needed():
    assert "SIX.append(6)" in texts(plan_of("SIX = []", "SIX.append(6)", F, G))


def test_a_retry_runs_the_rest_too_and_knows_when_the_answer_was_checked():
    plan = plan_of("SIX = 6", F, G, 'check("g")', "SIX = 7", "unused = 1", focus="g")
    assert texts(plan)[-1] == "unused = 1"
    assert texts(plan)[plan.checkpoint.step] == "SIX = 7" and "SIX" in plan.checkpoint.names


def test_a_syntax_error_spoils_only_its_own_statement():
    plan = plan_of(f"def g(n)\n    return 1\n\n{F}")
    assert texts(plan) == [F]
    verdict, message, kind = plan.load_errors["g"]
    assert (verdict, kind) == ("error", "SyntaxError") and message.startswith("cell 1, line 1")


def test_a_misspelt_name_is_pointed_out():
    wanted = AnswerNames(("longest_run",), ("longest_run",))
    plan = make_plan([Cell("code", "def longest_runs(word):\n    return 1")], (), wanted)
    assert "You define longest_runs" in plan.load_errors["longest_run"].message


@pytest.mark.parametrize(
    ("sources", "note"),
    [
        ([F, BLANK], None),
        ([Cell("markdown", f"```python\n{F}\n```")], "does not keep as code"),
        (["def f(n):", "    return n"], None),
        ([f"%%time\n{F}"], None),
        ([F.replace("    ", "\xa0" * 4)], "odd spaces"),
    ],
)
def test_an_answer_is_found_in_a_damaged_notebook(sources, note):
    plan = plan_of(*sources)
    names = {}
    for step in plan.steps:
        exec(step.code, names)
    assert names["f"](3) == 3
    assert note in plan.notes[0] if note else not plan.notes


def test_a_deleted_line_of_the_lesson_is_put_back():
    plan = plan_of(F, G, released=["SIX = 6"])
    assert texts(plan)[0] == "SIX = 6" and "The released one was used" in plan.notes[0]
