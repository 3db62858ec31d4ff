"""The records that need a person."""

from ruledout.memory.memory import Memory
from ruledout.records.record import EXPIRING_DAYS, Record
from ruledout.repo.clock import add_days
from ruledout.struct import Struct


class Attention(Struct):
    proposed: list[Record]
    expired: list[Record]
    """Tripped ones included."""
    expiring: list[Record]
    never_reviewed: list[Record]
    """Other tools' records without an expiry, undated or older than one of ours would get."""


def needs_a_person(memory: Memory) -> Attention:
    soon = add_days(memory.today, EXPIRING_DAYS)
    old = add_days(memory.today, -memory.config.lifetimes["decision"])
    return Attention(
        # A proposed ADR is in its authors' own review, not in ours.
        proposed=[r for r in memory.select("state = 'proposed' ORDER BY created, id") if r.origin != "adr"],
        expired=memory.select("state = 'expired' ORDER BY expires_on, id"),
        expiring=memory.select("state = 'live' AND expires_on <= ? ORDER BY expires_on, id", soon),
        never_reviewed=memory.select(
            "state = 'live' AND expires_on IS NULL AND coalesce(created, '') <= ? ORDER BY created, id", old
        ),
    )
