"""Answer a question: which records govern these paths or mention these words."""

import os
from collections.abc import Sequence

from ruledout.cache import queries, scope_index
from ruledout.history.links import Commit
from ruledout.history.recent import recent_commits
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.record import STATES, Record
from ruledout.repo.git import GitError
from ruledout.search import matching
from ruledout.struct import Struct

EVERYWHERE = phrase("scope: the whole repository")
"""The one reason for a match that is words. The others name a field."""


class Match(Struct):
    record: Record
    matched: tuple[str, ...]
    """Why, such as `scope: src/api/**` or `title: zod`."""
    successor: Record | None = None
    """For a superseded record: the live one at the end of its chain."""


class Answer(Struct):
    matches: list[Match]
    history: list[Commit]
    more: int = 0
    """How many matches a limit left out."""
    history_failure: str = ""
    """Why git could not give the commits, if so. The records stand without them."""


class Question(Struct):
    paths: Sequence[str] = ()
    """From the root."""
    words: str = ""
    tags: Sequence[str] = ()
    """Keep only records with any of these."""
    type: str | None = None
    include_hidden: bool = False
    limit: int | None = None


def look_up(
    memory: Memory,
    words: Sequence[str],
    start: str,
    *,
    include_hidden: bool = False,
    limit: int | None = None,
) -> Answer:
    """Each word is a path, from `start` or from the root, or else something to search for."""
    paths, topic = paths_and_words(memory, words, start)
    return answer(memory, Question(paths=paths, words=topic, include_hidden=include_hidden, limit=limit))


def paths_and_words(memory: Memory, words: Sequence[str], start: str) -> tuple[list[str], str]:
    as_paths = {word: as_path(memory, word, start) for word in words}
    # A bare name such as `redis` may be a folder and a topic at once.
    topic = " ".join(word for word, path in as_paths.items() if path is None or word.isalnum())
    return [path for path in as_paths.values() if path is not None], topic


def answer(memory: Memory, question: Question) -> Answer:
    """Best first. A question with no path and no words is answered with every record."""
    reasons = _reasons_by_row(memory, question)
    states = queries.state_by_row(memory.db)
    rows = [row for row in reasons if question.include_hidden or states.get(row) == "live"]
    if question.tags or question.type:
        rows = [row for row, record in memory.by_row(rows).items() if _passes(record, question)]
    shown = memory.by_row(rows[: question.limit])
    matches = [_match(record, reasons[row], question) for row, record in shown.items()]
    if not question.include_hidden and (question.paths or question.words):
        superseded = {row: why for row, why in reasons.items() if states.get(row) == "superseded"}
        flagged = _flagged(memory, question, superseded)
        matches = _with_successors(matches, flagged, question)[: question.limit] + flagged
    files = {match.record.file for match in matches if question.paths or question.words}
    found = Answer(matches=matches, history=[], more=len(rows) - len(shown))
    try:
        history = recent_commits(memory, list(question.paths), files, include_hidden=question.include_hidden)
    except GitError as error:
        return found.but(history_failure=tr("The commits could not be read: {cause}", cause=error))
    return found.but(history=history)


def scoped_matches(memory: Memory, path: str, *, include_hidden: bool) -> list[Match]:
    """Only the records with a scope that covers the file."""
    rows = scope_index.rows_for(memory.db, path, live_only=not include_hidden)
    return [_match(record, (), Question(paths=[path])) for record in memory.load(rows)]


def as_path(memory: Memory, word: str, start: str) -> str | None:
    """From the root. A file that does not exist yet counts, if it has a folder that does or a scope."""
    typed = word.replace("\\", "/")
    readings = [memory.repo.relative(os.path.join(base, typed)) for base in (start, memory.repo.root)]
    paths = [path for path in readings if path is not None] if word.strip() else []
    existing = (path for path in paths if os.path.lexists(memory.repo.path(path)))
    planned = (
        path for path in paths if " " not in word and _is_planned(memory, path, has_folder="/" in typed)
    )
    return next(existing, next(planned, None))


def _reasons_by_row(memory: Memory, question: Question) -> dict[int, tuple[str, ...]]:
    """Records in any state: those scoped to a path, those with the words, then those for everywhere."""
    if not question.paths and not question.words:
        return dict.fromkeys(queries.in_states(memory.db, STATES), ())
    reasons: dict[int, tuple[str, ...]] = {}
    for path in question.paths:
        rows = scope_index.rows_for(memory.db, path, is_folder=_is_folder(memory, path), live_only=False)
        reasons |= dict.fromkeys(rows, ())
    reasons |= _with_words(memory, question.words)
    if question.paths and len(question.words.split()) <= len(question.paths):
        everywhere = {row: (EVERYWHERE,) for row in queries.unscoped(memory.db) if row not in reasons}
        names = " ".join(os.path.splitext(os.path.basename(path))[0] for path in question.paths)
        # An ADR on Postgres has no scope, yet comes first for `postgres.py`.
        for hit in matching.relevant(memory.db, names) if everywhere else ():
            if hit.row in everywhere:
                reasons[hit.row] = hit.matched + everywhere.pop(hit.row)
        reasons |= everywhere
    return reasons


def _with_words(memory: Memory, words: str) -> dict[int, tuple[str, ...]]:
    return {hit.row: hit.matched for hit in matching.search(memory.db, words, states=STATES)} if words else {}


def _passes(record: Record, question: Question) -> bool:
    tags = set(map(str.casefold, question.tags))
    return question.type in (None, record.type) and (
        not tags or bool(tags & set(map(str.casefold, record.tags)))
    )


def _match(record: Record, reasons: tuple[str, ...], question: Question) -> Match:
    patterns = (
        p for p in record.scope if p[0] != "!" and any(scopes.overlaps([p], path) for path in question.paths)
    )
    return Match(record=record, matched=(*(f"scope: {pattern}" for pattern in patterns), *reasons))


def _flagged(memory: Memory, question: Question, superseded: dict[int, tuple[str, ...]]) -> list[Match]:
    """Superseded records as bare titles, and only while their chain ends in a live record."""
    flagged = []
    for row, old in memory.by_row(list(superseded)[: question.limit]).items():
        if _passes(old, question) and (successor := memory.successor_in_force(old)):
            bare = Record(
                id=old.id, title=old.title, type=old.type, state=old.state, file=old.file, origin=old.origin
            )
            match = _match(old, superseded[row], question)
            flagged.append(
                match.but(record=bare.but(superseded_by=(memory.link_to(successor),)), successor=successor)
            )
    return flagged


def _with_successors(live: list[Match], flagged: list[Match], question: Question) -> list[Match]:
    """Whoever asks in an old record's words wants the one that holds now."""
    by_file = {match.record.file: match for match in live}
    for old in flagged:
        if (successor := old.successor) and _passes(successor, question):
            by_file.setdefault(
                successor.file, Match(record=successor, matched=(f"supersedes: {old.record.id}",))
            )
    return list(by_file.values())


def _is_folder(memory: Memory, path: str) -> bool:
    full = memory.repo.path(path)
    return os.path.isdir(full) or (not os.path.exists(full) and "." not in path.rpartition("/")[2])


def _is_planned(memory: Memory, path: str, *, has_folder: bool) -> bool:
    above = [folder for folder in scopes.ancestors(path)[1:] if has_folder or folder == path]
    if any(os.path.isdir(memory.repo.path(folder)) for folder in above[:1]):
        return True
    return scope_index.names_any(memory.db, above, path) or (has_folder and "." in path.rpartition("/")[2])
