"""One point's silhouette."""

from random import Random

from dendrolab.questions.clusters import listed
from dendrolab.questions.records import Problem, Table, is_exact, kind, number, show


@kind("One point's silhouette", lesson="06_cutting", minutes=3, topics=["cutting"])
def silhouette(rng: Random) -> Problem | None:
    a, b = rng.sample(range(3, 21), 2)
    score = (b - a) / max(a, b)
    if not is_exact(score) or (score < 0 and rng.random() < 0.5):
        return None
    # Built from the answer: each pair of points lies evenly about its mean distance.
    point, side, c = rng.randint(20, 50), rng.choice([-1, 1]), b + rng.randint(1, 6)
    own, nearest, other = (
        [mean - spread, mean + spread]
        for mean in (a, b, c)
        for spread in [rng.randint(1, min(mean - 1, 3))]
    )
    offsets = [
        [0, *(side * d for d in own)],
        [-side * d for d in nearest],
        [side * d for d in other],
    ]
    if other[0] <= own[1] or point + min(map(min, offsets)) < 0:
        return None
    clusters = sorted(sorted(point + offset for offset in cluster) for cluster in offsets)
    names = dict(zip("PQR", clusters, strict=True))
    to_nearest, to_other = (
        next(name for name, cluster in names.items() if point + offsets[i][0] in cluster)
        for i in (1, 2)
    )
    with_itself = 2 * a / 3
    itself = "That counts the point itself in a. Take the mean over the other points only."
    return Problem(
        [
            "These points on a line are in three clusters. "
            f"Find the silhouette of the point {point}.",
            Table([["Cluster", *names], ["Points", *map(listed, clusters)]]),
        ],
        [
            number(
                "a, for its own cluster",
                a,
                (with_itself, itself),
                (2 * a, "That is the sum. Take the mean."),
            ),
            number(
                "b, for the next best cluster",
                b,
                (c, "Another cluster is nearer on average."),
                (
                    (b + c) / 2,
                    "That pools both other clusters. Take the mean for each, then the smaller.",
                ),
                (
                    min(nearest + other),
                    "That is the nearest point. Use the mean distance to a cluster.",
                ),
            ),
            number(
                "Its silhouette s",
                score,
                (-score, "The sign is wrong. The top of the fraction is b − a."),
                ((b - a) / min(a, b), "Divide by the larger of a and b."),
                ((b - with_itself) / max(with_itself, b), itself),
                (b - a, "Divide b − a by the larger of a and b."),
            ),
        ],
        [
            f"The other points of its own cluster are {own[0]} and {own[1]} away, so a = {a}.",
            f"The points of {to_nearest} are {nearest[0]} and {nearest[1]} away, with mean {b}. "
            "Those of "
            f"{to_other} are {other[0]} and {other[1]} away, with mean {c}. "
            f"The smaller is b = {b}.",
            f"s = (b − a) / max(a, b) = ({b} − {a}) / {max(a, b)} = {show(score)}.",
        ],
    )
