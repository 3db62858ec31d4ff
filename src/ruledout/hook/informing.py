"""Give the agent the few records that bear on a prompt, a plan or a file, each once."""

from __future__ import annotations

import os

from ruledout.cache import queries
from ruledout.hook.stores import paths_in_prompt
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.repo import ledger
from ruledout.text.plain import size

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.hook.visit import Visit
    from ruledout.memory.memory import Memory
    from ruledout.records.record import Record

BUDGET_BYTES = 3000
_MOST_ON_A_PROMPT = 3
_MOST_ON_A_FILE = 5
_MOST_FOR_NEW_TEXT = 2
_MOST_CONSIDERED = 40
_MOST_RANKED = 300
_MOST_PATHS = 20
_ON_A_PROMPT = phrase("ruledout: records that may bear on this.")
_ON_A_FILE = phrase("ruledout: records that apply to this file.")


def on_text(visit: Visit) -> str:
    """Give the records that a prompt or a plan is about, and those of the paths that it names."""
    from ruledout.search import matching

    memory = visit.memory
    rows = [hit.row for hit in matching.relevant(memory.db, visit.event.text, with_reasons=False)]
    rows += _rows_for(memory, _paths_named(visit))
    best = memory.load(queries.volunteered(memory.db, list(dict.fromkeys(rows)))[:_MOST_ON_A_PROMPT])
    return _give(visit, best, _ON_A_PROMPT, more=0)


def on_files(visit: Visit, paths: list[str]) -> str:
    """Give the records that the agent has not had yet: those of some absolute paths, and those of its edit."""
    memory = visit.memory
    own = [path for absolute in paths[:_MOST_PATHS] if (path := memory.repo.own_path(absolute))]
    rows, new_text = queries.volunteered(memory.db, _rows_for(memory, own)), _new_text(visit)
    unscoped = _concerned_beyond(visit, rows, new_text) if new_text else []
    most = _MOST_ON_A_FILE - len(unscoped)
    unseen, looked_at = _unseen(visit, rows, most)
    if unseen and rows[1:]:
        from ruledout.search import code

        rows = (
            code.ranked(memory.db, rows[:_MOST_RANKED], new_text, _texts_of(memory, own, code.FILE_START))
            + rows[_MOST_RANKED:]
        )
        unseen, looked_at = _unseen(visit, rows, most)
    return _give(visit, unscoped + unseen, _ON_A_PROMPT if unscoped else _ON_A_FILE, len(rows) - looked_at)


def on_matches(visit: Visit, records: list[Record]) -> str:
    """Give the records of what the guard found but may not stop."""
    return _give(visit, records[:_MOST_ON_A_FILE], _ON_A_PROMPT, more=0)


def _unseen(visit: Visit, rows: list[int], most: int) -> tuple[list[Record], int]:
    """Return the first records that the agent has not had, and how many rows it took to find them."""
    unseen: list[Record] = []
    looked_at = 0
    while len(unseen) < most and looked_at < min(len(rows), _MOST_CONSIDERED):
        batch = rows[looked_at : looked_at + most - len(unseen)]
        unseen += (each for each in visit.memory.load(batch) if not visit.session.context.has(_key(each)))
        looked_at += len(batch)
    return unseen, looked_at


def _new_text(visit: Visit) -> str:
    """Return the lines that the call adds to this store's files, other than to records and what machines write."""
    changes, memory = visit.event.changes[:_MOST_PATHS], visit.memory
    if not changes:
        return ""
    from ruledout.search import code

    stores = tuple(f"{folder}/" for folder in memory.folders())
    paths = ((memory.repo.own_path(change.path), change) for change in changes)
    return "\n".join(
        code.lines_only_in(change.after, change.before)
        for path, change in paths
        if path and not path.startswith(stores) and code.is_written_by_hand(path)
    )


def _concerned_beyond(visit: Visit, in_scope: list[int], new_text: str) -> list[Record]:
    """Return the unseen records that new text is plainly about, although no scope brings them."""
    from ruledout.search import code

    memory = visit.memory
    cues = code.plainly_concerned(memory.db, new_text)
    rows = queries.volunteered(memory.db, [row for row in cues if row not in in_scope])
    # A name that is ruled out in one folder is at home in the next, so there it takes more than the name.
    found = [each for row, each in memory.by_row(rows).items() if not each.scope or cues[row] > 1]
    return [each for each in found[:_MOST_FOR_NEW_TEXT] if not visit.session.context.has(_key(each))]


def _texts_of(memory: Memory, paths: list[str], length: int) -> list[str]:
    """Return each file's path and its start. One that cannot be read is ranked by its path alone."""
    texts = list(paths)
    for path in filter(os.path.isfile, map(memory.repo.path, paths)):
        try:
            with open(path, "rb") as file:
                texts.append(file.read(length).decode(errors="replace"))
        except OSError:
            continue
    return texts


def _rows_for(memory: Memory, paths: list[str]) -> list[int]:
    if not paths:
        return []
    from ruledout.cache import scope_index

    return list(dict.fromkeys(row for path in paths for row in scope_index.rows_for(memory.db, path)))


def _paths_named(visit: Visit) -> list[str]:
    """Read each path in the text from the working folder and from the root."""
    repo, found = visit.memory.repo, set()
    for name in paths_in_prompt(visit.event.text):
        for base in {visit.event.cwd, repo.root}:
            path = repo.own_path(os.path.join(base, name))
            if path and os.path.exists(repo.path(path.partition("/")[0])):  # "and/or" is no path
                found.add(path)
    return sorted(found)


def _key(record: Record) -> str:
    """Return what a record is remembered by. One that has been reworded is news again."""
    return f"{record.file}{record.title}{record.rejects}{record.body}"


def _give(visit: Visit, records: list[Record], intro: str, more: int) -> str:
    fresh = [record for record in records if visit.session.context.claim(_key(record), if_unwritable=True)]
    if not fresh:
        return ""
    from ruledout.context.record_text import how_to_treat, in_full

    parts, ending = [f"{tr(intro)} {how_to_treat(visit.memory)}"], []
    if more:
        ending.append(
            tr_n(
                "{number} more applies: ask `decisions_check` with the path.",
                "{number} more apply: ask `decisions_check` with the path.",
                more,
            )
        )
    for given, record in enumerate(fresh):
        room = visit.share_of(BUDGET_BYTES) - sum(size(part) + 2 for part in parts + ending)
        parts.append(in_full(visit.memory, record, room // (len(fresh) - given) - 2))
    visit.count(ledger.SHOWN, (record.id for record in fresh))
    if visit.trial:
        visit.trial.shown += fresh
    return "\n\n".join(parts + ending)
