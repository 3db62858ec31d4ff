"""Find the letter case that macOS has for a path. It opens `SRC/a.ts` as `src/a.ts`, and a scope must see that."""

import os
import sys

_LONGEST_PATH = 1024


def as_on_disk(path: str) -> str:
    """Correct the part that exists. An answer that differs in more than case, as for a hard link, is ignored."""
    existing = path
    while not os.path.lexists(existing):
        existing = os.path.dirname(existing)
    named = _ask_the_system(existing)
    return named + path[len(existing) :] if named.casefold() == existing.casefold() else path


def _ask_the_system(path: str) -> str:
    """Return the system's own path for a file or folder, or nothing. Opening a pipe or a device could hang."""
    if sys.platform == "darwin" and (os.path.isdir(path) or os.path.isfile(path)):
        import fcntl

        try:
            handle = os.open(path, os.O_RDONLY)
            try:
                answer = fcntl.fcntl(handle, fcntl.F_GETPATH, bytes(_LONGEST_PATH))
            finally:
                os.close(handle)
        except OSError:
            return ""
        return os.fsdecode(answer.partition(b"\0")[0])
    return ""
