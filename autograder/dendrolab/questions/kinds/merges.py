"""Cluster five points by hand: on a line, from a table of distances, or in the plane."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, combinations
from random import Random
from statistics import fmean

from dendrolab.questions.clusters import (
    Distances,
    NamedMerge,
    between,
    braces,
    distance_table,
    grid_distances,
    listed,
    random_distances,
    random_points,
    scipy_merges,
)
from dendrolab.questions.figures import dendrogram, scatter
from dendrolab.questions.records import (
    Block,
    Choice,
    Kind,
    Problem,
    Table,
    choice,
    is_exact,
    kind,
    number,
    show,
)

NAMES = "ABCDE"
GRID = 8
RULES: dict[str, tuple[str, Callable[[Sequence[int]], float]]] = {
    "single": ("smallest", min),
    "complete": ("largest", max),
    "average": ("mean", fmean),
}


def _on_a_line(method: str, rng: Random) -> Problem | None:
    gaps = rng.sample(range(1, 16), 4)
    positions = list(accumulate(gaps, initial=rng.randint(0, 9)))
    distances = grid_distances({name: [x] for name, x in zip(NAMES, positions, strict=True)})
    # The two smallest gaps must not touch. Then both linkages make the same second merge,
    # and the problem is no answer to the exercise that asks for points where they differ.
    smallest, second, *_ = sorted(range(4), key=gaps.__getitem__)
    if abs(smallest - second) == 1:
        return None
    given: list[Block] = [
        f"Cluster these five points on a line with {method} linkage.",
        Table([["Point", *NAMES], ["Position", *positions]]),
    ]
    start: list[Block] = ["Subtract to get the distances.", distance_table(distances, NAMES)]
    return _problem(rng, method, distances, given, start)


def _from_a_table(method: str, rng: Random) -> Problem | None:
    distances = random_distances(rng, NAMES)
    given: list[Block] = [
        f"Here are the distances between five points. Cluster them with {method} linkage.",
        distance_table(distances, NAMES),
    ]
    return _problem(rng, method, distances, given, [])


def _in_the_plane(method: str, rng: Random) -> Problem | None:
    # Squares keep the order of distances, but not their mean. So average linkage avoids roots
    # in another way, with Manhattan distance.
    squared = method != "average"
    points = random_points(rng, NAMES, GRID, dimensions=2)
    distances = grid_distances(points, power=2 if squared else 1)
    if min(distances.values()) < 2:
        return None
    if squared:
        metric = "straight-line distance. Give the square of each height, so you need no roots."
        how = "Each squared distance is (steps across)² + (steps up)². Work in squares throughout."
    else:
        metric = "Manhattan distance: the steps across plus the steps up or down."
        how = "Each distance is the steps across plus the steps up or down."
    xs, ys = zip(*points.values(), strict=True)
    given: list[Block] = [
        f"Cluster these five points with {method} linkage and {metric}",
        Table([["Point", *NAMES], ["x", *xs], ["y", *ys]]),
        scatter(points, GRID),
    ]
    return _problem(rng, method, distances, given, [how, distance_table(distances, NAMES)], squared)


def _problem(
    rng: Random,
    method: str,
    distances: Distances,
    given: Sequence[Block],
    start: Sequence[Block],
    squared: bool = False,
) -> Problem | None:
    merges = scipy_merges(distances, NAMES, method)
    # Every tree ends by joining two points to three, so every version takes the same work.
    if len(merges[-1].left) not in (2, 3) or not is_exact(merges[-1].height):
        return None
    steps = _steps(method, distances, merges)
    if steps is None:
        return None
    word = RULES[method][0]
    rivals = {
        other: f"That is what {other} linkage gives, with the {RULES[other][0]} distance between "
        f"two clusters. {method.capitalize()} linkage takes the {word}."
        for other in RULES
        if other != method
    }
    if method == "average":
        rivals["weighted"] = (
            "That is the mean of two means, which counts a pair and a lone point equally. "
            "Average linkage takes the mean over all pairs of points."
        )
    wrong = {why: scipy_merges(distances, NAMES, other) for other, why in rivals.items()}
    if any(abs(tree[-1].height - merges[-1].height) < 0.1 for tree in wrong.values()):
        return None
    heights = []
    for i, merge in enumerate(merges):
        slips = [(tree[i].height, why) for why, tree in wrong.items()]
        if squared:
            slips.append((merge.height**0.5, "That is the height itself. Give its square."))
        if method == "average":
            total = sum(between(distances, merge.left, merge.right))
            slips.append((total, "That is the sum. Divide it by the number of pairs."))
            by_points = "Divide by the number of pairs, not by the number of points."
            slips.append((total / len(merge.members), by_points))
        label = f"{'Squared height' if squared else 'Height'} of merge {i + 1}"
        heights.append(number(label, merge.height, *slips))
    tree = [] if squared else [dendrogram(merges)]
    return Problem(given, [*heights, _last_pair(rng, merges)], [*start, *steps, *tree])


def _steps(method: str, distances: Distances, merges: Sequence[NamedMerge]) -> list[str] | None:
    """Explain SciPy's merges. None if one of them was a tie, or the arithmetic is awkward."""
    rule = RULES[method][1]
    symbol = {"single": "min", "complete": "max", "average": "mean"}[method]
    clusters, steps = list(NAMES), []
    gaps: dict[tuple[str, str], float] = {
        (a, b): distances[a + b] for a, b in combinations(NAMES, 2)
    }
    for i, merge in enumerate(merges, 1):
        if sum(gap < merge.height + 1e-9 for gap in gaps.values()) > 1:
            return None
        clusters = [c for c in clusters if c not in (merge.left, merge.right)]
        gaps = {pair: gap for pair, gap in gaps.items() if set(pair) <= set(clusters)}
        updates = []
        for other in clusters:
            values = between(distances, merge.members, other)
            gaps[merge.members, other] = gap = rule(values)
            if not is_exact(gap):
                return None
            updates.append(f"to {braces(other)} is {symbol}({listed(values)}) = {show(gap)}")
        clusters.append(merge.members)
        steps.append(
            f"Merge {i}: {braces(merge.left)} and {braces(merge.right)} are "
            + (
                f"closest, at {show(merge.height)}. The distance from {braces(merge.members)} "
                f"{'; '.join(updates)}."
                if updates
                else f"all that is left. They join at {show(merge.height)}."
            )
        )
    return steps


