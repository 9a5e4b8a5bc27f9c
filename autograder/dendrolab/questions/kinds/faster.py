"""SLINK's pointers, the nearest-neighbour chain, and BIRCH's features."""

from random import Random

from dendrolab.questions.clusters import (
    braces,
    distance_table,
    listed,
    path_up,
    random_distances,
    random_tree,
)
from dendrolab.questions.figures import dendrogram
from dendrolab.questions.records import Choice, Problem, Table, choice, kind, number, show


@kind("SLINK's pointers", lesson="07_faster", minutes=3, topics=["slink", "dendrograms"])
def slink_pointers(rng: Random) -> Problem | None:
    merges = random_tree(rng, "012345")
    # One point is overtaken at its first merge, and one at its second.
    climbs = {}
    for point in rng.sample("01234", 5):
        bars = path_up(merges, point)
        overtaken = next(i for i, merge in enumerate(bars) if max(merge.members) > point)
        climbs[overtaken] = point, bars[: overtaken + 1]
    if not {0, 1} <= climbs.keys():
        return None
    if "5" in climbs[1][1][-1].members and rng.random() < 0.7:  # or "5" would be a good guess
        return None
    parts, steps = [], []
    for point, bars in sorted([climbs[0], climbs[1]]):
        first, last = bars[0], bars[-1]
        pointer = max(last.members)
        still_last = f"At that merge {point} is still the last point of its cluster. Go on up."
        not_last = f"That point is in the cluster with {point}, but it is not the last one."
        parts += [
            number(f"height[{point}]", last.height, (first.height, still_last)),
            number(
                f"pointer[{point}]",
                int(pointer),
                *[(int(other), not_last) for other in last.members if other != point],
                (5, "5 is the last point of all, but it joins that cluster only higher up."),
            ),
        ]
        steps.append(
            (
                f"{point} is still the last point of {braces(first.members)}. "
                if len(bars) > 1
                else ""
            )
            + f"At height {show(last.height)}, {point} is in {braces(last.members)}, "
            "whose last point "
            f"is {pointer}. "
            f"So height[{point}] = {show(last.height)} and pointer[{point}] = {pointer}."
        )
    return Problem(
        [
            "SLINK stores this tree on the points 0 to 5 as two lists. Give these entries.",
            dendrogram(merges),
        ],
        parts,
        [
            "Follow a point up to the first merge that brings in a point with a higher index.",
            *steps,
        ],
    )


@kind(
    "Follow a nearest-neighbour chain", lesson="07_faster", minutes=3, topics=["chain", "complete"]
)
def follow_chain(rng: Random) -> Problem | None:
    names = "ABCDE"
    distances = random_distances(rng, names)
    ranked = {p: sorted((distances[p + q], q) for q in names if q != p) for p in names}
    nearest = {p: row[0][1] for p, row in ranked.items() if row[0][0] < row[1][0]}
    # The chain takes three steps and then turns back, so that every version is as long.
    for a in rng.sample(names, 5):
        b = nearest.get(a, "")
        c = nearest.get(b, "")
        d = nearest.get(c, "")
        if len({a, b, c, d}) == 4 and nearest.get(d) == c:
            break
    else:
        return None
    (e,) = set(names) - {a, b, c, d}
    to_pair = [distances[b + c], distances[b + d]]
    choices = {a: distances[a + b], c + d: max(to_pair), e: distances[b + e]}
    best, runner_up, _ = sorted(choices, key=choices.__getitem__)
    if choices[best] == choices[runner_up]:
        return None
    one_way = "The chain steps from one to the other, but they are not each other's nearest."
    wrong = {braces(a + b): one_way, braces(b + c): one_way}
    wrong[braces(e + rng.choice([a, b, c, d]))] = f"The chain has not reached {e}."
    return Problem(
        [
            f"Run the nearest-neighbour chain with complete linkage, starting from {a}.",
            distance_table(distances, names),
        ],
        [
            choice(rng, "Which pair merges first?", braces(c + d), wrong),
            choice(
                rng,
                "What is the chain's tip just after that merge?",
                b,
                {
                    a: "The rest of the chain is kept. Starting again would waste it.",
                    e: "Carry on from what is left of the chain, not from a new point.",
                    "The merged cluster": "The pair comes off the chain when it merges.",
                },
            ),
            number(
                "How far is the chain's tip then from its nearest neighbour?",
                choices[best],
                (
                    min(to_pair),
                    "That point has merged. "
                    "Complete linkage uses the farthest point of its cluster.",
                ),
                (choices[runner_up], "Another cluster is nearer to the tip."),
            ),
        ],
        [
            f"The chain steps from {a} to {b} ({distances[a + b]}), to {c} ({distances[b + c]}), "
            f"and to {d} ({distances[c + d]}).",
            f"The nearest neighbour of {d} is {c}, so they are mutual, and merge. "
            f"The chain keeps {a} and {b}, and its tip is {b}.",
            f"{b} is {choices[a]} from {a}, {choices[e]} from {e}, and the largest of "
            f"{listed(to_pair)} from {braces(c + d)}. The nearest is {braces(best)}, "
            f"at {choices[best]}.",
        ],
    )


@kind("Add a point to a BIRCH feature", lesson="07_faster", minutes=3, topics=["birch"])
def birch_feature(rng: Random) -> Problem | None:
    *points, new = rng.choices(range(1, 16), k=4)
    linear, square, threshold = sum(points), sum(p * p for p in points), rng.choice([2, 3])
    centroid, before = (linear + new) / 4, square / 3 - (linear / 3) ** 2
    mean_square = (square + new**2) / 4
    after = mean_square - centroid**2
    if (linear + new) % 2 or not 0 < before < threshold**2 - 0.1 or after <= threshold:
        return None
    joins, stays_out = "It joins", "It starts a new clump"
    fits = after <= threshold**2
    return Problem(
        [
            "BIRCH has summarised a clump of points on a line by this feature. "
            f"The point {new} now tries to join it. The threshold on the radius R is {threshold}.",
            Table(
                [
                    ["Part", "Count N", "Linear sum LS", "Square sum SS"],
                    ["Value", 3, linear, square],
                ]
            ),
        ],
        [
            number(
                "The centroid, with the point included",
                centroid,
                (linear / 3, "That is the centroid without the point."),
                ((linear + new) / 3, "The count goes up too."),
                ((linear / 3 + new) / 2, "The old centroid stands for three points, not one."),
            ),
            number(
                "R², with the point included",
                after,
                (before, "That is R² without the point."),
                (after**0.5, "That is R. Give its square."),
                (mean_square, "That is SS / N. Subtract the square of the centroid."),
                (mean_square - centroid, "Square the centroid before you subtract it."),
            ),
            Choice(
                "What does the point do?",
                joins if fits else stays_out,
                {
                    joins: "With the point included, the radius is over the threshold.",
                    stays_out: "It is R that must not pass the threshold, not R².",
                },
            ),
        ],
        [
            f"Features add: N = 4, LS = {linear} + {new} = {linear + new}, and "
            f"SS = {square} + {new}² = {square + new**2}.",
            f"The centroid is LS / N = {show(centroid)}. R² = SS / N − centroid² = "
            f"{show(mean_square)} − {show(centroid**2)} = {show(after)}.",
            f"That is {'at most' if fits else 'more than'} {threshold}² = {threshold**2}. "
            f"{joins if fits else stays_out}.",
        ],
    )
