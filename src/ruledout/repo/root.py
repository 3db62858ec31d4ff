"""Find the repository, and keep paths inside it. Runs no git command: hooks cannot afford one."""

import os
import sys

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.struct import Struct

CONFIG_FILE = ".ruledout.toml"
PORQUE_CONFIG_FILE = ".porque.json"
DEFAULT_STORE = ".decisions"
ROOT_MARKERS = (DEFAULT_STORE, CONFIG_FILE, PORQUE_CONFIG_FILE)
_LONGEST_PATH = 4096
"""No system opens a longer one, and resolving it takes quadratic time."""
_LONG_FORM = "\\\\?\\"


class Repo(Struct):
    root: str
    """Absolute, links resolved. Below `git_top` when a package keeps its own store."""
    git_top: str | None = None
    git_dir: str | None = None
    common_dir: str | None = None
    is_personal: bool = False
    """Its records are the user's own, held against this repository. They have their own config and state."""
    given_sources: tuple[str, ...] = ()
    """Further folders of records, absolute, that the user has named for this one command."""

    def top(self) -> "Repo":
        """Return the whole worktree, with the team's records."""
        return self.but(root=self.git_top or self.root, is_personal=False)

    def personal(self) -> "Repo":
        """Return the whole worktree, with the user's own records in place of the team's."""
        return self.top().but(is_personal=True)

    def path(self, relative: str) -> str:
        return os.path.normpath(os.path.join(self.root, relative))

    def relative(self, path: str) -> str | None:
        """The path from the root with forward slashes ("" for the root), or None if it leads outside."""
        if len(path) > _LONGEST_PATH:
            return None
        located = self.path(path)
        if _is_on_another_share(located, self.root):
            return None
        try:
            relative = os.path.relpath(real_path(located), self.root)
        except ValueError:  # another drive, or a NUL byte
            return None
        parts = relative.split(os.sep)
        if parts[0] == os.pardir:
            return None
        return "" if relative == os.curdir else "/".join(parts)

    def own_path(self, path: str) -> str | None:
        """Return the path from the root, or None if it is outside or in another worktree that lies below."""
        relative = self.relative(path)
        if relative and self.common_dir:
            holder = find_repo(self.path(relative))
            if holder.common_dir == self.common_dir and holder.git_top != self.git_top:
                return None
        return relative

    def is_inside(self, path: str) -> bool:
        """Whether it stays in the work tree, which git's own folder is no part of."""
        relative = self.relative(path)
        return relative is not None and ".git" not in relative.lower().split("/")

    def inside(self, path: str) -> str:
        """The real location of a path that a clone may control, refused if it leaves the work tree."""
        if not self.is_inside(path):
            raise RuledoutError(
                tr(
                    "{path}: leads outside the repository's files. Use a plain file or folder inside it.",
                    path=path,
                )
            )
        return real_path(self.path(path))


def real_path(path: str) -> str:
    """Return the absolute path with links resolved, in the letter case that the disk has for it."""
    real = os.path.realpath(path)  # which on Windows corrects the case too
    if sys.platform == "darwin":
        from ruledout.repo.letter_case import as_on_disk

        real = as_on_disk(real)
    return real


def native_path(path: str) -> str:
    r"""On Windows, turn Git Bash's `/c/shop`, a URI's `/c:/shop` and the long form `\\?\C:\shop` into a plain path."""
    if os.name != "nt":
        return path
    if path.startswith(_LONG_FORM):
        rest = path.removeprefix(_LONG_FORM)
        return "\\" + rest[len("UNC") :] if rest.upper().startswith("UNC\\") else rest
    drive, _, rest = path[1:].partition("/")
    letter = drive.removesuffix(":")
    if path.startswith("/") and len(letter) == 1 and letter.isascii() and letter.isalpha():
        return f"{letter.upper()}:/{rest}"
    return path


def _is_on_another_share(path: str, root: str) -> bool:
    """Tell whether Windows would call a server to resolve the path, and offer it the user's login."""
    if not path.startswith("\\\\"):
        return False
    return os.path.splitdrive(path)[0].lower() != os.path.splitdrive(root)[0].lower()


def find_repo(start: str) -> Repo:
    """The nearest folder at or above `start` with a store, a config or a git directory; else `start`."""
    start = real_path(start)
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


def with_slashes(path: str) -> str:
    """Return an absolute path as a record outside the repository is named."""
    return path.replace(os.sep, "/")


def checked_out_branch(repo: Repo) -> str | None:
    """Return the branch's name, "" on a detached HEAD and outside git, or None if only git can tell."""
    head = _first_line(os.path.join(repo.git_dir, "HEAD")) if repo.git_dir else ""
    branch = head.partition("ref: refs/heads/")[2]
    return None if branch == ".invalid" else branch  # all that HEAD holds where git keeps its refs in a table


def _nearest(folder: str, names: tuple[str, ...]) -> str | None:
    while not any(os.path.lexists(os.path.join(folder, name)) for name in names):
        parent = os.path.dirname(folder)
        if parent == folder:
            return None
        folder = parent
    return folder


def _git_dir(top: str) -> str | None:
    """Return the git directory that `.git` is or, in a linked worktree or a submodule, names."""
    marker = os.path.join(top, ".git")
    git_dir = marker if os.path.isdir(marker) else _pointed_to(top, ".git", "gitdir: ")
    if git_dir is None or not os.path.lexists(os.path.join(git_dir, "HEAD")):
        return None
    if os.path.realpath(git_dir) != marker and _is_among_cloned_files(git_dir, top):
        return None
    return git_dir


def _is_among_cloned_files(git_dir: str, top: str) -> bool:
    """Tell whether a repository around `top` could have committed this folder, and commands in its config."""
    is_registered_worktree = _first_line(os.path.join(git_dir, "gitdir")) == f"{top}/.git".replace(
        os.sep, "/"
    )
    if is_registered_worktree or os.path.dirname(top) == top:
        return False
    outer = find_repo(os.path.dirname(top))
    if not outer.git_top or not outer.common_dir:
        return False
    is_gits_own = Repo(root=real_path(outer.common_dir)).relative(git_dir) is not None
    return Repo(root=outer.git_top).is_inside(git_dir) and not is_gits_own


def _pointed_to(folder: str, pointer: str, prefix: str = "") -> str | None:
    """Return the path that one of git's one-line files names."""
    line = _first_line(os.path.join(folder, pointer))
    if not line.startswith(prefix) or line == prefix:
        return None
    return os.path.normpath(os.path.join(folder, line.removeprefix(prefix)))


def _first_line(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.readline(_LONGEST_PATH).strip()).partition("\0")[0]
    except OSError:
        return ""
