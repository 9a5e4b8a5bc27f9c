"""From a wrong answer to one piece of advice: the smallest call, the first wrong step, a name."""

from base64 import b64encode
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from dendrolab.checking import naming, slips
from dendrolab.checking.answers import Answers
from dendrolab.checking.contract import Call, Contract, unjudged, verify
from dendrolab.checking.failures import Failure, SkipExample
from dendrolab.checking.findings import Finding, Slip
from dendrolab.checking.naming import Trial
from dendrolab.checking.selfchecks import CheckFile, Example, SelfCheck
from dendrolab.checking.source import call_source
from dendrolab.judges.values import same_by_hand

Progress = Callable[[Sequence[Trial]], object]  # is told of the trials so far

_HEADLINES = {"wrong": "not right yet", "error": "it stopped with an error"}
_NEUTRAL_HINTS = {
    "wrong": "do this call by hand, and print the same steps in your code. Where do they differ?",
    "error": "just before that line, what do the variables hold? Print them on this call.",
}


def self_check(
    checks: CheckFile, exercise: str, answers: Answers, progress: Progress | None = None
) -> Finding:
    """What `check` says. A failure that may come from an earlier answer points to that one."""
    check = checks[exercise]
    finding = diagnose(check, answers, progress)
    if finding is None:
        return passed(check)
    if finding.verdict in ("wrong", "error", "timeout", "memory"):
        for earlier in answers.uses(exercise):
            failures = [t.failure for t in try_examples(checks[earlier], answers) if t.failure]
            if any(failure.verdict != "delegated" for failure in failures):
                words = f'It calls {earlier}, which does not pass yet. Run check("{earlier}").'
                return Finding(exercise, finding.verdict, f"fix {earlier} first", words)
    return finding


def passed(check: SelfCheck) -> Finding:
    exercise, count = check.contract.id, len(check.examples)
    if check.contract.judge in (same_by_hand, unjudged) or check.contract.sealed:
        if check.tests:
            return Finding(exercise, "passed", "it passes these checks; the marks use further ones")
        done = "answered" if check.contract.by_hand else "no error"
        return Finding(
            exercise, "unjudged", f"{done}, but not checked; it is marked after you hand in"
        )
    return Finding(exercise, "passed", f"right on all {count} examples" if count > 3 else "right")


def try_examples(
    check: SelfCheck, call: Call, *, thorough: bool = False, progress: Progress | None = None
) -> list[Trial]:
    """Try the examples: to the first failure, or all of them if they may show a pattern."""
    trials = []
    for index, example in enumerate(check.examples):
        if index == 1 and isinstance(call, Answers):
            call.expect(check.contract.id, [each.args for each in check.examples[1:]])
        trials.append(trial := _try(check.contract, call, example, index))
        if trial.failure and (trial.failure.fatal or not thorough):
            break
        if progress:
            progress(trials)
    return trials


def _try(contract: Contract, call: Call, example: Example, index: int = 0) -> Trial:
    try:
        return Trial(index, example, verify(contract, call, example.args, example.expected), None)
    except Failure as failure:
        return Trial(index, example, failure.got, failure)
    except SkipExample:
        return Trial(index, example, None, None)


def diagnose(
    check: SelfCheck, answers: Answers, progress: Progress | None = None
) -> Finding | None:
    """The most useful thing to say about an answer, or None if it passes every example."""
    contract = check.contract
    thorough = bool(check.mistakes or check.traits)
    trials = try_examples(check, answers, thorough=thorough, progress=progress)
    failed = [(trial, trial.failure) for trial in trials if trial.failure]
    if not failed:
        shared = check.failed_test(answers)
        return describe(contract, shared, shared.slip, None) if shared else None

    def simplicity(pair: tuple[Trial, Failure]) -> tuple[float, ...]:
        example, failure = pair[0].example, pair[1]
        size = example.size or 0
        return not failure.fatal, failure.credit, size, len(call_source("", example.args))

    trial, failure = min(failed, key=simplicity)
    slip = failure.slip
    if failure.fatal or slip in (slips.ARGUMENT_CHANGED, slips.PRINTS, slips.RETURNS_NOTHING):
        pass  # the failure speaks for itself
    elif known := naming.known_mistake(check, trials, trial.example.part):
        slip, agreeing = known
        shown = {each.index for each in agreeing}
        trial, failure = min((pair for pair in failed if pair[0].index in shown), key=simplicity)
    elif remembered := _state_kept(contract, answers, trials, failed[0][0]):
        return remembered
    else:
        in_part = [each for each in trials if each.example.part == trial.example.part]
        pattern = naming.constant(check, trials) or naming.relation(in_part)
        kind = naming.trait(check, trials)
        # Many causes end in NaN, so the inputs on which it happens say more.
        specific = slip if failure.sure and slip != slips.NOT_FINITE else None
        slip = pattern or specific or kind or slip
        if kind and slip is not kind:
            failure.message += f"\nIn these checks {kind.title}: {kind.hint}"
    return describe(contract, failure, slip, trial.example.size)


def _state_kept(
    contract: Contract, answers: Answers, trials: Sequence[Trial], first: Trial
) -> Finding | None:
    """Look for a call that is right in a fresh notebook, and wrong after one other call."""
    if contract.by_hand or len(trials) < 2:
        return None

    def failure_after(earlier: Sequence[Trial]) -> Failure | None:
        with answers.reopened() as fresh:
            for trial in earlier:
                _try(contract, fresh, trial.example)
            return _try(contract, fresh, first.example).failure

    if failure_after([]):
        return None
    before = first
    if not (failure := failure_after([before])):
        # The call to blame is the last of the shortest run that does the harm.
        others = [trial for trial in trials if trial is not first]
        ends = range(1, len(others))
        before = others[bisect_left(ends, True, key=lambda end: bool(failure_after(others[:end])))]
        if not (failure := failure_after([before])):
            return None
    finding = describe(contract, failure, slips.STATE_KEPT, first.example.size)
    calls = f"{call_source(contract.id, before.example.args)}\n{finding.counterexample}"
    words = f"The second call is right on its own, but not after the first. {finding.message}"
    return replace(finding, counterexample=calls, message=words)


def describe(
    contract: Contract, failure: Failure, slip: Slip | None, points: int | None
) -> Finding:
    """A failure as a finding."""
    if failure.verdict == "missing":
        return Finding(contract.id, "missing", "not started", failure.message)
    if contract.by_hand and slip is slips.RETURNS_NOTHING:  # its hint is about functions
        slip = None
    call = None
    if failure.inputs is not None and not contract.by_hand:
        call = call_source(contract.id, failure.inputs)
    fallback = _NEUTRAL_HINTS[failure.verdict] if call and not failure.fatal else ""
    return Finding(
        contract.id,
        failure.verdict,
        slip.title if slip else _HEADLINES[failure.verdict],
        failure.message,
        slip.hint if slip else fallback,
        slip.id if slip else None,
        call,
        points if call else None,
        b64encode(failure.picture()).decode() if failure.picture else None,
    )
