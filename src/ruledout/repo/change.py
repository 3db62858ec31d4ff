"""One file before and after, whether it comes from an agent's tool call or from a branch."""

from ruledout.struct import Struct


class Change(Struct):
    path: str
    """Absolute in a hook event; from the root once it reaches the guard."""
    before: str | None
    """None for a new file. For a moved one, its text at the old path."""
    after: str | None
    """None for a deleted file."""
    moved_from: str | None = None
