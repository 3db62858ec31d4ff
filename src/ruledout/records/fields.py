"""The table of a record's fields. Parsing, writing, JSON, `show` and redaction all go by it."""

from collections.abc import Callable
from typing import Any

from ruledout.locales.translation import phrase
from ruledout.records import check_values, values
from ruledout.records.record import ENFORCEMENTS, STATUSES, TYPES, Record
from ruledout.struct import Literal, Struct


class Field(Struct):
    name: str
    """Of the Record's attribute, the front matter's key and the JSON's key alike."""
    shape: values.Shape
    place: Literal["front matter", "section", "derived"] = "front matter"
    heading: str = ""
    """Of a section."""
    also_read_as: tuple[str, ...] = ()
    """Other keys, or other headings."""
    is_always_written: bool = False
    """Even with its default value."""
    in_adrs: Literal["read", "read if it fits", "left to the reader"] = "read"
    """Other tools use some of these keys in their own way, and that must not make an ADR unreadable."""
    only_describes: bool = False
    """It changes nothing that the record does, so a key that resembles it is the user's own."""
    in_json: bool = True
    is_shown: Callable[[Record], object] | bool = True
    """Among the details that `show` lists."""
    is_redacted: bool = True
    """False where a value must match something as written, such as a pattern or a path."""


_TYPE = values.choice(TYPES, rejection="rejected")
_STATUS = values.choice(STATUSES, active="live", accepted="live", deprecated="retired")
_ENFORCEMENT = values.choice(ENFORCEMENTS, false="off")  # YAML 1.1 tools rewrite `off` as `false`

# In the order in which they are written and shown.
FIELDS = (
    Field(name="id", shape=values.TEXT, in_adrs="left to the reader", only_describes=True),
    Field(name="file", shape=values.TEXT, place="derived"),
    Field(
        name="title",
        shape=values.FREE_TEXT,
        in_adrs="left to the reader",
        only_describes=True,
        is_shown=False,
    ),
    Field(name="type", shape=_TYPE, in_adrs="read if it fits", is_always_written=True, is_shown=False),
    Field(
        name="status",
        shape=_STATUS,
        in_adrs="left to the reader",
        is_always_written=True,
        in_json=False,
        is_shown=False,
    ),
    Field(name="state", shape=values.TEXT, place="derived", is_shown=False),
    Field(name="origin", shape=values.TEXT, place="derived", is_shown=False),
    Field(name="kept_in", shape=values.TEXT, place="derived", is_shown=False),
    Field(name="created", shape=values.DATE, in_adrs="left to the reader", only_describes=True),
    Field(
        name="expires_on",
        shape=values.EXPIRY,
        also_read_as=("expires", "expiry", "expires_at", "expiry_date", "expiration", "expiration_date"),
        is_shown=False,
    ),
    Field(
        name="scope",
        shape=values.SCOPE,
        also_read_as=("scopes",),
        in_adrs="read if it fits",
        is_redacted=False,
    ),
    Field(name="rejects", shape=values.NAMES, also_read_as=("reject",), is_redacted=False),
    Field(
        name="enforce",
        shape=_ENFORCEMENT,
        also_read_as=("enforcement",),
        is_shown=lambda record: record.rejects or record.forbid,
    ),
    Field(name="forbid", shape=check_values.CHECKS, also_read_as=("forbids",), is_redacted=False),
    Field(name="instead", shape=values.FREE_TEXT, in_adrs="read if it fits", only_describes=True),
    Field(name="examples", shape=check_values.EXAMPLES, only_describes=True, is_redacted=False),
    Field(name="revisit_when", shape=values.FREE_TEXT, also_read_as=("revisit",)),
    Field(name="lapses_when", shape=values.TRIPWIRES, is_redacted=False),
    Field(name="tripped", shape=values.TEXT, place="derived", is_shown=False),
    Field(name="flaws", shape=values.TEXTS.but(show=" ".join), place="derived"),
    Field(name="evidence", shape=values.TEXTS, in_adrs="read if it fits", only_describes=True),
    Field(name="tags", shape=values.WORDS, in_adrs="read if it fits", only_describes=True),
    Field(name="keywords", shape=values.WORDS, also_read_as=("keyword",), only_describes=True),
    Field(name="supersedes", shape=values.IDS, in_adrs="left to the reader", is_redacted=False),
    Field(
        name="superseded_by",
        shape=values.IDS,
        in_adrs="left to the reader",
        is_redacted=False,
        is_shown=False,
    ),
    Field(name="author", shape=values.FREE_TEXT, in_adrs="read if it fits", only_describes=True),
    Field(name="source", shape=values.FREE_TEXT, in_adrs="read if it fits", only_describes=True),
    Field(name="stated_in", shape=values.TEXT, only_describes=True, is_redacted=False),
    Field(
        name="amends", shape=values.TEXT, in_adrs="left to the reader", only_describes=True, is_redacted=False
    ),
    Field(name="confidence", shape=values.WORD, in_adrs="read if it fits", only_describes=True),
    Field(name="renewed_on", shape=values.DATE),
    Field(name="retired_on", shape=values.DATE, is_shown=False),
    Field(
        name="decision",
        shape=values.PROSE,
        place="section",
        heading=phrase("Decision"),
        also_read_as=("Conclusion", "Conclusión", "结论", "決定", "决定"),
    ),
    Field(
        name="why",
        shape=values.PROSE,
        place="section",
        heading=phrase("Why"),
        also_read_as=("Reason", "Reasons", "Rationale", "Porqué", "为什么", "原因", "理由"),
    ),
    Field(
        name="alternatives",
        shape=values.ALTERNATIVES,
        place="section",
        heading=phrase("Rejected alternatives"),
        also_read_as=("Alternatives", "Rejected", "Alternatives considered", "Alternativas"),
    ),
    Field(name="consequences", shape=values.PROSE, place="section", heading=phrase("Consequences")),
    Field(name="quote", shape=values.QUOTE, place="section", heading=phrase("Quote")),
)
KEYS = {field.name: field for field in FIELDS if field.place == "front matter"}
SECTIONS = {field.name: field for field in FIELDS if field.place == "section"}


def record_json(record: Record) -> dict[str, object]:
    """Return the record as every command's JSON gives it."""
    return {field.name: field.shape.as_json(getattr(record, field.name)) for field in FIELDS if field.in_json}


def details(record: Record) -> dict[str, str]:
    """Return what `show` lists between a record's heading and its body."""
    listed = {}
    for field in FIELDS:
        value = getattr(record, field.name)
        is_shown = field.is_shown(record) if callable(field.is_shown) else field.is_shown
        if value and is_shown and field.place != "section":
            listed[field.name] = field.shape.show(value)
    return listed


def as_yaml(name: str, value: object) -> str | None:
    """Return a key's value as front matter holds it, or None for an empty one."""
    return KEYS[name].shape.write(value) if value else None


def redacted(record: Record, redact: Callable[[str], str]) -> Record:
    """Return the record with `redact` applied to every text that could hold a secret."""

    def clean(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(map(clean, value))
        return redact(value) if isinstance(value, str) else value

    return record.but(
        **{field.name: clean(getattr(record, field.name)) for field in FIELDS if field.is_redacted}
    )
