"""Answers that live in this process: in a notebook's kernel, or in the audit."""

import time
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from dendrolab.checking.answers import Answers, failure
from dendrolab.checking.contract import Contract, answer_names
from dendrolab.execution import SECONDS, own_files, wire
from dendrolab.execution.calling import Request, Workspace, answer, is_callback
from dendrolab.execution.timer import WALL_FACTOR, Overtime, time_limit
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
        self._names, self._history = names, history
        self._space = Workspace(names)
        self.is_used = bool(history)

    def _ask(self, request: Request, seconds: float) -> tuple[Any, float]:
        args = tuple(_as_if_remote(arg) if is_callback(arg) else arg for arg in request.args)
        self.is_used = bool(self._history)
        cpu, wall = time.process_time(), time.perf_counter()
        try:
            with time_limit(seconds):
                reply = wire.decode(answer(self._space, request._replace(args=args)))
        except Overtime:
            raise failure("timeout", "The call was still running at the time limit.") from None
        except wire.Garbled as error:
            raise failure("wrong", f"The result cannot be read: {error}.") from None
        return reply, max(time.process_time() - cpu, (time.perf_counter() - wall) / WALL_FACTOR)

    @cached_property
    def _plan(self) -> "Plan":
        from dendrolab.notebook.plan import make_plan

        cells = own_files.with_code_run(Cell("code", source) for source in self._history)
        return make_plan(cells, (), answer_names(self.contracts))

    def _copy(self) -> "LocalAnswers":
        return LocalAnswers(self.contracts, self._names, self._history, self.seconds)

    def _reload(self) -> None:
        """Into a copy of the live variables, which still has whatever no cell's text explains."""
        from dendrolab.execution.loading import load

        right = {name: _as_if_remote(function) for name, function in self.setup.stand_ins.items()}
        self._space.names, self.is_used = {**self._names, **right}, False
        if self._history:
            load(self._plan, right, lambda _step: time_limit(self.seconds), self._space.names)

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
