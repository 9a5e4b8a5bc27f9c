"""A second way to each kind's answers, by brute force or with SciPy and scikit-learn.

A solver sees only what a student sees: the given blocks and the labels. It returns every part's
answer, and a measure of the work that it took. It fails if a problem has a tie.
"""

import re
from collections import defaultdict
from functools import cache
from itertools import combinations, pairwise
from statistics import fmean
from types import SimpleNamespace

import numpy as np
from scipy.cluster.hierarchy import cophenet, fcluster, linkage
from scipy.sparse.csgraph import minimum_spanning_tree
from scipy.spatial import distance
from sklearn.metrics import adjusted_rand_score, silhouette_samples

from dendrolab.questions import Code, Figure, Table

RULES = {"single": min, "complete": max, "average": fmean}


def as_seen(problem):
    def first(block_type):
        return next((b for b in problem.given if isinstance(b, block_type)), None)

    table, figure, code = first(Table), first(Figure), first(Code)
    return SimpleNamespace(
        text=" ".join(block for block in problem.given if isinstance(block, str)),
        cells=table and table.cells,
        tables=[block.cells for block in problem.given if isinstance(block, Table)],
        alt=figure and figure.alt,
        code=code and code.text,
        labels=[part.label for part in problem.parts],
        options=[list(getattr(part, "options", [])) for part in problem.parts],
    )


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def body(seen):
    return np.array([[numbers(cell)[0] for cell in row[1:]] for row in seen.cells[1:]])


def matrix(seen):
    """The table's distances, which must be those of a metric."""
    D = body(seen)
    assert (D == D.T).all() and (D[:, None, :] <= D[:, :, None] + D[None, :, :]).all()
    return D


def only(values):
    (value,) = values
    return value


def smallest(costs):
    best, second, *_ = *sorted(costs, key=costs.get), None
    assert second is None or costs[second] > costs[best] + 1e-9, "a tie"
    return best


def braces(indices):
    return "{" + ", ".join("ABCDE"[i] for i in sorted(indices)) + "}"


def agglomerate(n, cost):
    clusters, merges = [(i,) for i in range(n)], []
    while len(clusters) > 1:
        costs = {pair: cost(*pair) for pair in combinations(clusters, 2)}
        a, b = smallest(costs)
        merges.append((a, b, costs[a, b]))
        clusters = [c for c in clusters if c not in (a, b)] + [a + b]
    return merges


def cluster(D, method):
    rows = D.tolist()
    return agglomerate(len(D), lambda A, B: RULES[method]([rows[a][b] for a in A for b in B]))


def tree(seen):
    """The drawn tree as SciPy's Z, and the names of its points."""
    bars = re.findall(r"\{(.*?)\} joins \{(.*?)\} at (\d+)", seen.alt)
    bars = [(frozenset(a.split(", ")), frozenset(b.split(", ")), int(h)) for a, b, h in bars]
    names = sorted(bars[-1][0] | bars[-1][1])
    ids = [frozenset(name) for name in names] + [a | b for a, b, _ in bars]
    Z = np.array(
        [[*sorted([ids.index(a), ids.index(b)]), h, len(a | b)] for a, b, h in bars], float
    )
    assert (np.diff(Z[:, 2]) > 0).all()
    return Z, names


def meetings(seen):
    Z, names = tree(seen)
    return distance.squareform(cophenet(Z)), names


def merges(seen):
    method = only(re.findall(r"(\w+) linkage", seen.text))
    if seen.alt:
        X = body(seen).T
        assert numbers(seen.alt) == X.ravel().tolist()
        D = distance.cdist(X, X, "cityblock" if "Manhattan" in seen.text else "euclidean")
    else:
        D = abs(body(seen) - body(seen).T) if "line" in seen.text else matrix(seen)
    steps = cluster(D, method)
    power = 2 if "Squared" in seen.labels[0] else 1
    answers = [height**power for *_, height in steps] + [braces(min(steps[-1][:2], key=len))]
    return answers, sorted(len(a + b) for a, b, _ in steps)


def which_linkage(seen):
    Z, _ = tree(seen)
    fits = []
    for method in RULES:
        theirs = linkage(distance.squareform(matrix(seen)), method)
        if np.allclose(theirs, Z):
            fits.append(f"{method.capitalize()} linkage")
    return [only(fits or ["None of these"])], Z[:, 3].tolist()


def read_tree(seen):
    C, names = meetings(seen)
    row = C[names.index(re.search(r"with (\w) soonest", seen.labels[0])[1])]
    _, first, second, *_ = np.unique(row)
    soonest = smallest({option: row[names.index(option)] for option in seen.options[0]})
    return [soonest, first, sum(row <= second)], len(names)


