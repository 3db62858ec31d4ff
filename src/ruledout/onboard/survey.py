"""A quick look at what `audit` and `mine` would have to work with, for `init` to end on."""

import os
from dataclasses import dataclass

from ruledout.errors import RuledoutError
from ruledout.onboard import instruction_files
from ruledout.onboard.wording import commit_says
from ruledout.repo import git
from ruledout.repo.files import MEGABYTE
from ruledout.repo.root import Repo

_MAX_TEXT = 100_000  # characters of instructions
_MAX_COMMITS = 2000
_MAX_INDEX = 4 * MEGABYTE  # about 40,000 files; past it, nested instruction files are not looked for


@dataclass(frozen=True)
class Survey:
    rules: int
    """Absolute rules, for `audit`. In a huge repository there may be more."""
    files: tuple[str, ...]
    """The instruction files that hold them."""
    leads: int
    """Recent commits whose subject tells of a revert, a swap or a dropped dependency, for `mine`."""


def survey(repo: Repo) -> Survey:
    """Reads a bounded amount, writes nothing, and leaves what is unreadable for `audit` to explain."""
    rules: dict[str, int] = {}
    room = _MAX_TEXT
    for path in instruction_files.instruction_paths(repo, _tracked_files(repo)):
        if (size := os.path.getsize(repo.path(path))) > room:
            continue
        room -= size
        try:
            rules[path] = len(instruction_files.read(repo, path).rules())
        except RuledoutError:
            continue
    subjects = ""
    if git.has_commits(repo):
        subjects = git.run(repo, "log", "--no-merges", f"--max-count={_MAX_COMMITS}", "--format=%s")
    return Survey(
        rules=sum(rules.values()),
        files=tuple(path for path, found in rules.items() if found),
        leads=sum(commit_says("lead", subject) for subject in subjects.split("\n")),
    )


def _tracked_files(repo: Repo) -> list[str]:
    index = os.path.join(repo.git_dir, "index") if repo.git_dir else ""
    is_small = os.path.isfile(index) and os.path.getsize(index) <= _MAX_INDEX
    return git.ask(repo, "ls-files", "-z").split("\0") if is_small else []
