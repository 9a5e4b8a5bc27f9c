"""Keeps the reports up with the marking, without ever making a marker wait."""

import threading
from collections.abc import Callable, Sequence

from dendrolab.errors import UserError

QUIET_SECONDS = 10.0


class Updater:
    """Calls `update` once marking has paused. It returns lines on what to upload."""

    def __init__(self, update: Callable[[], Sequence[str]]) -> None:
        self._update, self._one_at_a_time = update, threading.Lock()
        self._timer: threading.Timer | None = None
        self._asked = self._done = 0
        self.lines: Sequence[str] = ()
        self.error = ""

    @property
    def is_behind(self) -> bool:
        return self._done < self._asked

    def ask(self, wait: float = QUIET_SECONDS) -> None:
        self.cancel()
        self._asked += 1
        self._timer = threading.Timer(wait, self._run, [self._asked])
        self._timer.daemon = True
        self._timer.start()

    def cancel(self) -> None:
        if self._timer:
            self._timer.cancel()

    def _run(self, asked: int) -> None:
        with self._one_at_a_time:
            if asked == self._asked:
                try:
                    self.lines, self.error = self._update(), ""
                except (UserError, OSError) as error:
                    self.error = str(error)
                self._done = asked
