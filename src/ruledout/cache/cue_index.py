"""The records' cues, so that an edit finds its records in one query, with no stemmer and no record loaded."""

from __future__ import annotations

from ruledout.cache.queries import MOST_VARIABLES, as_sql_list, where_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from sqlite3 import Connection

    from ruledout.records.record import Record

SCHEMA = """
CREATE TABLE cues(row INTEGER PRIMARY KEY, words TEXT, weights BLOB);
CREATE TABLE strong_cues(word TEXT, row INTEGER, weight REAL, PRIMARY KEY (word, row)) WITHOUT ROWID;
"""
_STRONG = 0.25
_HUNDREDTHS = 100


def add(db: Connection, row: int, record: Record) -> None:
    from ruledout.cache.record_cues import cues_of

    cues = cues_of(record)
    weights = bytes(round(weight * _HUNDREDTHS) for weight in cues.values())
    db.execute("INSERT INTO cues VALUES (?, ?, ?)", (row, " ".join(cues), weights))
    strong = ((word, row, weight) for word, weight in cues.items() if weight >= _STRONG)
    db.executemany("INSERT INTO strong_cues VALUES (?, ?, ?)", strong)


def remove(db: Connection, row: int) -> None:
    words = cues_at(db, [row]).get(row, ())
    db.executemany("DELETE FROM strong_cues WHERE word = ? AND row = ?", ((word, row) for word in words))
    db.execute("DELETE FROM cues WHERE row = ?", (row,))


def cues_at(db: Connection, rows: Iterable[int]) -> dict[int, dict[str, float]]:
    found = db.execute(f"SELECT row, words, weights FROM cues WHERE row IN ({as_sql_list(rows)})")
    return {
        row: {word: weight / _HUNDREDTHS for word, weight in zip(words.split(), weights, strict=True)}
        for row, words, weights in found
    }


def strong_among(db: Connection, words: Iterable[str], most_records: int) -> list[tuple[int, str, float]]:
    """Return (row, word, weight) for live records. A word that more than so many have points to none of them."""
    live = "strong_cues CROSS JOIN records USING (row) WHERE word = said.column1 AND state = 'live'"
    number = f"SELECT count(*) FROM (SELECT 1 FROM {live} LIMIT {most_records + 1})"
    wanted = list(words)
    found: list[tuple[str]] = []
    for start in range(0, len(wanted), MOST_VARIABLES):
        batch = wanted[start : start + MOST_VARIABLES]
        said = f"(VALUES {','.join(['(?)'] * len(batch))}) AS said"
        found += db.execute(
            f"SELECT column1 FROM {said} WHERE ({number}) BETWEEN 1 AND {most_records}", batch
        )
    select = "SELECT row, word, weight FROM strong_cues CROSS JOIN records USING (row) WHERE state = 'live' AND word"
    return where_in(db, select, (word for (word,) in found))