def write_z(seen):
    Z, names = tree(seen)
    return list(Z[int(numbers(seen.text)[-1])]), len(names)


def cut_tree(seen):
    Z, names = tree(seen)
    (h,), (k,) = numbers(seen.labels[0]), numbers(seen.labels[1])
    labels = fcluster(Z, k, "maxclust")
    low, high = smallest({(a, b): a - b for a, b in pairwise(Z[:, 2])})
    return [
        fcluster(Z, h, "distance").max(),
        sum(labels == labels[names.index(seen.labels[1][-2])]),
        fcluster(Z, (low + high) / 2, "distance").max(),
    ], len(names)


def cophenetic(seen):
    C, names = meetings(seen)
    pairs = [label.split()[1::2] for label in seen.labels]
    return [C[names.index(a), names.index(b)] for a, b in pairs], len(names)


def slink_pointers(seen):
    C, _ = meetings(seen)
    answers, bars = [], 0
    for label in seen.labels[::2]:
        j = int(only(numbers(label)))
        height = C[j, j + 1 :].min()
        answers += [height, np.flatnonzero(C[j] <= height).max()]
        bars += len(set(C[j][C[j] <= height]))
    return answers, bars


@cache
def _signs():
    """For each way that two merges can relate, the orders of their heights in random data."""
    signs, rng = defaultdict(set), np.random.default_rng(0)
    for _ in range(400):
        D = distance.squareform(distance.pdist(rng.random((6, 2))))
        found = [(m, {a, b}, h) for m in RULES for a, b, h in _as_sets(cluster(D, m))]
        for m1, pair1, h1 in found:
            for m2, pair2, h2 in found:
                signs[_relation(m1, pair1, m2, pair2)].add(np.sign(round(h1 - h2, 9)))
    return signs


def _as_sets(steps):
    return [(frozenset(a), frozenset(b), h) for a, b, h in steps]


def _relation(m1, pair1, m2, pair2):
    """All that a statement says, once the names of the points are forgotten."""
    first, second = sorted(pair1, key=len), sorted(pair2, key=len)
    overlaps = sorted((len(a), len(b), len(a & b)) for a in first for b in second)
    return m1, m2, tuple(overlaps)


def compare_heights(seen):
    answers = []
    for label in seen.labels:
        said = []
        for method, *sides in re.findall(r"(\w+) linkage joins \{(.*?)\} and \{(.*?)\}", label):
            said += [method.lower(), {frozenset(side.split(", ")) for side in sides}]
        signs = _signs()[_relation(*said)]
        words = {1: "The first is higher", -1: "The second is higher", 0: "They are the same"}
        answers.append("Cannot tell" if {1, -1} <= signs else words[only(signs)])
    return answers, None


def one_update(seen):
    ((ab, ac, bc),), (size_a, size_b) = body(seen), numbers(seen.text)
    alpha, beta, gamma = numbers(seen.labels[0])
    made_up = np.dot([alpha, alpha, beta, gamma], [ac, bc, ab, abs(ac - bc)])
    return [made_up, fmean([ac] * int(size_a) + [bc] * int(size_b))], None


def _increase(A, B):
    def scatter(X):
        return ((X - X.mean(axis=0)) ** 2).sum()

    return scatter(np.vstack([A, B])) - scatter(A) - scatter(B)


def ward_line(seen):
    X = np.array(numbers(seen.text))[:, None]
    steps = agglomerate(4, lambda a, b: _increase(X[list(a)], X[list(b)]))
    height = linkage(X, "ward")[-1, 2]
    return [cost for *_, cost in steps] + [height**2], [len(a + b) for a, b, _ in steps]


def ward_next(seen):
    columns = list(zip(*seen.cells, strict=True))[1:]
    clusters = {name: np.tile(numbers(at), (int(size), 1)) for name, size, at in columns}
    costs = {f"{a} and {b}": _increase(clusters[a], clusters[b]) for a, b in combinations("ABC", 2)}
    return [smallest(costs), min(costs.values())], len(clusters)


def spanning_tree(seen):
    D = matrix(seen)
    T = minimum_spanning_tree(D).toarray()
    T += T.T
    looked_at = [(a, b) for a, b in combinations(range(5), 2) if D[a, b] <= T.max()]
    skipped = only("ABCDE"[a] + "ABCDE"[b] for a, b in looked_at if not T[a, b])
    assert len({D[edge] for edge in looked_at}) == len(looked_at)
    a, b = map("ABCDE".index, re.search(r"puts (\w) and (\w)", seen.labels[2]).groups())
    height = next(h for A, B, h in cluster(D, "single") if {a, b} <= {*A, *B})
    return [skipped, T.sum() / 2, height], len(looked_at)


