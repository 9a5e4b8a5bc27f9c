"""Write the example class and its digests. The students are made up; a model wrote their work."""

import shutil
from functools import partial
from pathlib import Path

from builder import Notebook, solved
from dendrograder import intake
from dendrograder.authoring.catalog import open_course
from sample_answers import samples

HERE = Path(__file__).resolve().parent

WITH_LOOPS = """
    n = len(X)
    D = np.zeros((n, n))
    for p in range(n):
        for q in range(p):
            D[p, q] = D[q, p] = np.linalg.norm(X[p] - X[q])
    return D
"""
MEAN_OF_TWO_MEANS = """
    n = len(X)
    D = pairwise_distances(X)
    np.fill_diagonal(D, np.inf)
    ids, sizes, Z = list(range(n)), [1] * n, []
    for step in range(n - 1):
        a, b = np.unravel_index(D.argmin(), D.shape)
        Z.append([ids[a], ids[b], D[a, b], sizes[a] + sizes[b]])
        if method == "single":
            row = np.minimum(D[a], D[b])
        elif method == "complete":
            row = np.maximum(D[a], D[b])
        else:
            row = (D[a] + D[b]) / 2
        D[a, :] = D[:, a] = row
        D[b, :] = D[:, b] = D[a, a] = np.inf
        ids[a], sizes[a] = n + step, sizes[a] + sizes[b]
    return np.array(Z)
"""
ARGUMENT = (
    "At the start each cluster is one point, so between two clusters there is only one distance. "
    "Its $\\min$ and its $\\max$ are the same number, and both linkages pick the "
    "**closest two points**."
)
PROOF = (
    "Both take the shortest edge between two different clusters at every step, so they join the "
    "same points at the same heights. A test tries only some inputs."
)
COLAB = """%matplotlib inline
!pip install numpy
from google.colab import drive
drive.mount("/content/drive")
"""


def in_own_style(name: str, turn: int, *kept: str) -> Notebook:
    """Right, with a short sample answer in place of each model answer but those that are kept."""
    notebook = solved(name)
    pool = [s for s in samples() if s.assignment == name and s.is_right and "import" not in s.code]
    for exercise in dict.fromkeys(s.exercise for s in pool if s.exercise not in kept):
        options = [s for s in pool if s.exercise == exercise and s.code.count("def ") == 1]
        if exercise == "naive_linkage":  # so that a mistake in a helper is seen to cost only once
            options = [s for s in options if "pairwise_distances(" in s.code]
        if options:
            notebook = sorted(options, key=lambda s: len(s.code))[turn % len(options)].within(
                notebook
            )
    return notebook


def students() -> dict[str, Notebook]:
    naive = partial(in_own_style, "02_naive")
    return {
        "amara": naive(0)
        .answer("pairwise_distances", WITH_LOOPS)
        .answer("pairs_compared", "return (n + 1) * n * (n - 1) // 6"),
        "bao": naive(1).answer("naive_linkage", MEAN_OF_TWO_MEANS),
        "carmen": naive(2).answer(
            "pairwise_distances", "return ((X[:, None] - X[None, :]) ** 2).sum(axis=2)"
        ),
        "dmitri": naive(3)
        .write(1, COLAB + solved("02_naive").source(1))
        .after("cluster_distance", "print(cluster_distance(D, [0], [1]", 'input("Go on?")')
        .edit("closest_pair", cell_type="raw")
        .append("pairs_compared", "pairs_compared = pairs_compared(10)"),
        "esi": naive(4).answer(
            "naive_linkage",
            "from scipy.cluster.hierarchy import linkage as build\n\nreturn build(X, method)",
        ),
        "farid": naive(5, "naive_linkage")
        .swap("naive_linkage", "[ids[i], ids[j], height", "[i, j, height")
        .untouched("pairs_compared"),
        "greta": naive(6, "closest_pair").swap(
            "closest_pair", "range(len(clusters))", "range(len(clusters) + 1)"
        ),
        "hiro": solved("01_by_hand")
        .write("STUDENT_ID", 'STUDENT_ID = "hiro"')
        .write("line_linkage", "line_linkage = [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 4, 2]]")
        .write("first_merge_argument", ARGUMENT)
        .untouched("my_merges"),
        "imani": in_own_style("03_lance_williams", 0, "lw_update").swap(
            "lw_update", "abs(d_ac - d_bc)", "(d_ac - d_bc)"
        ),
        "jonas": in_own_style("04_ward", 0, "ward_linkage").swap(
            "ward_linkage", "np.sqrt(2 * max(costs[a, b], 0))", "costs[a, b]"
        ),
        "kavya": in_own_style("05_mst", 0)
        .untouched("prove_equivalence")
        .write("mst_argument", PROOF),
        "luis": solved("02_naive")
        .swap("pairs_compared", "range(2, n + 1))", "range(2, n + 1)")
        .after(-1, "import sys\n\nsys.exit()"),
    }


def digests(folder: Path) -> str:
    found = intake.find([folder], open_course(HERE.parent).exercise_ids)
    return "".join(f"{submission.digest}\n" for submission in found if submission.load)


def main() -> None:
    folder = HERE / "class"
    shutil.rmtree(folder, ignore_errors=True)
    for student, notebook in students().items():
        notebook.save(folder / student)
    (HERE / "digests.txt").write_text(digests(folder))


if __name__ == "__main__":
    main()
