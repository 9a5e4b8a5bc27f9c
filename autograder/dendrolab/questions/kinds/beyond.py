"""Other distances, and DIANA's first split."""

from random import Random

from dendrolab.questions.clusters import between, braces, distance_table, random_distances
from dendrolab.questions.records import Choice, Problem, Table, kind, number, show

# Rows of length 5 and of length 10, so that a cosine needs no root.
SHORT_ROWS = [(1, 2, 2, 4), (0, 0, 3, 4)]
LONG_ROWS = [(1, 1, 7, 7), (1, 3, 3, 9), (1, 5, 5, 7), (2, 4, 4, 8)]


@kind("Three metrics", lesson="08_beyond", minutes=4, topics=["metrics"])
def three_metrics(rng: Random) -> Problem | None:
    x, y = (
        [value * rng.choice([1, 1, 1, -1]) for value in rng.sample(rng.choice(rows), 4)]
        for rows in (SHORT_ROWS, LONG_ROWS)
    )
    scale, shift = rng.choice([-3, -2, 2, 3]), rng.randint(1, 9)
    z = [scale * value + shift for value in x]
    steps = [p - q for p, q in zip(x, y, strict=True)]
    products = [p * q for p, q in zip(x, y, strict=True)]
    dot, manhattan, r = sum(products), sum(map(abs, steps)), 1 if scale > 0 else -1
    if abs(dot) in (0, 50):
        return None
    similarity = "That is the similarity. The distance is 1 minus it."
    return Problem(
        [
            "Each row of this table is a point with four features.",
            Table([["Feature", 1, 2, 3, 4], ["x", *x], ["y", *y], ["z", *z]]),
        ],
        [
            number(
                "The Manhattan distance between x and y",
                manhattan,
                (abs(sum(steps)), "Drop the sign of each difference before you add."),
                (sum(step**2 for step in steps) ** 0.5, "That is the Euclidean distance."),
            ),
            number(
                "The cosine distance between x and y",
                1 - dot / 50,
                (dot / 50, similarity),
                (1 - dot / 2500, "Divide by the lengths, not by their squares."),
            ),
            number(
                "The correlation distance between x and z",
                1 - r,
                (r, similarity),
                (1 + r, "Check the direction: does z rise or fall when x rises?"),
            ),
        ],
        [
            f"Manhattan: {' + '.join(str(abs(step)) for step in steps)} = {manhattan}.",
            f"Cosine: the products are {', '.join(map(show, products))}, so x·y = {show(dot)}. The "
            "lengths are √25 = 5 and √100 = 10. "
            f"The distance is 1 − ({show(dot)} / 50) = {show(1 - dot / 50)}.",
            f"Correlation: z = {show(scale)}x + {shift} in every column, so r = {show(r)}, "
            f"and the distance 1 − r is {1 - r}.",
        ],
    )


@kind("DIANA's first split", lesson="08_beyond", minutes=4, topics=["diana"])
def diana_split(rng: Random) -> Problem | None:
    names = "ABCD"
    distances = random_distances(rng, names)
    totals = {p: sum(between(distances, p, names.replace(p, ""))) for p in names}
    seed, runner_up, *_ = sorted(names, key=lambda p: -totals[p])
    rest = names.replace(seed, "")
    to_rest = {p: (totals[p] - distances[p + seed]) / 2 for p in rest}
    gains = {p: to_rest[p] - distances[p + seed] for p in rest}
    mover, p, q = sorted(rest, key=lambda point: -gains[point])
    to_splinter = {point: sum(between(distances, point, seed + mover)) / 2 for point in (p, q)}
    # Exactly one point follows the seed, so that every version is as long.
    if totals[seed] == totals[runner_up] or gains[mover] <= max(0, gains[p]):
        return None
    if distances[p + q] >= min(to_splinter.values()):
        return None
    diameter = max(distances.values())
    return Problem(
        ["Make DIANA's first split of these four points.", distance_table(distances, names)],
        [
            Choice(
                "Which point starts the splinter group?",
                seed,
                {
                    point: f"Its distances add up to {totals[point]}. Another total is larger."
                    for point in names
                },
            ),
            number(
                "The gain of the next point to move",
                gains[mover],
                (
                    -gains[mover],
                    "The gain is the mean distance to those who remain, "
                    "minus that to the splinter group.",
                ),
                (
                    2 * to_rest[mover] / 3 - distances[mover + seed],
                    "Leave the point itself out of the mean.",
                ),
                (
                    2 * to_rest[mover] - distances[mover + seed],
                    "Use the mean distance, not the sum.",
                ),
                *[(gains[other], "Another point has a larger gain.") for other in (p, q)],
            ),
            number(
                "The height of the split",
                diameter,
                (
                    sum(to_splinter.values()) / 2,
                    "That is the mean distance between the halves. Use the diameter.",
                ),
                (
                    max(distances[p + q], distances[seed + mover]),
                    "Use the diameter before the split.",
                ),
            ),
        ],
        [
            f"The rows add up to {', '.join(f'{totals[point]} ({point})' for point in names)}. "
            f"So {seed} has the largest mean distance, and leaves.",
            "A gain is the mean distance to the others who remain, "
            "minus that to the splinter group. "
            + "; ".join(
                f"{point}: "
                f"{show(to_rest[point])} − {distances[point + seed]} = {show(gains[point])}"
                for point in rest
            )
            + f". So {mover} moves.",
            f"Now the gains are {distances[p + q]} − {show(to_splinter[p])} for {p} and "
            f"{distances[p + q]} − {show(to_splinter[q])} for {q}. Neither is positive, "
            "so the split is "
            f"{braces(seed + mover)} and {braces(p + q)}. Its height is the diameter of all four, "
            f"{diameter}.",
        ],
    )
