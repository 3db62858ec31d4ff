"""The SQLite file that mirrors the records. It is rebuilt, never migrated, and commands work without it."""

from __future__ import annotations

import marshal
import os
import time

from ruledout.cache import citations, rule_index, scope_index, word_index
from ruledout.cache.packing import DamagedCache
from ruledout.records.record import TYPES, Record, stem
from ruledout.repo.root import Repo
from ruledout.repo.stamps import Stamp
from ruledout.repo.state import fingerprint, worktree_dir
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
else:
    import _sqlite3 as sqlite3  # the wrapper adds only date adapters, at a tenth of a hook's run

Connection = sqlite3.Connection
DatabaseError = sqlite3.DatabaseError
DAMAGE = (DatabaseError, DamagedCache)
"""What reading a damaged cache raises. Anything else is a bug, which a rebuild would only hide."""
_INDEXES = (citations, rule_index, scope_index, word_index)
_SCHEMA = """
CREATE TABLE snapshot(only INTEGER PRIMARY KEY, value BLOB);
CREATE TABLE files(file TEXT PRIMARY KEY, stamp BLOB, checksum TEXT, problem TEXT) WITHOUT ROWID;
CREATE INDEX problems ON files(problem) WHERE problem IS NOT NULL;
CREATE TABLE records(
    row INTEGER PRIMARY KEY AUTOINCREMENT, file TEXT UNIQUE, id TEXT, stem TEXT, title TEXT,
    type TEXT, type_order INTEGER, is_scoped INTEGER, created TEXT, expires_on TEXT, state TEXT, derived BLOB,
    is_flawed INTEGER
);
CREATE INDEX records_by_id ON records(id);
CREATE INDEX records_by_stem ON records(stem);
CREATE INDEX records_by_state ON records(state);
CREATE INDEX flawed_records ON records(row) WHERE is_flawed;
CREATE TABLE contents(row INTEGER PRIMARY KEY, record BLOB);
"""
_WHAT_FILLS_IT = (
    "cache",
    "rules",
    "code",
    "records",
    "records/adr",
    "ecosystems",
    "shell",
    "text",
    "text/words",
    "locales",
)
_UNUSED_FOR_SECONDS = 7 * 24 * 3600


class ParsedFile(Struct):
    """What one file holds: a record, a problem, or neither."""

    file: str
    checksum: str = ""
    record: Record | None = None
    problem: str | None = None


def cache_path(repo: Repo) -> str:
    """Return the file's path. It is named for the installed code and data, so that none reads another's cache."""
    package = os.path.dirname(os.path.dirname(__file__))
    installed: list[int] = []
    for part in _WHAT_FILLS_IT:
        folder = os.path.join(package, part)
        data_files = sorted(name for name in os.listdir(folder) if name.endswith((".txt", ".mo")))
        installed += (os.stat(os.path.join(folder, name)).st_mtime_ns for name in (os.curdir, *data_files))
    return os.path.join(worktree_dir(repo), f"cache-{fingerprint(f'{installed}{marshal.version}')}.sqlite")


def connect(path: str, wait_seconds: float) -> sqlite3.Connection:
    if not os.path.exists(path):
        os.makedirs(os.path.dirname(path), exist_ok=True)
        _remove_unused(os.path.dirname(path))
    db = sqlite3.connect(path, timeout=wait_seconds, isolation_level=None)
    db.execute("PRAGMA synchronous = OFF")  # after a power cut it is rebuilt
    return _with_schema(db)


def connect_in_memory(path: str) -> sqlite3.Connection:
    """Open a copy in memory, for when the file cannot be written. What it holds still saves parsing."""
    db = sqlite3.connect(":memory:", isolation_level=None)
    if os.path.isfile(path):
        saved = None
        try:
            saved = sqlite3.connect(path)
            if saved.execute("PRAGMA quick_check(1)").fetchone() == ("ok",):
                saved.backup(db)
        except sqlite3.Error:
            pass
        if saved:
            saved.close()
    return _with_schema(db)


def discard(path: str) -> None:
    for part in (path, f"{path}-journal"):
        if os.path.exists(part):
            os.remove(part)


def put(db: sqlite3.Connection, entries: list[ParsedFile]) -> None:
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


def _insert(db: sqlite3.Connection, record: Record) -> int:
    row = db.execute(
        "INSERT INTO records VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', NULL, 0)",
        (
            *(record.file, record.id, stem(record.file), record.title, record.type, TYPES.index(record.type)),
            *(bool(record.scope), record.created, record.expires_on),
        ),
    ).lastrowid
    assert row is not None
    db.execute("INSERT INTO contents VALUES (?, ?)", (row, marshal.dumps(vars(record))))
    return row


def drop(db: sqlite3.Connection, file: str) -> None:
    """Remove a file, and its record from every index."""
    db.execute("DELETE FROM files WHERE file = ?", (file,))
    for (row,) in db.execute("SELECT row FROM records WHERE file = ?", (file,)).fetchall():
        for index in _INDEXES:
            index.remove(db, row)
        db.execute("DELETE FROM records WHERE row = ?", (row,))
        db.execute("DELETE FROM contents WHERE row = ?", (row,))


def packed(stamp: Stamp | None) -> bytes | None:
    """Return a stamp as the cache keeps it."""
    return marshal.dumps(stamp, 2) if stamp else None  # format 2 gives equal bytes for equal values


def _with_schema(db: sqlite3.Connection) -> sqlite3.Connection:
    if not db.execute("PRAGMA user_version").fetchone()[0]:
        with db:
            db.execute("BEGIN IMMEDIATE")
            if not db.execute("PRAGMA user_version").fetchone()[0]:
                # Not `executescript`, which would commit and let a second process in.
                for statement in "".join((_SCHEMA, *(index.SCHEMA for index in _INDEXES))).split(";\n"):
                    db.execute(statement)
                db.execute("PRAGMA user_version = 1")
    return db


def _remove_unused(folder: str) -> None:
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name.endswith(".sqlite") and entry.name.startswith("cache-"):
                try:
                    if time.time() - entry.stat().st_mtime > _UNUSED_FOR_SECONDS:
                        discard(entry.path)
                except OSError:
                    continue