def _last_pair(rng: Random, merges: Sequence[NamedMerge]) -> Choice:
    pair, triple = sorted(merges[-1][:2], key=len)
    step, grown = next((i, m) for i, m in enumerate(merges, 1) if m.members == triple)
    loner, early = sorted(grown[:2], key=len)
    wrong = {braces(early): f"Those two do merge, but {loner} joins them at merge {step}."}
    for cluster in (pair, early):
        point = rng.choice(cluster)
        wrong[braces(loner + point)] = (
            f"{point} pairs with {cluster.replace(point, '')}, so it is never alone with {loner}."
        )
    return choice(rng, "The smaller of the two clusters in the last merge", braces(pair), wrong)


def _kind(
    source: Callable[[str, Random], Problem | None],
    name: str,
    where: str,
    lesson: str,
    minutes: int,
) -> Kind:
    method = name.partition("_")[2]
    title = f"{method.capitalize()} linkage {where}"
    return Kind(name, title, lesson, (method, "merges"), minutes, partial(source, method))


line_single = _kind(_on_a_line, "line_single", "on a line", "01_by_hand", 2)
line_complete = _kind(_on_a_line, "line_complete", "on a line", "01_by_hand", 3)
matrix_single = _kind(_from_a_table, "matrix_single", "from distances", "02_naive", 3)
matrix_complete = _kind(_from_a_table, "matrix_complete", "from distances", "02_naive", 4)
matrix_average = _kind(_from_a_table, "matrix_average", "from distances", "02_naive", 5)
plane_single = _kind(_in_the_plane, "plane_single", "in the plane", "02_naive", 5)
plane_complete = _kind(_in_the_plane, "plane_complete", "in the plane", "02_naive", 6)
plane_average = _kind(_in_the_plane, "plane_average", "in the plane", "02_naive", 7)


@kind("Which linkage made this tree?", lesson="02_naive", minutes=3, topics=["linkages", *RULES])
def which_linkage(rng: Random) -> Problem:
    # The answer is drawn first, so that each is equally likely. Two rules mixed make "none".
    first, second = rng.choice([(m, m) for m in RULES] + [tuple(rng.sample(list(RULES), 2))])
    a, b, c, d = rng.sample("ABCD", 4)
    while True:
        # C is nearer to A and B than D is to anything, so every linkage gives the same shape.
        near, middle = rng.randint(4, 8), rng.sample(range(9, 15), 2)
        far = rng.sample(range(15, 24), 3)
        spreads = [max(middle) - min(middle), max(far) - min(far)]
        if sum(middle) % 2 == sum(far) % 3 == 0 and max(spreads) <= near:
            break
    pairs = dict(
        zip([a + b, a + c, b + c, a + d, b + d, c + d], [near, *middle, *far], strict=True)
    )
    distances = pairs | {pair[::-1]: value for pair, value in pairs.items()}
    merges = [
        NamedMerge(a, b, near),
        NamedMerge(a + b, c, RULES[first][1](middle)),
        NamedMerge(a + b + c, d, RULES[second][1](far)),
    ]
    would = {
        f"{method.capitalize()} linkage": f"would make merge 2 at {show(rule(middle))} "
        f"and merge 3 at {show(rule(far))}."
        for method, (_, rule) in RULES.items()
    }
    options = {name: f"{name} {heights}" for name, heights in would.items()}
    answer = f"{first.capitalize()} linkage" if first == second else "None of these"
    return Problem(
        [
            "Here are the distances between four points, and a tree.",
            distance_table(distances, "ABCD"),
            dendrogram(merges),
        ],
        [
            Choice(
                "Which linkage makes this tree from these distances?",
                answer,
                options | {"None of these": "One of the three fits both of the upper merges."},
            )
        ],
        [
            f"Every linkage joins {a} and {b} at {near}, so look at the other two merges.",
            f"From {braces(a + b)} to {c} the distances are {listed(middle)}. "
            f"From {braces(a + b + c)} to {d} they are {listed(far)}.",
            " ".join(options.values()),
            f"The tree has {show(merges[1].height)} and {show(merges[2].height)}. {answer} fits.",
        ],
    )
