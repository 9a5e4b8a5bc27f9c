"""Judging `nn_chain`: its tree, and whether its calls were those of a chain."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from dendrolab.checking.failures import Wrong
from dendrolab.checking.findings import Slip
from dendrolab.judges import trees
from dendrolab.judges.meters import Cluster, ClusterDistances
from dendrolab.judges.values import Array, array, show

UNSORTED = Slip(
    "chain_order",
    "the merges are in the order found, not sorted by height",
    "the chain merges whichever mutual pair it meets. Do you sort by the exact heights at the end?",
)
IDS_OUT_OF_STEP = Slip(
    "ids_not_renumbered",
    "the heights are right, but the ids do not match the sorted rows",
    "row r makes cluster n + r. When sorting moves a row, what happens to the id of its cluster?",
)
MERGED_STILL_USED = Slip(
    "merged_still_used",
    "a cluster is still in use after it has merged",
    "after a merge, have both halves left the chain, and the list of clusters too?",
)
NOT_MUTUAL = Slip(
    "not_mutual",
    "it merges clusters that are not mutual nearest neighbours",
    "does the tip look at every other cluster, and is its nearest the one that you came from?",
)
NOT_A_CHAIN = Slip(
    "not_a_chain",
    "the tree is right, but the calls do not follow a chain",
    "once you know the tip's nearest neighbour, which cluster should the next call be about?",
)
SEVERAL_CALLS = Slip(
    "several_calls_a_step",
    "it makes more than one call for a step",
    "one call can measure every other cluster. What has it told you already when you call again?",
)
RESTARTS = Slip(
    "chain_restarts",
    "it walks the same steps again after a merge",
    "when the last two clusters on the chain merge, what is still true of the rest of it?",
)


def unmeasured(nn_chain: Callable[..., Any], *args: Any) -> Any:
    """As an `around`, this leaves naming to the judge: many wrong chains return the right tree."""
    return nn_chain(*args)


def chain(got: Any, _expected: None, n: int, distances: ClusterDistances) -> None:
    try:
        tree = _tree(got, n, distances)
        _check_calls(tree, n, distances)
    except Wrong as wrong:
        if any(set(A) & set(B) for A, others in distances.calls for B in others if A != B):
            wrong.slip, wrong.sure = MERGED_STILL_USED, True
        raise
    trees.check_sizes(tree)


def _check_calls(tree: trees.Tree, n: int, distances: ClusterDistances) -> None:
    # A call with nothing to measure is no step, though it counts against the budget.
    steps = [call for call in distances.calls if call[1]]
    _tips_are_unmerged(steps, distances)
    _follows_a_chain(steps, tree, distances)
    if len(distances.calls) > 3 * n:
        words = f"The tree is right, but it took {len(distances.calls)} calls, and 3n is {3 * n}."
        extra = any(
            first[0] == second[0] or len(second[1]) == 1 < len(first[1]) - 1
            for first, second in pairwise(steps)
        )
        raise Wrong(words, SEVERAL_CALLS if extra else RESTARTS, credit=0.5)


def _tree(got: Any, n: int, distances: ClusterDistances) -> trees.Tree:
    space = distances.space
    try:
        tree = trees.read(got, n)
        if found := trees.first_wrong_merge(tree, space):
            row, wrong = found
            wrong.picture = trees.beside(tree, _right_tree(distances), space.names, row)
            raise wrong
    except Wrong as wrong:
        _name_the_cause(wrong, array(got, (None, 4), "n - 1 rows of four"), distances)
        raise
    return tree


def _right_tree(distances: ClusterDistances) -> Array:
    from scipy.cluster.hierarchy import linkage
    from scipy.spatial.distance import pdist

    return np.asarray(linkage(pdist(distances.X), distances.method))


def _name_the_cause(wrong: Wrong, Z: Array, distances: ClusterDistances) -> None:
    """Replace what the replay saw by what a chain does to cause it, where that is clear."""
    right, within = _right_tree(distances), distances.space.tolerance
    if Z.shape == right.shape and np.allclose(np.sort(Z[:, 2]), right[:, 2], 0, within):
        if (np.diff(Z[:, 2]) < -within).any():
            wrong.slip, wrong.sure, wrong.credit = UNSORTED, True, 0.5
        elif np.array_equal(np.sort(Z[:, :2], None), np.sort(right[:, :2], None)):
            wrong.slip, wrong.sure, wrong.credit = IDS_OUT_OF_STEP, True, 0.5
    elif wrong.slip is trees.NOT_CLOSEST:
        wrong.slip = NOT_MUTUAL


def _tips_are_unmerged(
    steps: list[tuple[Cluster, list[Cluster]]], distances: ClusterDistances
) -> None:
    name = distances.space.name
    for number, (tip, others) in enumerate(steps, start=1):
        if whole := next((B for B in others if tip[0] in B and set(tip) < set(B)), None):
            words = f"Call {number} is about {name(tip)}, which is by then part of {name(whole)}."
            raise Wrong(words, MERGED_STILL_USED, credit=0.25)


def _follows_a_chain(
    steps: list[tuple[Cluster, list[Cluster]]], tree: trees.Tree, distances: ClusterDistances
) -> None:
    """After each call, the chain steps to a near neighbour or the tip merges and is gone.

    This looks only at the tips, so that an answer may leave out of `others` what cannot win.
    """
    clusters = [tuple(sorted(members)) for members in tree.members]
    fate = {
        clusters[one]: (clusters[other], height)
        for (a, b), height in zip(tree.pairs, tree.Z[:, 2].tolist(), strict=True)
        for one, other in ((a, b), (b, a))
    }
    last_call = {tip: number for number, (tip, _) in enumerate(steps)}
    space = distances.space
    for number, ((tip, others), (following, _)) in enumerate(pairwise(steps)):
        if tip in fate:
            partner, height = fate[tip]
            merged = max(last_call[tip], last_call.get(partner, 0)) == number
            # By reducibility, the nearest neighbour is no farther than the eventual partner.
            if merged or distances.between(tip, [following])[0] <= height + space.tolerance:
                continue
        others = [B for B in others if tip != B] or others
        gap, nearest = min(zip(distances.between(tip, others), others, strict=True))
        raise Wrong(
            f"Call {number + 1} is about {space.name(tip)}, and finds {space.name(nearest)} "
            f"nearest, at {show(gap)}. A chain steps there, or merges if it came from there. "
            f"But call {number + 2} is about {space.name(following)}.",
            NOT_A_CHAIN,
            credit=0.25,
        )
