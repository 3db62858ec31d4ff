"""Today's date. Dates are ISO strings throughout, so they compare and store as they are.

`datetime` is imported only where it is used, since most hooks do no arithmetic on days.
"""

import os
import time

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr

_ISO = "%Y-%m-%d"


def today() -> str:
    """Return the day in UTC, or the one that RULEDOUT_TODAY pretends."""
    override = os.environ.get("RULEDOUT_TODAY", "").strip()
    if not override:
        return time.strftime(_ISO, time.gmtime())
    if not _is_a_day(override):
        raise RuledoutError(
            tr("RULEDOUT_TODAY is {value!r}. Write it as YYYY-MM-DD or unset it.", value=override)
        )
    return override


def _is_a_day(text: str) -> bool:
    try:
        year, month, day = map(int, text.split("-"))
        noon = time.mktime((year, month, day, 12, 0, 0, 0, 0, -1))
        return len(text) == len("YYYY-MM-DD") and time.strftime(_ISO, time.localtime(noon)) == text
    except (ValueError, OverflowError):
        return False


def add_days(day: str, days: int) -> str:
    """Return a later day, or an earlier one for a negative number. It stops at the calendar's ends."""
    from datetime import date

    ordinal = date.fromisoformat(day).toordinal() + days
    return date.fromordinal(min(max(ordinal, 1), date.max.toordinal())).isoformat()


def days_between(earlier: str, later: str) -> int:
    from datetime import date

    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days
