"""The unmarked steps before `cut_k`."""

from collections.abc import Iterator
from random import Random
from typing import Any

from dendrograder.exercises import Step
from dendrolab.judges import partitions
from dendrolab.judges import steps as judges
from dendrolab.judges.values import Array

from .. import step_inputs
from ..step_inputs import SIZES, Cluster
from . import hints


def cluster_members(Z: Array) -> list[Cluster]:
    members = [[point] for point in range(len(Z) + 1)]
    for a, b in Z[:, :2].astype(int):
        members.append(members[a] + members[b])
    return members


def labels_of(n: int, clusters: list[Cluster]) -> list[int]:
    label = {point: at for at, cluster in enumerate(clusters) for point in cluster}
    return [label[point] for point in range(n)]


def _trees(rng: Random) -> Iterator[tuple[Any, ...]]:
    for n in SIZES:
        yield (step_inputs.as_tree(n, step_inputs.merges(rng, n)),)


def _partitions(rng: Random) -> Iterator[tuple[Any, ...]]:
    for n in SIZES:
        yield n, step_inputs.clusters(rng, n, rng.randint(1, n))


CUT_K_STEPS = [
    Step(
        "cluster_members",
        cluster_members,
        _trees(Random(0)),
        judge=judges.cluster_list,
        size=lambda Z: len(Z) + 1,
        hints=hints.CLUSTER_MEMBERS,
    ),
    Step(
        "labels_of",
        labels_of,
        _partitions(Random(0)),
        judge=partitions.same,
        size=lambda n, _clusters: n,
        hints=hints.LABELS_OF,
    ),
]
