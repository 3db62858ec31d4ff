"""Find the commits that go with an answer."""

from itertools import islice

from ruledout.cache import queries
from ruledout.history import commit_log, links
from ruledout.history.links import Commit
from ruledout.memory.memory import Memory

_COMMITS_SHOWN = 5
_COMMITS_SEARCHED = 300
"""How far back links to an answer's records are looked for. All of a long history would take seconds."""
_ENTRIES_COMPARED = 300_000
"""Gives a large store fewer commits, since git compares all of its folder for each one that changed it."""


def recent_commits(
    memory: Memory, paths: list[str], record_files: set[str], *, include_hidden: bool = False
) -> list[Commit]:
    """Return the last commits to touch the paths, then the last that are linked to the records."""
    if memory.repo.is_personal:  # no commit is linked to one
        return []
    touching = commit_log.latest(memory, _COMMITS_SHOWN, paths) if paths else []
    searched = commit_log.latest(memory, _depth(memory)) if record_files else []
    logged = commit_log.read_cached(memory, touching + searched)
    commits = [links.linked(memory, logged.pop(commit)) for commit in touching if commit in logged]
    commits += islice(links.linked_to(memory, logged.values(), record_files), _COMMITS_SHOWN)
    return commits if include_hidden else links.in_sight(memory, commits)


def _depth(memory: Memory) -> int:
    return min(_COMMITS_SEARCHED, _ENTRIES_COMPARED // queries.count(memory.db))
