"""A time limit for code that runs in this very process, as in a notebook's kernel."""

import _thread
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

WALL_FACTOR = 5  # catches sleepers, and leaves room for a busy machine


class Overtime(BaseException):
    """Not an Exception, so that `except Exception` in an endless loop does not swallow it."""


def _ring(_number: int, frame: FrameType | None) -> None:
    while frame and frame.f_code is not _ring.__code__:
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return  # a slow import is not the answer's fault, and must not be left half done
        frame = frame.f_back
    raise Overtime


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield  # only the main thread can be interrupted
    elif hasattr(signal, "setitimer"):
        old = signal.signal(signal.SIGPROF, _ring), signal.signal(signal.SIGALRM, _ring)
        signal.setitimer(signal.ITIMER_PROF, seconds, 0.25)
        signal.setitimer(signal.ITIMER_REAL, seconds * WALL_FACTOR, 0.25)
        try:
            yield
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGPROF, old[0])
            signal.signal(signal.SIGALRM, old[1])
    else:  # Windows
        alarm = threading.Timer(seconds * WALL_FACTOR, _thread.interrupt_main)
        alarm.start()
        try:
            yield
        except KeyboardInterrupt:
            if alarm.is_alive() and not alarm.finished.wait(0.05):
                raise  # the student's own interrupt
            raise Overtime from None
        finally:
            alarm.cancel()
