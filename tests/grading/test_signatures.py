"""Signatures are equal for work that differs only in names and layout, and for no other."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from builder import blank, solved
from dendrograder.authoring.catalog import open_course
from dendrograder.grading.results import WHOLE_NOTEBOOK, Graded, Mark
from dendrograder.grading.signatures import MAX_CHARACTERS, with_signatures
from dendrolab.checking.findings import Finding

COURSE = open_course()
OWN = """
class Forest:
    def __init__(self, n):
        self.parent = list(range(n))

    def find(self, p):
        while self.parent[p] != p:
            self.parent[p] = self.parent[self.parent[p]]
            p = self.parent[p]
        return p

def kruskal(D):
    forest, tree = Forest(len(D)), []
    for w, p, q in sorted((D[p, q], p, q) for p in range(len(D)) for q in range(p)):
        if forest.find(p) != forest.find(q):
            forest.parent[forest.find(p)] = forest.find(q)
            tree.append((p, q, w))
    return tree
"""
DISGUISED = '''
def kruskal(dist: "matrix") -> list:
    """My own work."""
    import math
    uf, edges = Sets(len(dist)), [ ]
    for (length, a, b) in sorted(
        (dist[a, b], a, b) for a in range(len(dist)) for b in range(a)  # every pair
    ):
        print(a, b)
        if uf.root(a) != uf.root(b):
            uf.up[uf.root(a)] = uf.root(b); edges.append((a, b, length))
    return edges
    raise NotImplementedError()

def unused(): return 1

class Sets:
  def __init__(me, size):
    me.up: list[int] = list(range(size))
  def root(me, x):
    while me.up[x] != x:
      me.up[x] = me.up[me.up[x]]
      x = me.up[x]
    return x
'''


def signed(name, code="", writing="", files=None, **personal):
    assignment = COURSE.assignment(name)
    marks = tuple(
        Mark(Finding(item.id, "manual", ""), None, 1, writing=writing * item.written)
        for item in assignment.items
    )
    return with_signatures(Graded(marks, personal=personal, code=code), assignment, files or {})


def code_of(notebook):
    return "\n\n".join(
        notebook.source(at)
        for at, cell in enumerate(notebook.cells)
        if cell["cell_type"] == "code" and cell["metadata"].get("nbgrader", {}).get("solution")
    )


def test_names_comments_annotations_and_layout_do_not_matter():
    assert signed("05_mst", OWN).signatures == signed("05_mst", DISGUISED).signatures != {}
    assert not signed("05_mst", OWN).from_model


@pytest.mark.parametrize(("old", "new"), [("range(p)", "range(p + 1)"), ("(p, q, w)", "(q, p, w)")])
def test_other_code_has_another_signature(old, new):
    assert signed("05_mst", OWN).signatures != signed("05_mst", OWN.replace(old, new)).signatures


def test_answers_in_a_module_count():
    in_module = signed("05_mst", files={"mine.py": OWN.encode()})
    assert in_module.signatures == signed("05_mst", OWN).signatures


@pytest.mark.parametrize("name", list(COURSE.exercise_ids)[1:])
def test_the_model_answers_are_known_and_the_starter_code_is_nothing(name):
    assert WHOLE_NOTEBOOK in signed(name, code_of(solved(name))).from_model
    assert signed(name, code_of(blank(name))).signatures == {}


def test_one_long_model_answer_is_known_and_a_short_one_may_coincide():
    model = solved("04_ward")
    assert signed("04_ward", model.source("ward_linkage")).from_model == ("ward_linkage",)
    assert signed("04_ward", model.source("merge_cost")).signatures == {}


def test_a_filled_in_hint_is_no_sign_of_copying():
    filled = """
def ward_linkage(X):
    n = len(X)
    clusters = {p: X[p : p + 1] for p in range(n)}
    Z = []
    for new_id in range(n, 2 * n - 1):
        cost, a, b = min(
            (merge_cost(clusters[a], clusters[b]), a, b) for a, b in combinations(clusters, 2)
        )
        clusters[new_id] = np.vstack([clusters.pop(a), clusters.pop(b)])
        Z.append([a, b, np.sqrt(2 * cost), len(clusters[new_id])])
    return np.array(Z)
"""
    assert signed("04_ward", filled).signatures == {}
    assert signed("04_ward", filled.replace("min(", "max(")).signatures != {}


def test_right_by_hand_answers_are_no_sign_of_copying():
    assert signed("01_by_hand", code_of(solved("01_by_hand"))).signatures == {}


def test_long_writing_counts_whatever_its_layout():
    item = next(item for item in COURSE.assignment("01_by_hand").items if item.written)
    copied = item.model_answer.upper().replace(" ", "\n").replace(",", " **")
    assert signed("01_by_hand", writing=copied).from_model == (item.id,)
    assert signed("01_by_hand", writing="Every cluster is one point.").signatures == {}


def test_the_models_id_is_known():
    assert signed("01_by_hand", STUDENT_ID="model-answer").from_model == ("STUDENT_ID",)
    assert signed("01_by_hand", STUDENT_ID="20260017").from_model == ()


@pytest.mark.parametrize("piece", ["+1", ".a", "(", "[0]"])
def test_deep_code_and_a_syntax_error_spoil_no_other_answer(piece):
    code = f"{OWN}\ndef components(n, edges):\n    return n{piece * MAX_CHARACTERS}"
    assert (
        signed("05_mst", code).signatures["kruskal"] == signed("05_mst", OWN).signatures["kruskal"]
    )


@settings(max_examples=50, derandomize=True, database=None, deadline=None)
@given(st.integers(0, len(OWN)), st.text(max_size=3))
def test_any_text_can_be_signed(at, noise):
    assert set(signed("05_mst", OWN[:at] + noise + OWN[at:]).signatures) <= {"kruskal"}
