"""The commits that go with an answer."""

from ruledout.recall import links
from ruledout.recall.links import Commit
from ruledout.recall.memory import Memory

_COMMITS_SHOWN = 5
_COMMITS_SEARCHED = 300
"""For links to the records of an answer. All of a long history would take seconds."""
_ENTRIES_COMPARED = 300_000
"""For a commit that changed the store, git compares all of the folder, so a large store gets fewer commits."""


def recent_commits(
    memory: Memory, paths: list[str], record_files: set[str], *, include_hidden: bool = False
) -> list[Commit]:
    """The last to touch the paths, then the last linked to the records. Two calls to git at most."""
    commits = links.commits_touching(memory, paths, _COMMITS_SHOWN) if paths else []
    if record_files:
        (stored,) = memory.db.execute("SELECT count(*) FROM records").fetchone()
        depth = min(_COMMITS_SEARCHED, _ENTRIES_COMPARED // stored)
        listed = {commit.commit for commit in commits}
        commits += [
            commit
            for commit in links.latest_commits(memory, depth)
            if commit.commit not in listed and any(link.file in record_files for link in commit.records)
        ][:_COMMITS_SHOWN]
    return commits if include_hidden else [links.in_sight(memory, commit) for commit in commits]
