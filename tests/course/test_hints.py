"""Every lesson's hints and steps."""

import re
from collections.abc import Iterable
from textwrap import indent
from zipfile import ZipFile

import pytest

from builder import ROOT, blank, solved
from dendrograder.authoring.catalog import open_course
from dendrograder.grading.runs import run_tests
from dendrograder.publish.handout import handout
from dendrolab.checking import selfchecks
from dendrolab.checking.diagnosis import diagnose, try_examples
from dendrolab.checking.failures import Failure
from lessons import LESSONS, Script, code_cells, suite_of

STEEP = {"naive_linkage", "lw_linkage", "cut_k", "slink", "nn_chain", "diana"}


def declared(name):
    return {**suite_of(name).exercises, **suite_of(name).steps}


def with_model_answers(name):
    script = Script(name)
    notebook = solved(name)
    script.run(code_cells(notebook)[0])
    for id, exercise in declared(name).items():
        if not exercise.contract.by_hand:
            script.run(notebook.source(id))
    return script


def pastes(name, exercise):
    """Each piece of code in a hint as the answer, with nothing thoughtful done to its blanks."""
    id, stub = exercise.id, blank(name).source(exercise.id)
    for rung in exercise.hints:
        pieces = [a or b for a, b in re.findall(r"```python\n(.*?)```|`([^`]+)`", rung, re.S)]
        for piece in {p.replace("____", filler) for p in pieces for filler in ("____", "None")}:
            if exercise.contract.by_hand:
                yield f"{id} = {piece}"
            else:
                head = stub.partition("    # YOUR CODE HERE")[0]
                yield head + indent(piece if "\n" in piece else f"return {piece}", "    ")


def test_every_function_has_three_or_four_hints_and_the_steep_ones_have_steps():
    exercises = [each for name in LESSONS for each in declared(name).values()]
    assert {e.id for e in exercises if e.steps} >= STEEP
    assert [e.id for e in exercises if not e.contract.by_hand and len(e.hints) not in (3, 4)] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_no_hint_can_be_pasted_for_marks(name):
    """The student's other answers and steps are all right, so a hint may call them."""
    suite, right, tried = suite_of(name), with_model_answers(name).names, 0
    for id, exercise in declared(name).items():
        for source in pastes(name, exercise):
            names = dict(right)
            try:
                exec(source, names)
            except Exception:
                continue
            tried += 1
            with suite.answers(exercise, names[id], seconds=0.05) as answers:
                if id in suite.exercises:
                    assert not run_tests(suite, exercise, answers).share, source
                else:
                    trials = try_examples(suite.self_check(exercise), answers)
                    assert trials[-1].failure, source
    assert tried


@pytest.mark.parametrize("name", [name for name in LESSONS if suite_of(name).steps])
def test_each_step_accepts_its_model_answer_and_names_its_mistakes(name):
    script, suite = with_model_answers(name), suite_of(name)
    for id, step in suite.steps.items():
        assert f'check("{id}")' in code_cells(blank(name))
        assert script.run(f'check("{id}")').startswith(f"✓ {id}: right on all")
        for mistake in step.mistakes:
            with suite.answers(step, mistake.answer) as answers:
                assert diagnose(suite.self_check(step), answers).mistake == mistake.slip.id


@pytest.mark.parametrize("junk", [None, 3, "ab", [], [[]], [1, 2], [[1], 2], {"a": 1}, [[[0]], []]])
def test_a_step_rejects_junk_with_a_message(junk):
    for step in (step for name in LESSONS for step in suite_of(name).steps.values()):
        args = step.parts[0].draws[-1]
        right = step.expected(args)
        if junk != (list(right) if isinstance(right, Iterable) else right):
            with pytest.raises(Failure):
                step.verify(lambda *_args: junk, *args)


@pytest.mark.slow
@pytest.mark.parametrize("limit", [0, 2])
def test_a_handout_holds_no_hint_beyond_the_limit(tmp_path, limit):
    (tmp_path / "course.toml").write_text(f"hints = {limit}")
    handout(open_course(tmp_path), "02_naive", tmp_path / "out.zip")
    ZipFile(tmp_path / "out.zip").extractall(tmp_path / "out")
    files = (path for path in (tmp_path / "out").rglob("*") if path.is_file())
    text = "".join(path.read_text(errors="replace") for path in files)
    given = selfchecks.read(tmp_path / "out/02_naive/02_naive.checks").hints
    for id, exercise in declared("02_naive").items():
        assert given.get(id, []) == exercise.hints[:limit]
    assert "____" in (ROOT / "assignments/02_naive/02_naive.checks").read_text()
    assert "____" not in text