def breaking_input(seen):
    namespace, wrong = {}, []
    exec(seen.code, namespace)
    for name, text in seen.cells[1:]:
        xs = numbers(text)
        gaps = distance.pdist(np.array(xs)[:, None])
        heights = linkage(gaps, "single")[:, 2]
        truths = {
            "smallest distance": gaps.min(),
            "largest distance": gaps.max(),
            "last single-linkage merge": heights[-1],
            "height 3 or less": 4 - sum(heights <= 3),
        }
        if namespace["f"](xs) != only(v for words, v in truths.items() if words in seen.text):
            wrong.append([name, namespace["f"](xs)])
    return only(wrong), [len(numbers(text)) for _, text in seen.cells[1:]]


def silhouette(seen):
    clusters, (point,) = [numbers(cell) for cell in seen.cells[1][1:]], numbers(seen.text)
    xs, labels = np.array([(x, i) for i, points in enumerate(clusters) for x in points]).T
    i = only(np.flatnonzero(xs == point))
    D = abs(xs - xs[:, None])
    a = D[i, (labels == labels[i]) & (xs != point)].mean()
    b = min(D[i, labels == other].mean() for other in set(labels) - {labels[i]})
    return [a, b, silhouette_samples(D, labels, metric="precomputed")[i]], len(xs)


def follow_chain(seen):
    D, chain = matrix(seen), [("ABCDE".index(seen.text[-2]),)]
    clusters = [(i,) for i in range(5)]

    def from_the_tip():
        return {c: max(D[chain[-1][0], i] for i in c) for c in clusters if c != chain[-1]}

    while [step := smallest(from_the_tip())] != chain[-2:-1]:
        chain.append(step)
    merged = chain.pop() + chain.pop()
    clusters = [c for c in clusters if c[0] not in merged] + [merged]
    return [braces(merged), "ABCDE"[chain[-1][0]], min(from_the_tip().values())], len(chain)


def birch_feature(seen):
    ((count, linear, square),), (new, threshold) = body(seen), numbers(seen.text)
    # Any three points with this feature will do.
    points = linear / 3 + np.array([-1, 0, 1]) * np.sqrt((square - linear**2 / 3) / 2)
    points = np.append(points, new)
    joins = points.std() <= threshold + 1e-9
    return [points.mean(), points.var(), "It joins" if joins else "It starts a new clump"], count


def three_metrics(seen):
    x, y, z = body(seen)
    return [distance.cityblock(x, y), distance.cosine(x, y), distance.correlation(x, z)], len(x)


def diana_split(seen):
    D = matrix(seen)
    splinter, moves = [smallest({i: -D[i].sum() for i in range(4)})], []
    while len(rest := [i for i in range(4) if i not in splinter]) > 1:
        losses = {i: D[i, splinter].mean() - D[i, rest].sum() / (len(rest) - 1) for i in rest}
        if min(losses.values()) >= 0:
            break
        splinter.append(smallest(losses))
        moves.append(-min(losses.values()))
    return ["ABCD"[splinter[0]], moves[0], D.max()], len(moves)


def rand_index(seen):
    points = [cell for cell, count in np.ndenumerate(body(seen)) for _ in range(int(count))]
    first, second = np.array([(p[0] == q[0], p[1] == q[1]) for p, q in combinations(points, 2)]).T
    chance = first.sum() * second.mean()
    return [sum(first & second), chance, adjusted_rand_score(*np.array(points).T)], None


def resampling(seen):
    (_, labels), (rows, new) = ([row[1:] for row in table] for table in seen.tables)
    old = [labels[int(row)] for row in rows]
    together = [(old[i] == old[j], new[i] == new[j]) for i, j in combinations(range(len(rows)), 2)]
    verdict = "Exactly 1" if adjusted_rand_score(old, new) == 1 else "Less than 1"
    return [sum(before for before, _ in together), sum(map(all, together)), verdict], len(rows)


def null_data(seen):
    data, *nulls = logs = body(seen)
    assert (np.diff(logs) < 0).all()
    gaps = np.mean(nulls, axis=0) - data
    chosen = np.flatnonzero(gaps >= gaps.max() - 0.15)[0] + 1
    return [gaps[int(only(numbers(seen.labels[0]))) - 1], chosen], logs.shape


def solver(kind):
    return merges if kind.name.endswith(tuple(RULES)) else globals()[kind.name]
