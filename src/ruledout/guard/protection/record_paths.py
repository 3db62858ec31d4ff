"""Find the record files that a path in a command stands for."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


def named_by(path: str | None, files: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Find (a file, its path below `path` if that is a folder). `path` is named as files are, or by a glob."""
    if path is None:
        return
    globs = path.split("/") if path else []
    start = path.partition("*")[0].partition("?")[0].partition("[")[0]
    for file in files:
        if file.startswith(start) and os.path.isabs(file) == os.path.isabs(path):
            parts = file.split("/")
            if len(parts) >= len(globs) and all(map(_expands_to, globs, parts)):
                yield file, "/".join(parts[len(globs) :])


def _expands_to(glob: str, name: str) -> bool:
    if glob == name:
        return True
    from fnmatch import fnmatchcase

    return fnmatchcase(name, glob) and (glob.startswith(".") or not name.startswith("."))
