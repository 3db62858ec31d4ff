"""Limit how many model calls automatic capture makes in a day, over all of a user's repositories."""

import os

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.repo import clock, journal
from ruledout.repo.files import write_text
from ruledout.repo.state import user_dir

DAILY_CALLS = 50


def calls_today() -> int:
    return journal.read_lines(_path()).count(clock.today())


def spend_a_call() -> None:
    """Count a call, or raise RuledoutError if today's are used."""
    from filelock import FileLock  # heavy, and `doctor` only counts

    os.makedirs(user_dir(), exist_ok=True)
    with FileLock(_path() + ".lock"):
        calls = calls_today()
        if calls >= DAILY_CALLS:
            raise RuledoutError(
                tr(
                    "All {limit} automatic model calls of {day} are used. "
                    "The rest waits for tomorrow, or for `ruledout capture`.",
                    limit=DAILY_CALLS,
                    day=clock.today(),
                )
            )
        write_text(_path(), f"{clock.today()}\n" * (calls + 1))


def _path() -> str:
    return os.path.join(user_dir(), "capture-calls")
