"""Hypothesis with the same examples on every run and every machine."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch


@contextmanager
def deterministic_hypothesis(seed: int = 0, *, shrink: bool = False) -> Iterator[None]:
    """Fix the seed and turn off the deadline, database and health checks, whatever a test asks."""
    import hypothesis
    from hypothesis.internal.conjecture import providers

    phases = (hypothesis.Phase.explicit, hypothesis.Phase.generate, hypothesis.Phase.shrink)
    forced = {
        "deadline": None,
        "database": None,
        "phases": phases if shrink else phases[:2],
        "suppress_health_check": tuple(hypothesis.HealthCheck),
        "report_multiple_bugs": False,
        "derandomize": False,
    }
    with ExitStack() as stack:
        for name, value in forced.items():
            stack.callback(
                type.__setattr__, hypothesis.settings, name, vars(hypothesis.settings)[name]
            )
            type.__setattr__(hypothesis.settings, name, value)
        stack.enter_context(patch.object(hypothesis.core, "global_force_seed", seed))
        # Hypothesis mixes in constants from whichever local modules happen to be imported.
        stack.enter_context(
            patch.object(
                providers.HypothesisProvider, "_maybe_draw_constant", lambda *_, **__: None
            )
        )
        yield
