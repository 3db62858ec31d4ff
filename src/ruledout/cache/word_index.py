"""The cache's index of each record's words. Every hook imports this, so what only indexing needs comes late."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

    from ruledout.records.record import Record

FIELDS = {
    "rejects": 5,
    "title": 5,
    "keywords": 3,
    "tags": 1,
    "alternatives": 1,
    "decision": 0.5,
    "text": 1.25,
}
"""What a word counts for in each. `text` is the whole record, so it repeats the title, the decision and so on."""

SCHEMA = f"""
CREATE VIRTUAL TABLE words USING fts5({", ".join(FIELDS)}, tokenize="ascii tokenchars '+#'");
CREATE VIRTUAL TABLE word_counts USING fts5vocab(words, row);
CREATE TABLE languages(row INTEGER PRIMARY KEY, language TEXT);
CREATE INDEX languages_in_use ON languages(language);
CREATE TABLE rejected_names(name TEXT, row INTEGER, PRIMARY KEY (name, row)) WITHOUT ROWID;
CREATE INDEX rejected_names_by_row ON rejected_names(row);
CREATE TABLE common_words(term TEXT, language TEXT, weight REAL, PRIMARY KEY (term, language)) WITHOUT ROWID;
"""


def add(db: Connection, row: int, record: Record) -> None:
    from ruledout.cache import record_terms

    if not db.execute("SELECT 1 FROM common_words").fetchone():
        db.executemany("INSERT OR IGNORE INTO common_words VALUES (?, ?, ?)", record_terms.common_terms())
    language, fields = record_terms.terms_by_field(record)
    db.execute(_INSERT, (row, *(fields[name] for name in FIELDS)))
    db.execute("INSERT INTO languages VALUES (?, ?)", (row, language))
    names = record_terms.rejected_names(record)
    db.executemany("INSERT INTO rejected_names VALUES (?, ?)", ((name, row) for name in names))


def remove(db: Connection, row: int) -> None:
    db.execute("DELETE FROM words WHERE rowid = ?", (row,))
    db.execute("DELETE FROM languages WHERE row = ?", (row,))
    db.execute("DELETE FROM rejected_names WHERE row = ?", (row,))


_INSERT = f"INSERT INTO words(rowid, {', '.join(FIELDS)}) VALUES (?{', ?' * len(FIELDS)})"
