"""Tell by `stat` alone whether a file or folder has changed."""

import os
import time

Stamp = tuple[int, int, int] | None
"""None: too recently changed to trust, since a second change could get the same times."""
Watch = dict[str, Stamp]

_MISSING = (0, 0, -1)
_SECOND_NS = 1_000_000_000


def stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return _MISSING
    changed = max(status.st_mtime_ns, status.st_ctime_ns)
    tick = _SECOND_NS // 50 if changed % _SECOND_NS else 2 * _SECOND_NS
    if abs(time.time_ns() - changed) < tick:
        return None
    return (status.st_mtime_ns, status.st_ctime_ns, status.st_size)


def watch(paths: list[str]) -> Watch:
    return {path: stamp(path) for path in paths}


def is_unchanged(watched: Watch) -> bool:
    return all(before is not None and stamp(path) == before for path, before in watched.items())
