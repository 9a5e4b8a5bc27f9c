"""Write the example class and its digests. The students are made up; a model wrote their work."""

import shutil
from pathlib import Path

from builder import Notebook, solved
from dendrograder import intake
from dendrograder.authoring.catalog import open_course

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
COLAB = """%matplotlib inline
!pip install numpy
from google.colab import drive
drive.mount("/content/drive")
"""


def students() -> dict[str, Notebook]:
    naive = solved("02_naive")
    return {
        "amara": naive.answer("pairwise_distances", WITH_LOOPS).answer(
            "pairs_compared", "return (n + 1) * n * (n - 1) // 6"
        ),
        "bao": naive.answer("naive_linkage", MEAN_OF_TWO_MEANS),
        "carmen": naive.answer(
            "pairwise_distances", "return ((X[:, None] - X[None, :]) ** 2).sum(axis=2)"
        ),
        "dmitri": naive.write(1, COLAB + naive.source(1))
        .after("cluster_distance", "print(cluster_distance(D, [0], [1]", 'input("Go on?")')
        .edit("closest_pair", cell_type="raw")
        .append("pairs_compared", "pairs_compared = pairs_compared(10)"),
        "esi": naive.answer(
            "naive_linkage",
            "from scipy.cluster.hierarchy import linkage as build\n\nreturn build(X, method)",
        ),
        "farid": naive.swap("naive_linkage", "[ids[i], ids[j], height", "[i, j, height").untouched(
            "pairs_compared"
        ),
        "greta": naive.swap("closest_pair", "range(len(clusters))", "range(len(clusters) + 1)"),
        "hiro": solved("01_by_hand")
        .write("STUDENT_ID", 'STUDENT_ID = "hiro"')
        .write("line_linkage", "line_linkage = [[0, 1, 1, 2], [2, 3, 1, 2], [4, 5, 4, 2]]")
        .untouched("my_merges"),
        "imani": solved("03_lance_williams").swap("lw_update", "abs(d_ac - d_bc)", "(d_ac - d_bc)"),
        "jonas": solved("04_ward").swap(
            "ward_linkage", "np.sqrt(2 * max(costs[a, b], 0))", "costs[a, b]"
        ),
        "kavya": solved("05_mst").untouched("prove_equivalence"),
        "luis": naive.swap("pairs_compared", "range(2, n + 1))", "range(2, n + 1)").after(
            -1, "import sys\n\nsys.exit()"
        ),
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
