"""What the MCP tools do, as text for an agent."""

from collections.abc import Sequence
from contextlib import closing

from ruledout.context.record_text import as_superseded, how_to_treat, in_full, in_one_line
from ruledout.errors import RuledoutError
from ruledout.locales.translation import phrase, speak, spoken, tr
from ruledout.memory.attention import needs_a_person
from ruledout.memory.memory import Memory, open_memory
from ruledout.memory.visibility import for_agent
from ruledout.records.states import EXPIRING_DAYS
from ruledout.repo import ledger
from ruledout.repo.root import DEFAULT_STORE, Repo, stores_above
from ruledout.repo.state import personal_views
from ruledout.search.lookup import Answer, Match, Question, answer, as_path, paths_and_words
from ruledout.text.user_flag import with_user_flag

_MOST_IN_FULL = 8
_MOST_IN_INDEX = 60
_RECORD_BYTES = 1800

_UNREADABLE = phrase("{number} of the record files cannot be read. Tell the user to run `ruledout doctor`.")
_NOTHING_STALE = phrase("No record needs a person.")
_STALE = phrase(
    "{expired} expired, {expiring} expiring within {days} days, {proposed} awaiting review, {old} never "
    "reviewed. Pass this on to the user, who can run `ruledout review`. Do not look for the expired ones."
)


def check(memory: Memory, start: str, query: str, path: str, tags: Sequence[str], kind: str | None) -> str:
    """Describe the records that match, of this store and of the others that govern the same place.

    Of the user's personal records, nothing is said where none matches.
    """
    paths, words = paths_and_words(memory, query.split(), start)
    if path:
        named = as_path(memory, path, start) or memory.repo.relative(path)
        if named is None:
            raise RuledoutError(
                tr("{path} is outside this repository. Give a path from its root.", path=path)
            )
        paths.append(named)
    limit = _MOST_IN_FULL if paths or words else _MOST_IN_INDEX
    question = Question(paths=paths, words=words, tags=tags, type=kind, limit=limit)
    found = answer(memory, question)
    parts = _matches(memory, question, found)
    notes = _not_read(memory)
    places = [memory.repo.path(path) for path in paths]
    for repo in () if memory.repo.is_personal else _other_stores(memory, places or [start]):
        matches, not_read = _from_other_store(repo, question, places)
        if matches:
            parts += [tr("From the store of {folder}, where these paths start:", folder=repo.root), *matches]
        notes += not_read
    if parts:
        parts.insert(0, how_to_treat(memory))
    elif not personal_views([memory.repo]):
        parts.append(tr("No live record matches."))
    elif not memory.repo.is_personal:
        parts.append(tr("No live record of the team's matches."))
    if found.history_failure:
        parts.append(found.history_failure)
    if found.history:
        commits = (f"  {commit.commit[:8]} {commit.date} {commit.subject}" for commit in found.history)
        parts.append("\n".join((tr("Recent commits:"), *commits)))
    return "\n\n".join(parts + notes)


def stale(memory: Memory) -> str:
    """Count the records that need a person. No title is given, since an expired one must stay hidden."""
    attention = needs_a_person(memory)
    numbers = {
        "expired": len(attention.expired),
        "expiring": len(attention.expiring),
        "proposed": len(attention.proposed),
        "old": len(attention.never_reviewed),
    }
    if memory.repo.is_personal:
        counts = with_user_flag(tr(_STALE, days=EXPIRING_DAYS, **numbers))
        parts = [tr("The user's personal records: {counts}", counts=counts)] if any(numbers.values()) else []
        return "\n\n".join([*parts, *_not_read(memory)])
    message = _STALE if any(numbers.values()) else _NOTHING_STALE
    return "\n\n".join([tr(message, days=EXPIRING_DAYS, **numbers), *_not_read(memory)])


def _matches(memory: Memory, question: Question, found: Answer) -> list[str]:
    """Describe each match in full or, where nothing was asked for, in one line."""
    if not found.matches:
        return []
    if question.paths or question.words:
        parts = [_described(memory, match) for match in found.matches]
        shown = (match.record.id for match in found.matches if not match.successor)
        ledger.note(memory.repo, ledger.SHOWN, *shown)
    else:
        lines = (f"{in_one_line(memory, match.record)} ({match.record.id})" for match in found.matches)
        parts = ["\n".join(lines)]
    if found.more:
        parts.append(tr("{number} more. Ask more narrowly.", number=found.more))
    return parts


def _other_stores(memory: Memory, places: list[str]) -> list[Repo]:
    """Return the other roots of this worktree whose records govern the places, as they do for the hook."""
    found = {repo.root: repo for place in places for repo in stores_above(place)}
    return [
        repo
        for repo in found.values()
        if repo.root != memory.repo.root
        and repo.git_top == memory.repo.git_top
        and memory.repo.relative(repo.path(DEFAULT_STORE)) not in memory.layout
    ]


def _from_other_store(repo: Repo, question: Question, places: list[str]) -> tuple[list[str], list[str]]:
    """Return its matches, and what it could not read."""
    language = spoken()
    paths = [path for path in map(repo.relative, places) if path is not None]
    question = question.but(paths=paths)
    try:
        with closing(open_memory(repo)) as memory:
            speak(language)  # opening it has switched to its own
            matches = _matches(memory, question, answer(memory, question))
            return [for_agent(memory, text) for text in matches], _not_read(memory)
    except RuledoutError as error:
        return [], [tr("In {folder}: {message}", folder=repo.root, message=error)]


def _described(memory: Memory, match: Match) -> str:
    if match.successor:
        return as_superseded(match.record, match.successor)
    reasons = tr("  Matched: {reasons}", reasons="; ".join(match.matched))
    return f"{in_full(memory, match.record, _RECORD_BYTES)}\n{reasons}"


def _not_read(memory: Memory) -> list[str]:
    """Say which records the answer could not draw on. A file that cannot be read is not named: it may be expired."""
    notes = [
        tr(
            "The records of {folder} are missing here. Tell the user to run `ruledout doctor`.",
            folder=store.folder,
        )
        for store in memory.missing_stores()
    ]
    if number := len(memory.unreadable()):
        notes.append(tr(_UNREADABLE, number=number))
    return notes
