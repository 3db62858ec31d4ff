"""Something that history ruled out."""

from dataclasses import dataclass
from typing import Literal

from ruledout.mine.commits import Commit


@dataclass(frozen=True)
class Candidate:
    kind: Literal["swap", "removal", "revert"]
    commit: Commit
    explanation: str
    """The part of the message's body that is about it."""
    score: float
    """Only for ranking."""
    scope: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    added: tuple[str, ...] = ()
    rejects: tuple[str, ...] = ()
    """Those of `removed` that the guard can stop without stopping what is in use."""
    reverted: str = ""
    """The subject of the change that was taken back. Empty unless that is sure."""
    changed_line: tuple[str, str] | None = None
    """For a revert of a single line, the one that it took out and the one that it put back."""
