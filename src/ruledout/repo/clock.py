"""Today's date. Dates are ISO strings throughout, so they compare and store as they are."""

import os
import time

from ruledout.errors import RuledoutError

_ISO = "%Y-%m-%d"


def today() -> str:
    override = os.environ.get("RULEDOUT_TODAY", "").strip()
    if not override:
        return time.strftime(_ISO, time.gmtime())
    try:  # by way of `time`, since a hook has no other need of `datetime`
        year, month, day = map(int, override.split("-"))
        if (
            time.strftime(_ISO, time.localtime(time.mktime((year, month, day, 12, 0, 0, 0, 0, -1))))
            == override
        ):
            return override
    except (ValueError, OverflowError):
        pass
    raise RuledoutError(f"RULEDOUT_TODAY is {override!r}. Write it as YYYY-MM-DD or unset it.")


def add_days(day: str, days: int) -> str:
    from datetime import date

    ordinal = date.fromisoformat(day).toordinal() + days
    return date.fromordinal(min(max(ordinal, 1), date.max.toordinal())).isoformat()


def days_between(earlier: str, later: str) -> int:
    from datetime import date

    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days
