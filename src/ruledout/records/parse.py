"""Turn a file's text into a Record: ours, whynot's, Porque's, or an ADR with our keys laid over it.

This is the one parser. Whoever needs to know what a record's file says asks `parse_record`.
"""

import re
from collections.abc import Mapping
from typing import Any

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.records import front_matter, markdown, values
from ruledout.records.dates import read_date
from ruledout.records.field_names import FIELD_BY_KEY, field_meant_by, field_of, sections_by_field
from ruledout.records.fields import SECTIONS, Field
from ruledout.records.record import STATUSES, TYPES, Record, Value, stem
from ruledout.repo.clock import add_days
from ruledout.text.plain import clip, one_line

NOT_RECORDS = ("readme", "index", "template", "_template")
_NATIVE_KEYS = FIELD_BY_KEY | {"date": Field(name="date", shape=values.DATE)}  # Porque's `created`
_ADR_KEYS = {key: field for key, field in FIELD_BY_KEY.items() if field.in_adrs != "left to the reader"}
_TITLE_BYTES = 10_000
# git writes seven of a sign, or more under `conflict-marker-size`. Half a conflict may have been deleted.
_CONFLICT_MARKER = re.compile(r"^(?:<{7,}|>{7,}|\|{7,}) \w|^(?:<{7}|>{7})[ \t]*$", re.MULTILINE)
# In an ADR's `scope`, these mean no path.
_EVERYWHERE = ("all", "global", "project", "project-wide", "repo", "repo-wide", "repository", "system", "n/a")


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
    if stem(file).lower().partition(".")[0] in NOT_RECORDS:
        return None
    text = front_matter.normalised(text)
    has_an_overline = file.lower().endswith(".rst") and text.lstrip().startswith("----")
    block, body = (None, text) if has_an_overline else front_matter.split(text)
    try:
        _refuse_conflict(text)
        keys = front_matter.read(block) if block else {}
        is_torn = in_store and block is None and text.lstrip()[:3] in ("", "---")
        if adr_scope is not None and not is_torn and not _is_surely_native(keys, in_store):
            # The ADR reader is slow to load, and most stores have no ADRs.
            from ruledout.records.adr.reader import has_adr_form, read_adr

            if _names_a_template(file):
                return None
            if not _could_be_native(keys, file, in_store) or has_adr_form(body, file):
                if adr := read_adr(body, file, keys):
                    return _with_our_keys(adr, keys, adr_scope)
                if not _has_rules(keys) and not (in_store and _date_in_name(file)):
                    return None
        if block is None:
            raise ValueError(
                tr("it has no front matter between two `---` lines. Add it, or move the file away")
            )
        return _native(body, file, keys, lifetimes)
    except ValueError as error:
        if adr_scope is not None and not in_store and _names_a_template(file):
            return None  # its placeholders need not be YAML
        raise UnreadableRecord(file, str(error)) from None


def _names_a_template(file: str) -> bool:
    from ruledout.records.adr.reader import names_a_template

    return names_a_template(file)


def _refuse_conflict(text: str) -> None:
    """Raise ValueError at a merge's conflict marker, since either side of it may be the one that counts."""
    has_its_signs = (
        "<<<<<<<" in text or ">>>>>>>" in text or "|||||||" in text
    )  # far quicker than the pattern
    if marker := has_its_signs and _CONFLICT_MARKER.search(text):
        raise ValueError(
            tr(
                "line {line} has the conflict marker of an unfinished merge. "
                "Keep the right side, and delete the marker lines",
                line=text.count("\n", 0, marker.start()) + 1,
            )
        )


def _is_surely_native(keys: dict[str, Value], in_store: bool) -> bool:
    """Tell our front matter from an ADR's, which must not be given an expiry behind its owner's back."""
    status = str(keys.get("status", "live")).lower()
    has_our_status = status in (*STATUSES, "active")
    has_our_type = "created" in keys and _has_our_type(keys)
    if in_store and has_our_type and (has_our_status or "expires_on" in keys):  # even with a slip in it
        return True
    if "title" not in keys or not has_our_status:
        return False
    if in_store or keys.keys() >= {"id", "date", "scope"}:
        return True
    return has_our_type or ("created" in keys and status == "live")


def _could_be_native(keys: dict[str, Value], file: str, in_store: bool) -> bool:
    """Tell whether a file in a folder that may hold ADRs is one of ours, unless it has an ADR's form."""
    if not keys or not ("created" in keys or _date_in_name(file)):
        return False
    return in_store or ("created" in keys and (_has_our_type(keys) or _has_rules(keys)))


