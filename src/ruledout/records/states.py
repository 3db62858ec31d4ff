"""Derive each record's state. The cache does this for the work tree, and `check` for other commits."""

from __future__ import annotations

from ruledout.records.record import NEVER, Record, State
from ruledout.records.succession import Succession
from ruledout.repo.clock import add_days

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

EXPIRING_DAYS = 14
DERIVED_FIELDS = ("state", "supersedes", "superseded_by", "tripped", "flaws")


def with_states(records: list[Record], today: str, fired: Callable[[Record], str | None]) -> list[Record]:
    """Return the records with their DERIVED_FIELDS set. `fired` gives the tripwire that holds for one."""
    succession = Succession(records)
    derived = []
    for record in records:
        successors = tuple(succession.successors.get(record.file, ()))
        tripped = None
        if record.lapses_when and record.status in ("live", "proposed"):
            tripped = fired(record)
        derived.append(
            record.but(
                state=state_of(record, today, has_successor=bool(successors), is_tripped=bool(tripped)),
                supersedes=tuple(succession.predecessors.get(record.file, ())),
                superseded_by=successors,
                tripped=tripped,
            )
        )
    return derived


def is_expiring(record: Record, today: str) -> bool:
    """Tell whether a live record ends within EXPIRING_DAYS."""
    return record.state == "live" and _ends_by(record, last_expiring_day(today))


def last_expiring_day(today: str) -> str:
    """Return the day by which a live record must end to count as expiring."""
    return add_days(today, EXPIRING_DAYS)


def state_of(record: Record, today: str, *, has_successor: bool = False, is_tripped: bool = False) -> State:
    """Return the record's state today."""
    if record.status == "superseded" or has_successor:
        return "superseded"
    if record.status != "live":
        return record.status
    if is_tripped or _ends_by(record, today):
        return "expired"
    return "live"


def _ends_by(record: Record, day: str) -> bool:
    return record.expires_on is not None and record.expires_on != NEVER and record.expires_on <= day
