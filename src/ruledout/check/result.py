"""What a check found. Its paths start at the root that the check was run in."""

from typing import Literal, get_args

from ruledout.guard import policy
from ruledout.records.record import Record
from ruledout.records.shared_names import SharedNames
from ruledout.struct import Struct

Verdict = Literal["contradicts", "review", "excepted", "respects", "touched", "unrelated"]
ChangeKind = Literal[
    "added", "superseded", "retired", "tripped", "edited", "emptied", "weakened", "deleted", "hidden"
]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)
"""The gravest first."""


class Line(Struct):
    path: str
    """Empty for a commit's message."""
    line: int
    """0 for a whole file."""
    text: str
    is_removed: bool = False
    """Then `line` counts in the file as it was."""
    commit: str = ""
    """The one that brought it in, when history is scanned."""


class Entry(Struct):
    """One record, and what the branch does in its scope."""

    record: Record
    verdict: Verdict
    root: str = "."
    """The folder that keeps the record, where its scope starts."""
    files: tuple[str, ...] = ()
    """The changed files in its scope."""
    findings: tuple[Line, ...] = ()
    explanation: str | None = None
    """A model's reason for its verdict."""
    exception: str | None = None
    """The reason given for an exception that covers every finding."""
    is_past_exception: bool = False
    """The branch has an exception for the record, but these findings came after it."""
    is_from_base: bool = False
    """The branch deleted or weakened the record, so this is the base's version of it."""
    bearing: float = 0
    """How much the diff has to do with the record, by their words."""
    is_remote: bool = False
    """Their words give no reason to show it, unless something is found."""


class RecordChange(Struct):
    record: Record
    kind: ChangeKind
    details: tuple[str, ...] = ()
    """The successors, the tripwire that fired, the keys that were weakened, or the scope to move to."""


class Result(Struct):
    base: str
    is_staged: bool
    changed_files: int
    unread_files: int
    entries: list[Entry]
    record_changes: list[RecordChange]
    expired_contradicted: int
    """How many expired records the branch goes against. An agent may read the report, so none is named."""
    warnings: list[str]
    errors: list[str]
    """Why this result cannot count as a pass."""
    scanned: Literal["", "files", "commits"] = ""
    """What `scan` went through, of which `changed_files` is then the number. Empty for a branch."""

    def having(self, *verdicts: Verdict) -> list[Entry]:
        return [entry for entry in self.entries if entry.verdict in verdicts]

    def for_others(self, names: SharedNames) -> "Result":
        """Return it without the places where this user keeps shared records."""
        changes = (
            each.but(record=names.in_record(each.record), details=tuple(map(names.in_text, each.details)))
            for each in self.record_changes
        )
        return self.but(
            entries=[each.but(record=names.in_record(each.record)) for each in self.entries],
            record_changes=list(changes),
            warnings=list(map(names.in_text, self.warnings)),
            errors=list(map(names.in_text, self.errors)),
        )


def gravity(entry: Entry) -> tuple[int, bool]:
    """Return a key that sorts the gravest entry first."""
    return VERDICTS.index(entry.verdict), not policy.is_blocking(entry.record)