def _has_our_type(keys: dict[str, Value]) -> bool:
    return str(keys.get("type")).lower() in TYPES


def _has_rules(keys: dict[str, Value]) -> bool:
    return any(FIELD_BY_KEY[key].name in ("rejects", "forbid") for key in keys.keys() & FIELD_BY_KEY.keys())


def _native(body: str, file: str, keys: dict[str, Value], lifetimes: Mapping[str, int]) -> Record:
    sections = markdown.sections(markdown.readable_start(body))
    first_heading = next((section.title for section in sections if section.level == 1), "")
    fields: dict[str, Any] = {"id": stem(file), "title": clip(one_line(first_heading), _TITLE_BYTES)}
    fields |= _key_fields(keys, _NATIVE_KEYS) | _body_fields(sections)
    fields["flaws"] += _unread_sections(body)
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


def _with_our_keys(adr: Record, keys: dict[str, Value], folder_scope: tuple[str, ...]) -> Record:
    """Lay the keys of a ruledout record over what the ADR reader found."""
    ours = _key_fields(keys, _ADR_KEYS)
    if "scope" not in ours or (_is_prose(ours["scope"]) and not _has_rules(keys)):
        ours["scope"] = folder_scope
    if adr.type == "rejected":
        ours.pop("type", None)  # `type: decision` would turn a proposal that was refused into advice
    if keys.get("status") in ("live", "retired"):
        ours["status"] = keys["status"]
    elif adr.type == "rejected" and "retired_on" in ours:
        ours["status"] = "retired"
    return adr.but(**ours)


def _is_prose(scope: tuple[str, ...]) -> bool:
    """Tell whether an ADR's `scope` describes its reach in words, as "All services" does."""
    return any(item.lower() in _EVERYWHERE or (" " in item and "/" not in item) for item in scope)


def _date_in_name(file: str) -> str | None:
    dated = re.match(r"\d{4}-\d\d-\d\d", stem(file))
    return read_date(dated[0]) if dated else None


def _key_fields(keys: dict[str, Value], known: Mapping[str, Field]) -> dict[str, Any]:
    """Return the fields that the front matter sets, and as `flaws` the keys that seem meant to set one."""
    fields: dict[str, Any] = {}
    flaws = []
    for key, value in keys.items():
        field = known.get(key)
        if not value:
            continue
        if not field:
            meant = None if key in FIELD_BY_KEY else field_meant_by(key)
            if meant and meant.name in known and not keys.get(meant.name):
                flaws.append(_ignored(key, meant))
        elif key != field.name and keys.get(field.name):
            if field.shape.typed_as == "list":  # `renew` writes a date beside the other spelling, rightly
                flaws.append(_ignored(key, field))
        else:
            try:
                fields[field.name] = field.shape.read(value)
            except ValueError as error:
                is_surely_ours = known is _NATIVE_KEYS or field.in_adrs == "read"
                if is_surely_ours and key == field.name:
                    raise ValueError(f"{key}: {error}") from None
                bears_on_rules = not field.only_describes and key != "type"  # other tools write `type: adr`
                if is_surely_ours or (_has_rules(keys) and bears_on_rules):
                    flaws.append(f"{key}: {error}.")
    return fields | {"flaws": tuple(flaws)}


def _ignored(key: str, meant: Field) -> str:
    return tr("`{key}` is ignored. Did you mean `{meant}`?", key=key, meant=meant.name)


def _body_fields(sections: list[markdown.Section]) -> dict[str, Any]:
    texts = {name: markdown.released(section.text) for name, section in sections_by_field(sections).items()}
    if not texts.keys() & {"why", "decision"}:  # a note without headings is its own reason
        opening = next((each.text for each in sections if each.text and field_of(each.title) != "quote"), "")
        texts["why"] = re.split(r"(?m)^#+ ", opening)[0].strip()
    return {name: SECTIONS[name].shape.read(text) for name, text in texts.items() if text}


def _unread_sections(body: str) -> tuple[str, ...]:
    """Return a flaw if a section of ours starts past the part of the body that is read."""
    unread = body[len(markdown.readable_start(body)) :]
    heading = next(filter(field_of, re.findall(r"(?m)^#{1,6} (.{1,40})$", unread)), None)
    if heading is None:
        return ()
    flaw = tr(
        "its section `{heading}` starts past the limit of {lines} lines or {characters} characters. Move it up.",
        heading=heading,
        lines=markdown.MOST_LINES,
        characters=markdown.MOST_CHARACTERS,
    )
    return (flaw,)
