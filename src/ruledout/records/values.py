"""The shapes that a record's values take: how each is read, written, put in JSON and shown."""

import re
from collections.abc import Callable, Mapping
from itertools import accumulate
from typing import Any

from ruledout.locales.translation import tr
from ruledout.records import markdown, scopes
from ruledout.records.dates import read_date
from ruledout.records.record import NEVER, Value
from ruledout.records.tripwires import read_tripwire
from ruledout.records.yaml_text import inline, one_or_many, scalar
from ruledout.struct import Literal, Struct
from ruledout.text.plain import comma_separated, one_line, printable

Pairs = tuple[tuple[str, str], ...]

MOST_ITEMS = 1000
_BETWEEN_WORDS = r"[;；、，]|, "
_BETWEEN_NAMES = r"[;；、，]|,(?! ?[<>=!~^])"
_CONJUNCTION = r" (?:and|or|[/|&]) "
_IN_QUOTES = r"""^[“”„‘’«`"'](.+)[“”‘’»`"']$"""
# `**option**: reason`, or a plain option before a colon or a dash. The reason is optional.
_ALTERNATIVE = r"(?:\*\*(.+?)[:：]?\*\*\s*[-:：—–]?|(.+?)(?::\s|：|\s[-—–]\s|$))\s*(.*)"


class Shape(Struct):
    read: Callable[[Any], object]
    """From front matter or a section's text. Raises ValueError with the cause and the cure."""
    write: Callable[[Any], str]
    """As YAML, or as a section's Markdown."""
    as_json: Callable[[Any], object] = staticmethod(lambda value: value)
    show: Callable[[Any], str] = staticmethod(str)
    typed_as: Literal["yaml", "free text", "list"] = "yaml"
    """People write the last two without the quotes that YAML wants."""


def _read_text(value: Value) -> str:
    if not isinstance(value, str):
        raise ValueError(tr("must be one piece of text. Put it in quotes"))
    return one_line(value)


def _write_text(text: str) -> str:
    return scalar(one_line(text))


def _read_texts(value: Value) -> tuple[str, ...]:
    items = value if isinstance(value, list) else [value]
    if len(items) > MOST_ITEMS:
        raise ValueError(tr("it passes the limit of {limit} items. Shorten it", limit=MOST_ITEMS))
    return tuple(filter(None, map(_read_text, items)))


def _read_words(value: Value) -> tuple[str, ...]:
    """Read a list however it is punctuated: `a, b`, `a; b`, `- a, b` and `[“a”, “b”]` are two words each."""
    if isinstance(value, str):
        value = list(comma_separated(value))
    return _split(_read_texts(value), _BETWEEN_WORDS)


def read_names(value: Value) -> tuple[str, ...]:
    """Read the names of packages and tools, which hold a comma only in a range of versions."""
    if isinstance(value, str) and re.fullmatch(rf"(?:\S+, )*\S+(?:{_CONJUNCTION}\S+)+", value):
        value = re.sub(_CONJUNCTION, ",", value)  # in brackets, "drag and drop" is one name
    return _split(_read_texts(value), _BETWEEN_NAMES)


def _split(texts: tuple[str, ...], separator: str) -> tuple[str, ...]:
    """Cut each text at the separators that stand outside brackets, and take the quotes off each piece."""
    pieces = rf"(?:\{{[^{{}}]*\}}|\([^()]*\)|(?!{separator}).)+"
    if all(text.replace("-", "").isalnum() for text in texts):  # as nearly all are
        return texts
    found = [piece.strip() for text in texts for piece in re.findall(pieces, text)]
    return _read_texts([re.sub(_IN_QUOTES, r"\1", piece) for piece in found])


def _write_list(items: tuple[str, ...]) -> str:
    return inline([one_line(item) for item in items])


def _read_date(value: Value) -> str:
    return read_date(_read_text(value))


def _read_expiry(value: Value) -> str:
    return NEVER if _read_text(value).lower() == NEVER else _read_date(value)


