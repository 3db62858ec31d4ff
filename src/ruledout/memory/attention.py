"""The records that need a person."""

from ruledout.cache import queries
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.records.states import last_expiring_day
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
    """Gather the records that wait for a person. The cache's dates spare loading the others."""
    db = memory.db
    old = add_days(memory.today, -memory.config.lifetimes["decision"])
    return Attention(
        # A proposed ADR is in its authors' own review, not in ours.
        proposed=[record for record in memory.load(queries.proposed(db)) if record.origin != "adr"],
        expired=memory.load(queries.expired(db)),
        expiring=memory.load(queries.live_ending_by(db, last_expiring_day(memory.today))),
        never_reviewed=memory.load(queries.endless_made_by(db, old)),
    )
