"""Bound the CPU time of work that a clone or an agent can make arbitrarily slow.

Windows has neither CPU timers nor `fork`. There, a regex has its own bound and the host's time-out does
the rest.
"""

from __future__ import annotations

import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import signal
    from collections.abc import Callable
    from typing import TypeVar

    Result = TypeVar("Result")
else:
    import _signal as signal  # the wrapper adds only enums


class OutOfTime(BaseException):
    """The time is up. Like an interrupt, it passes through handlers of ordinary errors."""


def interrupt_after(seconds: float) -> None:
    """Raise OutOfTime in Python code, regexes included, once this much more CPU is spent. 0 calls it off."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, _raise_out_of_time)
        signal.setitimer(signal.ITIMER_PROF, seconds)


def at_most(seconds: float, work: Callable[[], Result]) -> Result:
    """Run work with only a part of the time that `interrupt_after` has left. Raises OutOfTime past that part."""
    if sys.platform == "win32":
        return work()
    left = signal.getitimer(signal.ITIMER_PROF)[0]
    if left <= seconds:
        return work()
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        return work()
    finally:
        signal.setitimer(signal.ITIMER_PROF, left - seconds + signal.getitimer(signal.ITIMER_PROF)[0])


def in_a_child(work: Callable[[], Result], seconds: float = 10) -> Result:
    """Run work that native code could keep from being interrupted. Its result must be plain data.

    Raises OutOfTime if the child had to be ended. What it spent counts against `interrupt_after`.
    """
    if sys.platform == "win32":
        return work()
    left = signal.getitimer(signal.ITIMER_PROF)[0]
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        try:
            signal.signal(signal.SIGPROF, signal.SIG_DFL)
            signal.setitimer(signal.ITIMER_PROF, min(seconds, left or seconds))
            with open(writing, "wb") as pipe:
                pipe.write(marshal.dumps([work()]))
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading, "rb") as pipe:
        answer = pipe.read()
    _, status, usage = os.wait4(child, 0)
    if left:
        signal.setitimer(signal.ITIMER_PROF, max(left - usage.ru_utime - usage.ru_stime, 0.01))
    if status:
        raise OutOfTime
    if not answer:  # it raised, so let the same happen here, where it can be handled
        return work()
    result: Result = marshal.loads(answer)[0]
    return result


def _raise_out_of_time(*_: object) -> None:
    raise OutOfTime