def _read_scope(value: Value) -> tuple[str, ...]:
    scope = tuple(map(scopes.normalise, _read_words(value)))
    # The cache keeps the whole scope beside each choice that a pattern's braces allow.
    choices = accumulate(len(scopes.landmarks([pattern.lstrip("!")])) for pattern in scope)
    if "{" in "".join(scope) and any(count > MOST_ITEMS for count in choices):
        raise ValueError(tr("it passes the limit of {limit} items. Shorten it", limit=MOST_ITEMS))
    return scope


def choice(choices: tuple[str, ...], **synonyms: str) -> Shape:
    """Return the shape of a key that takes one of a few words."""

    def read(value: Value) -> str:
        word = _read_text(value).lower()
        word = synonyms.get(word, word)
        if word not in choices:
            others, last = ", ".join(choices[:-1]), choices[-1]
            raise ValueError(
                tr("`{value}` is unknown. Use {others} or {last}", value=value, others=others, last=last)
            )
        return word

    return Shape(read=read, write=_write_text)


def _read_mappings(value: Value, example: str) -> list[dict[str, Value]]:
    entries = value if isinstance(value, list) else [value]
    mappings = [entry for entry in entries if isinstance(entry, dict)]
    if len(mappings) != len(entries):
        raise ValueError(tr("must be written like {example}", example=example))
    return mappings


def _read_tripwires(value: Value) -> Pairs:
    return tuple(
        read_tripwire(kind, condition)
        for entry in _read_mappings(value, '{dependency: "react>=19"}')
        for kind, conditions in entry.items()
        for condition in _read_texts(conditions)
    )


def _tripwires_by_kind(entries: Pairs) -> Mapping[str, object]:
    by_kind: dict[str, list[str]] = {}
    for kind, value in entries:
        by_kind.setdefault(kind, []).append(value)
    return {kind: one_or_many(values) for kind, values in by_kind.items()}


def _write_prose(text: str) -> str:
    return markdown.contained("\n".join(_printable_lines(text))) if text.strip() else ""


def _write_quote(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in _printable_lines(text))


def _printable_lines(text: str) -> list[str]:
    return [printable(line) for line in text.strip().splitlines()]


def _read_alternatives(text: str) -> Pairs:
    alternatives = []
    for item in markdown.list_items(text):
        if parts := re.fullmatch(_ALTERNATIVE, item):
            alternatives.append(((parts[1] or parts[2]).strip("` "), parts[3]))
        else:
            alternatives.append((item, ""))
    return tuple(alternatives)


def _write_alternatives(alternatives: Pairs) -> str:
    lines = []
    for option, reason in alternatives:
        because = f": {one_line(reason)}" if reason.strip() else ""
        lines.append(f"- **{one_line(option)}**{because}")
    return "\n".join(lines)


TEXT = Shape(read=_read_text, write=_write_text)
FREE_TEXT = TEXT.but(typed_as="free text")
WORD = TEXT.but(read=lambda value: _read_text(value).lower())
DATE = TEXT.but(read=_read_date)
EXPIRY = TEXT.but(read=_read_expiry)

WORDS = Shape(read=_read_words, write=_write_list, show=", ".join, typed_as="list")
NAMES = WORDS.but(read=read_names)
TEXTS = WORDS.but(read=_read_texts)
SCOPE = WORDS.but(read=_read_scope)
IDS = WORDS.but(write=lambda ids: inline(one_or_many(ids)), typed_as="yaml")

TRIPWIRES = Shape(
    read=_read_tripwires,
    write=lambda entries: inline(_tripwires_by_kind(entries)),
    as_json=_tripwires_by_kind,
    show=lambda entries: "; ".join(f"{kind}: {value}" for kind, value in entries),
)

PROSE = Shape(read=str, write=_write_prose)
QUOTE = Shape(read=lambda text: re.sub(r"(?m)^> ?", "", text), write=_write_quote)
ALTERNATIVES = Shape(
    read=_read_alternatives,
    write=_write_alternatives,
    as_json=lambda pairs: [{"option": option, "reason": reason} for option, reason in pairs],
)
