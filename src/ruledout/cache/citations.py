"""The commits and pull requests that records give as evidence, indexed so that a commit finds its records."""

from __future__ import annotations

import re

from ruledout.records.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from sqlite3 import Connection

SCHEMA = """
CREATE TABLE citations(key TEXT, detail TEXT, row INTEGER, PRIMARY KEY (key, detail, row)) WITHOUT ROWID;
CREATE INDEX citations_by_row ON citations(row);
"""
_SHORTEST_HASH = 6
# `commit:a3f9c2`, a commit's address, or a bare hash of seven digits or more.
_COMMIT = r"(?:commit[: ]\s*|https?://\S+/commits?/|(?=[0-9a-f]{7,}$))([0-9a-f]{6,64})\b"
_PULL_REQUEST = r"(?:(?:pr|mr)[: ]\s*[#!]?|#)(\d+)\b"
_PULL_REQUEST_URL = r"https?://[^/]+/(\S+?)(?:/-)?/(?:pulls?|merge_requests|pull-requests)/(\d+)\b"


def add(db: Connection, row: int, record: Record) -> None:
    db.executemany("INSERT OR IGNORE INTO citations VALUES (?, ?, ?)", ((*c, row) for c in _cited(record)))


def remove(db: Connection, row: int) -> None:
    db.execute("DELETE FROM citations WHERE row = ?", (row,))


def citing_commit(db: Connection, commit: str) -> list[int]:
    return [row for start, row in _under(db, commit[:_SHORTEST_HASH]) if commit.startswith(start)]


def citing_pull_request(db: Connection, number: str, own_projects: set[str]) -> list[int]:
    """Return the records that cite this pull request, and not another project's of that number."""
    return [row for project, row in _under(db, f"#{number}") if not project or project in own_projects]


def commits_cited_by(record: Record) -> list[str]:
    """Return the hashes, as short as they were written."""
    return [found[1] for evidence in record.evidence if (found := re.match(_COMMIT, evidence.lower()))]


def pull_requests(db: Connection) -> set[str]:
    return {key[1:] for (key,) in db.execute("SELECT key FROM citations WHERE key GLOB '#*'")}


def keys_of(commit: str, pull_request: str | None) -> tuple[str, ...]:
    """Return the keys of a commit and its pull request. A record that cites either has one in `keys_of_row`."""
    return (commit[:_SHORTEST_HASH], f"#{pull_request}") if pull_request else (commit[:_SHORTEST_HASH],)


def keys_of_row(db: Connection, row: int) -> list[str]:
    return [key for (key,) in db.execute("SELECT key FROM citations WHERE row = ?", (row,))]


def _under(db: Connection, key: str) -> list[tuple[str, int]]:
    return db.execute("SELECT detail, row FROM citations WHERE key = ?", (key,)).fetchall()


def _cited(record: Record) -> Iterator[tuple[str, str]]:
    yield from ((start[:_SHORTEST_HASH], start) for start in commits_cited_by(record))
    for evidence in map(str.lower, record.evidence):
        if found := re.match(_PULL_REQUEST, evidence):
            yield f"#{found[1]}", ""
        elif found := re.match(_PULL_REQUEST_URL, evidence):
            yield f"#{found[2]}", found[1]
