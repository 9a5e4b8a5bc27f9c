"""A minimum spanning tree, and the dendrogram that it gives."""

from itertools import combinations
from random import Random

from dendrolab.questions.clusters import (
    braces,
    distance_table,
    listed,
    path_up,
    random_distances,
    scipy_merges,
)
from dendrolab.questions.figures import dendrogram
from dendrolab.questions.records import Problem, choice, kind, number, show

NAMES = "ABCDE"


@kind(
    "A spanning tree and its dendrogram", lesson="05_mst", minutes=4, topics=["kruskal", "single"]
)
def spanning_tree(rng: Random) -> Problem | None:
    distances = random_distances(rng, NAMES)
    edges = sorted((a + b for a, b in combinations(NAMES, 2)), key=distances.__getitem__)
    lengths = [distances[edge] for edge in edges]
    if len(set(lengths[:6])) < 6:
        return None
    merges = scipy_merges(distances, NAMES, "single")
    heights = [merge.height for merge in merges]
    if heights[-1] != lengths[4]:  # Kruskal looks at five edges, and skips one
        return None
    made = {edge: m for edge in edges[:5] for m in merges if m.height == distances[edge]}
    skipped = next(edge for edge in edges[:5] if edge not in made)
    # Ask about two points with no edge between them, so that the answer is not their distance.
    far = rng.choice(edges[5:])
    a, b = far[0], far[1]
    meeting = next(merge for merge in path_up(merges, a) if b in merge.members)
    kept = "That edge joins two different clusters, so it is kept."
    wrong = dict.fromkeys(rng.sample(list(made), 2), kept)
    wrong[edges[5]] = "The tree has its four edges before that one is reached."
    steps = [
        f"{edge} ({distances[edge]}) "
        + (
            f"makes {braces(made[edge].members)}"
            if edge in made
            else "would close a cycle: skip it"
        )
        for edge in edges[:5]
    ]
    return Problem(
        [
            "Find the minimum spanning tree of these five points with Kruskal's algorithm. "
            "Stop as soon as the tree is complete.",
            distance_table(distances, NAMES),
        ],
        [
            choice(rng, "Which edge is looked at, and skipped?", skipped, wrong),
            number(
                "The total length of the tree",
                sum(heights),
                (sum(lengths[:4]), "Those are the four shortest edges, but they hold a cycle."),
                (sum(lengths[:5]), "That includes the skipped edge. Five points need four edges."),
            ),
            number(
                f"The height at which single linkage first puts {a} and {b} together",
                meeting.height,
                (
                    distances[far],
                    "That is their direct distance. A chain of shorter edges joins them sooner.",
                ),
                *[(h, "Find the longest edge on the tree's path between them.") for h in heights],
            ),
        ],
        [
            f"Take the edges shortest first. {'. '.join(steps)}.",
            f"The tree's edges are {listed(heights)}, and they add up to {show(sum(heights))}. "
            "They are also the heights of the single-linkage dendrogram.",
            dendrogram(merges),
            f"{a} and {b} meet at {show(meeting.height)}, "
            "the longest edge on the path between them.",
        ],
    )
