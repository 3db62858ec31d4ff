"""Tell which field of a record a heading stands for."""

import unicodedata
from functools import cache, lru_cache

from ruledout.locales.translation import in_every_language
from ruledout.records.fields import SECTIONS


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str | None:
    """Return the field's name, whatever the heading's language, letter case, accents and punctuation."""
    return _field_by_letters().get(_letters(heading))


@cache
def _field_by_letters() -> dict[str, str]:
    return {
        _letters(heading): name
        for name, field in SECTIONS.items()
        for heading in (*in_every_language(field.heading), *field.also_read_as)
    }


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", heading.casefold())))
