"""Answers that live in another process, which is started again whenever it has to be killed."""

import pickle
import signal
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from typing import Any

from dendrolab.checking.answers import Answers, clean, failure
from dendrolab.checking.contract import Contract, answer_names
from dendrolab.checking.findings import Verdict
from dendrolab.checking.time_limits import size_of
from dendrolab.execution import SECONDS, wire
from dendrolab.execution.calling import Request, is_callback, key_of
from dendrolab.execution.child import OUT_OF_MEMORY, Callback, Script
from dendrolab.execution.processes import Process
from dendrolab.execution.timer import Overtime, time_limit
from dendrolab.execution.watchdog import TOO_SLOW, Allowance, Watchdog
from dendrolab.notebook.cells import Cell

# In units of the limit for one small call.
_STEP_LIMITS = {"library": 15, "needed": 4, "scratch": 0.125}
_PLAN_LIMIT = 15
_LOADING_LIMIT = 20  # for all the times that the notebook is loaded for one exercise
_BATCHED = 6  # calls on larger inputs are made singly, and so show how slow an answer is
_MAX_RESULTS_MB = 24  # for one exercise in all, since reading and judging them takes time
_MOST_SCRATCH_KILLS = 6  # after that, the other scratch statements are left out too
_MOST_NEEDED_KILLS, _LAST_CHANCE = 6, 0.02  # after that, the other needed ones get these seconds


@dataclass
class Notebook:
    """One submission, and what all its processes have found out about it."""

    cells: tuple[Cell, ...]
    released: tuple[Cell, ...]
    launch: Callable[[], Process]
    watchdog: Watchdog
    # Loads these modules for later processes, and says whether any was new.
    preload: Callable[[Collection[str]], bool] = lambda _modules: False
    notes: list[str] = field(default_factory=list)
    uses: dict[str, list[str]] = field(default_factory=dict)
    own_code: str = ""
    has_extras: bool = False
    loading: dict[Hashable, float] = field(default_factory=lambda: defaultdict(float))  # seconds
    plans: dict[str | None, str] = field(default_factory=dict)  # by focus; never unpacked here
    one_by_one: set[str] = field(default_factory=set)  # answers whose calls cannot be batched
    # The steps that had to be killed, for each way of running it.
    skipped: dict[tuple[Any, ...], dict[int, tuple[str, str]]] = field(default_factory=dict)


class _Ended(Exception):
    def __init__(self, verdict: Verdict, words: str) -> None:
        self.verdict, self.words = verdict, words


