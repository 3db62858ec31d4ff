"""The cache's index of each record's words. Every hook imports this, so what only indexing needs comes late."""

from __future__ import annotations

from functools import lru_cache

from ruledout.cache.queries import as_sql_list, placeholders, where_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from sqlite3 import Connection

    from ruledout.records.record import Record, State

FIELDS = {
    "rejects": 5,
    "title": 5,
    "keywords": 5,
    "tags": 1,
    "alternatives": 1,
    "decision": 0.5,
    "text": 1.25,
    "related": 0.3,
}
"""What a word counts for in each. `text` is the whole record, so it repeats the title, the decision and so on."""
LISTS = ("keywords", "alternatives", "related")
"""The fields whose items are kept apart."""
FEW_KEYWORDS, FULL_LIST = 5, 30
"""As many keywords as a person writes, and as many as a model is asked for."""
MENTIONED, LED_TO, PROPOSED = range(3)
"""How a prompt brings in a tool's name: anyhow, after a word such as "to", or after one such as "use"."""

SCHEMA = f"""
CREATE VIRTUAL TABLE words USING fts5({", ".join(FIELDS)}, tokenize="ascii tokenchars '+#'");
CREATE VIRTUAL TABLE word_counts USING fts5vocab(words, row);
CREATE TABLE languages(row INTEGER PRIMARY KEY, language TEXT);
CREATE INDEX languages_in_use ON languages(language);
CREATE TABLE rejected_names(name TEXT, row INTEGER, PRIMARY KEY (name, row)) WITHOUT ROWID;
CREATE INDEX rejected_names_by_row ON rejected_names(row);
CREATE TABLE rivals(
    name TEXT, row INTEGER, least_lead INTEGER, sureness INTEGER, PRIMARY KEY (name, row)
) WITHOUT ROWID;
CREATE INDEX rivals_by_row ON rivals(row);
CREATE TABLE common_words(language TEXT, weight REAL, terms TEXT);
"""
_INSERT = f"INSERT INTO words(rowid, {', '.join(FIELDS)}) VALUES (?{', ?' * len(FIELDS)})"


def add(db: Connection, row: int, record: Record) -> None:
    from ruledout.cache import record_terms
    from ruledout.cache.record_subjects import rival_names

    if not db.execute("SELECT 1 FROM common_words").fetchone():
        groups = (
            (language, weight, " ".join(terms)) for language, weight, terms in record_terms.common_terms()
        )
        db.executemany("INSERT INTO common_words VALUES (?, ?, ?)", groups)
    language, fields = record_terms.terms_by_field(record)
    db.execute(_INSERT, (row, *(fields[name] for name in FIELDS)))
    db.execute("INSERT INTO languages VALUES (?, ?)", (row, language))
    names = record_terms.rejected_names(record)
    db.executemany("INSERT INTO rejected_names VALUES (?, ?)", ((name, row) for name in names))
    rivals = rival_names(record).items()
    db.executemany(
        "INSERT INTO rivals VALUES (?, ?, ?, ?)",
        ((name, row, _least_lead(name, sureness), sureness) for name, sureness in rivals),
    )


@lru_cache(maxsize=4096)
def _least_lead(name: str, sureness: int) -> int:
    from ruledout.cache.record_subjects import BY_JOB
    from ruledout.ecosystems.rivals import is_also_plain

    return PROPOSED if is_also_plain(name) else LED_TO if sureness == BY_JOB else MENTIONED


def remove(db: Connection, row: int) -> None:
    db.execute("DELETE FROM words WHERE rowid = ?", (row,))
    db.execute("DELETE FROM languages WHERE row = ?", (row,))
    db.execute("DELETE FROM rejected_names WHERE row = ?", (row,))
    db.execute("DELETE FROM rivals WHERE row = ?", (row,))


def has_language(db: Connection, language: str) -> bool:
    return db.execute("SELECT 1 FROM languages WHERE language = ?", (language,)).fetchone() is not None


