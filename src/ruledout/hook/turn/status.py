"""Ask git what differs from the commit that is checked out, as quickly as a large tree allows."""

from __future__ import annotations

import os
from contextlib import suppress

from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.repo.stamps import stamp
from ruledout.repo.state import fingerprint, worktree_dir

_OPTIONS = ("--branch", "--no-ahead-behind", "--untracked-files=all", "--no-renames", "--ignore-submodules")
_FIELDS_BEFORE_THE_PATH = {"1": 8, "u": 10, "?": 1}
"""By the letter that begins an entry of `git status --porcelain=v2`."""
_LARGE_INDEX_BYTES = 256 * 1024
_OWN_INDEX = "index-"


class Status:
    """Git starts at once, and works beside us until `result` is asked for."""

    def __init__(self, top: Repo, *, remember: bool = False) -> None:
        """`remember` makes this search a little slower, and the next ones much quicker."""
        own_index = _own_index(top)
        self.is_slow = bool(own_index)
        self._wait = git.begin(
            top, "status", "--porcelain=v2", "-z", *_OPTIONS, own_index=own_index, remember=remember
        )

    def result(self) -> tuple[str, list[str]]:
        """Return that commit, and each path that may differ from it and is not ignored."""
        head, paths = "", []
        for entry in os.fsdecode(self._wait()).split("\0"):
            if entry.startswith("# branch.oid ") and "(" not in entry:
                head = entry.rpartition(" ")[2]
            elif entry[:1] in _FIELDS_BEFORE_THE_PATH and not entry.endswith("/"):
                paths.append(entry.split(" ", _FIELDS_BEFORE_THE_PATH[entry[0]])[-1])
        return head, paths


def reflog_of(top: Repo) -> str:
    return os.path.join(top.git_dir or "", "logs", "HEAD")


def _own_index(top: Repo) -> str:
    """Return our copy of a large index, in which git may cache its search for new files. That halves its time.

    The copy is made again when HEAD moves. What is staged since then still shows, as changed or as new.
    """
    index, folder = os.path.join(top.git_dir or "", "index"), worktree_dir(top)
    if stamp(index)[2] < _LARGE_INDEX_BYTES or not os.path.exists(reflog_of(top)):
        return ""
    marks = [stamp(reflog_of(top)), stamp(os.path.join(top.git_dir or "", "info", "sparse-checkout"))]
    copy = os.path.join(folder, _OWN_INDEX + fingerprint(repr(marks)))
    if not os.path.exists(copy):
        with suppress(OSError):  # then git's own index serves
            _replace_copies(index, copy)
    return copy if os.path.exists(copy) else ""


def _replace_copies(index: str, copy: str) -> None:
    import shutil  # slow to import, and needed once for each commit

    folder = os.path.dirname(copy)
    earlier = [name for name in os.listdir(folder) if name.startswith(_OWN_INDEX)]
    draft = f"{copy}.{os.getpid()}"
    shutil.copy2(index, draft)  # with its time, by which git tells the files that it must read again
    os.replace(draft, copy)
    for name in earlier:
        if not copy.endswith(name):
            os.remove(os.path.join(folder, name))
