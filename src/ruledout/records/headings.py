"""The sections of a record, by the names that we write and the further ones that we read."""

import unicodedata
from functools import lru_cache

from ruledout.locales.translation import in_every_language, phrase

HEADINGS = {
    "decision": phrase("Decision"),
    "why": phrase("Why"),
    "alternatives": phrase("Rejected alternatives"),
    "consequences": phrase("Consequences"),
    "quote": phrase("Quote"),
}
_ALSO_READ = {
    "decision": ("Conclusion", "Conclusión", "结论", "決定", "决定"),
    "why": ("Reason", "Reasons", "Rationale", "Porqué", "为什么", "原因", "理由"),
    "alternatives": ("Alternatives", "Rejected", "Alternatives considered", "Alternativas"),
}


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str | None:
    """The field of a record that a heading stands for, whatever its letter case, accents and punctuation."""
    return _FIELD_BY_LETTERS.get(_letters(heading))


def _letters(heading: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", heading.casefold())))


_FIELD_BY_LETTERS = {
    _letters(name): field
    for field, heading in HEADINGS.items()
    for name in (*in_every_language(heading), *_ALSO_READ.get(field, ()))
}
