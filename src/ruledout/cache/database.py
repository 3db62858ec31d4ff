"""The SQLite file that mirrors the records. It is rebuilt, never migrated, and commands work without it."""

from __future__ import annotations

import marshal
import os
import time

from ruledout.cache.packing import DamagedCache
from ruledout.repo.root import Repo
from ruledout.repo.stamps import Stamp
from ruledout.repo.state import fingerprint, worktree_dir

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
else:
    import _sqlite3 as sqlite3  # the wrapper adds only date adapters, at a tenth of a hook's run

Connection = sqlite3.Connection
DatabaseError = sqlite3.DatabaseError
DAMAGE = (DatabaseError, DamagedCache)
"""What reading a damaged cache raises. Anything else is a bug, which a rebuild would only hide."""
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


def cache_path(repo: Repo) -> str:
    """Return the file's path. It is named for the installed code and data, so that none reads another's cache."""
    package = os.path.dirname(os.path.dirname(__file__))
    installed: list[int] = []
    for part in _WHAT_FILLS_IT:
        folder = os.path.join(package, part)
        data_files = sorted(name for name in os.listdir(folder) if name.endswith((".txt", ".mo")))
        installed += (os.stat(os.path.join(folder, name)).st_mtime_ns for name in (os.curdir, *data_files))
    name = fingerprint(f"{installed}{marshal.version}{repo.given_sources}")
    return os.path.join(worktree_dir(repo), f"cache-{name}.sqlite")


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
    """Remove the cache. Windows refuses while a process has it open; to SQLite, an empty file is as good."""
    for part in (path, f"{path}-journal"):
        try:
            if os.path.exists(part):
                os.remove(part)
        except PermissionError:
            if os.name != "nt":
                raise
            os.truncate(part, 0)


def packed(stamp: Stamp | None) -> bytes | None:
    """Return a stamp as the cache keeps it."""
    return marshal.dumps(stamp, 2) if stamp else None  # format 2 gives equal bytes for equal values


def _with_schema(db: sqlite3.Connection) -> sqlite3.Connection:
    if not db.execute("PRAGMA user_version").fetchone()[0]:
        from ruledout.cache import tables  # a warm hook only reads

        tables.create(db)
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
