"""Find the record files that a path in a command stands for."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence


def named_by(path: str | None, files: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Find (a file, its path below `path` if that is a folder). `path` is from the root, and may have wildcards."""
    if path is None:
        return
    globs = path.split("/") if path else []
    start = path.partition("*")[0].partition("?")[0].partition("[")[0]
    for file in files:
        if file.startswith(start):
            parts = file.split("/")
            if len(parts) >= len(globs) and all(map(_expands_to, globs, parts)):
                yield file, "/".join(parts[len(globs) :])


def _expands_to(glob: str, name: str) -> bool:
    if glob == name:
        return True
    from fnmatch import fnmatchcase

    return fnmatchcase(name, glob) and (glob.startswith(".") or not name.startswith("."))
