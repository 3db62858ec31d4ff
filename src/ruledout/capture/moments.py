"""Tell when a conversation's new talk is due to be read. People think aloud, so a turn is not read by itself."""

import os

from ruledout.capture.mailbox import Stop
from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr

IDLE_VARIABLE = "RULEDOUT_CAPTURE_IDLE"
_IDLE_SECONDS = "600"
_TIMES_LONGER_MID_TURN = 6
"""An agent that is silent in a turn is more often waiting, for a tool or a permission, than dead."""


def idle_seconds() -> int:
    seconds = os.environ.get(IDLE_VARIABLE, "").strip() or _IDLE_SECONDS
    if not seconds.isdecimal():
        raise RuledoutError(
            tr(
                "{variable} is {value}. Write whole seconds, or unset it.",
                variable=IDLE_VARIABLE,
                value=repr(seconds),
            )
        )
    return int(seconds)


def by_conversation(stops: list[Stop]) -> list[list[Stop]]:
    grouped: dict[str, list[Stop]] = {}
    for stop in stops:
        grouped.setdefault(stop.transcript, []).append(stop)
    return list(grouped.values())


def is_due(stops: list[Stop], now: float) -> bool:
    """Tell whether one conversation has ended, or has been idle for long enough."""
    if any(stop.is_due for stop in stops):
        return True
    transcript = stops[-1].transcript
    saved_at = os.path.getmtime(transcript) if os.path.exists(transcript) else 0
    enough = idle_seconds() * (_TIMES_LONGER_MID_TURN if stops[-1].is_mid_turn else 1)
    # A time in the future, after the clock was set back, must not keep a process waiting.
    return all(abs(now - moment) >= enough for moment in (stops[-1].time, saved_at))
