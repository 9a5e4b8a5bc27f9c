"""An instructor's own judges and tests, which travel in the self-checks if they choose."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dendrolab.checking.contract import Call
from dendrolab.checking.plain_tests import run_test


@dataclass(frozen=True)
class SharedFunction:
    name: str
    source: str  # its imports and its definition
    values: dict[str, Any]  # the other globals that it uses

    @cached_property
    def _function(self) -> Callable[..., Any]:
        names = dict(self.values)
        exec(self.source, names)
        function: Callable[..., Any] = names[self.name]
        return function

    def __call__(self, *args: Any, **options: Any) -> Any:
        return self._function(*args, **options)


@dataclass(frozen=True)
class SharedExercise:
    """Stands for an Exercise in a shared test. The self-check's examples judge the same calls."""

    id: str
    by_hand: bool

    def verify(self, call: Call, *args: Any) -> Any:
        return call(self.id) if self.by_hand else call(self.id, *args)


@dataclass(frozen=True)
class SharedTest:
    title: str
    function: SharedFunction
    examples: list[tuple[Any, ...]]  # for each, what the function takes after `call`
    options: dict[str, Any]

    def run(self, exercise: str, call: Call, example: tuple[Any, ...]) -> None:
        run_test(
            lambda call: self.function(call, *example, **self.options), call, exercise, self.title
        )
