"""Answers that live in this process: in a notebook's kernel, or in the audit."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dendrolab.checking.answers import Answers, Functions, failure
from dendrolab.checking.contract import Contract, answer_names
from dendrolab.execution import SECONDS, own_files, wire
from dendrolab.execution.calling import Request, Workspace, answer
from dendrolab.execution.timer import Overtime, time_limit
from dendrolab.notebook.cells import Cell

if TYPE_CHECKING:
    from dendrolab.notebook.plan import Plan


class LocalAnswers(Answers):
    """`history` holds the cells that made `names`, from which they can be made afresh."""

    def __init__(
        self,
        contracts: Mapping[str, Contract],
        names: dict[str, Any],
        history: Sequence[str] = (),
        seconds: float = SECONDS,
    ) -> None:
        super().__init__(contracts, seconds)
        self._space = Workspace(names)
        self._history = history

    def _ask(self, request: Request, seconds: float) -> Any:
        args = tuple(_as_if_remote(arg) if callable(arg) else arg for arg in request.args)
        try:
            with time_limit(seconds):
                return wire.decode(answer(self._space, request._replace(args=args)))
        except Overtime:
            raise failure("timeout", "The call was still running at the time limit.") from None
        except wire.Garbled as error:
            raise failure("wrong", f"The result cannot be read: {error}.") from None

    def _spent(self, name: str) -> float:
        return time.process_time()

    @cached_property
    def _plan(self) -> "Plan":
        from dendrolab.notebook.plan import make_plan

        cells = own_files.with_code_run(Cell("code", source) for source in self._history)
        return make_plan(cells, (), answer_names(self.contracts))

    def reopened(self, stand_ins: Functions | None = None) -> "LocalAnswers":
        from dendrolab.execution.loading import load

        right = {name: _as_if_remote(function) for name, function in (stand_ins or {}).items()}
        names = {**self._space.names, **right}
        if self._history:
            names = load(self._plan, right, lambda _step: time_limit(self.seconds))[0].names
        return LocalAnswers(self.contracts, names, self._history, self.seconds)

    def uses(self, name: str) -> list[str]:
        return self._plan.uses.get(name, []) if self._history else []

    def close(self) -> None:
        self._space.wires.remove()


def _as_if_remote(function: Callable[..., Any]) -> Callable[..., Any]:
    """A function sees the same plain data as when it is called back from another process."""

    def callback(*args: Any, **kwargs: Any) -> Any:
        args, kwargs = wire.decode(wire.encode([args, kwargs]))
        return function(*args, **kwargs)

    return callback
