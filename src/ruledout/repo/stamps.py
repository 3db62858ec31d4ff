"""Tell by `stat` alone whether a file or folder has changed."""

import os
import time

Stamp = tuple[int, int, int]
Watch = dict[str, Stamp | None]
"""None for a stamp that was not settled, and so counts as changed."""

_MISSING = (0, 0, -1)
_SECOND_NS = 1_000_000_000


def stamp(path: str) -> Stamp:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return _MISSING
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size


def if_settled(taken: Stamp) -> Stamp | None:
    """None within the file system's tick of a change, when a second change could get the same times."""
    changed = max(taken[:2])
    tick = _SECOND_NS // 50 if changed % _SECOND_NS else 2 * _SECOND_NS
    return taken if abs(time.time_ns() - changed) > tick else None


def watch(paths: list[str]) -> Watch:
    return {path: if_settled(stamp(path)) for path in paths}


def is_unchanged(watched: Watch) -> bool:
    return all(stamp(path) == before for path, before in watched.items())
