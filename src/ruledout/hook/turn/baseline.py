"""Keep how a work tree stood before a turn changed it, so that the user's own edits are never the agent's."""

from __future__ import annotations

import marshal
import os
from contextlib import suppress

from ruledout.repo import git
from ruledout.repo.files import MAX_FILE_BYTES, MEGABYTE, read_bytes
from ruledout.repo.root import Repo
from ruledout.repo.stamps import Stamp, stamp
from ruledout.struct import Struct

_MOST_BYTES_KEPT = 16 * MEGABYTE
_MOST_FILES_KEPT = 2000
_OWNER_ONLY = 0o600
_FIELDS_BEFORE_THE_PATH = {"1": 8, "u": 10}
"""By the letter that begins an entry of `git status --porcelain=v2`."""


class Baseline(Struct):
    top: str
    head: str
    """Empty before the first commit."""
    reflog_bytes: int
    """What HEAD's log holds beyond this happened during the turn."""
    stash: str
    uncommitted: dict[str, tuple[Stamp, bytes | None]]
    """A path from the top -> its stamp, and its content unless that was too much to keep."""


def save_baseline(repo: Repo, file: str) -> None:
    top = repo.but(root=repo.git_top)
    head, paths = Status(top).result()
    uncommitted: dict[str, tuple[Stamp, bytes | None]] = {}
    room = _MOST_BYTES_KEPT
    for position, path in enumerate(paths):
        content = None
        if position < _MOST_FILES_KEPT and not os.path.islink(top.path(path)):  # it may lead anywhere
            with suppress(OSError, ValueError):
                content = read_bytes(top.path(path), min(room, MAX_FILE_BYTES))
                room -= len(content)
        uncommitted[path] = (stamp(top.path(path)), content)
    has_a_stash = os.path.exists(os.path.join(top.common_dir or "", "logs", "refs", "stash"))
    stash = git.ask(top, "rev-parse", "--verify", "--quiet", "refs/stash") if has_a_stash else ""
    reflog_bytes = max(stamp(reflog_of(top))[2], 0)
    baseline = Baseline(
        top=top.root, head=head, reflog_bytes=reflog_bytes, stash=stash, uncommitted=uncommitted
    )
    draft = f"{file}.{os.getpid()}"
    with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, _OWNER_ONLY)) as written:
        marshal.dump(vars(baseline), written)
    with suppress(FileExistsError):  # of two calls made at once, the earlier baseline stands
        os.link(draft, file)
    os.remove(draft)


def read_baseline(file: str) -> Baseline:
    with open(file, "rb") as saved:
        return Baseline(**marshal.loads(saved.read()))


def reflog_of(top: Repo) -> str:
    return os.path.join(top.git_dir or "", "logs", "HEAD")


class Status:
    """What differs from the commit that is checked out. Git starts on it at once, and works beside us.

    In a large tree the search for untracked files takes longest, so it has a process of its own.
    """

    def __init__(self, top: Repo) -> None:
        self._untracked = git.begin(top, "ls-files", "-z", "--others", "--exclude-standard")
        options = (
            "--branch",
            "--no-ahead-behind",
            "--untracked-files=no",
            "--no-renames",
            "--ignore-submodules",
        )
        self._tracked = git.begin(top, "status", "--porcelain=v2", "-z", *options)

    def result(self) -> tuple[str, list[str]]:
        """Return that commit, and each path that differs from it and is not ignored."""
        head, paths = "", []
        for entry in os.fsdecode(self._tracked()).split("\0"):
            if entry.startswith("# branch.oid ") and "(" not in entry:
                head = entry.rpartition(" ")[2]
            elif entry[:1] in _FIELDS_BEFORE_THE_PATH:
                paths.append(entry.split(" ", _FIELDS_BEFORE_THE_PATH[entry[0]])[-1])
        paths += os.fsdecode(self._untracked()).split("\0")[:-1]
        return head, [path for path in dict.fromkeys(paths) if not path.endswith("/")]
