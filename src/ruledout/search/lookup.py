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
    """Answer typed words. Each is a path, from `start` or from the root, or else something to search for."""
    paths, topic = paths_and_words(memory, words, start)
    return answer(memory, Question(paths=paths, words=topic, include_hidden=include_hidden, limit=limit))


def paths_and_words(memory: Memory, words: Sequence[str], start: str) -> tuple[list[str], str]:
    """Split typed words into paths from the root and the topic to search for."""
    as_paths = {word: as_path(memory, word, start) for word in words}
    # A bare name such as `redis` may be a folder and a topic at once.
    topic = " ".join(word for word, path in as_paths.items() if path is None or word.isalnum())
    return [path for path in as_paths.values() if path is not None], topic


def answer(memory: Memory, question: Question) -> Answer:
    """Return the matches, best first, and their commits. With no path and no words, every record matches."""
    reasons = _reasons_by_row(memory, question)
    states = queries.state_by_row(memory.db)
    rows = [row for row in reasons if question.include_hidden or states.get(row) == "live"]
    if question.tags or question.type:
        rows = [row for row, record in memory.by_row(rows).items() if _passes_filters(record, question)]
    shown = memory.by_row(rows[: question.limit])
    matches = [_match(record, reasons[row], question) for row, record in shown.items()]
    if not question.include_hidden and (question.paths or question.words):
        superseded = {row: why for row, why in reasons.items() if states.get(row) == "superseded"}
        superseded_matches = _superseded_titles(memory, question, superseded)
        matches = (
            _with_successors(matches, superseded_matches, question)[: question.limit] + superseded_matches
        )
    files = {match.record.file for match in matches if question.paths or question.words}
    found = Answer(matches=matches, history=[], more=len(rows) - len(shown))
    try:
        history = recent_commits(memory, list(question.paths), files, include_hidden=question.include_hidden)
    except GitError as error:
        return found.but(history_failure=tr("The commits could not be read: {cause}", cause=error))
    return found.but(history=history)


def scoped_matches(memory: Memory, path: str, *, include_hidden: bool) -> list[Match]:
    """Return only the records with a scope that covers the file."""
    rows = scope_index.rows_for(memory.db, path, live_only=not include_hidden)
    return [_match(record, (), Question(paths=[path])) for record in memory.load(rows)]


def as_path(memory: Memory, word: str, start: str) -> str | None:
    """Return the word as a path from the root, if it is one. A new file counts, given a folder or a scope."""
    typed = word.replace("\\", "/")
    readings = [memory.repo.relative(os.path.join(base, typed)) for base in (start, memory.repo.root)]
    paths = [path for path in readings if path is not None] if word.strip() else []
    for path in paths:
        if os.path.lexists(memory.repo.path(path)):
            return path
    if " " in word:
        return None
    return next((path for path in paths if _is_planned(memory, path, has_folder="/" in typed)), None)


def _reasons_by_row(memory: Memory, question: Question) -> dict[int, tuple[str, ...]]:
    """Say why each record matches, in any state: first by scope, then by words, then those for everywhere."""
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
    if not words:
        return {}
    return {hit.row: hit.matched for hit in matching.search(memory.db, words, states=STATES)}


def _passes_filters(record: Record, question: Question) -> bool:
    if question.type not in (None, record.type):
        return False
    wanted = {tag.casefold() for tag in question.tags}
    return not wanted or any(tag.casefold() in wanted for tag in record.tags)


def _match(record: Record, reasons: tuple[str, ...], question: Question) -> Match:
    by_scope = [
        f"scope: {pattern}"
        for pattern in record.scope
        if not pattern.startswith("!") and any(scopes.overlaps([pattern], path) for path in question.paths)
    ]
    return Match(record=record, matched=(*by_scope, *reasons))


def _superseded_titles(
    memory: Memory, question: Question, superseded: dict[int, tuple[str, ...]]
) -> list[Match]:
    """Return superseded records as bare titles, and only while their chain ends in a live record."""
    superseded_matches = []
    for row, old in memory.by_row(list(superseded)[: question.limit]).items():
        if _passes_filters(old, question) and (successor := memory.successor_in_force(old)):
            bare = Record(
                id=old.id, title=old.title, type=old.type, state=old.state, file=old.file, origin=old.origin
            )
            match = _match(old, superseded[row], question)
            superseded_matches.append(
                match.but(record=bare.but(superseded_by=(memory.link_to(successor),)), successor=successor)
            )
    return superseded_matches


def _with_successors(live: list[Match], superseded_matches: list[Match], question: Question) -> list[Match]:
    """Add the successors, since whoever asks in an old record's words wants the one that holds now."""
    by_file = {match.record.file: match for match in live}
    for old in superseded_matches:
        if (successor := old.successor) and _passes_filters(successor, question):
            by_file.setdefault(
                successor.file, Match(record=successor, matched=(f"supersedes: {old.record.id}",))
            )
    return list(by_file.values())


def _is_folder(memory: Memory, path: str) -> bool:
    full = memory.repo.path(path)
    return os.path.isdir(full) or (not os.path.exists(full) and "." not in path.rpartition("/")[2])


def _is_planned(memory: Memory, path: str, *, has_folder: bool) -> bool:
    """Tell whether a path that does not exist looks like one that will."""
    above = [folder for folder in scopes.ancestors(path)[1:] if has_folder or folder == path]
    if any(os.path.isdir(memory.repo.path(folder)) for folder in above[:1]):
        return True
    return scope_index.names_any(memory.db, above, path) or (has_folder and "." in path.rpartition("/")[2])
