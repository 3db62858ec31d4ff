"""Turn a file's text into a Record: ours, whynot's, Porque's, or an ADR with our keys laid over it."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from ruledout.errors import RuledoutError
from ruledout.records import front_matter, markdown, scopes
from ruledout.records.dates import read_date
from ruledout.records.front_matter import Value
from ruledout.records.headings import field_of
from ruledout.records.record import ENFORCEMENTS, NEVER, STATUSES, TYPES, Record, stem
from ruledout.records.tripwires import read_tripwire
from ruledout.repo.clock import add_days
from ruledout.text.plain import comma_separated, one_line, printable

NOT_RECORDS = ("readme", "index", "template", "_template")
_STATUS_SYNONYMS = {"active": "live", "accepted": "live", "deprecated": "retired"}
_KEY_SYNONYMS = {"expires": "expires_on", "revisit": "revisit_when"}  # as the options of `add` are named
# `**option**: reason`, or a plain option before a colon or a dash. The reason is optional.
_ALTERNATIVE = re.compile(r"(?:\*\*(.+?)[:：]?\*\*\s*[-:：—–]?|(.+?)(?::\s|：|\s[-—–]\s|$))\s*(.*)")


class UnreadableRecord(RuledoutError):  # noqa: N818
    def __init__(self, file: str, cause: str) -> None:
        super().__init__(f"{file}: {cause.rstrip('.')}.")
        self.cause = cause


def parse_record(
    text: str,
    file: str,
    *,
    lifetimes: Mapping[str, int],
    adr_scope: tuple[str, ...] | None = None,
    in_store: bool = False,
) -> Record | None:
    """None for a file that is not meant as a record. `adr_scope` is None where ADRs are not expected."""
    text = front_matter.normalised(text)
    block, body = front_matter.split(text)
    try:
        if "\n<<<<<<< " in f"\n{text}" and "\n>>>>>>> " in text:
            raise ValueError("it holds an unfinished merge. Resolve the conflict")
        keys = front_matter.read(block) if block else {}
        is_torn = in_store and block is None and text.lstrip()[:3] in ("", "---")
        if adr_scope is not None and not is_torn and not _is_native(keys, in_store):
            return _adr(body, file, keys, adr_scope)
        if stem(file).lower().partition(".")[0] in NOT_RECORDS:
            return None
        if block is None:
            raise ValueError("it has no front matter between two `---` lines. Add it, or move the file away")
        return _native(body, file, keys, lifetimes)
    except ValueError as error:
        raise UnreadableRecord(file, str(error)) from None


def _is_native(keys: dict[str, Value], in_store: bool) -> bool:
    """ADRs have front matter too, and must not be given an expiry behind their owner's back."""
    status = str(keys.get("status", "live")).lower()
    has_our_status = status in (*STATUSES, "active")
    has_our_type = "created" in keys and str(keys.get("type")).lower() in TYPES
    if in_store and has_our_type and (has_our_status or "expires_on" in keys):  # even with a slip in it
        return True
    if "title" not in keys or not has_our_status:
        return False
    if in_store or keys.keys() >= {"id", "date", "scope"}:
        return True
    return has_our_type or ("created" in keys and status == "live")


def _native(body: str, file: str, keys: dict[str, Value], lifetimes: Mapping[str, int]) -> Record:
    sections = markdown.sections(body)
    first_heading = next((section.title for section in sections if section.level == 1), "")
    fields: dict[str, Any] = {"id": stem(file), "title": one_line(first_heading)}
    keys = {key: keys[other] for other, key in _KEY_SYNONYMS.items() if other in keys} | keys
    fields |= _fields(keys, _READERS) | _body_fields(sections)
    if not fields["title"]:
        raise ValueError("it has no title. Add `title:` to its front matter")
    is_porque = "date" in fields and not {"created", "type"} & fields.keys()
    day = fields.pop("date", None)
    fields.setdefault("created", day or _date_in_name(file))
    record = Record(**fields, file=file, body=body.strip(), origin="porque" if is_porque else "ruledout")
    if record.expires_on or is_porque:
        return record
    start = record.renewed_on or record.created
    if not start:
        raise ValueError("it has no date to expire from. Add `created: YYYY-MM-DD` or `expires_on:`")
    return record.but(expires_on=add_days(start, lifetimes[record.type]))


def _adr(body: str, file: str, keys: dict[str, Value], scope: tuple[str, ...]) -> Record | None:
    from ruledout.records.adr.reader import read_adr

    record = read_adr(body, file, keys)
    if record is None:
        return None
    ours = _fields(keys, {key: _READERS[key] for key in _KEYS_OVER_AN_ADR})
    if keys.get("status") in ("live", "retired"):
        ours["status"] = keys["status"]
    elif record.type == "rejected" and "retired_on" in ours:
        ours["status"] = "retired"
    return record.but(**{"scope": scope, "body": body.strip(), **ours})


