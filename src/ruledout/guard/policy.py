"""Decide what follows from a finding. This is the only module that reads a record's `enforce`."""

from __future__ import annotations

from ruledout.struct import Literal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.engine import Finding
    from ruledout.records.record import Enforcement, Record

UNENFORCED: Enforcement = "off"
Response = Literal["block", "ask", "pause", "inform", "ignore"]
_WEAKEST_FIRST: tuple[Enforcement, ...] = ("off", "pause", "ask", "block")


def response_to(finding: Finding) -> Response:
    """Say what the hook does. An inferred name only ever pauses."""
    if not finding.in_scope:
        return "ignore"
    if not is_enforced(finding.record):
        return "inform"
    if finding.rule.is_inferred:
        return "pause"
    if is_asking(finding.record):
        return "ask"
    return "block" if is_blocking(finding.record) else "pause"


def is_stopped(finding: Finding) -> bool:
    """Tell whether the hook keeps the call from simply running."""
    return response_to(finding) in ("block", "ask", "pause")


def is_contradiction(finding: Finding) -> bool:
    """Tell whether `check` is sure enough to fail. Anything less is for review."""
    return finding.in_scope and not finding.rule.is_inferred and is_enforced(finding.record)


def is_enforced(record: Record) -> bool:
    return record.enforce != UNENFORCED


def is_asking(record: Record) -> bool:
    return record.enforce == "ask"


def is_blocking(record: Record) -> bool:
    """Tell whether only a person may reverse the record."""
    return record.enforce == "block"


def is_enforced_less(new: Record, old: Record) -> bool:
    return _WEAKEST_FIRST.index(new.enforce) < _WEAKEST_FIRST.index(old.enforce)
