"""The lessons' pictures, their claims, and notebooks that were begun in an earlier release."""

import ast
import json
import re
import time
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.spatial.distance import pdist, squareform
from sklearn.cluster import DBSCAN

from builder import blank, solved
from dendrograder.authoring import skipping
from dendrograder.intake.written_answers import written_answer
from dendrolab import data
from dendrolab.checking.contract import answer_names
from dendrolab.execution import wire
from dendrolab.notebook.cells import Cell, read_cells
from dendrolab.notebook.plan import make_plan
from lessons import COURSE, LESSONS, Script, code_cells, suite_of
from sample_answers import samples

EARLIER = sorted((COURSE.tests / "earlier").iterdir())


def form(value, depth=0):
    """The types in a result: answers that agree in this look alike to a picture."""
    if isinstance(value, np.ndarray):
        return f"{type(value).__name__} {value.dtype.kind}{value.ndim}"
    if isinstance(value, list | set) and depth < 3:
        return f"{type(value).__name__}{sorted({form(item, depth + 1) for item in value})}"
    return type(value).__name__


def right_answers(name, script):
    """For each form of result but the model answer's, the quickest right answer that gives it."""
    suite, checks = suite_of(name), COURSE.assignment(name).self_check
    answers = [(id, variant) for id, each in suite.exercises.items() for variant in each.variants]
    for sample in samples():
        # One that sets its own id is right for other points than the lesson draws.
        if sample.assignment == name and sample.is_right and "STUDENT_ID" not in sample.code:
            exec(sample.code, names := dict(script.names))
            answers.append((sample.exercise, names[sample.exercise]))

    def tried(id, answer):
        start, result = time.process_time(), answer
        if callable(answer):
            example = max(checks(id).examples, key=lambda each: (each.size or 0) == 5)
            result = answer(*deepcopy(example.args))
        return time.process_time() - start, (id, form(wire.decode(wire.encode(result)))), answer

    ids = suite.exercises.keys() - {"prove_equivalence"}  # which returns nothing
    usual = {tried(id, script.names[id])[1] for id in ids}
    runs = sorted((tried(*each) for each in answers if each[0] in ids), key=lambda run: -run[0])
    return {kind: answer for _, kind, answer in runs if kind not in usual}


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", LESSONS[:8])
def test_what_a_check_accepts_the_cells_below_it_can_use(name):
    script = Script(name)
    cells = [c for c in code_cells(solved(name)) if not c.startswith(("check(", "practice("))]
    for cell in cells:
        script.run(cell)
    references = {id: exercise.reference for id, exercise in suite_of(name).exercises.items()}
    for (id, kind), answer in right_answers(name, script).items():
        script.names.update(references | {id: answer})
        for cell in (cell for cell in cells if re.search(rf'needs\(.*"{id}"', cell)):
            assert "This cell" not in script.run(cell), (id, kind)


def test_merges_are_drawn_in_every_spelling_that_is_accepted():
    script = Script("01_by_hand")
    script.run("from dendrolab import check, draw, needs\nline = [0, 1, 5, 6]")
    script.run("line_merges = [(0, 1.001, 1), ([5], (6,), 1), ({0, 1}, range(5, 7), 4)]")
    assert script.run('check("line_merges")').startswith("✓")
    assert not script.run(next(c for c in code_cells(blank("01_by_hand")) if "line_merges, t" in c))
    assert "{0, 1} with {5, 6} at 4" in script.pictures[0]


@pytest.mark.parametrize("name", LESSONS[:8])
def test_an_error_in_an_answer_cell_does_not_stop_run_all(name):
    for cell in blank(name).cells:
        if cell["cell_type"] == "code" and cell["metadata"].get("nbgrader", {}).get("solution"):
            assert "raises-exception" in cell["metadata"]["tags"]


def plan_of(name, cells):
    assignment = COURSE.assignment(name)
    return make_plan(cells, assignment.lesson_cells, answer_names(assignment.suite.contracts))


def cells_of(notebook):
    return read_cells(notebook.text().encode(), "work.ipynb")


@pytest.mark.parametrize("file", EARLIER, ids=lambda file: file.name)
def test_cells_of_an_earlier_release_are_not_taken_for_the_students_own(file):
    old = read_cells(file.read_bytes(), file.name)
    plan = plan_of(file.stem, [*old, *cells_of(solved(file.stem))])
    assert (plan.scratch, plan.has_extras, plan.notes) == (set(), False, [])