def common_weights(db: Connection, terms: set[str], languages: Sequence[str]) -> dict[tuple[str, str], float]:
    """Return how much each of the terms that are common says, by (term, language)."""
    groups = db.execute(
        f"SELECT * FROM common_words WHERE language IN ({placeholders(languages)}) ORDER BY rowid DESC",
        languages,
    )
    return {
        (term, language): weight
        for language, weight, common in groups
        for term in terms.intersection(common.split())
    }


def record_counts(db: Connection, terms: Iterable[str]) -> dict[str, int]:
    return dict(where_in(db, "SELECT term, doc FROM word_counts WHERE term", terms))


def is_written(db: Connection, terms: set[str]) -> bool:
    """Tell whether some record has one of the terms itself, and not only as a usual word for its subject."""
    query = f"- related : ({_any_of(terms)})"
    return db.execute("SELECT 1 FROM words WHERE words MATCH ?", (query,)).fetchone() is not None


def terms_starting(db: Connection, start: str, limit: int) -> list[tuple[str, int]]:
    """Return (a longer term, how many records have it)."""
    query = "SELECT term, doc FROM word_counts WHERE term > ? AND term < ? LIMIT ?"
    return db.execute(query, (start, f"{start}\U0010ffff", limit)).fetchall()


def cjk_terms_holding(db: Connection, part: str, limit: int) -> list[tuple[str, int]]:
    """Return (a longer term, how many records have it)."""
    query = (
        "SELECT term, doc FROM word_counts WHERE term > '\u3040' AND instr(term, ?1) AND term != ?1 LIMIT ?2"
    )
    return db.execute(query, (part, limit)).fetchall()


def live_rejecting(db: Connection, names: Iterable[str]) -> list[tuple[int, str]]:
    """Return (row, name) for the live records that have one of the names in `rejects`."""
    select = (
        "SELECT row, name FROM rejected_names CROSS JOIN records USING (row) WHERE state = 'live' AND name"
    )
    return where_in(db, select, names)


def passing_over(db: Connection, name: str, *, lead: int, limit: int) -> list[int]:
    """Return the live records that most surely chose a rival of this tool, the newest first."""
    found = db.execute(
        "SELECT row, sureness FROM rivals CROSS JOIN records USING (row) WHERE name = ? AND state = 'live'"
        " AND least_lead <= ? ORDER BY sureness DESC, created DESC, lot LIMIT ?",
        (name, lead, limit),
    ).fetchall()
    return [row for row, sureness in found if sureness == found[0][1]]


def rivals_among(db: Connection, names: Iterable[str]) -> list[str]:
    return [name for (name,) in where_in(db, "SELECT DISTINCT name FROM rivals WHERE name", names)]


def rows_with(db: Connection, terms: set[str], states: Sequence[State], limit: int | None) -> list[int]:
    """Return the records that have any of the terms: roughly the best, when there is a limit."""
    if not terms:
        return []
    best = (
        f"ORDER BY bm25(words, {', '.join(map(str, FIELDS.values()))}), file LIMIT {limit}" if limit else ""
    )
    found = db.execute(
        "SELECT row FROM words CROSS JOIN records ON row = words.rowid"
        f" WHERE words MATCH ? AND state IN ({placeholders(states)}) {best}",
        (_any_of(terms), *states),
    )
    return [row for (row,) in found]


def terms_at(db: Connection, rows: list[int]) -> list[tuple[int, str, list[str]]]:
    """Return (row, language, each field's terms) in the order that breaks a tie: by type, then newest first."""
    if not rows:
        return []
    found = db.execute(
        "SELECT row, language, words.* FROM records CROSS JOIN languages USING (row)"
        f" CROSS JOIN words ON words.rowid = row WHERE row IN ({as_sql_list(rows)})"
        " ORDER BY type_order, created DESC, file"
    )
    return [(row, language, fields) for row, language, *fields in found]


def _any_of(terms: set[str]) -> str:
    return " OR ".join(f'"{each}"' for each in sorted(terms))
