"""Create the cache's tables, and put each file into them and into every index."""

from __future__ import annotations

import marshal

from ruledout.cache import (
    citations,
    cue_index,
    expired_names,
    known_files,
    rule_index,
    scope_index,
    word_index,
)
from ruledout.records.record import TYPES, Record, stem
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

_INDEXES = (citations, cue_index, rule_index, scope_index, word_index)
_SCHEMA = """
CREATE TABLE snapshot(only INTEGER PRIMARY KEY, value BLOB);
CREATE TABLE files(file TEXT PRIMARY KEY, stamp BLOB, checksum TEXT, problem TEXT) WITHOUT ROWID;
CREATE INDEX problems ON files(problem) WHERE problem IS NOT NULL;
CREATE TABLE records(
    row INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT UNIQUE, id TEXT, stem TEXT, title TEXT,
    type TEXT, type_order INTEGER, is_scoped INTEGER, created TEXT, expires_on TEXT, state TEXT, derived BLOB,
    is_flawed INTEGER, is_stated INTEGER, has_checks INTEGER, enforce TEXT, lot INTEGER
);
CREATE INDEX records_by_id ON records(id);
CREATE INDEX records_by_stem ON records(stem);
CREATE INDEX records_by_state ON records(state);
CREATE INDEX flawed_records ON records(row) WHERE is_flawed;
CREATE TABLE contents(row INTEGER PRIMARY KEY, record BLOB);
"""


class ParsedFile(Struct):
    """What one file holds: a record, a problem, or neither."""

    file: str
    checksum: str = ""
    record: Record | None = None
    problem: str | None = None


def create(db: Connection) -> None:
    """Give an empty cache its tables."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        if not db.execute("PRAGMA user_version").fetchone()[0]:  # another process may just have done it
            # Not `executescript`, which would commit and let a second process in.
            schemas = (part.SCHEMA for part in (*_INDEXES, expired_names, known_files))
            for statement in "".join((_SCHEMA, *schemas)).split(";\n"):
                db.execute(statement)
            db.execute("PRAGMA user_version = 1")


def put(db: Connection, entries: list[ParsedFile]) -> None:
    """Store what these files hold, in place of what they held."""
    for entry in entries:
        drop(db, entry.file)
    db.executemany(
        "INSERT INTO files VALUES (?, NULL, ?, ?)", ((e.file, e.checksum, e.problem) for e in entries)
    )
    rows = [(_insert(db, entry.record), entry.record) for entry in entries if entry.record]
    for index in _INDEXES:
        for row, record in rows:
            index.add(db, row, record)


def _insert(db: Connection, record: Record) -> int:
    from zlib import crc32  # a warm hook writes nothing

    from ruledout.records.stated_in import is_stated_here

    fields, lot = vars(record), crc32(record.file.encode(errors="replace"))
    row = db.execute(
        "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', NULL, 0, ?, ?, ?, ?)",
        (
            *(record.file, record.id, stem(record.file), record.title, record.type, TYPES.index(record.type)),
            *(bool(record.scope), record.created, record.expires_on),
            *(is_stated_here(record), bool(record.rejects or record.forbid), fields.get("enforce"), lot),
        ),
    ).lastrowid
    assert row is not None
    db.execute("INSERT INTO contents VALUES (?, ?)", (row, marshal.dumps(fields)))
    return row


def drop(db: Connection, file: str) -> None:
    """Remove a file, and its record from every index."""
    db.execute("DELETE FROM files WHERE file = ?", (file,))
    for (row,) in db.execute("SELECT row FROM records WHERE file = ?", (file,)).fetchall():
        for index in _INDEXES:
            index.remove(db, row)
        db.execute("DELETE FROM records WHERE row = ?", (row,))
        db.execute("DELETE FROM contents WHERE row = ?", (row,))
