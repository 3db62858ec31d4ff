"""The records' rules, indexed by what wakes them. A call that wakes none needs no parser and no record."""

from __future__ import annotations

import marshal

from ruledout.cache.packing import unpacked
from ruledout.cache.queries import where_in
from ruledout.repo.state import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from sqlite3 import Connection
    from typing import Any

    from ruledout.records.record import Record
    from ruledout.rules.wakers import WakesBy

# Rules that wake alike share a topic, since many records may reject one name that has many aliases.
SCHEMA = """
CREATE TABLE rules(topic TEXT, row INTEGER, kind TEXT, rule BLOB);
CREATE INDEX rules_by_topic ON rules(topic, row);
CREATE INDEX rules_by_kind ON rules(kind, row);
CREATE INDEX rules_by_row ON rules(row);
CREATE TABLE wakers(
    by TEXT, key TEXT, words TEXT, piece TEXT, topic TEXT, PRIMARY KEY (by, key, words, piece, topic)
) WITHOUT ROWID;
"""
_LIVE_RULES = "rules CROSS JOIN records USING (row) WHERE state = 'live'"
_WAKES_A_LIVE_RULE = f"EXISTS (SELECT 1 FROM {_LIVE_RULES} AND rules.topic = wakers.topic)"


def add(db: Connection, row: int, record: Record, *, only_seen_in_a_tree: bool = False) -> None:
    from ruledout.rules.all_kinds import kind_named, rules_of

    for rule in rules_of(record):
        if only_seen_in_a_tree and not kind_named(rule.kind).is_seen_in_a_tree(rule):
            continue
        wakers = [(each.by, each.key, each.words, each.piece) for each in kind_named(rule.kind).wakers(rule)]
        topic = fingerprint(repr(wakers))
        if not db.execute("SELECT 1 FROM rules WHERE topic = ?", (topic,)).fetchone():
            db.executemany(
                "INSERT OR IGNORE INTO wakers VALUES (?, ?, ?, ?, ?)", ((*w, topic) for w in wakers)
            )
        packed = marshal.dumps(vars(rule) | {"row": row})
        db.execute("INSERT INTO rules VALUES (?, ?, ?, ?)", (topic, row, rule.kind, packed))


def remove(db: Connection, row: int) -> None:
    """Remove a record's rules. A waker that is left over wakes nothing."""
    db.execute("DELETE FROM rules WHERE row = ?", (row,))


def in_memory(records: list[Record], *, only_seen_in_a_tree: bool) -> Connection:
    """Index records from anywhere, all as live. A record's row is its place in the list."""
    import sqlite3

    db = sqlite3.connect(":memory:")
    db.executescript(f"{SCHEMA} CREATE TABLE records(row INTEGER PRIMARY KEY, state TEXT);")
    for row, record in enumerate(records):
        db.execute("INSERT INTO records VALUES (?, 'live')", (row,))
        add(db, row, record, only_seen_in_a_tree=only_seen_in_a_tree)
    return db


def wakers_under(db: Connection, by: WakesBy, keys: Iterable[str]) -> list[tuple[str, str, str]]:
    """Return (words, piece, topic) for each waker of a live rule that has one of these keys."""
    select = f"SELECT words, piece, topic FROM wakers WHERE by = '{by}' AND {_WAKES_A_LIVE_RULE} AND key"
    return where_in(db, select, keys)


def wakers_by_key(db: Connection, by: WakesBy) -> dict[str, list[tuple[str, str, str]]]:
    """Return the same for every key."""
    by_key: dict[str, list[tuple[str, str, str]]] = {}
    query = f"SELECT key, words, piece, topic FROM wakers WHERE by = ? AND {_WAKES_A_LIVE_RULE}"
    for key, words, piece, topic in db.execute(query, (by,)):
        by_key.setdefault(key, []).append((words, piece, topic))
    return by_key


def live_rules(db: Connection, topic: str) -> list[dict[str, Any]]:
    """Return the fields of each live rule on a topic."""
    found = db.execute(f"SELECT rule FROM {_LIVE_RULES} AND topic = ?", (topic,))
    return [unpacked(packed) for (packed,) in found]


def live_kinds(db: Connection) -> list[str]:
    """Return the kinds that a live rule has. It steps from kind to kind, so many rules cost no more than few."""
    kinds: list[str] = []
    query = f"SELECT kind FROM {_LIVE_RULES} AND kind > ? ORDER BY kind LIMIT 1"
    while found := db.execute(query, (kinds[-1] if kinds else "",)).fetchone():
        kinds.append(found[0])
    return kinds
