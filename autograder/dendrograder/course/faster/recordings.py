"""Record SLINK and the nearest-neighbour chain, step by step, for the player's `replay`.

This code would answer two exercises, so handouts get only what it writes. To write that again:

    python -m dendrograder.course.faster.recordings
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from math import inf
from pathlib import Path

import numpy as np

from dendrograder.course.faster.reference import numbered
from dendrolab.draw.style import COLOURS
from dendrolab.judges.meters import Cluster, ClusterDistances
from dendrolab.player import recordings
from dendrolab.player.records import Arrow, Frame, Recording

# The first two are the examples of 07_faster.
LINE = [20, 40, 26, 43, 30]
TRAIL = [[0.0, 3.0], [6.0, 0.0], [11.0, 2.0], [14.0, 0.0], [15.0, 2.0]]
UNSORTED = [[0.0, 0.0], [0.0, 6.0], [12.0, 0.0], [15.0, 0.0], [15.0, 4.0]]


def all_recordings() -> dict[str, Recording]:
    by_index = [[float(j), 0.0] for j in range(len(LINE))]
    runs = {
        "slink": ("SLINK, with the points in order of arrival", by_index, 1, slink_frames(LINE)),
        "nn_chain": ("The chain, under complete linkage", TRAIL, 2, chain_frames(TRAIL)),
        "nn_chain_unsorted": (
            "A chain that merges out of order",
            UNSORTED,
            2,
            chain_frames(UNSORTED),
        ),
    }
    return {
        name: Recording(title, points, dimensions, list(COLOURS), list(frames))
        for name, (title, points, dimensions, frames) in runs.items()
    }


def _number(value: float) -> str:
    return "∞" if value == inf else f"{round(value, 2):g}"


@dataclass
class _Pointers:
    positions: Sequence[float]
    pointer: list[int] = field(default_factory=lambda: [0])
    height: list[float] = field(default_factory=lambda: [inf])
    offer: list[float] = field(default_factory=list)

    def frame(self, stage: str, says: str, at: int | None = None, offered: bool = False) -> Frame:
        """The state now. Point `at` is ringed, and its offer is drawn if `offered`."""
        arrows = [
            Arrow([j], [target], _number(self.height[j]), "current" if j == at else "plain")
            for j, target in enumerate(self.pointer)
            if target != j
        ]
        if at is not None and offered:
            arrows.append(Arrow([at], [len(self.offer)], _number(self.offer[at]), "proposed"))
        n = len(self.positions)
        rows = {
            "point": range(n),
            "position": self.positions,
            "pointer": self.pointer,
            "height": self.height,
            "offer": self.offer,
        }
        table = [[name, *map(_number, row), *[""] * (n - len(row))] for name, row in rows.items()]
        arrived = [[j] for j in range(len(self.pointer))]
        return Frame(stage, says, arrived, [] if at is None else [[at]], arrows, table)


def slink_frames(positions: Sequence[float]) -> Iterator[Frame]:
    state = _Pointers(positions)
    yield state.frame(
        "Start",
        "Point 0 is alone, so it points to itself, at height ∞. Each arrow will be a pointer, "
        "and the number on it will be its height.",
    )
    for new in range(1, len(positions)):
        state.pointer.append(new)
        state.height.append(inf)
        state.offer = [abs(positions[new] - position) for position in positions[:new]]
        yield state.frame(
            f"Point {new} arrives",
            f"Point {new} arrives, at position {positions[new]}. It offers each earlier point a "
            f"link, as long as the distance between them: {', '.join(map(_number, state.offer))}.",
            new,
        )
        for j in range(new):
            yield from _first_sweep(state, j, new)
        state.offer = []
        yield from _second_sweep(state, new)
    yield state.frame(
        "Done",
        "Every point has arrived. The heights, apart from ∞, are the heights of single linkage.",
    )


def _first_sweep(state: _Pointers, j: int, new: int) -> Iterator[Frame]:
    stage = f"Point {new}: sweep 1"
    target, old, offer = state.pointer[j], state.height[j], state.offer[j]
    link = "no link yet" if target == j else f"a link of {_number(old)} to point {target}"
    question = "Does it take the offer?" if target == j else "Which does it keep?"
    says = f"Point {j} has {link}, and an offer of {_number(offer)} (dashed). {question}"
    yield state.frame(stage, says, j, offered=True)
    if offer < old:
        state.pointer[j], state.height[j] = new, offer
    if target == j:
        says = "It takes the offer, which is shorter than ∞. It has no old target to tell."
    else:
        longer, before = max(old, offer), state.offer[target]
        state.offer[target] = min(before, longer)
        effect = f"falls from {_number(before)} to" if longer < before else "stays at"
        says = (
            f"It keeps the shorter: {'the offer' if offer < old else 'its old link'}. It passes "
            f"the longer, {_number(longer)}, to its old target. So the offer to point {target} "
            f"{effect} {_number(state.offer[target])}."
        )
    yield state.frame(stage, says, j)


def _second_sweep(state: _Pointers, new: int) -> Iterator[Frame]:
    stage = f"Point {new}: sweep 2"
    older = [j for j in range(new) if state.pointer[j] != new]
    if not older:
        yield state.frame(stage, f"Every pointer leads to point {new}, so none is out of date.")
    for j in older:
        target = state.pointer[j]
        says = (
            f"Point {j} reaches point {target} at height {_number(state.height[j])}, and point "
            f"{target} is overtaken at {_number(state.height[target])}. "
        )
        if state.height[target] <= state.height[j]:
            state.pointer[j] = new
            says += f"That is not higher, so the pointer moves to point {new}."
        else:
            says += "That is higher, so the pointer stays."
        yield state.frame(stage, says, j)


def _name(cluster: Cluster) -> str:
    members = ", ".join(map(str, sorted(cluster)))
    return members if len(cluster) == 1 else f"{{{members}}}"


@dataclass
class _Chain:
    clusters: list[Cluster]
    chain: list[Cluster] = field(default_factory=list)
    merges: list[tuple[float, Cluster, Cluster]] = field(default_factory=list)
    searches: int = 0

    def frame(self, says: str, nearest: Cluster | None = None) -> Frame:
        """The state now, with the tip ringed, and a dashed arrow from it to `nearest`."""
        arrows = [Arrow(sorted(A), sorted(B), "", "plain") for A, B in pairwise(self.chain)]
        if nearest:
            arrows.append(Arrow(sorted(self.chain[-1]), sorted(nearest), "", "proposed"))
        found = [[f"{_name(A)} and {_name(B)}", _number(height)] for height, A, B in self.merges]
        blank = [["", ""]] * (len(self.clusters) - 1)
        return Frame(
            f"Search {self.searches}" if self.searches else "Start",
            says,
            [sorted(cluster) for cluster in self.clusters],
            [sorted(tip) for tip in self.chain[-1:]],
            arrows,
            [["Merges found", "Height"], *found, *blank],
        )


def chain_frames(points: Sequence[Sequence[float]]) -> Iterator[Frame]:
    n = len(points)
    distances = ClusterDistances(np.array(points), "complete")
    state = _Chain([(i,) for i in range(n)])
    while len(state.clusters) > 1:
        if not state.chain:
            state.chain.append(state.clusters[0])
            start = _name(state.clusters[0])
            yield state.frame(
                f"The chain is empty, so start anywhere: at {start}. The tip is ringed."
            )
        yield from _search(state, distances)
    Z = numbered(n, sorted(state.merges))
    rows = [[str(n + i), f"[{', '.join(map(_number, row))}]"] for i, row in enumerate(Z.tolist())]
    says = (
        f"That took {state.searches} searches. The merges were found at heights "
        f"{', '.join(_number(height) for height, _, _ in state.merges)}. "
        "Sort them by height, and only then give each new cluster its id."
    )
    yield Frame("Done", says, [list(range(n))], [], [], [["New id", "Row of Z"], *rows])


def _search(state: _Chain, distances: ClusterDistances) -> Iterator[Frame]:
    tip = state.chain[-1]
    others = [cluster for cluster in state.clusters if cluster != tip]
    height, nearest = min(zip(distances(tip, others).tolist(), others, strict=True))
    state.searches += 1
    yield state.frame(
        f"The chain is {' → '.join(map(_name, state.chain))}. The tip's nearest neighbour is "
        f"{_name(nearest)}, at {_number(height)} (dashed). Do we step, or merge?",
        nearest,
    )
    if nearest not in state.chain:
        state.chain.append(nearest)
        yield state.frame(f"We did not come from {_name(nearest)}, so step. It is the new tip.")
        return
    state.merges.append((height, nearest, tip))
    state.clusters = [*(cluster for cluster in others if cluster != nearest), nearest + tip]
    del state.chain[-2:]
    rest = f" Keep the rest: the tip is now {_name(state.chain[-1])}." if state.chain else ""
    yield state.frame(
        f"We came from {_name(nearest)}, so the two are mutual nearest neighbours. "
        f"Merge them at {_number(height)}, and take both off the chain.{rest}"
    )


if __name__ == "__main__":
    for name, recording in all_recordings().items():
        text = json.dumps(asdict(recording), ensure_ascii=False).replace('{"stage"', '\n{"stage"')
        Path(recordings.__file__).with_name(f"{name}.json").write_text(text + "\n", "utf-8")
