"""A path's recent commits, as an agent may see them."""

from ruledout.light import Struct
from ruledout.recall.agent_text import without_hidden_titles
from ruledout.recall.memory import Memory
from ruledout.repo import git
from ruledout.repo.text import one_line

_COMMITS_SHOWN = 5


class Commit(Struct):
    commit: str
    date: str
    author: str
    subject: str


def recent_commits(memory: Memory, paths: list[str], *, include_hidden: bool = False) -> list[Commit]:
    if not paths or not memory.repo.git_dir:
        return []
    log = git.ask(
        memory.repo,
        *("log", f"--max-count={_COMMITS_SHOWN}", "-z", "--format=%H%n%as%n%an%n%s"),
        *("--", *(path or "." for path in paths)),
    )
    entries = (entry.split("\n", 3) for entry in log.split("\0") if entry)
    return [
        Commit(
            commit=commit,
            date=date,
            author=one_line(author),
            subject=one_line(subject if include_hidden else without_hidden_titles(memory, subject)),
        )
        for commit, date, author, subject in entries
    ]
