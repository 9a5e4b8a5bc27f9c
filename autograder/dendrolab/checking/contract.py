"""What an exercise asks of an answer, and the one way in which a call is judged."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, is_dataclass, replace
from typing import Any

from dendrolab.checking.failures import Changed, Failure
from dendrolab.checking.plain_tests import own_outcomes
from dendrolab.judges import values
from dendrolab.notebook.records import AnswerNames

Call = Callable[..., Any]  # call(name, *args): how every test reaches an answer


@dataclass(frozen=True)
class Contract:
    id: str
    # judge(got, expected, *args) raises Wrong. `expected` is the reference's result.
    judge: Callable[..., object] = values.same
    # form(got) is the same for results that differ only in ways that the exercise allows.
    form: Callable[[Any], Any] = values.as_is
    # call_wrapper(function, *args) makes the call, on the student's side, and may measure it.
    call_wrapper: Callable[..., Any] | None = None
    # Dotted names of the library functions that would do the exercise's own job.
    forbidden: tuple[str, ...] = ()
    timeout_factor: float = 1.0  # multiplies the time limit
    # The answer is a value, not a function: a test's arguments go to the judge alone.
    by_hand: bool = False
    # Variables that each student sets for themselves. The judge gets them after the arguments.
    personal: tuple[str, ...] = ()
    # Load the notebook afresh for each call. For an answer whose result is only yes or no, which
    # could otherwise be got by counting its calls.
    isolated: bool = False
    # The judge checks only the answer's form, and the hidden test decides whether it is right.
    # For an answer with so few possible values that a student could try them all on the check.
    sealed: bool = False


def answer_names(contracts: Mapping[str, Contract]) -> AnswerNames:
    return AnswerNames(
        tuple(contracts),
        tuple(name for name, contract in contracts.items() if not contract.by_hand),
        tuple(name for contract in contracts.values() for name in contract.personal),
    )


def unjudged(*_anything: Any) -> None:
    """Stands, in a self-check, for a judge that students are not given."""


def fresh_arguments(args: tuple[Any, ...]) -> list[Any]:
    """A function argument may log its calls for the judge, so each call gets a new one."""
    return [replace(a) if is_dataclass(a) and not isinstance(a, type) else a for a in args]


def verify(contract: Contract, call: Call, args: tuple[Any, ...], expected: Any) -> Any:
    """Call the answer and judge its result. Return the result, or raise a Failure."""
    fresh = fresh_arguments(args)
    got, changed = None, None
    try:
        try:
            got = call(contract.id) if contract.by_hand else call(contract.id, *fresh)
        except Changed as failure:
            got, changed = failure.got, failure
        personal = [call(name) for name in contract.personal]
        with own_outcomes("The result is not right."):
            contract.judge(got, expected, *fresh, *personal)
        if changed:
            raise changed
    except Failure as failure:
        failure.inputs, failure.got = args, got
        raise
    return got
