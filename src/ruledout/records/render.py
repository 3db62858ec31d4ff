"""Write a new record in ruledout's format."""

import re
import unicodedata

from ruledout.locales.translation import tr
from ruledout.records import markdown
from ruledout.records.front_matter import flow_list, scalar
from ruledout.records.headings import HEADINGS, field_of
from ruledout.records.record import Record
from ruledout.text.plain import clip, one_line, printable

_TEXT_KEYS = ("revisit_when", "author", "source", "confidence", "renewed_on", "retired_on")
_MAX_SLUG_BYTES = 72


def render(record: Record, *, with_empty_sections: bool = False) -> str:
    front = "".join(f"{key}: {value}\n" for key, value in _front_matter(record).items() if value)
    front = front.replace(": \n", ":\n")
    body = "".join(
        f"\n## {tr(HEADINGS[field])}\n\n{text}\n"
        for field, text in _sections(record).items()
        if text or (with_empty_sections and field != "quote")
    )
    own_sections = "".join(
        f"\n## {section.title}\n\n{section.text}\n"
        for section in markdown.sections(record.body)
        if section.level == 2 and not field_of(section.title)
    )
    return f"---\n{front}---\n{body}{own_sections}"


def slug(title: str) -> str:
    """Latin letters lose their accents; other scripts stay, since they are all that such a title has."""
    spelled = title.casefold().replace("++", "pp").replace("c#", "csharp")
    unaccented = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", spelled))
    words = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in unaccented).split()
    short = clip(unicodedata.normalize("NFC", " ".join(words)), _MAX_SLUG_BYTES)
    return short.removesuffix("…").replace(" ", "-") or "record"


def ids_value(ids: tuple[str, ...]) -> str:
    """One id stands alone, as Porque writes it."""
    return scalar(ids[0]) if len(ids) == 1 else _list(ids)


def tripwires_value(entries: tuple[tuple[str, str], ...]) -> str:
    by_kind = {kind: tuple(value for other, value in entries if other == kind) for kind, _ in entries}
    listed = ", ".join(f"{scalar(kind)}: {ids_value(values)}" for kind, values in by_kind.items())
    return listed and f"{{{listed}}}"


def _list(items: tuple[str, ...]) -> str:
    return flow_list(tuple(map(one_line, items))) if items else ""


def _front_matter(record: Record) -> dict[str, str | None]:
    texts = {key: scalar(one_line(text)) for key in _TEXT_KEYS if (text := getattr(record, key))}
    forbid = (
        f"\n  - {{pattern: {scalar(p)}, language: {scalar(language)}}}" for p, language in record.forbid
    )
    return {
        "id": scalar(record.id),
        "title": scalar(one_line(record.title)),
        "type": scalar(record.type),
        "status": scalar(record.status),
        "created": record.created and scalar(record.created),
        "expires_on": record.expires_on and scalar(record.expires_on),
        "scope": _list(record.scope),
        "rejects": _list(record.rejects),
        "enforce": "" if record.enforce == "pause" else scalar(record.enforce),
        "forbid": "".join(forbid),
        "revisit_when": texts.pop("revisit_when", ""),
        "lapses_when": tripwires_value(record.lapses_when),
        "evidence": _list(record.evidence),
        "tags": _list(record.tags),
        "keywords": _list(record.keywords),
        "supersedes": ids_value(record.supersedes),
        **texts,
    }


def _sections(record: Record) -> dict[str, str]:
    alternatives = (
        f"- **{one_line(option)}**" + (f": {one_line(reason)}" if reason.strip() else "")
        for option, reason in record.alternatives
    )
    return {
        "decision": _prose(record.decision),
        "why": _prose(record.why),
        "alternatives": "\n".join(alternatives),
        "consequences": _prose(record.consequences),
        "quote": "\n".join(f"> {line}".rstrip() for line in _lines(record.quote)),
    }


def _lines(text: str) -> list[str]:
    return [printable(line) for line in text.strip().splitlines()]


def _prose(text: str) -> str:
    return markdown.contained("\n".join(_lines(text))) if text.strip() else ""
