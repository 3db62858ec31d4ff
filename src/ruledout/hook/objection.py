"""One reason to stop a tool call."""

from __future__ import annotations

from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.engine import Finding
    from ruledout.guard.policy import Response


class Objection(Struct):
    key: str
    """A pause is given once for each key."""
    response: Response = "pause"
    finding: Finding | None = None
    reason: str = ""
    """For the agent, where there is no finding."""
    notice: str = ""
    """For the user, if the agent goes ahead."""


def overridden_key(finding: Finding, *, anywhere: bool = False) -> str:
    """Return what notes that the agent went ahead. An install then counts for whichever manifest it changes."""
    place = "" if anywhere or finding.is_a_command else finding.path
    return f"overridden {finding.record.file}\0{finding.rule.value}\0{place}"
