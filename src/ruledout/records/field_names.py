"""Tell which field of a record a key or a heading stands for."""

import unicodedata
from functools import cache, lru_cache

from ruledout.locales.translation import in_every_language
from ruledout.records.fields import KEYS, SECTIONS, Field
from ruledout.records.markdown import Section

FIELD_BY_KEY = {key: field for field in KEYS.values() for key in (field.name, *field.also_read_as)}

_LIKENESS_OF_A_SLIP = 0.8
# These look like slips, and are words of their own.
_NO_SLIPS = ("score", "stats", "superseded_on", "superseded_at", "renewed_by", "retired_by")
# These are checks, and do nothing outside `forbid`. The other kinds are words that any front matter may use.
_STRAY_CHECKS = ("command", "import", "symbol", "regex")


@lru_cache(maxsize=1024)
def field_meant_by(unknown_key: str) -> Field | None:
    """Return the field that a key is probably a misspelling of, among those that change what a record does."""
    if unknown_key in _NO_SLIPS:
        return None
    if unknown_key in _STRAY_CHECKS:
        return FIELD_BY_KEY["forbid"]
    from difflib import get_close_matches  # slow to import, and only a mistake needs it

    keys = [key for key, field in FIELD_BY_KEY.items() if not field.only_describes]
    closest = get_close_matches(unknown_key, keys, n=1, cutoff=_LIKENESS_OF_A_SLIP)
    closest += (key for key in keys if sorted(key) == sorted(unknown_key))  # swapped letters
    return FIELD_BY_KEY[closest[0]] if closest else None


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str | None:
    """Return the field's name, whatever the heading's language, letter case, accents and punctuation."""
    return _field_by_letters().get(_letters(heading))


def sections_by_field(sections: list[Section]) -> dict[str, Section]:
    """Return each field's section. A `### Rationale` inside another one gives way to `## Why`."""
    found: dict[str, Section] = {}
    for section in sorted(sections, key=lambda each: each.level > 2):
        if name := field_of(section.title):
            found.setdefault(name, section)
    return found


@cache
def _field_by_letters() -> dict[str, str]:
    return {
        _letters(heading): name
        for name, field in SECTIONS.items()
        for heading in (*in_every_language(field.heading), *field.also_read_as)
    }


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", heading.casefold())))
