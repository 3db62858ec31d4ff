"""A record, and the one rule that gives its state."""

from ruledout.repo.clock import add_days
from ruledout.struct import Struct

TYPES = ("rejected", "constraint", "decision")
"""In the order that breaks a tie between matches."""
STATUSES = ("live", "proposed", "retired", "superseded")
STATES = (*STATUSES, "expired")
ENFORCEMENTS = ("pause", "block", "off")
CONFIDENCES = ("high", "medium", "low")
TRIPWIRES = ("dependency", "dependency_missing", "path_exists", "path_missing")
NEVER = "never"
EXPIRING_DAYS = 14


class Record(Struct):
    id: str = ""
    title: str
    type: str = "decision"
    status: str = "live"
    """As the file says. `state` is what counts."""
    file: str = ""
    """From the root, with forward slashes."""
    origin: str = "ruledout"
    """`ruledout` (whynot's too), `porque`, `adr` or `inbox`."""

    created: str | None = None
    expires_on: str | None = None
    """A date, NEVER, or None for another tool's record that nobody has given one."""
    renewed_on: str | None = None
    retired_on: str | None = None
    revisit_when: str | None = None
    lapses_when: tuple[tuple[str, str], ...] = ()
    """(one of TRIPWIRES, its value)"""

    scope: tuple[str, ...] = ()
    rejects: tuple[str, ...] = ()
    enforce: str = "pause"
    forbid: tuple[tuple[str, str], ...] = ()
    """(pattern, language)"""

    decision: str = ""
    why: str = ""
    alternatives: tuple[tuple[str, str], ...] = ()
    """(option, reason)"""
    consequences: str = ""
    quote: str = ""
    """The words that a captured or mined record rests on."""
    body: str = ""
    """All the Markdown below the front matter, unknown sections included."""

    tags: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()
    author: str | None = None
    source: str | None = None
    confidence: str | None = None
    supersedes: tuple[str, ...] = ()
    superseded_by: tuple[str, ...] = ()
    """The cache adds the successors that only their own files name."""

    # Derived by the cache.
    state: str = ""
    tripped: str | None = None
    """The `lapses_when` entry that holds, in words."""


def state_of(record: Record, today: str, *, has_successor: bool, is_tripped: bool) -> str:
    if record.status == "superseded" or has_successor:
        return "superseded"
    if record.status != "live":
        return record.status
    return "expired" if is_tripped or _ends_by(record, today) else "live"


def was_once_live(record: Record) -> bool:
    """Only such a record supersedes another, and then for good."""
    return record.status != "proposed" and record.origin != "inbox"


def is_expiring(record: Record, today: str) -> bool:
    return record.state == "live" and _ends_by(record, add_days(today, EXPIRING_DAYS))


def stem(file: str) -> str:
    return file.rpartition("/")[2].rpartition(".")[0]


def _ends_by(record: Record, day: str) -> bool:
    return record.expires_on is not None and record.expires_on != NEVER and record.expires_on <= day
