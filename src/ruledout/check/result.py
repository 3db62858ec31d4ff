"""What a check found."""

from ruledout.records.record import Record
from ruledout.struct import Struct

VERDICTS = ("contradicts", "review", "excepted", "respects", "touched", "unrelated")
"""The gravest first."""


class Line(Struct):
    path: str
    line: int
    text: str
    is_removed: bool = False
    """Then `line` counts in the file as it was."""


class Entry(Struct):
    record: Record
    verdict: str
    files: tuple[str, ...] = ()
    """The changed files in its scope."""
    findings: tuple[Line, ...] = ()
    explanation: str | None = None
    """A model's."""
    exception: str | None = None
    """The reason given in a commit's trailer."""
    is_from_base: bool = False
    """The branch deleted or weakened the record, so this is the base's version of it."""


class RecordChange(Struct):
    record: Record
    kind: str
    """added, superseded, retired, tripped, edited, weakened, deleted or hidden."""
    details: tuple[str, ...] = ()
    """The successors, the tripwire that fired, or the keys that were weakened."""


class Result(Struct):
    base: str
    is_staged: bool
    changed_files: int
    entries: list[Entry]
    record_changes: list[RecordChange]
    warnings: list[str]
    errors: list[str]
    """Why this result cannot count as a pass."""

    def having(self, *verdicts: str) -> list[Entry]:
        return [entry for entry in self.entries if entry.verdict in verdicts]
