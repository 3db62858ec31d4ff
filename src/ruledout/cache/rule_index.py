"""What the records rule out, indexed by the words that a use of it must contain.

So a text with none of those words needs no parser, no alias file and no record.
"""

from __future__ import annotations

import json
import re
from functools import lru_cache

from ruledout.records.record import Record

TYPE_CHECKING = False
if TYPE_CHECKING:
    import sqlite3
    from collections.abc import Callable, Iterator, Sequence

    Target = tuple[str, str]
    """(DECLARED or INFERRED, a name) or (a language, a pattern)"""

DECLARED = "declared"
INFERRED = "inferred"
_MOST_WORDS_IN_A_NAME = 4

SCHEMA = """
CREATE TABLE targets(kind TEXT, name TEXT, row INTEGER, PRIMARY KEY (kind, name, row)) WITHOUT ROWID;
CREATE INDEX targets_by_row ON targets(row);
CREATE TABLE cues(
    word TEXT, words TEXT, kind TEXT, name TEXT, PRIMARY KEY (word, words, kind, name)
) WITHOUT ROWID;
"""
_LIVE_ROWS = "SELECT row FROM targets t CROSS JOIN records USING (row) WHERE state = 'live' AND "


class Rejections:
    def __init__(self, db: sqlite3.Connection, load: Callable[[list[int]], list[Record]]) -> None:
        """Over the cache: `Rejections(memory.db, memory.load)`."""
        self._db = db
        self._load = load

    @classmethod
    def of(cls, records: Sequence[Record]) -> Rejections:
        """Over records from anywhere, all taken to be in force."""
        import sqlite3

        db = sqlite3.connect(":memory:")
        db.executescript(f"{SCHEMA} CREATE TABLE records(row INTEGER PRIMARY KEY, state TEXT);")
        for row, record in enumerate(records):
            db.execute("INSERT INTO records VALUES (?, 'live')", (row,))
            add(db, row, record)
        return cls(db, lambda rows: [records[row] for row in rows])

    def cued_by(self, text: str) -> set[Target]:
        """What live records rule out that could be in the text."""
        words = {"", *_words(text)}
        cues = self._db.execute(
            "SELECT words, kind, name FROM cues WHERE word IN (SELECT value FROM json_each(?))"
            f" AND EXISTS ({_LIVE_ROWS} t.kind = cues.kind AND t.name = cues.name)",
            (json.dumps(list(words)),),
        )
        return {(kind, name) for needed, kind, name in cues if words.issuperset(needed.split())}

    def records_for(self, target: Target) -> list[Record]:
        return self._load([row for (row,) in self._db.execute(f"{_LIVE_ROWS} kind = ? AND name = ?", target)])


def add(db: sqlite3.Connection, row: int, record: Record) -> None:
    for target in set(_targets(record)):
        if not db.execute("SELECT 1 FROM targets WHERE kind = ? AND name = ?", target).fetchone():
            cues = (
                (max(words, key=_rarity, default=""), " ".join(words), *target) for words in _cues(target)
            )
            db.executemany("INSERT OR IGNORE INTO cues VALUES (?, ?, ?, ?)", cues)
        db.execute("INSERT INTO targets VALUES (?, ?, ?)", (*target, row))


def remove(db: sqlite3.Connection, row: int) -> None:
    """Cues are shared by records, and one that is left over matches nothing."""
    db.execute("DELETE FROM targets WHERE row = ?", (row,))


def _targets(record: Record) -> Iterator[Target]:
    from ruledout.rules.pattern import language_named

    yield from ((DECLARED, name) for name in record.rejects)
    declared = {name.lower() for name in record.rejects}
    for option, _ in record.alternatives:
        yield from ((INFERRED, name) for name in _names_in(option) if name.lower() not in declared)
    for pattern, language in record.forbid:
        if known := language_named(language):
            yield known, pattern


def _names_in(option: str) -> Iterator[str]:
    """`Use Moment.js or Luxon (both large)` names two."""
    from ruledout.ecosystems.names import is_ordinary_word

    for part in re.split(r", | / | or | o ", option.partition(" (")[0]):
        name = re.sub(r"(?i)^(use|using|usar) ", "", part.strip()).strip("`*.")
        if 0 < len(name.split()) <= _MOST_WORDS_IN_A_NAME and not is_ordinary_word(name):
            yield name


@lru_cache(maxsize=8192)  # `check` indexes the records twice: in the cache, and with the base's
def _cues(target: Target) -> list[list[str]]:
    from ruledout.ecosystems.names import spellings_of
    from ruledout.rules.pattern import fixed_text

    kind, name = target
    if kind not in (DECLARED, INFERRED):
        return [_words(fixed_text(name))]
    cues: list[list[str]] = []
    for words in sorted(map(_words, spellings_of(name, with_aliases=kind == DECLARED)), key=len):
        # Where `yup` is a cue, `yup client` adds nothing.
        if words and not any(map(set(words).issuperset, cues)):
            cues.append(words)
    return cues


def _words(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", text.lower())


def _rarity(word: str) -> int:
    return 0 if word in ("github", "google", "microsoft", "apache", "springframework") else len(word)
