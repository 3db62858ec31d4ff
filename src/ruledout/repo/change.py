"""One file before and after, whether it comes from an agent's tool call or from a branch."""

from ruledout.struct import Literal, Struct


class Change(Struct):
    path: str
    """Absolute in a hook event; from the root once it reaches the guard."""
    before: str | None
    """None for a new file. For a moved one, its text at the old path."""
    after: str | None
    """None for a deleted file."""
    moved_from: str | None = None
    unreadable: str = ""
    """Why its texts cannot be known, if so. `after` is then as much of the new text as is known."""

    def loaded(self) -> "Change":
        """Return the change with its texts. A subclass may leave reading them until now."""
        return self


class Touched(Struct):
    """A file or folder that a tool call is about to write, remove or print. It need not exist."""

    path: str
    how: Literal["write", "remove", "read"]
