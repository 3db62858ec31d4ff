"""Say where a repository's records go against the user's personal ones. Both hold, so only a person can settle it."""

from ruledout.lifecycle.overlaps import opposites_of
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records.record import Record


def conflicts(memory: Memory, personal_records: list[Record], only: Record | None = None) -> list[str]:
    """Return a sentence for each live record of the memory, or `only` one, that says the opposite of one of these."""
    return [
        tr(
            'Your personal record "{title}" holds in this repository too, where {overlap}',
            title=overlap.record.title,
            overlap=overlap.in_words(),
        )
        for overlap in opposites_of(memory, personal_records)
        if only is None or overlap.other.file == only.file
    ]
