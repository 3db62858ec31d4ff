"""The word index: which records match a query, and which are worth an agent's attention on a prompt."""

from __future__ import annotations

from ruledout.light import Struct
from ruledout.recall.terms import term, words
from ruledout.records.record import TYPES, Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from sqlite3 import Connection

SCHEMA = """
CREATE VIRTUAL TABLE search USING fts5(title, text, tokenize="ascii tokenchars '+#_'");
"""


class Hit(Struct):
    row: int
    score: float
    matched: tuple[str, ...]
    """Why it matched, such as `title: zod`."""


def add(db: Connection, row: int, record: Record) -> None:
    fields = (
        " ".join((record.title, *record.rejects)),
        " ".join((record.body, *record.tags, *record.keywords)),
    )
    db.execute(
        "INSERT INTO search(rowid, title, text) VALUES (?, ?, ?)",
        (row, *(" ".join(map(term, words(field))) for field in fields)),
    )


def remove(db: Connection, row: int) -> None:
    db.execute("DELETE FROM search WHERE rowid = ?", (row,))


def search(
    db: Connection, query: str, *, states: Sequence[str] = ("live",), limit: int | None = None
) -> list[Hit]:
    """The records that have any word of the query, best first."""
    wanted = {term(word): word for word in words(query)[:100]}
    if not wanted:
        return []
    hits = []
    for row, kind, state, *fields in db.execute(
        "SELECT row, type, state, search.title, search.text FROM search JOIN records ON row = search.rowid WHERE search MATCH ?",
        (" OR ".join(f'"{each}"' for each in wanted),),
    ):
        found = [[word for each, word in wanted.items() if each in field.split()] for field in fields]
        matched = tuple(
            f"{name}: {', '.join(of)}" for name, of in zip(("title", "text"), found, strict=True) if of
        )
        if state in states:
            hits.append(
                (TYPES.index(kind), Hit(row=row, score=3 * len(found[0]) + len(found[1]), matched=matched))
            )
    return [hit for _, hit in sorted(hits, key=lambda pair: (-pair[1].score, pair[0]))][:limit]


def relevant(db: Connection, prompt: str) -> list[Hit]:
    """The live records that the prompt is about, best first. Usually none."""
    return [hit for hit in search(db, prompt) if hit.matched[0].startswith("title")]
