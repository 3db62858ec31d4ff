"""Today's date. Dates are ISO strings throughout, so they compare and store as they are."""

import os
import time

from ruledout.errors import RuledoutError


def today() -> str:
    override = os.environ.get("RULEDOUT_TODAY")
    if not override:
        return time.strftime("%Y-%m-%d", time.gmtime())
    try:
        return add_days(override.strip(), 0)
    except ValueError:
        raise RuledoutError(f"RULEDOUT_TODAY is {override!r}. Write it as YYYY-MM-DD or unset it.") from None


def add_days(day: str, days: int) -> str:
    from datetime import date

    ordinal = date.fromisoformat(day).toordinal() + days
    return date.fromordinal(min(max(ordinal, 1), date.max.toordinal())).isoformat()


def days_between(earlier: str, later: str) -> int:
    from datetime import date

    return (date.fromisoformat(later) - date.fromisoformat(earlier)).days
