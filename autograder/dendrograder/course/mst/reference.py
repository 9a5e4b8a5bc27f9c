"""05_mst: union-find, Kruskal's algorithm, and single linkage read off its tree."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations
from typing import Any

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from dendrolab.judges.values import Array

Edge = tuple[int, int, float]


def find(parent: list[int], i: int) -> int:
    while parent[i] != i:
        i = parent[i]
    return i


def components(n: int, pairs: Iterable[Sequence[int]]) -> Array:
    parent = list(range(n))
    for i, j in pairs:
        parent[find(parent, int(j))] = find(parent, int(i))
    # Numbered from 0, for a student's later answer that counts on it.
    return np.unique([find(parent, i) for i in range(n)], return_inverse=True)[1]


def kruskal(D: Any) -> list[Edge]:
    parent, edges = list(range(len(D))), []
    for i, j in sorted(combinations(range(len(D)), 2), key=lambda pair: D[pair[0]][pair[1]]):
        if find(parent, i) != find(parent, j):
            parent[find(parent, j)] = find(parent, i)
            edges.append((i, j, float(D[i][j])))
    return edges


def shortest_first(edges: Iterable[Edge]) -> list[Edge]:
    return sorted(((int(i), int(j), length) for i, j, length in edges), key=lambda edge: edge[2])


def mst_to_linkage(edges: Sequence[Edge]) -> Array:
    n = len(edges) + 1
    parent, size, Z = list(range(2 * n - 1)), [1] * n, []
    for new, (i, j, length) in enumerate(shortest_first(edges), start=n):
        a, b = find(parent, i), find(parent, j)
        parent[a] = parent[b] = new
        size.append(size[a] + size[b])
        Z.append([a, b, length, size[new]])
    return np.array(Z, dtype=float)


def cut_mst(edges: Sequence[Edge], k: int) -> Array:
    n = len(edges) + 1
    return components(n, [(i, j) for i, j, _ in shortest_first(edges)[: n - k]])


def join_heights(Z: Any) -> Array:
    n = len(Z) + 1
    members, joins = [[i] for i in range(n)], np.zeros((n, n))
    for a, b, height, _ in Z.tolist():
        A, B = members[int(a)], members[int(b)]
        joins[np.array(A)[:, None], B] = height
        members.append(A + B)
    return np.asarray(joins + joins.T)


def prove_equivalence(linkage: Callable[[Array], Any], mst: Callable[[Array], Any]) -> None:
    @given(st.lists(st.integers(0, 15), min_size=4, max_size=8))
    def test(cells: list[int]) -> None:
        X = np.array([divmod(cell, 4) for cell in cells], dtype=float)
        assert np.allclose(join_heights(linkage(X)), join_heights(mst_to_linkage(mst(X))))

    test()
