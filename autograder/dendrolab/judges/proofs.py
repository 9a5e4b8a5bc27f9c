"""Judging `prove_equivalence` by what it accepts and what it catches."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from dendrolab.checking.answers import clean
from dendrolab.checking.failures import Wrong
from dendrolab.checking.findings import Slip
from dendrolab.checking.source import source
from dendrolab.execution.calling import report
from dendrolab.execution.deterministic_hypothesis import deterministic_hypothesis
from dendrolab.execution.timer import Overtime
from dendrolab.judges import spanning, suspects
from dendrolab.judges.suspects import Linkage, Mst
from dendrolab.judges.values import Array, first_difference, show, tolerance

REJECTS_RIGHT = Slip(
    "rejects_right_pair",
    "it rejects a right pair",
    "does your test rely on a tie-break, on the order of a and b, or on the order of the edges?",
)
CRASHES = Slip(
    "proof_crashes",
    "it stops with an error on a right pair",
    "just before that line, what do the variables hold? Are the ids in Z integers or floats?",
)
NEVER_RUNS = Slip(
    "test_never_runs",
    "it never calls linkage or mst",
    "defining a test does not run it. What does? And does it use the two arguments?",
)
ONE_SIDE = Slip(
    "one_side_tested",
    "it tests only one of the two functions",
    "either side may be the broken one. Where does your test use the other argument?",
)
RETURNS_VERDICT = Slip(
    "returns_verdict",
    "it returns a verdict where it should raise",
    "how does the exercise ask you to report a disagreement?",
)
NO_REPEATS = Slip(
    "no_repeated_points",
    "it never tries points that repeat",
    "can your strategy give the same point twice, and how often does it?",
)
WEAK_INPUTS = Slip(
    "weak_inputs",
    "its inputs are too few or too simple to show the fault",
    "how many examples does it try, and how many points does the notebook recommend in each?",
)
MISSES_HEIGHTS = Slip(
    "heights_unchecked",
    "it accepts heights that are far out",
    "do you notice heights that are too high and too low, and does a failure get out as an error?",
)
MISSES_SLIGHT = Slip(
    "loose_comparison",
    "it misses one height that is slightly wrong",
    "do you compare every height, in both directions, and how large is your tolerance?",
)
MISSES_TREE = Slip(
    "tree_unchecked",
    "it misses right heights on a wrong tree",
    "two different trees can have the same heights. Do you compare where every two points join?",
)
MISSES_ZEROS = Slip(
    "zeros_unchecked",
    "it overlooks the height at which repeated points join",
    "does your comparison leave out zeros, or points that are equal?",
)


def attempt(prove: Callable[..., Any], linkage: Any, mst: Any) -> list[Any]:
    """Run a proof. Return how it ended, and the story of its error if there was one."""
    try:
        with deterministic_hypothesis():
            result = prove(linkage, mst)
    except (NameError, ImportError, MemoryError, Overtime, KeyboardInterrupt):
        raise  # never a verdict on the pair
    except BaseException as error:  # what pytest.fail raises is not an Exception
        inside = error.__traceback__ and error.__traceback__.tb_next
        if isinstance(error, NotImplementedError) and inside and not inside.tb_next:
            return ["finished", ""]  # the placeholder, left below a finished proof
        ending = "rejected" if isinstance(error, AssertionError) else "crashed"
        return [ending, report(error, getattr(prove, "__globals__", {}))[1]]
    return ["returned false" if result is False or result is np.False_ else "finished", ""]


def verdict(got: Any, _expected: None, linkage: Linkage, mst: Mst) -> None:
    match got:
        case [str(ending), str(story)]:
            raised = ending in ("rejected", "crashed")
        case _:
            raise Wrong("The run of the test cannot be read.")
    if linkage.fault or mst.fault:
        if not raised:
            raise _missed(linkage, mst, ending)
    elif raised:
        tried = linkage.calls or mst.calls
        where = f" on X = {source(tried[-1])}" if tried and tried[-1].size <= 40 else ""
        words = f"Both functions are right, but your test raised{where}:\n\n{clean(story)}"
        raise Wrong(words, REJECTS_RIGHT if ending == "rejected" else CRASHES)


def _missed(linkage: Linkage, mst: Mst, ending: str) -> Wrong:
    """Why a broken pair got through: the inputs that the test tried tell most of it."""
    side, broken = ("linkage", linkage) if linkage.fault else ("mst", mst)
    opening = f"This {side} is broken, but your test did not raise."
    if ending == "returned false":
        return Wrong(f"{opening} It returned False.", RETURNS_VERDICT)
    if not linkage.calls and not mst.calls:
        return Wrong(f"{opening} It called neither function.", NEVER_RUNS)
    if not broken.calls:
        return Wrong(f"{opening} It never called {side}.", ONE_SIDE)

    repeats = broken.fault in suspects.WRONG_ON_REPEATS
    for X in sorted(broken.calls, key=np.size)[:1000]:
        if found := disagreement(replace(linkage)(X), replace(mst)(X)):
            slip = MISSES_HEIGHTS if broken.fault == "squared" else MISSES_SLIGHT
            slip = MISSES_TREE if broken.fault in suspects.WRONG_TREE else slip
            where = f"X = {source(X)}" if X.size <= 40 else f"a set of {len(X)} points"
            words = f"{opening} It tried {where}, where {found}."
            return Wrong(words, MISSES_ZEROS if repeats else slip)
    words = f"{opening} The fault shows on none of the inputs that it tried ({len(broken.calls)})."
    return Wrong(words, NO_REPEATS if repeats else WEAK_INPUTS)


def disagreement(Z: Array, edges: spanning.Edges) -> str:
    """Two points that join at different heights, in words."""
    from scipy.cluster.hierarchy import cophenet, linkage
    from scipy.spatial.distance import squareform

    lengths = spanning.as_matrix(edges, max(length for _, _, length in edges))
    in_tree, in_edges = (squareform(cophenet(tree)) for tree in (Z, linkage(squareform(lengths))))
    at = first_difference(in_tree, in_edges, tolerance(in_tree))
    if at is None:
        return ""
    a, b = float(in_tree[at]), float(in_edges[at])
    return f"points {at[0]} and {at[1]} join at {show(a, b)} in Z but at {show(b, a)} in the edges"
