"""Write a new record in ruledout's format."""

import re
import unicodedata

from ruledout.locales.translation import tr
from ruledout.records import markdown
from ruledout.records.field_names import field_of
from ruledout.records.fields import KEYS, SECTIONS
from ruledout.records.record import Record
from ruledout.text.plain import clip

_MAX_SLUG_BYTES = 72


def render(record: Record, *, with_empty_sections: bool = False) -> str:
    """Return the record's file. With empty sections, it is a form to fill in."""
    return f"---\n{_front_matter(record)}---\n{_body(record, with_empty_sections)}"


def slug(title: str) -> str:
    """Make a file name of a title. Latin letters lose their accents, and other scripts stay."""
    spelled = title.casefold().replace("++", "pp").replace("c#", "csharp")
    unaccented = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFKD", spelled))
    words = "".join(c if unicodedata.category(c)[0] in "LNM" else " " for c in unaccented).split()
    short = clip(unicodedata.normalize("NFC", " ".join(words)), _MAX_SLUG_BYTES)
    return short.removesuffix("…").replace(" ", "-") or "record"


def _front_matter(record: Record) -> str:
    lines = []
    for name, field in KEYS.items():
        value = getattr(record, name)
        is_default = not value or value == getattr(Record, name, None)
        if field.is_always_written or not is_default:
            written = field.shape.write(value)
            gap = "" if written.startswith("\n") else " "
            lines.append(f"{name}:{gap}{written}\n")
    return "".join(lines)


def _body(record: Record, with_empty_sections: bool) -> str:
    sections = []
    for name, field in SECTIONS.items():
        text = field.shape.write(getattr(record, name))
        if text or (with_empty_sections and name != "quote"):
            sections.append((tr(field.heading), text))
    for section in markdown.sections(record.body):
        if section.level == 2 and not field_of(section.title):
            sections.append((section.title, section.text))
    return "".join(f"\n## {heading}\n\n{text}\n" for heading, text in sections)
