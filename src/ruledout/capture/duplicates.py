"""Tell whether a claim says what a record already says, or the opposite."""

from ruledout.capture.finding import Claim
from ruledout.lifecycle import likeness
from ruledout.records.record import Record


def repeats(claim: Claim, record: Record) -> bool:
    return likeness.repeats(_as_said(claim), claim.finding.chooses, record)


def contradicts(claim: Claim, record: Record) -> bool:
    return likeness.contradicts(_as_said(claim), claim.finding.chooses, record)


def _as_said(claim: Claim) -> Record:
    found = claim.finding
    return Record(
        title=found.title, rejects=tuple(found.rejects), scope=tuple(found.scope), quote=found.quote
    )
