"""Read a date as people spell it, and refuse one that could mean two days."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from ruledout.locales.translation import tr
from ruledout.text.late_regex import late

if TYPE_CHECKING:
    from dateutil.parser import parser

_SPANISH_MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"
_YEAR_FIRST = late(r"(\d{4})\s*[-/.年–‑]\s*(\d\d?)\s*[-/.月–‑]\s*(\d\d?)日?(?:[T ].*)?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def read_date(written: str) -> str:
    """Return the ISO date. Raises ValueError with the cause."""
    with suppress(ValueError, OverflowError):
        if match := _YEAR_FIRST.fullmatch(written):
            return date(*map(int, match.groups())).isoformat()
        if len(written) < 50 and re.search(r"\d{4}", written):
            return _the_one_reading(written)
    raise ValueError(
        tr(
            "`{written}` is not a date that can be read in just one way. Write it as YYYY-MM-DD",
            written=written,
        )
    )


def _the_one_reading(written: str) -> str:
    # Two defaults expose a missing part; two orders expose 01/02/2027.
    trials = ((datetime(2000, 1, 1), False), (datetime(2004, 3, 3), not written[:4].isdecimal()))
    readings = {
        _parser().parse(written, default=default, dayfirst=day_first, ignoretz=True).date()
        for default, day_first in trials
    }
    if len(readings) > 1:
        raise ValueError(written)
    return str(readings.pop().isoformat())


@cache
def _parser() -> "parser":
    from dateutil.parser import parser, parserinfo

    months = zip(parserinfo.MONTHS, _SPANISH_MONTHS.split(), strict=True)
    words = {
        "JUMP": [*parserinfo.JUMP, "de", "del"],
        "MONTHS": [(*english, spanish, spanish[:3]) for english, spanish in months],
    }
    return parser(type("Bilingual", (parserinfo,), words)())
