"""Ward's method by hand."""

from itertools import combinations, pairwise
from random import Random

from dendrolab.questions.clusters import grid_distances, random_points
from dendrolab.questions.records import Choice, Problem, Table, is_exact, kind, number, show

COST = "The cost of a merge is the increase in the total sum of squares."
SHORTCUT = (
    "Merging clusters of sizes m and n costs m·n / (m + n) times the squared distance between "
    "their centroids."
)
NO_WEIGHT = "That is the squared distance between the centroids. Multiply it by m·n / (m + n)."
# Sizes for which every m·n / (m + n) has at most one decimal.
TIDY_SIZES = [
    (1, 1, 4),
    (1, 4, 4),
    (1, 9, 9),
    (2, 2, 6),
    (2, 2, 8),
    (2, 3, 6),
    (2, 8, 8),
    (3, 6, 12),
]


@kind("Ward's method on a line", lesson="04_ward", minutes=5, topics=["ward", "merges"])
def ward_line(rng: Random) -> Problem | None:
    # Built from the answer: a pair, then a third point beside it, then the far point.
    pair_gap, reach, far = 2 * rng.randint(1, 4), 3 * rng.randint(2, 5), 2 * rng.randint(4, 12)
    third = rng.choice([-reach, reach])
    centroid = third // 3
    offsets = [-pair_gap // 2, pair_gap // 2, third, centroid + rng.choice([-far, far])]
    start = rng.randint(1, 20) - min(offsets)
    a, b, c, d = (start + offset for offset in offsets)
    costs = [pair_gap**2 / 2, 2 * reach**2 / 3, 3 * far**2 / 4]
    rivals = [2 * (d - start) ** 2 / 3, (d - c) ** 2 / 2]
    line = sorted([a, b, c, d])
    if sorted(q - p for p, q in pairwise(line))[1] <= pair_gap or min(rivals) <= costs[1]:
        return None
    if min(abs(p - q) for p in (c, d) for q in (a, b)) <= pair_gap or not is_exact(rivals[0]):
        return None
    parts = [
        number(
            f"Cost of merge {i + 1}",
            costs[i],
            (gap**2, NO_WEIGHT),
            (gap, "That is the distance between the centroids, not the cost."),
            (sum(costs[: i + 1]), "That is the whole sum of squares. The cost is its increase."),
            (2 * costs[i], "That is twice the cost: the square of SciPy's height."),
            ((2 * costs[i]) ** 0.5, "That is SciPy's height, √(2 × cost). Give the cost."),
        )
        for i, gap in enumerate([pair_gap, reach, far])
    ]
    last = costs[2]
    height = number(
        "On SciPy's scale, merge 3 is at height √x. What is x?",
        2 * last,
        (
            last,
            "That is the cost. SciPy doubles it, so that two lone points merge at their distance.",
        ),
        (far**2, "That would give the distance between the centroids, as in centroid linkage."),
        ((2 * last) ** 0.5, "That is the height itself. Give its square."),
    )
    return Problem(
        [f"Cluster the numbers {', '.join(map(str, line))} with Ward's method. {COST}"],
        [*parts, height],
        [
            SHORTCUT,
            f"Merge 1: the closest points are {a} and {b}. They cost 1/2 × {pair_gap}² = "
            f"{show(costs[0])}, and their centroid is {start}.",
            f"Merge 2: adding {c} to them costs 2/3 × {reach}² = {show(costs[1])}. "
            f"Adding {d} would "
            f"cost {show(rivals[0])}, and joining {c} to {d} would cost {show(rivals[1])}. "
            f"So {c} joins, and the centroid moves to {start + centroid}.",
            f"Merge 3: adding {d} costs 3/4 × {far}² = {show(last)}. "
            f"SciPy's height is √(2 × its cost), which is √{show(2 * last)}.",
        ],
    )


@kind("Ward's next merge", lesson="04_ward", minutes=4, topics=["ward"])
def ward_next(rng: Random) -> Problem | None:
    sizes = dict(zip("ABC", rng.sample(rng.choice(TIDY_SIZES), 3), strict=True))
    centroids = random_points(rng, "ABC", size=6, dimensions=2)
    squares = grid_distances(centroids, power=2)
    pairs = [a + b for a, b in combinations("ABC", 2)]
    weights = {
        a + b: sizes[a] * sizes[b] / (sizes[a] + sizes[b]) for a, b in combinations("ABC", 2)
    }
    costs = {pair: weights[pair] * squares[pair] for pair in pairs}
    best, second, _ = sorted(pairs, key=costs.__getitem__)
    if not 0 < costs[best] < costs[second] - 0.1:
        return None
    # Favour the versions in which the nearest centroids are not the cheapest merge.
    nearest = min(squares.values())
    if squares[best] == nearest and rng.random() < 0.85:
        return None
    named = {pair: " and ".join(pair) for pair in pairs}
    options = {
        named[pair]: (
            "Their centroids are nearest, but sizes count too. " * (squares[pair] == nearest)
        )
        + f"That merge costs {show(costs[pair])}, and another costs less."
        for pair in pairs
    }
    return Problem(
        [
            f"Ward's method has three clusters left. {COST}",
            Table(
                [
                    ["Cluster", *sizes],
                    ["Size", *sizes.values()],
                    ["Centroid", *(f"({x}, {y})" for x, y in centroids.values())],
                ]
            ),
        ],
        [
            Choice("Which two merge next?", named[best], options),
            number(
                "What does that merge cost?",
                costs[best],
                (squares[best], NO_WEIGHT),
                (
                    weights[best] * squares[best] ** 0.5,
                    "Square the distance between the centroids.",
                ),
                *[
                    (costs[pair], f"That is the cost for {named[pair]}. One is lower.")
                    for pair in pairs
                ],
            ),
        ],
        [
            SHORTCUT,
            *(
                f"{a} and {b}: the squared distance is {squares[a + b]}, so the cost is "
                f"{sizes[a] * sizes[b]}/{sizes[a] + sizes[b]} × {squares[a + b]} = "
                f"{show(costs[a + b])}."
                for a, b in combinations("ABC", 2)
            ),
            f"The cheapest merge is {named[best]}.",
        ],
    )
