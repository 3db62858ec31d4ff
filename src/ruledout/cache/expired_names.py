"""Find the expired records that a text names, at a cost that does not grow with their number.

Each name is filed under its last characters, since most file names start with the same year.
"""

from __future__ import annotations

from ruledout.cache.queries import where_in
from ruledout.records.record import stem

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from sqlite3 import Connection

    from ruledout.records.record import Record

SCHEMA = """
CREATE TABLE expired_names(ending TEXT, name TEXT, file TEXT, PRIMARY KEY (ending, name, file)) WITHOUT ROWID;
"""
_ENDING = 4
_SHORTEST_TELLING_NAME = 8
_DATE_CHARACTERS = len("2026-01-31-")


def replace(db: Connection, records: Iterable[Record]) -> None:
    db.execute("DELETE FROM expired_names")
    expired = (record for record in records if record.state == "expired")
    names = ((name, record.file) for record in expired for name in map(_folded, _names_of(record)))
    db.executemany(
        "INSERT OR IGNORE INTO expired_names VALUES (?, ?, ?)",
        ((name[-_ENDING:], name, file) for name, file in names),
    )


def files_named_in(db: Connection, text: str) -> set[str]:
    if not db.execute("SELECT 1 FROM expired_names").fetchone():
        return set()
    folded = _folded(text)
    endings = {folded[start : start + _ENDING] for start in range(len(folded))}
    found = where_in(db, "SELECT name, file FROM expired_names WHERE ending", endings)
    return {file for name, file in found if name in folded}


def _names_of(record: Record) -> Iterator[str]:
    """Yield its file's name, with and without the date, its id and its title, where they are long enough to tell."""
    name = stem(record.file)
    undated = name[_DATE_CHARACTERS:] if name[4:_DATE_CHARACTERS:3] == "---" else ""
    yield name if len(name) >= _ENDING else record.file.rpartition("/")[2]
    if len(record.id) >= _ENDING:
        yield record.id
    yield from (each for each in (record.title, undated) if len(each) >= _SHORTEST_TELLING_NAME)


def _folded(text: str) -> str:
    """Return one form for every case, and for an accent as a letter or as a mark, which macOS pastes."""
    if text.isascii():
        return text.lower()
    import unicodedata  # which most prompts can do without

    return unicodedata.normalize("NFC", text.casefold().encode(errors="replace").decode())
