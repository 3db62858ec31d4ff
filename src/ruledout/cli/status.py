"""A record's type and state, in words for a person at a terminal."""

from ruledout.context.record_text import marked
from ruledout.locales.translation import phrase_as, tr, tr_n
from ruledout.records.record import NEVER, Record
from ruledout.repo.clock import days_between

_TYPES = {
    "rejected": phrase_as("a record's type", "rejected"),
    "constraint": phrase_as("a record's type", "constraint"),
    "decision": phrase_as("a record's type", "decision"),
}
_STATES = {
    "live": phrase_as("a record's state", "live"),
    "expired": phrase_as("a record's state", "expired"),
    "proposed": phrase_as("a record's state", "proposed"),
    "retired": phrase_as("a record's state", "retired"),
    "superseded": phrase_as("a record's state", "superseded"),
}


def type_name(record: Record) -> str:
    return marked(record, tr(_TYPES[record.type]))


def state_name(state: str) -> str:
    return tr(_STATES[state])


def state_colour(state: str) -> str:
    return "green" if state == "live" else "yellow"


def type_and_status(record: Record, today: str) -> str:
    return f"{type_name(record)}, {status(record, today)}"


def status(record: Record, today: str) -> str:
    """Say a record's state, and how long that has held or will hold."""
    if record.state == "live":
        return _time_left(record, today)
    if record.state == "expired" and record.tripped:
        return tr("expired: {condition} holds", condition=record.tripped)
    if record.state == "expired":
        return tr("expired on {day}", day=record.expires_on)
    if record.state == "superseded" and record.superseded_by:
        return tr("superseded by {ids}", ids=", ".join(record.superseded_by))
    if record.state == "retired" and record.retired_on:
        return tr("retired on {day}", day=record.retired_on)
    return state_name(record.state)


def _time_left(record: Record, today: str) -> str:
    if record.expires_on is None or record.expires_on == NEVER:
        return tr("live, no expiry")
    days = days_between(today, record.expires_on)
    return tr_n(
        "live until {day} ({number} day)", "live until {day} ({number} days)", days, day=record.expires_on
    )
