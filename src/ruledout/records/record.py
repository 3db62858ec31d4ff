"""A record. `fields.py` says how each field is read, written and shown, and `states.py` derives its state."""

from __future__ import annotations

from ruledout.struct import Literal, Struct, get_args

RecordType = Literal["rejected", "constraint", "decision"]
Status = Literal["live", "proposed", "retired", "superseded"]
State = Literal["live", "proposed", "retired", "superseded", "expired"]
Enforcement = Literal["pause", "ask", "block", "off"]
Origin = Literal["ruledout", "porque", "adr", "inbox"]
Keeper = Literal["repository", "shared", "personal"]
Value = str | list["Value"] | dict[str, "Value"]
"""What front matter holds. Every scalar is text."""
Check = dict[str, Value | bool]
"""One entry of `forbid`, as written. `rules` gives it its meaning."""

Example = str | dict[str, str]
"""A command, or a file's `path` with its new `text`."""

TYPES: tuple[RecordType, ...] = get_args(RecordType)
"""In the order that breaks a tie between matches."""
STATUSES: tuple[Status, ...] = get_args(Status)
STATES: tuple[State, ...] = get_args(State)
ENFORCEMENTS: tuple[Enforcement, ...] = get_args(Enforcement)
CONFIDENCES = ("high", "medium", "low")
NEVER = "never"
MARKDOWN_ENDINGS = (".md", ".markdown", ".mdx")
RECORD_ENDINGS = (*MARKDOWN_ENDINGS, ".adoc", ".asciidoc", ".rst")


class Record(Struct):
    id: str = ""
    title: str
    type: RecordType = "decision"
    status: Status = "live"
    """As the file says. `state` is what counts."""
    file: str = ""
    """From the root, or absolute where it lies outside. With forward slashes."""
    origin: Origin = "ruledout"
    """whynot's records count as ours."""
    kept_in: Keeper = "repository"
    """A shared record is from a folder that the user names, and a personal one from the user's own store."""

    created: str | None = None
    expires_on: str | None = None
    """A date, NEVER, or None for another tool's record that nobody has given one."""
    renewed_on: str | None = None
    retired_on: str | None = None
    revisit_when: str | None = None
    lapses_when: tuple[tuple[str, str], ...] = ()
    """(a kind of tripwire, its value)"""

    scope: tuple[str, ...] = ()
    rejects: tuple[str, ...] = ()
    enforce: Enforcement = "pause"
    forbid: tuple[Check, ...] = ()
    instead: str | None = None
    """What to do in place of what is stopped."""
    examples: tuple[tuple[str, Example], ...] = ()
    """(`stop` or `allow`, an example)"""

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
    stated_in: str | None = None
    """The instruction file that still holds `quote`. Agents read the rule there, so they are not told it again."""
    amends: str | None = None
    """Of a proposal: the file of the record that accepting it adds its checks and keywords to."""
    supersedes: tuple[str, ...] = ()
    superseded_by: tuple[str, ...] = ()
    """Deriving states adds the successors that only their own files name."""

    state: State = "proposed"
    """Derived. A draft is not in force."""
    tripped: str | None = None
    """Derived: the `lapses_when` entry that holds, in words."""
    flaws: tuple[str, ...] = ()
    """What keeps a part of it from working, each with the cure. The rest of the record still holds."""


def was_once_live(record: Record) -> bool:
    """Tell whether the record was ever in force. Only such a record supersedes another, and then for good."""
    return record.status != "proposed" and record.origin != "inbox"


def stem(file: str) -> str:
    """Return a file's name without its folder and its ending. `0001-carts/index.md` is `0001-carts`."""
    return place_of(file).rpartition("/")[2]


def place_of(file: str) -> str:
    """Return a record's path without its ending, or its folder where it has one to itself."""
    folder, _, name = file.rpartition("/")
    bare_name = name.rpartition(".")[0]
    if bare_name.lower() in ("index", "readme") and _is_numbered(folder.rpartition("/")[2]):
        return folder
    return file.removesuffix(name) + bare_name


def _is_numbered(folder_name: str) -> bool:
    """Tell `0001-carts`, `adr-7` and `2026-03-02-carts` from `2026`, `2026-q1` and `09-decisions`."""
    name = folder_name.lower()
    if name.startswith("adr"):
        return name[3:].lstrip("-_ ")[:1].isdecimal()
    if name.startswith("20"):
        return name.replace("-", "")[:8].isdecimal() and len(name) > len("2026-03-02")
    return len(name) >= 3 and name[:3].isdecimal()
