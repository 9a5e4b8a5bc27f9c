"""Every kind's answers, against solvers that see only what the student sees."""

import re
from collections import Counter
from random import Random
from xml.etree import ElementTree

import pytest

from dendrolab.questions import Choice, Figure, Table, bank, show
from dendrolab.questions.clusters import random_tree
from dendrolab.questions.figures import dendrogram
from dendrolab.questions.records import TOLERANCE
from question_solvers import as_seen, body, cluster, numbers, solver

KINDS = {kind.name: kind for kind in bank.all_kinds()}


@pytest.mark.parametrize("name", KINDS)
@pytest.mark.parametrize("seeds", [20, pytest.param(1000, marks=pytest.mark.slow)])
def test_one_answer_in_pencil_numbers_for_equal_work(name, seeds):
    workloads, keys = set(), Counter()
    for seed in range(seeds):
        problem = KINDS[name].problem(seed)
        answers, work = solver(KINDS[name])(as_seen(problem))
        for part, answer in zip(problem.parts, answers, strict=True):
            assert all(part.mistakes.values())
            if isinstance(part, Choice):
                assert part.answer == answer, seed
            else:
                # The printed key is the exact answer, so nothing needs rounding.
                assert abs(numbers(part.key)[0] - answer) < 1e-6 and abs(answer) < 1500, seed
                assert all(abs(wrong - answer) > 2 * TOLERANCE for wrong in part.mistakes), seed
                assert show(answer) in _words(problem.solution), seed
        options = [len(getattr(part, "options", [])) for part in problem.parts]
        workloads.add(repr((work, options, len(problem.given), len(problem.solution))))
        keys.update(enumerate(part.key for part in problem.parts))
    assert len(workloads) == 1
    assert seeds < 1000 or max(keys.values()) < 0.7 * seeds, "one answer is a good guess"


def _words(blocks):
    return " ".join(
        str(b.cells if isinstance(b, Table) else b) for b in blocks if not isinstance(b, Figure)
    )


def test_every_lesson_has_practice():
    assert {kind.lesson[:2] for kind in KINDS.values()} == {f"0{i}" for i in range(1, 10)}


def test_a_dendrogram_draws_what_its_text_says():
    for seed in range(50):
        merges = random_tree(Random(seed), "ABCDEFG")
        svg = ElementTree.fromstring(dendrogram(merges).svg)
        tips = {text.text: float(text.get("x")) for text in svg.findall("{*}text")}
        _axis, *bars = (numbers(path.get("d")) for path in svg.findall("{*}path"))
        floor, top = bars[0][1], bars[-1][2]
        for merge, (left, _, level, right, _) in zip(merges, bars, strict=True):
            assert (left, right) == pytest.approx((tips[merge.left], tips[merge.right]), abs=1)
            share = merge.height / merges[-1].height
            assert level == pytest.approx(floor - share * (floor - top), abs=1)
            tips[merge.members] = (left + right) / 2


def test_points_on_a_line_never_answer_the_exercise_on_the_second_merge():

    for seed in range(100):
        line = body(as_seen(KINDS["line_complete"].problem(seed)))
        single, complete = (cluster(abs(line - line.T), m)[1][:2] for m in ("single", "complete"))
        assert single == complete


@pytest.mark.parametrize("name", KINDS)
def test_no_text_shows_python_by_accident(name):
    problem = KINDS[name].problem(0)
    words = _words([b for b in [*problem.given, *problem.solution] if isinstance(b, str)])
    assert not re.search(r"\d\.\d{3}|\d\.0\b|np\.|None\b(?! of)|(?<![\w)])-\d", words)
