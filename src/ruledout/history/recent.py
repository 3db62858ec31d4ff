"""The commits that go with an answer."""

from itertools import islice

from ruledout.cache import queries
from ruledout.history import commit_log, links
from ruledout.history.links import Commit
from ruledout.memory.memory import Memory

_COMMITS_SHOWN = 5
_COMMITS_SEARCHED = 300
"""For links to the records of an answer. All of a long history would take seconds."""
_ENTRIES_COMPARED = 300_000
"""For a commit that changed the store, git compares all of the folder, so a large store gets fewer commits."""


def recent_commits(
    memory: Memory, paths: list[str], record_files: set[str], *, include_hidden: bool = False
) -> list[Commit]:
    """The last to touch the paths, then the last linked to the records."""
    touching = commit_log.latest(memory, _COMMITS_SHOWN, paths) if paths else []
    searched = commit_log.latest(memory, _depth(memory)) if record_files else []
    logged = commit_log.recall(memory, touching + searched)
    commits = [links.linked(memory, logged.pop(commit)) for commit in touching if commit in logged]
    commits += islice(links.linked_to(memory, logged.values(), record_files), _COMMITS_SHOWN)
    return commits if include_hidden else links.in_sight(memory, commits)


def _depth(memory: Memory) -> int:
    return min(_COMMITS_SEARCHED, _ENTRIES_COMPARED // queries.count(memory.db))
