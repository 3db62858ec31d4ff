"""One reason to stop a tool call."""

from __future__ import annotations

from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.engine import Finding


class Objection(Struct):
    key: str
    """A pause is given once for each key."""
    is_block: bool = False
    finding: Finding | None = None
    reason: str = ""
    """For the agent, where there is no finding."""
    notice: str = ""
    """For the user, if the agent goes ahead."""
