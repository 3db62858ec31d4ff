"""Read sessions from OpenCode's SQLite file. It is opened read-only, and only its tables of talk are read."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import groupby
from urllib.parse import quote

from ruledout.errors import RuledoutError
from ruledout.hosts.transcript import Row, parse_row, text_at
from ruledout.locales.translation import tr
from ruledout.repo.root import with_slashes
from ruledout.struct import Struct

_SESSIONS = "SELECT id, directory, time_updated FROM session WHERE parent_id IS NULL"
_PARTS = """
    SELECT message.id, message.data, part.data FROM message JOIN part ON part.message_id = message.id
    WHERE message.session_id = ? ORDER BY message.time_created, message.id, part.id
"""
_REVERT = "SELECT revert FROM session WHERE id = ? AND revert IS NOT NULL"
_MESSAGES = "SELECT data FROM message WHERE session_id = ?"


class Session(Struct):
    id: str
    folder: str
    saved_at: float


def main_sessions(database: str) -> list[Session]:
    """Return every session but those of subagents."""
    with _opened(database) as connection:
        rows = connection.execute(_SESSIONS).fetchall()
    return [Session(id=name, folder=folder, saved_at=time / 1000) for name, folder, time in rows]


def messages_of(database: str, session: str) -> Iterator[tuple[Row, list[Row]]]:
    """Yield each message of a session with its parts, oldest first, up to where the user undid it.

    OpenCode deletes what was undone only at the next prompt.
    """
    with _opened(database) as connection:
        revert = connection.execute(_REVERT, [session]).fetchone()
        first_undone = revert and text_at(parse_row(revert[0].encode()), "messageID")
        for (name, message), rows in groupby(connection.execute(_PARTS, [session]), lambda row: row[:2]):
            if name == first_undone:
                return
            yield parse_row(message.encode()), [parse_row(row[2].encode()) for row in rows]


def providers_of(database: str, session: str) -> set[str]:
    """Return the ids of the providers that a session was put to."""
    with _opened(database) as connection:
        messages = (parse_row(data.encode()) for (data,) in connection.execute(_MESSAGES, [session]))
        return {text_at(each, "providerID") or text_at(each, "model", "providerID") for each in messages} - {
            ""
        }


@contextmanager
def _opened(database: str) -> Iterator[sqlite3.Connection]:
    path = with_slashes(os.path.abspath(database)).removeprefix("/")
    try:
        with closing(
            sqlite3.connect(f"file:///{quote(os.fsencode(path), '/:')}?mode=ro", uri=True)
        ) as connection:
            yield connection
    except sqlite3.Error as error:
        raise RuledoutError(
            tr(
                "{path}: cannot be read as OpenCode's database ({cause}). If OpenCode keeps it elsewhere, set "
                "OPENCODE_DB. Otherwise upgrade ruledout.",
                path=database,
                cause=error,
            )
        ) from None
