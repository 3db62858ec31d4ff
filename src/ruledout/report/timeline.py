"""Place lifetimes on one axis, in percent of its width."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from ruledout.records.record import NEVER, Record
from ruledout.repo.clock import add_days, days_between

# Days either side of today. One ten-year-old ADR must not squeeze the coming months into a sliver.
_LEAST_SPAN, _MOST_BEFORE, _MOST_AFTER = 60, 730, 400
_MOST_TICKS = 8
_THINNEST_BAR = 0.6


@dataclass(frozen=True)
class Lifetime:
    start: str | None
    """None for a record without a date."""
    end: str | None
    """None while nothing ends it."""


@dataclass(frozen=True)
class Bar:
    left: float
    width: float
    lived: float
    """The part of the width that lies before today."""
    is_endless: bool
    is_undated: bool
    """Its start is unknown, so it is drawn as a dotted line up to `left`."""


def _clamp(value: float, least: float, most: float) -> float:
    return min(max(value, least), most)


def lifetime(record: Record, by_id: Mapping[str, Record], today: str) -> Lifetime:
    """Return the span from a record's creation to the first thing that ends it."""
    ends = [by_id[successor].created for successor in record.superseded_by if successor in by_id]
    if record.expires_on != NEVER:
        ends.append(record.expires_on)
    if record.state == "retired":
        ends.append(record.retired_on)
    if record.state != "live":
        ends.append(today)
    end = min(filter(None, ends), default=None)
    return Lifetime(record.created, end)


class Axis:
    """The days around today that the timeline shows."""

    def __init__(self, lifetimes: Iterable[Lifetime], today: str) -> None:
        offsets = [days_between(today, day) for span in lifetimes for day in (span.start, span.end) if day]
        before = _clamp(-min(offsets, default=0), _LEAST_SPAN, _MOST_BEFORE)
        after = _clamp(max(offsets, default=0), _LEAST_SPAN, _MOST_AFTER)
        self._days = int(before + after)
        self._first_day = add_days(today, -int(before))
        self.today = self.place(today)

    def place(self, day: str) -> float:
        share = days_between(self._first_day, day) / self._days
        return round(_clamp(share, 0, 1) * 100, 2)

    def bar(self, span: Lifetime) -> Bar:
        right = self.place(span.end) if span.end else self.today
        start = self.place(span.start) if span.start else min(right, self.today)
        left = min(start, 100 - _THINNEST_BAR)
        width = max(round(right - left, 2), _THINNEST_BAR)
        lived = _clamp(round(self.today - left, 2), _THINNEST_BAR, width)
        return Bar(left, width, lived, is_endless=span.end is None, is_undated=span.start is None)

    def ticks(self, months: list[str]) -> list[tuple[float, str]]:
        """Return the place and label of firsts of months, spaced to include January, which bears the year."""
        days = (date.fromisoformat(add_days(self._first_day, offset)) for offset in range(self._days))
        firsts = [day for day in days if day.day == 1]
        step = next(step for step in (1, 2, 3, 6) if len(firsts) <= _MOST_TICKS * step)
        return [
            (self.place(day.isoformat()), months[day.month - 1] if day.month > 1 else str(day.year))
            for day in firsts
            if (day.month - 1) % step == 0
        ]
