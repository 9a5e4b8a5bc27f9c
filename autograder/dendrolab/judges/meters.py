"""The functions that `slink` and `nn_chain` are given. Each keeps a log of its calls."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from numbers import Integral
from typing import Any

import numpy as np

from dendrolab.checking.failures import Wrong
from dendrolab.checking.findings import Slip
from dendrolab.checking.source import source
from dendrolab.judges import spaces
from dendrolab.judges.values import Array, describe

Cluster = tuple[int, ...]
METHODS = ("single", "complete", "average", "ward", "centroid")
_LONGEST_LOG = 20_000  # an endless loop must not fill the memory

NO_SUCH_ROW = Slip(
    "no_such_row", "it asks for a row that does not exist", "how are the n points numbered?"
)
NOT_A_CLUSTER = Slip(
    "not_a_cluster",
    "it calls distances with something that is not a cluster",
    "is A a list of point indices, not an id? Is others a list of such lists?",
)


@dataclass
class Rows:
    """A `row` for `slink`, on the points X. `Rows(300)` scatters 300 points of its own."""

    X: Any
    calls: list[int] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        if isinstance(self.X, int):
            # A fixed scatter that owes nothing to a random generator's version.
            self.points = np.outer(np.arange(self.X) ** 2, np.sqrt([2, 3])) % 1
        else:
            self.points = np.array(self.X, dtype=float).reshape(len(self.X), -1)

    def __repr__(self) -> str:
        return f"Rows({source(self.X)})"

    def __call__(self, i: int) -> Array:
        if not isinstance(i, Integral) or not 0 <= int(i) < len(self.points):
            words = f"It calls row({describe(i)}), but the points are 0 to {len(self.points) - 1}."
            raise Wrong(words, NO_SUCH_ROW)
        if len(self.calls) < _LONGEST_LOG:
            self.calls.append(int(i))
        return np.asarray(np.linalg.norm(self.points[:i] - self.points[int(i)], axis=1))


@dataclass
class ClusterDistances:
    """A `distances` for `nn_chain`, on the points X under one of the METHODS."""

    X: Any
    method: str
    calls: list[tuple[Cluster, list[Cluster]]] = field(default_factory=list, init=False)

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise ValueError(f"method must be one of {METHODS}, not {self.method!r}")
        self._points = set(range(len(self.X)))
        self._known: dict[tuple[Cluster, Cluster], float] = {}

    @cached_property
    def space(self) -> spaces.Space:
        return spaces.of_points(self.X, self.method)

    def __repr__(self) -> str:
        return f"ClusterDistances({source(self.X)}, {source(self.method)})"

    def __call__(self, A: Iterable[int], others: Iterable[Iterable[int]]) -> Array:
        listed = list(others) if np.iterable(others) else None
        if listed is None or len(listed) > 2 * len(self.X):
            words = f"others is {describe(others)}, but should list the other clusters."
            raise Wrong(words, NOT_A_CLUSTER)
        tip, rest = self._cluster(A), [self._cluster(B) for B in listed]
        if len(self.calls) < _LONGEST_LOG:
            self.calls.append((tip, rest))
        return np.array(self.between(tip, rest))

    def between(self, A: Cluster, others: list[Cluster]) -> list[float]:
        # Each pair is measured once, so that even the rounding is the same both ways.
        self._known[A, A] = 0.0
        if new := [B for B in others if (A, B) not in self._known]:
            for B, gap in zip(new, self.space.table([A, *new])[0, 1:].tolist(), strict=True):
                self._known[A, B] = self._known[B, A] = gap
        return [self._known[A, B] for B in others]

    def _cluster(self, given: Any) -> Cluster:
        with suppress(TypeError):  # not a sequence, or not of numbers
            if (members := set(given)) and members <= self._points:
                return tuple(sorted(map(int, members)))
        words = f"{describe(given)} is not a list of point indices from 0 to {len(self.X) - 1}."
        raise Wrong(words, NOT_A_CLUSTER)
