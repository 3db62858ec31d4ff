"""Give the agent the few records that bear on a prompt, a plan or a file, each once."""

import os
import re

from ruledout.cache import scope_index
from ruledout.hook.session import Session
from ruledout.hosts.events import Event
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.search import matching
from ruledout.text.plain import size

BUDGET_BYTES = 3000
_MOST_ON_A_PROMPT = 3
_MOST_ON_A_FILE = 5
_MOST_CONSIDERED = 40
_MOST_PATHS = 20
_ON_A_PROMPT = phrase("ruledout: records that may bear on this.")
_ON_A_FILE = phrase("ruledout: records that apply to this file.")


def on_text(event: Event, memory: Memory, session: Session) -> str:
    rows = [hit.row for hit in matching.relevant(memory.db, event.text)]
    rows += _rows_for(memory, _paths_named(event, memory))
    best = memory.load(list(dict.fromkeys(rows))[:_MOST_ON_A_PROMPT])
    return _give(memory, session, best, _ON_A_PROMPT, more=0)


def on_files(memory: Memory, session: Session, paths: list[str]) -> str:
    inside = [path for absolute in paths[:_MOST_PATHS] if (path := memory.repo.relative(absolute))]
    rows = _rows_for(memory, inside)
    unseen: list[Record] = []
    looked_at = 0
    while len(unseen) < _MOST_ON_A_FILE and looked_at < min(len(rows), _MOST_CONSIDERED):
        batch = rows[looked_at : looked_at + _MOST_ON_A_FILE - len(unseen)]
        unseen += (record for record in memory.load(batch) if not session.context.has(_key(record)))
        looked_at += len(batch)
    return _give(memory, session, unseen, _ON_A_FILE, more=len(rows) - looked_at)


def on_matches(memory: Memory, session: Session, records: list[Record]) -> str:
    """For what the guard found but may not stop."""
    return _give(memory, session, records[:_MOST_ON_A_FILE], _ON_A_PROMPT, more=0)


def _rows_for(memory: Memory, paths: list[str]) -> list[int]:
    return list(dict.fromkeys(row for path in paths for row in scope_index.rows_for(memory.db, path)))


def _paths_named(event: Event, memory: Memory) -> list[str]:
    words = dict.fromkeys(word for word in event.text[:20_000].split() if "/" in word and "://" not in word)
    named = (
        re.sub(r":\d.*", "", word).strip("@`'\"()<>,;:!?*").rstrip(".") for word in list(words)[:_MOST_PATHS]
    )
    readings = (
        memory.repo.relative(os.path.join(base, n)) for n in named for base in {event.cwd, memory.repo.root}
    )
    # "and/or" is no path: its first folder must exist.
    return sorted({p for p in readings if p and os.path.exists(memory.repo.path(p.partition("/")[0]))})


def _key(record: Record) -> str:
    """A record that has been reworded is news again."""
    return f"{record.file}{record.title}{record.rejects}{record.body}"


def _give(memory: Memory, session: Session, records: list[Record], intro: str, more: int) -> str:
    fresh = [record for record in records if session.context.claim(_key(record), if_unwritable=True)]
    if not fresh:
        return ""
    from ruledout.context.record_text import HOW_TO_TREAT, in_full
    from ruledout.repo import ledger

    parts = [f"{tr(intro)} {tr(HOW_TO_TREAT)}"]
    ending = [tr("{number} more apply: ask `decisions_check` with the path.", number=more)] if more else []
    for left, record in zip(range(len(fresh), 0, -1), fresh, strict=True):
        room = BUDGET_BYTES - sum(size(part) + 2 for part in parts + ending)
        parts.append(in_full(memory, record, room // left - 2))
    ledger.note(memory.repo, ledger.SHOWN, *(record.id for record in fresh))
    return "\n\n".join(parts + ending)
