"""Show the repository's files as they will be after a change, for telling local code from packages."""

import os
import posixpath
import sys
from collections.abc import Iterator, Mapping

from ruledout.once import DoesWorkOnce
from ruledout.repo.files import BOM, MAX_FILE_BYTES, read_bytes
from ruledout.repo.root import Repo


class WorkTree(DoesWorkOnce):
    def __init__(self, repo: Repo, changed: Mapping[str, str | None]) -> None:
        """Lay `changed` over the disk. It holds new texts by path, with None for a deleted file."""
        self.repo = repo
        self.changed = changed
        self._is_file: dict[str, bool] = {}

    def inside(self, path: str) -> str | None:
        return self.repo.relative(path)

    def has(self, *parts: str) -> bool:
        path = join(*parts)
        if path in self.changed:
            return self.changed[path] is not None
        if path not in self._is_file:
            self._is_file[path] = os.path.isfile(self.repo.path(path)) and self._stays_inside(path)
        return self._is_file[path]

    def text(self, path: str) -> str | None:
        """Return a file's text, or None if it is missing or cannot be read."""
        if not self.has(path):
            return None
        if path in self.changed:
            return (self.changed[path] or "").removeprefix(BOM)
        try:
            return read_bytes(self.repo.path(path), MAX_FILE_BYTES).decode(errors="replace").removeprefix(BOM)
        except (OSError, ValueError):
            return None

    def read(self, *parts: str) -> str:
        return self.text(join(*parts)) or ""

    def children(self, folder: str) -> list[str]:
        """Return the paths of what is on disk in a folder."""
        try:
            names = os.listdir(self.repo.path(folder))
        except (OSError, ValueError):
            return []
        if self.inside(folder) is None:
            return []
        return [f"{folder}/{name}".lstrip("/") for name in sorted(names)]

    def _stays_inside(self, path: str) -> bool:
        """Resolve links once for each folder, since a monorepo's manifests are read by the hundred."""
        folder, _, name = path.rpartition("/")
        if sys.platform == "win32" or not folder or name == ".." or os.path.islink(self.repo.path(path)):
            return self.inside(path) is not None  # on Windows a junction is no link, yet leads elsewhere
        return self.once(("inside", folder), lambda: self._stays_inside(folder))


def join(*parts: str) -> str:
    path = posixpath.normpath(posixpath.join(*parts))
    return "" if path == "." else path


def folders_above(path: str) -> Iterator[str]:
    """Give each folder from the file's own up to the root, which is ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path