def _date_in_name(file: str) -> str | None:
    dated = re.match(r"\d{4}-\d\d-\d\d", stem(file))
    return read_date(dated[0]) if dated else None


def _fields(keys: dict[str, Value], readers: Mapping[str, Callable[[Value], object]]) -> dict[str, Any]:
    fields = {}
    for key, value in keys.items():
        if value and key in readers:
            try:
                fields[key] = readers[key](value)
            except ValueError as error:
                raise ValueError(f"{key}: {error}") from None
    return fields


def _text(value: Value) -> str:
    if not isinstance(value, str):
        raise ValueError("must be one piece of text. Put it in quotes")
    return one_line(value)


def _texts(value: Value) -> tuple[str, ...]:
    return tuple(text for item in (value if isinstance(value, list) else [value]) if (text := _text(item)))


def _words(value: Value) -> tuple[str, ...]:
    """`tags: a, b` without its brackets is two tags."""
    return _texts(list(comma_separated(value)) if isinstance(value, str) else value)


def _choice(choices: tuple[str, ...], synonyms: Mapping[str, str]) -> Callable[[Value], str]:
    def read(value: Value) -> str:
        word = _text(value).lower()
        word = synonyms.get(word, word)
        if word not in choices:
            raise ValueError(f"`{value}` is unknown. Use {', '.join(choices[:-1])} or {choices[-1]}")
        return word

    return read


def _date(value: Value) -> str:
    return read_date(_text(value))


def _expiry(value: Value) -> str:
    return NEVER if _text(value).lower() == NEVER else _date(value)


def _scope(value: Value) -> tuple[str, ...]:
    return tuple(map(scopes.normalise, _words(value)))


def _mappings(value: Value, example: str) -> list[dict[str, Value]]:
    entries = value if isinstance(value, list) else [value]
    if not all(isinstance(entry, dict) for entry in entries):
        raise ValueError(f"must be written like {example}")
    return [entry for entry in entries if isinstance(entry, dict)]


def _forbid(value: Value) -> tuple[tuple[str, str], ...]:
    example = '[{pattern: "parseFloat($$$)", language: typescript}]'
    pairs = [(entry.get("pattern"), entry.get("language", "")) for entry in _mappings(value, example)]
    if not all(pattern and isinstance(pattern, str) and language for pattern, language in pairs):
        raise ValueError(f"each entry needs a pattern and a language, like {example}")
    return tuple((printable(str(pattern)), _text(language).lower()) for pattern, language in pairs)


def _tripwires(value: Value) -> tuple[tuple[str, str], ...]:
    return tuple(
        read_tripwire(kind, condition)
        for entry in _mappings(value, '{dependency: "react>=19"}')
        for kind, conditions in entry.items()
        for condition in _texts(conditions)
    )


_READERS: dict[str, Callable[[Value], object]] = {
    **dict.fromkeys(("id", "title", "revisit_when", "author", "source"), _text),
    **dict.fromkeys(("created", "date", "renewed_on", "retired_on"), _date),
    **dict.fromkeys(("rejects", "tags", "keywords", "supersedes", "superseded_by"), _words),
    "type": _choice(TYPES, {"rejection": "rejected"}),
    "status": _choice(STATUSES, _STATUS_SYNONYMS),
    "enforce": _choice(ENFORCEMENTS, {"false": "off"}),  # YAML 1.1 tools rewrite `off` as `false`
    "confidence": lambda value: _text(value).lower(),
    "expires_on": _expiry,
    "scope": _scope,
    "evidence": _texts,
    "forbid": _forbid,
    "lapses_when": _tripwires,
}
_KEYS_OVER_AN_ADR = (
    *("expires_on", "renewed_on", "retired_on", "revisit_when", "lapses_when"),
    *("rejects", "enforce", "forbid", "keywords"),
)


def _body_fields(sections: list[markdown.Section]) -> dict[str, Any]:
    texts: dict[str, str] = {}
    for section in sections:
        if field := field_of(section.title):
            texts.setdefault(field, markdown.released(re.sub(r"(?s)\A<!--.*?-->\s*", "", section.text)))
    if not texts.keys() & {"why", "decision"}:  # a note without headings is its own reason
        opening = next((section.text for section in sections if section.text), "")
        texts["why"] = re.split(r"(?m)^#+ ", opening)[0].strip()
    listed = texts.pop("alternatives", "")
    return {
        **texts,
        "alternatives": tuple(map(_alternative, markdown.list_items(listed))) if listed else (),
        "quote": re.sub(r"(?m)^> ?", "", texts.get("quote", "")),
    }


def _alternative(item: str) -> tuple[str, str]:
    parts = _ALTERNATIVE.fullmatch(item)
    return ((parts[1] or parts[2]).strip("` "), parts[3]) if parts else (item, "")
