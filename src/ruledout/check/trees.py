"""The repository's files as a commit or the index holds them."""

import os
import posixpath
from collections.abc import Iterable

from ruledout.check.blobs import Blobs
from ruledout.repo import git
from ruledout.repo.files import MAX_FILE_BYTES
from ruledout.repo.root import Repo
from ruledout.struct import Struct

PLAIN_MODES = ("100644", "100755")
_SUBMODULE_MODE = "160000"


class Tree(Struct):
    blobs: Blobs
    folder: str = ""
    """Where its paths start, from the top of the worktree."""
    files: dict[str, str]
    """Each plain file's object id, by its path."""
    submodules: list[str]
    links: list[str]

    def below(self, folder: str) -> "Tree":
        """Return the part that lies in a folder, with paths that start there."""
        return self.but(
            folder=posixpath.join(self.folder, folder),
            files={inner: blob for path, blob in self.files.items() if (inner := path_in(folder, path))},
            submodules=[inner for path in self.submodules if (inner := path_in(folder, path))],
            links=[inner for path in self.links if (inner := path_in(folder, path))],
        )

    def paths(self) -> list[str]:
        return [*self.files, *self.submodules, *self.links]

    def read(self, paths: Iterable[str]) -> dict[str, bytes]:
        """Return the contents of those that it has and that are within the size limit."""
        contents = {}
        for path in paths:
            if path in self.files:
                content = self.blobs.checked_out(self.files[path], posixpath.join(self.folder, path))
                if len(content) <= MAX_FILE_BYTES:
                    contents[path] = content
        return contents


def read_tree(top: Repo, blobs: Blobs, commit: str | None) -> Tree:
    """List a commit's files, or without a commit those of the index."""
    tree = Tree(blobs=blobs, files={}, submodules=[], links=[])
    listing = ("ls-tree", "-r", "-z", commit) if commit else ("ls-files", "--stage", "-z")
    for entry in listed(top, *listing):
        about, _, path = entry.partition("\t")
        mode, *words = about.split()
        if mode in PLAIN_MODES:
            tree.files[path] = words[1 if commit else 0]
        elif mode == _SUBMODULE_MODE:
            tree.submodules.append(path)
        else:
            tree.links.append(path)
    return tree


def listed(top: Repo, *arguments: str) -> list[str]:
    """Return the fields that a git command prints under `-z`."""
    return os.fsdecode(git.run_bytes(top, *arguments)).split("\0")[:-1]


def path_in(folder: str, path: str) -> str | None:
    """Return the path as seen from the folder, or None if it does not lie below it."""
    if not folder:
        return path
    return path[len(folder) + 1 :] if path.startswith(f"{folder}/") else None
