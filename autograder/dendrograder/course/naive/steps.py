"""The unmarked steps before `naive_linkage`."""

from collections.abc import Iterator
from random import Random
from typing import Any

from dendrograder.exercises import Mistake, Step
from dendrolab.checking.findings import Slip
from dendrolab.judges import steps as judges

from .. import slips, step_inputs
from ..step_inputs import SIZES, Cluster
from . import hints

ID_NOT_NEW = Slip(
    "id_not_new",
    "the new id is not always one that has never been used",
    "what if the cluster with the largest id is one of the two that merge?",
)


def next_clusters(clusters: list[Cluster], i: int, j: int) -> list[Cluster]:
    return [C for at, C in enumerate(clusters) if at not in (i, j)] + [clusters[i] + clusters[j]]


def deletes_in_turn(clusters: list[Cluster], i: int, j: int) -> list[Cluster]:
    result = [*clusters, clusters[i] + clusters[j]]
    del result[i], result[j]
    return result


def next_ids(ids: list[int], i: int, j: int) -> list[int]:
    return [id for at, id in enumerate(ids) if at not in (i, j)] + [max(ids) + 1]


def counts_on_from_those_left(ids: list[int], i: int, j: int) -> list[int]:
    kept = next_ids(ids, i, j)[:-1]
    return [*kept, max(kept, default=0) + 1]


def _cluster_lists(rng: Random) -> Iterator[tuple[Any, ...]]:
    yield [[3], [0, 1, 2], [4]], 0, 2
    for count in SIZES:
        yield step_inputs.clusters(rng, count + 2, count), *step_inputs.two_positions(rng, count)


def _id_lists(rng: Random) -> Iterator[tuple[Any, ...]]:
    yield [2, 3, 4, 5], 0, 3
    for count in SIZES:
        yield sorted(rng.sample(range(2 * count), count)), *step_inputs.two_positions(rng, count)


NAIVE_LINKAGE_STEPS = [
    Step(
        "next_clusters",
        next_clusters,
        _cluster_lists(Random(0)),
        judge=judges.cluster_list,
        mistakes=[Mistake(slips.STALE_INDICES, deletes_in_turn)],
        hints=hints.NEXT_CLUSTERS,
    ),
    Step(
        "next_ids",
        next_ids,
        _id_lists(Random(0)),
        mistakes=[Mistake(ID_NOT_NEW, counts_on_from_those_left)],
        hints=hints.NEXT_IDS,
    ),
]
