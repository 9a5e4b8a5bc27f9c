"""Read a drawn tree: its clusters, its matrix Z, its cuts and its cophenetic distances."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random

from dendrolab.questions.clusters import NamedMerge, braces, listed, path_up, random_tree
from dendrolab.questions.figures import dendrogram
from dendrolab.questions.records import Problem, Table, choice, kind, number, show

NAMES = "ABCDEFG"


def _meeting(merges: Sequence[NamedMerge], a: str, b: str) -> NamedMerge:
    return next(merge for merge in path_up(merges, a) if b in merge.members)


@kind("Read a dendrogram", lesson="01_by_hand", minutes=2, topics=["dendrograms"])
def read_tree(rng: Random) -> Problem | None:
    merges = random_tree(rng, NAMES)
    leaves = merges[-1].members
    point = rng.choice(leaves[1:-1])
    own = path_up(merges, point)
    beside = leaves[leaves.index(point) - 1] + leaves[leaves.index(point) + 1]
    # One leaf drawn beside the point joins it late, and one drawn further off joins it first.
    sooner = [leaf for leaf in own[0].members if leaf not in point + beside]
    later = [leaf for leaf in leaves if leaf not in own[0].members + beside]
    if not sooner or len(later) < 2:
        return None
    answer = rng.choice(sooner)
    decoy = next(leaf for leaf in beside if leaf not in own[0].members)
    joins = {leaf: show(_meeting(merges, point, leaf).height) for leaf in [decoy, *later[:2]]}
    wrong = {leaf: f"{leaf} joins {point} only at {height}." for leaf, height in joins.items()}
    wrong[decoy] += " Leaves that are drawn side by side need not be close."
    first, size = own[0], len(own[1].members)
    return Problem(
        ["This dendrogram shows seven points. Each bar has its height.", dendrogram(merges)],
        [
            choice(rng, f"Which of these shares a cluster with {point} soonest?", answer, wrong),
            number(
                f"At what height does {point} stop being alone?",
                first.height,
                (merges[0].height, f"That is the lowest merge of all. {point} is not in it."),
            ),
            number(
                f"How many points are in the cluster that {point} is in after its second merge?",
                size,
                (len(first.members), "That is after its first merge. Go up one more bar."),
                (size - 1, f"Count {point} too."),
                (2, "A merge joins two clusters, and each may hold several points."),
            ),
        ],
        [
            f"Go up from {point}. The first bar is at {show(first.height)}, and makes "
            f"{braces(first.members)}. So {answer} is with {point} from that height.",
            "The others join later: "
            + ", ".join(f"{leaf} at {height}" for leaf, height in joins.items())
            + ". The order of the leaves does not matter.",
            f"The second bar is at {show(own[1].height)}, with {size} leaves under it: "
            f"{braces(own[1].members)}.",
        ],
    )


@kind("Write a row of Z", lesson="02_naive", minutes=3, topics=["z", "dendrograms"])
def write_z(rng: Random) -> Problem | None:
    names = "012345"
    merges = random_tree(rng, names)
    ids = {name: int(name) for name in names} | {m.members: i for i, m in enumerate(merges, 6)}
    asked = merges[3]
    # Row 3 very often takes in the cluster of row 2, which would make its id a good guess.
    if len(asked.members) < 3 or (merges[2].members in asked and rng.random() < 0.6):
        return None
    sides = sorted(asked[:2], key=ids.__getitem__)
    parts = []
    for label, side in zip(["a, the smaller id", "b, the larger id"], sides, strict=True):
        slips = [(int(p), "A merged cluster gets a new id. It keeps no point's id.") for p in side]
        if len(side) > 1:
            slips.append((ids[side] + 1, "Rows count from 0, so the lowest merge makes cluster 6."))
            slips.append((ids[side] - 6, "That is the row that made it. Add n to get its id."))
        parts.append(number(label, ids[side], *slips))
    size = len(asked.members)
    rows: list[list[str | float]] = [
        [i, *sorted([ids[m.left], ids[m.right]]), m.height, len(m.members), ids[m.members]]
        for i, m in enumerate(merges)
    ]
    return Problem(
        [
            "This tree is on the points 0 to 5. Each row of its linkage matrix Z is "
            "[a, b, height, size], and the first is row 0. Write row 3.",
            dendrogram(merges),
        ],
        [
            *parts,
            number("height", asked.height, (merges[2].height, "That is row 2. Rows count from 0.")),
            number("size", size, (2, "The size counts points, not the two clusters that merge.")),
        ],
        [
            "List the merges from the lowest up. With n = 6 points, row i makes cluster 6 + i.",
            Table([["Row", "a", "b", "height", "size", "makes"], *rows]),
            f"Row 3 joins {braces(sides[0])}, which has id {ids[sides[0]]}, and "
            f"{braces(sides[1])}, which has id {ids[sides[1]]}. Together they hold {size} points.",
        ],
    )


@kind("Cut a tree", lesson="06_cutting", minutes=3, topics=["cutting", "dendrograms"])
def cut_tree(rng: Random) -> Problem | None:
    merges = random_tree(rng, NAMES)
    heights = [merge.height for merge in merges]
    gaps = [upper - lower for lower, upper in pairwise(heights)]
    done, k, point = rng.randint(1, 5), rng.randint(2, 4), rng.choice(NAMES)
    own = path_up(merges[: 7 - k], point)
    if gaps.count(max(gaps)) > 1 or not own:
        return None
    cut, below = show(heights[done - 1]), gaps.index(max(gaps)) + 1
    cluster, above = own[-1].members, path_up(merges, point)[len(own)]
    merges_not_clusters = "That counts the merges below the cut. Count the clusters."
    return Problem(
        [
            "Cut this tree of seven points in three ways. "
            "A cut at height h keeps every merge of height h or less.",
            dendrogram(merges),
        ],
        [
            number(
                f"How many clusters does a cut at height {cut} leave?",
                7 - done,
                (8 - done, f"The merge at exactly {cut} is kept."),
                (done, merges_not_clusters),
            ),
            number(
                f"Cut into {k} clusters. How many points are in the one that holds {point}?",
                len(cluster),
                (len(above.members), f"That cut is too high, and leaves fewer than {k} clusters."),
                (len(cluster) - 1, f"Count {point} too."),
            ),
            number(
                "How many clusters does a cut in the biggest gap between merge heights leave?",
                7 - below,
                (6 - below, "That counts the merges above the cut. There is one more cluster."),
                (below, merges_not_clusters),
            ),
        ],
        [
            f"The heights are {listed(heights)}. Each merge that is kept means one cluster fewer.",
            f"A cut at {cut} keeps {done} of them, and leaves 7 − {done} = {7 - done} clusters.",
            f"For {k} clusters, keep the lowest {7 - k} merges. "
            f"Then {point} is in {braces(cluster)}, which has {len(cluster)} points.",
            f"The gaps are {listed(gaps)}. The biggest runs from {show(heights[below - 1])} to "
            f"{show(heights[below])}, and a cut there leaves 7 − {below} = {7 - below} clusters.",
        ],
    )


@kind("Cophenetic distances", lesson="06_cutting", minutes=2, topics=["dendrograms"])
def cophenetic(rng: Random) -> Problem | None:
    merges = random_tree(rng, NAMES)
    leaves = merges[-1].members
    forks = [merge for merge in merges if len(merge.members) > 2]
    if len(forks) < 3:
        return None
    parts, steps = [], ["The cophenetic distance is the height at which two points first meet."]
    for merge in rng.sample(forks, 2):
        a, b = sorted([rng.choice(merge.left), rng.choice(merge.right)])
        climbs = {
            p: [m.height for m in path_up(merges, p) if m.height <= merge.height] for p in (a, b)
        }
        parts.append(
            number(
                f"Between {a} and {b}",
                merge.height,
                *[
                    (climb[0], f"That is where {p} first merges, but not yet with the other.")
                    for p, climb in climbs.items()
                ],
                (2 * merge.height, "That is the way up and down again. Give only the height."),
                (merges[-1].height, "They share a cluster there, but they first do so lower down."),
                (
                    abs(leaves.index(a) - leaves.index(b)),
                    "That is how far apart the leaves are drawn, which means nothing.",
                ),
            )
        )
        steps.append(
            f"Going up, {a} meets bars at {listed(climbs[a])}, and {b} at {listed(climbs[b])}. "
            f"The first that they share is at {show(merge.height)}."
        )
    return Problem(
        ["Read two cophenetic distances from this tree.", dendrogram(merges)], parts, steps
    )