class RemoteAnswers(Answers):
    def __init__(
        self, notebook: Notebook, contracts: Mapping[str, Contract], seconds: float = SECONDS
    ) -> None:
        super().__init__(contracts, seconds)
        self.notebook = notebook
        self._process: Process | None = None
        self._called: set[str] = set()  # the answers that this process has run
        self._ahead: dict[bytes, Any] = {}  # replies to calls that were made ahead
        self._received: Counter[str] = Counter()  # bytes of results, for each answer

    def _copy(self) -> "RemoteAnswers":
        return RemoteAnswers(self.notebook, self.contracts, self.seconds)

    def _reload(self) -> None:
        self.close()

    @property
    def has_extras(self) -> bool:
        return self.notebook.has_extras

    def uses(self, name: str) -> list[str]:
        return self.notebook.uses.get(name, [])

    def close(self) -> None:
        """End the process. The next call starts another."""
        self._end()

    def close_if_busy(self) -> None:
        if self._process and self._process.has_threads():
            self.close()

    def _end(self) -> int:
        process, self._process = self._process, None
        self.is_used = False
        self._called.clear()
        self._ahead.clear()
        return process.end() if process else 0

    def expect(self, name: str, calls: Iterable[tuple[Any, ...]]) -> None:
        """Make the small calls in few trips, which halves their cost.

        If anything goes wrong, they are made again one by one, so no verdict depends on this.
        """
        self._ahead.clear()
        contract = self.contracts[name]
        is_plain = not (contract.by_hand or contract.call_wrapper or contract.isolated)
        if not is_plain or name not in self._called or name in self.notebook.one_by_one:
            return
        small = [a for a in calls if size_of(a) <= _BATCHED and not any(map(is_callback, a))]
        requests = [Request(name, args, True, None, contract.forbidden) for args in small]
        replies: list[Any] = []
        seconds = 0.0
        with suppress(_Ended):
            # A slow answer gains nothing from this, and its calls are better timed singly.
            while len(replies) < len(requests) and seconds < self.seconds:
                allowance = Allowance(self.seconds / 4)
                more = self._exchange(allowance, requests[len(replies) :], name)
                if type(more) is not list or not more or any(map(_is_full, more)):
                    break
                replies, seconds = replies + more, seconds + allowance.used
            else:
                self._ahead = {key_of(name, *a): r for a, r in zip(small, replies, strict=False)}
                if replies:
                    self._times[name].finished(max(map(size_of, small)), seconds, len(replies))
                return
        self.notebook.one_by_one.add(name)
        self.close()

    def _ask(self, request: Request, seconds: float) -> tuple[Any, float | None]:
        name = request.name
        if self._ahead and not any(map(is_callback, request.args)):
            with suppress(KeyError):
                return self._ahead.pop(key_of(name, *request.args)), None
        if self._received[name] > _MAX_RESULTS_MB * 2**20:
            words = f"Its results are far too large: together they pass {_MAX_RESULTS_MB} MB."
            raise failure("wrong", words, fatal=True)
        args = [Callback(i) if is_callback(arg) else arg for i, arg in enumerate(request.args)]
        functions = {i: arg for i, arg in enumerate(request.args) if is_callback(arg)}
        try:
            while not self._process:
                self._start((name, *self.setup.stand_ins))
        except _Ended as ended:
            raise failure(ended.verdict, f"The notebook {ended.words}.", fatal=True) from None
        self._called.add(name)
        self.is_used = True
        allowance = Allowance(seconds)
        try:
            reply = self._exchange(allowance, request._replace(args=tuple(args)), name, functions)
        except _Ended as ended:
            raise failure(ended.verdict, f"The call {ended.words}.", fatal=True) from None
        if _is_full(reply):
            self.close()
        return reply, allowance.used

    def _start(self, account: Hashable) -> None:
        """Run the notebook's statements, or else find one that must be left out next time."""
        notebook, focus, stand_ins = self.notebook, self.setup.focus, tuple(self.setup.stand_ins)
        skipped = notebook.skipped.setdefault((bool(focus), *stand_ins), {})

        def time_left() -> float:
            return _LOADING_LIMIT * self.seconds - notebook.loading[account]

        def exchange(message: Any, limit: float) -> Any:
            allowance = Allowance(min(limit * self.seconds, time_left()))
            try:
                return self._exchange(allowance, message)
            finally:
                notebook.loading[account] += allowance.used

        wanted = answer_names(self.contracts)
        watched = tuple({name for each in self.contracts.values() for name in each.forbidden})
        plan = notebook.plans.get(focus, "")
        cells, released = ((), ()) if plan else (notebook.cells, notebook.released)
        script = Script(cells, released, wanted, focus, stand_ins, skipped, watched, plan)
        self._process = notebook.launch()
        # No student code has run yet, so this reply can be trusted.
        reply = exchange(script, _PLAN_LIMIT)
        if reply[0] != "plan":
            raise RuntimeError(reply[1])
        libraries, kinds, notebook.uses, notes, notebook.own_code, notebook.has_extras = reply[1:-1]
        notebook.plans[focus] = plan or reply[-1]
        if notebook.preload(libraries):
            return self.close()

        step, message = None, "go"
        hopeless = sum(kinds[number] == "needed" for number in skipped) >= _MOST_NEEDED_KILLS
        try:
            for _ in range(6 * len(kinds) + 1):
                limit: float = _STEP_LIMITS[kinds[step]] if step is not None else _PLAN_LIMIT
                if step is not None and kinds[step] != "library":
                    limit = max(limit / 2 ** min(len(skipped), 3), 0.125)  # many endless cells
                    limit = _LAST_CHANCE / self.seconds if hopeless else limit
                match exchange(message, limit):
                    case ["step", int(number)] if (
                        0 <= number < len(kinds) and number not in skipped
                    ):
                        step, message = number, ""
                    case ["ready", list(more)]:
                        notebook.notes = notebook.notes or [*notes, *map(clean, more[:5])]
                        return None
                    case _:
                        break
            self.close()
            raise _Ended("error", "interfered with the connection to the grader")
        except _Ended as ended:
            if step is None or time_left() < 0:
                raise
            skipped[step] = trouble = ended.verdict, f"this code {ended.words}."
            if len(skipped) >= _MOST_SCRATCH_KILLS:
                rest = [n for n, kind in enumerate(kinds) if kind == "scratch" and n > step]
                skipped.update(dict.fromkeys(rest, trouble))

    def _exchange(
        self,
        allowance: Allowance,
        message: Any,
        name: str = "",
        functions: Mapping[int, Callable[..., Any]] | None = None,
    ) -> Any:
        """Send a message, if there is one, and answer callbacks until a reply comes."""
        process, watchdog = self._process, self.notebook.watchdog
        assert process
        garbled, capped = "", False
        try:
            with watchdog.watching(process, allowance), ExitStack() as cap:
                while True:
                    started = time.thread_time()
                    if message:
                        wire.send(process.writer, pickle.dumps(message))
                    reply = wire.decode(data := wire.receive(process.reader))
                    match reply:
                        case ["callback", int() | str() as key, list(args), dict(kwargs)]:
                            if not capped:  # our functions were not written for any argument
                                cap.enter_context(time_limit(3 * allowance.seconds))
                                cap.enter_context(watchdog.memory_capped())
                                capped = True
                            message = self._call_back(key, functions or {}, args, kwargs)
                            allowance.extra += time.thread_time() - started
                        case _:
                            self._received[name] += len(data)
                            break
        except Overtime:
            process.breach = TOO_SLOW
        except (EOFError, OSError, wire.Garbled) as error:
            garbled = str(error) if isinstance(error, wire.Garbled) else ""
        except MemoryError:
            if not capped:
                raise
            process.breach = watchdog.too_large
        else:
            if not process.breach:
                return reply
        status = self._end()
        if process.breach or status == OUT_OF_MEMORY:
            raise _Ended(*(process.breach or watchdog.too_large))
        if garbled:
            raise _Ended("error", f"sent the grader something that cannot be read: {garbled}")
        raise _Ended("error", f"ended its own process ({_cause(status)})")

    def _call_back(
        self, key: Any, functions: Mapping[int, Any], args: list[Any], kwargs: dict[str, Any]
    ) -> tuple[str | None, Any]:
        """The name of the error, if any, and the result or the error's words."""
        try:
            return None, (functions.get(key) or self.setup.stand_ins[key])(*args, **kwargs)
        except Exception as error:
            return type(error).__name__, str(error)


def _is_full(reply: Any) -> bool:
    match reply:
        case ["failed", str("memory"), *_]:
            return True
    return False


def _cause(status: int) -> str:
    with suppress(ValueError):
        return f"signal {signal.Signals(-status).name}"
    return f"exit status {status}"
