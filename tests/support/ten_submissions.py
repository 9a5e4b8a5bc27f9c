"""Ten model-written, undamaged answers to 02_naive, which every way of grading must mark alike."""

from builder import blank, solved

NAME = "02_naive"
FULL = {
    "pairwise_distances": 3,
    "cluster_distance": 3,
    "closest_pair": 3,
    "naive_linkage": 9,
    "pairs_compared": 2,
}
_RIGHT = solved(NAME)
_HALVES = """
    n = len(X)
    D = pairwise_distances(X) + np.diag([np.inf] * n)
    ids, sizes, Z = list(range(n)), [1] * n, []
    join = {"single": np.minimum, "complete": np.maximum, "average": lambda a, b: (a + b) / 2}
    for step in range(n - 1):
        i, j = np.unravel_index(D.argmin(), D.shape)
        sizes[i] += sizes[j]
        Z.append([ids[i], ids[j], D[i, j], sizes[i]])
        D[i] = D[:, i] = join[method](D[i], D[j])
        D[j] = D[:, j] = D[i, i] = np.inf
        ids[i] = n + step
    return Z
"""
_GRAM = """
    squares = (X * X).sum(axis=1)
    return np.sqrt(np.maximum(squares[:, None] + squares - 2 * X @ X.T, 0))
"""
_SCIPY = "from scipy.cluster.hierarchy import linkage as tree\nreturn tree(X, method)"

# Each student's notebook, and the marks that differ from full marks.
CLASS = {
    "right": (_RIGHT, {}),
    "blank": (blank(NAME), dict.fromkeys(FULL, 0)),
    "gram": (_RIGHT.answer("pairwise_distances", _GRAM), {}),
    "chatty": (_RIGHT.answer("pairs_compared", "print(n)\nreturn (n**3 - n) // 6"), {}),
    "halves": (_RIGHT.answer("naive_linkage", _HALVES), {"naive_linkage": 6.3}),
    "delegates": (_RIGHT.answer("naive_linkage", _SCIPY), {"naive_linkage": 0}),
    "raises": (_RIGHT.answer("pairs_compared", "return n / 0"), {"pairs_compared": 0}),
    "hangs": (_RIGHT.answer("pairs_compared", "while True:\n    n += 1"), {"pairs_compared": 0}),
    "squared": (
        _RIGHT.answer("pairwise_distances", "return ((X[:, None] - X) ** 2).sum(axis=2)"),
        {"pairwise_distances": 0},
    ),
    "only_single": (
        _RIGHT.answer("cluster_distance", "return min(D[a, b] for a in A for b in B)"),
        {"cluster_distance": 1},
    ),
}
MARKS = {student: FULL | lost for student, (_, lost) in CLASS.items()}


def marks_in(results):
    rows = [row for row in results["tests"] if "extra_data" in row]
    return {row["extra_data"]["exercise"]: row["score"] for row in rows}