def test_earlier_prose_beside_a_written_answer_is_not_the_answer():
    lesson = COURSE.assignment("06_cutting").lesson_cells
    old = json.loads((COURSE.tests / "earlier/06_cutting.json").read_bytes())["cells"]
    before, after = (Cell("markdown", "".join(cell["source"])) for cell in old[-2:])
    cells = [before, Cell("markdown", "A tree, then K-Means."), after]
    assert written_answer(cells, lesson, "comparison_argument") == "A tree, then K-Means."


USES_STEPS = """
    D, clusters, ids, Z = pairwise_distances(X), [[p] for p in range(len(X))], range(len(X)), []
    while len(clusters) > 1:
        i, j, height = closest_pair(D, clusters, method)
        Z.append([ids[i], ids[j], height, len(clusters[i] + clusters[j])])
        clusters, ids = next_clusters(clusters, i, j), next_ids(ids, i, j)
    return Z
"""


def test_steps_and_hints_leave_no_note_and_a_step_runs_if_an_answer_calls_it():
    asked = solved("02_naive").after("closest_pair", 'hint("closest_pair")')
    uses = asked.answer("naive_linkage", USES_STEPS)
    for notebook, runs in [(asked, False), (uses, True), (uses.untouched("next_ids"), True)]:
        plan = plan_of("02_naive", cells_of(notebook))
        assert (plan.notes, plan.has_extras) == ([], False)
        assert any("next_ids" in step.binds for step in plan.steps) == runs


def says(name, text):
    return any(text in "".join(cell["source"]) for cell in blank(name).cells)


def sizes(X, method, k):
    return sorted(np.bincount(fcluster(linkage(X, method), k, "maxclust"))[1:].tolist())


def test_the_outlier_takes_a_cluster_except_under_ward():
    X = np.vstack([data.three_blobs()[::2], [[0.0, -3.0]]])
    assert all(sizes(X, method, 3) == [1, 10, 20] for method in ("single", "complete", "average"))
    assert sizes(X, "ward", 3) == [10, 10, 11] and says("02_naive", "11, 10 and 10")


def test_a_larger_sample_moves_single_linkage_too():
    script = Script("04_ward")
    script.run(code_cells(blank("04_ward"))[0] + "\nblobs = data.three_blobs()")
    table = script.run(next(cell for cell in code_cells(blank("04_ward")) if "resampled" in cell))
    assert re.search(r"single +1.73 +1.73 +1.01", table) and says("04_ward", "1.73 to 1.01")


def test_a_shared_unit_is_no_reason_to_leave_columns_alone():
    penguins = data.penguins()

    def misplaced(X):
        found = fcluster(linkage(X, "ward"), 3, "maxclust")
        return len(X) - pd.crosstab(penguins.species, found).max().sum()

    X = penguins.X[:, :3]
    assert (misplaced(X), misplaced(X / X.std(axis=0))) == (56, 8)
    assert says("06_cutting", "misplaces 56 birds without standardising, and 8 with it")


def test_a_border_point_does_not_connect_two_clusters():
    X = np.array([[-1], [-0.9], [-0.8], [0], [1], [2], [2.8], [2.9], [3]])
    assert set(DBSCAN(eps=1, min_samples=4).fit_predict(X)) == {0, 1}
    assert says("06_cutting", "A border point never connects two clusters")


@pytest.mark.filterwarnings("ignore")
def test_scipy_reads_a_square_matrix_as_points():
    X = data.bridge()
    right, D = cophenet(linkage(X, "average")), squareform(pdist(X))
    assert np.allclose(cophenet(linkage(squareform(D), "average")), right)
    assert not np.allclose(cophenet(linkage(D, "average")), right)
    assert says("06_cutting", 'linkage(squareform(D), "average")')


def never_set(cells):
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    names = [node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.Name)]
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    stored |= {node.arg for node in ast.walk(ast.parse(code)) if isinstance(node, ast.arg)}
    return {name.id for name in names} - stored - set(re.findall(r"def (\w+)", code))


@pytest.mark.parametrize("name", LESSONS[:8])
def test_skipping_an_exercise_takes_away_nothing_that_other_cells_use(name):
    cells = json.loads(COURSE.assignment(name).solution.read_bytes())["cells"]
    for id in suite_of(name).exercises:
        gone = skipping.removable(cells, [id])
        assert gone or id not in ("slink", "nn_chain", "diana")
        assert never_set(skipping.without(cells, gone)) <= never_set(cells), id
