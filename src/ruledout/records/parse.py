"""Turn a file's text into a Record: ours, whynot's, Porque's, or an ADR with our keys laid over it."""

import re
from collections.abc import Mapping
from typing import Any

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.records import front_matter, markdown, values
from ruledout.records.dates import read_date
from ruledout.records.field_names import field_of
from ruledout.records.fields import KEYS, SECTIONS, Field
from ruledout.records.record import STATUSES, TYPES, Record, Value, stem
from ruledout.repo.clock import add_days
from ruledout.text.plain import one_line

NOT_RECORDS = ("readme", "index", "template", "_template")
_NATIVE_KEYS = {key: field for field in KEYS.values() for key in (field.name, *field.also_read_as)}
_NATIVE_KEYS["date"] = Field(name="date", shape=values.DATE)  # Porque's `created`
_ADR_KEYS = {name: field for name, field in KEYS.items() if field.is_read_in_adrs}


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
    """Return the record, or None for a file not meant as one. `adr_scope` is None where no ADR is expected."""
    text = front_matter.normalised(text)
    block, body = front_matter.split(text)
    try:
        if "\n<<<<<<< " in f"\n{text}" and "\n>>>>>>> " in text:
            raise ValueError(tr("it holds an unfinished merge. Resolve the conflict"))
        keys = front_matter.read(block) if block else {}
        is_torn = in_store and block is None and text.lstrip()[:3] in ("", "---")
        if adr_scope is not None and not is_torn and not _is_native(keys, in_store):
            return _adr(body, file, keys, adr_scope)
        if stem(file).lower().partition(".")[0] in NOT_RECORDS:
            return None
        if block is None:
            raise ValueError(
                tr("it has no front matter between two `---` lines. Add it, or move the file away")
            )
        return _native(body, file, keys, lifetimes)
    except ValueError as error:
        raise UnreadableRecord(file, str(error)) from None


def _is_native(keys: dict[str, Value], in_store: bool) -> bool:
    """Tell our front matter from an ADR's, which must not be given an expiry behind its owner's back."""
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
    fields |= _key_fields(keys, _NATIVE_KEYS) | _body_fields(sections)
    if not fields["title"]:
        raise ValueError(tr("it has no title. Add `title:` to its front matter"))
    is_porque = "date" in fields and not {"created", "type"} & fields.keys()
    day = fields.pop("date", None)
    fields.setdefault("created", day or _date_in_name(file))
    record = Record(**fields, file=file, body=body.strip(), origin="porque" if is_porque else "ruledout")
    if record.expires_on or is_porque:
        return record
    start = record.renewed_on or record.created
    if not start:
        raise ValueError(tr("it has no date to expire from. Add `created: YYYY-MM-DD` or `expires_on:`"))
    return record.but(expires_on=add_days(start, lifetimes[record.type]))


def _adr(body: str, file: str, keys: dict[str, Value], scope: tuple[str, ...]) -> Record | None:
    from ruledout.records.adr.reader import read_adr  # slow to load, and most stores have no ADRs

    record = read_adr(body, file, keys)
    if record is None:
        return None
    ours = _key_fields(keys, _ADR_KEYS)
    if keys.get("status") in ("live", "retired"):
        ours["status"] = keys["status"]
    elif record.type == "rejected" and "retired_on" in ours:
        ours["status"] = "retired"
    return record.but(**{"scope": scope, "body": body.strip(), **ours})


def _date_in_name(file: str) -> str | None:
    dated = re.match(r"\d{4}-\d\d-\d\d", stem(file))
    return read_date(dated[0]) if dated else None


def _key_fields(keys: dict[str, Value], known: Mapping[str, Field]) -> dict[str, Any]:
    fields = {}
    for key, value in keys.items():
        field = known.get(key)
        if not field or not value or (key != field.name and field.name in keys):
            continue
        try:
            fields[field.name] = field.shape.read(value)
        except ValueError as error:
            raise ValueError(f"{field.name}: {error}") from None
    return fields


def _body_fields(sections: list[markdown.Section]) -> dict[str, Any]:
    texts: dict[str, str] = {}
    for section in sections:
        if name := field_of(section.title):
            texts.setdefault(name, markdown.released(re.sub(r"(?s)\A<!--.*?-->\s*", "", section.text)))
    if not texts.keys() & {"why", "decision"}:  # a note without headings is its own reason
        opening = next((section.text for section in sections if section.text), "")
        texts["why"] = re.split(r"(?m)^#+ ", opening)[0].strip()
    return {name: SECTIONS[name].shape.read(text) for name, text in texts.items() if text}
