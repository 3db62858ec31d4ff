"""Keep what capture has read, and what it has found but not yet recorded.

Messages are kept as hashes, so nothing that was said is stored here but the verified, redacted claims.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import msgspec

from ruledout.capture.finding import Claim
from ruledout.capture.mailbox import state_path
from ruledout.errors import RuledoutError
from ruledout.hosts.conversations import Bookmark
from ruledout.locales.translation import tr
from ruledout.repo.root import Repo

_SCHEMA = """
CREATE TABLE IF NOT EXISTS messages(key INTEGER PRIMARY KEY, depth INTEGER, failures INTEGER);
CREATE TABLE IF NOT EXISTS bookmarks(path BLOB, depth INTEGER, bookmark BLOB, PRIMARY KEY(path, depth));
CREATE TABLE IF NOT EXISTS unfinished(path BLOB PRIMARY KEY);
CREATE TABLE IF NOT EXISTS claims(number INTEGER PRIMARY KEY, claim BLOB);
CREATE TABLE IF NOT EXISTS written(file TEXT PRIMARY KEY, conversation TEXT, digest TEXT);
"""


class Progress:
    """One repository's progress. Changes last once `save` is called."""

    def __init__(self, db: sqlite3.Connection, *, with_model: bool) -> None:
        self._db = db
        self._depth = 2 if with_model else 1  # what was read with no model is still new to one

    def save(self) -> None:
        self._db.commit()

    def look_up(self, key: int) -> tuple[bool, int]:
        """Return whether the message has been read, and how often reading it has failed."""
        row = self._db.execute("SELECT depth, failures FROM messages WHERE key = ?", (key,)).fetchone()
        return (row[0] >= self._depth, row[1]) if row else (False, 0)

    def mark_read(self, keys: Iterable[int], claims: Iterable[Claim]) -> None:
        self._db.executemany(
            "INSERT INTO messages VALUES (?, ?, 0)"
            " ON CONFLICT(key) DO UPDATE SET depth = max(depth, excluded.depth)",
            ((key, self._depth) for key in keys),
        )
        self._db.executemany(
            "INSERT INTO claims(claim) VALUES (?)", ((msgspec.json.encode(c),) for c in claims)
        )

    def mark_failed(self, keys: Iterable[int], path: str) -> None:
        self._db.execute("INSERT OR IGNORE INTO unfinished VALUES (?)", (os.fsencode(path),))
        self._db.executemany(
            "INSERT INTO messages VALUES (?, 0, 1) ON CONFLICT(key) DO UPDATE SET failures = failures + 1",
            ((key,) for key in keys),
        )

    def claims(self) -> Iterator[Claim]:
        """Yield the waiting claims. Each is forgotten when the next is asked for, so a crash loses none."""
        for number, claim in self._db.execute("SELECT number, claim FROM claims ORDER BY number").fetchall():
            yield msgspec.json.decode(claim, type=Claim)
            self._db.execute("DELETE FROM claims WHERE number = ?", (number,))
            self.save()

    def note_written(self, conversation: str, file: str, digest: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO written VALUES (?, ?, ?)", (file, conversation, digest))

    def written_by(self, conversation: str) -> list[tuple[str, str]]:
        """Return the file of each record that a conversation has made, with a fingerprint of its text then."""
        rows = self._db.execute("SELECT file, digest FROM written WHERE conversation = ?", (conversation,))
        return rows.fetchall() if conversation else []

    def bookmark(self, path: str) -> Bookmark:
        row = self._db.execute(
            "SELECT bookmark FROM bookmarks WHERE path = ? AND depth >= ? ORDER BY depth",
            (os.fsencode(path), self._depth),
        ).fetchone()
        return msgspec.json.decode(row[0], type=Bookmark) if row else Bookmark()

    def finish(self, path: str, bookmark: Bookmark) -> None:
        row = (os.fsencode(path), self._depth, msgspec.json.encode(bookmark))
        self._db.execute("INSERT OR REPLACE INTO bookmarks VALUES (?, ?, ?)", row)
        self._db.execute("DELETE FROM unfinished WHERE path = ?", row[:1])

    def unfinished(self) -> list[str]:
        paths = (os.fsdecode(path) for (path,) in self._db.execute("SELECT path FROM unfinished"))
        return [path for path in paths if os.path.isfile(path)]


@contextmanager
def open_progress(repo: Repo, *, with_model: bool, to_write: bool) -> Iterator[Progress]:
    """Open the progress, which may be written only under `reading.lock`."""
    path = state_path(repo, "progress.db")
    place = path if to_write or os.path.exists(path) else ":memory:"
    try:
        with closing(sqlite3.connect(place, timeout=60)) as db:
            db.executescript(_SCHEMA)
            yield Progress(db, with_model=with_model)
    except sqlite3.Error as error:
        raise RuledoutError(
            tr(
                "{path}: cannot be used ({cause}). Check permissions and free space. "
                "If it is damaged, delete it: conversations are then read again.",
                path=path,
                cause=error,
            )
        ) from None
