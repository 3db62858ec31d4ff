"""Find the repository, and keep paths inside it. Runs no git command: hooks cannot afford one."""

import os

from ruledout.errors import RuledoutError
from ruledout.struct import Struct

CONFIG_FILE = ".ruledout.toml"
PORQUE_CONFIG_FILE = ".porque.json"
DEFAULT_STORE = ".decisions"
ROOT_MARKERS = (DEFAULT_STORE, CONFIG_FILE, PORQUE_CONFIG_FILE)
_LONGEST_PATH = 4096
"""No system opens a longer one, and resolving it takes quadratic time."""


class Repo(Struct):
    root: str
    """Absolute, links resolved. Below `git_top` when a package keeps its own store."""
    git_top: str | None = None
    git_dir: str | None = None
    common_dir: str | None = None

    def path(self, relative: str) -> str:
        return os.path.normpath(os.path.join(self.root, relative))

    def relative(self, path: str) -> str | None:
        """The path from the root with forward slashes ("" for the root), or None if it leads outside."""
        if len(path) > _LONGEST_PATH:
            return None
        try:
            relative = os.path.relpath(os.path.realpath(self.path(path)), self.root)
        except ValueError:  # another drive, or a NUL byte
            return None
        parts = relative.split(os.sep)
        if parts[0] == os.pardir:
            return None
        return "" if relative == os.curdir else "/".join(parts)

    def is_inside(self, path: str) -> bool:
        """Whether it stays in the work tree, which git's own folder is no part of."""
        relative = self.relative(path)
        return relative is not None and ".git" not in relative.lower().split("/")

    def inside(self, path: str) -> str:
        """The real location of a path that a clone may control, refused if it leaves the work tree."""
        if not self.is_inside(path):
            raise RuledoutError(
                f"{path}: leads outside the repository's files. Use a plain file or folder inside it."
            )
        return os.path.realpath(self.path(path))


def find_repo(start: str) -> Repo:
    """The nearest folder at or above `start` with a store, a config or a git directory; else `start`."""
    start = os.path.realpath(start)
    root = _nearest(start, (".git", *ROOT_MARKERS)) or start
    top = _nearest(root, (".git",))
    git_dir = top and _git_dir(top)
    if not git_dir:
        return Repo(root=root)
    common_dir = _pointed_to(git_dir, "commondir") or git_dir
    return Repo(root=root, git_top=top, git_dir=git_dir, common_dir=common_dir)


def has_records(repo: Repo) -> bool:
    """Tell whether the folder keeps a store or a config."""
    return any(os.path.lexists(repo.path(name)) for name in ROOT_MARKERS)


def stores_above(path: str) -> list[Repo]:
    """Return each root whose records govern an absolute path, nearest first, up to the top of its worktree.

    The top always counts, since ADRs need no store. Outside git, only a folder with a store or a config does.
    """
    if len(path) > _LONGEST_PATH or "\0" in path:
        return []
    found = [find_repo(path)]
    while (root := found[-1].root) != found[-1].git_top and os.path.dirname(root) != root:
        found.append(find_repo(os.path.dirname(root)))
    return [repo for repo in found if repo.root == repo.git_top or has_records(repo)]


def _nearest(folder: str, names: tuple[str, ...]) -> str | None:
    while not any(os.path.lexists(os.path.join(folder, name)) for name in names):
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent
    return folder


def _git_dir(top: str) -> str | None:
    # In a linked worktree or a submodule, `.git` is a file that names the real folder.
    git_dir = _pointed_to(top, ".git") or os.path.join(top, ".git")
    return git_dir if os.path.lexists(os.path.join(git_dir, "HEAD")) else None


def _pointed_to(folder: str, pointer: str) -> str | None:
    try:
        with open(os.path.join(folder, pointer), "rb") as file:
            target = os.fsdecode(file.readline().strip()).removeprefix("gitdir: ")
    except OSError:
        return None
    return os.path.normpath(os.path.join(folder, target))
