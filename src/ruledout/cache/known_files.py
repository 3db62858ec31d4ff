"""Tell that no record has been edited in place without listing the folders, which takes longer than the `stat`s."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

    from ruledout.records.folders import Listing
    from ruledout.repo.root import Repo

SCHEMA = """
CREATE TABLE known_files(folder BLOB, names BLOB, sum_of_stamps TEXT);
"""
_NAMES_IN_A_ROW = 200
"""Splitting a large store's names all at once is slower, for the memory that they need."""


def replace(db: Connection, repo: Repo, listing: Listing) -> None:
    by_folder: dict[str, list[tuple[str, int]]] = {}
    for file, stamp in listing.files.items():
        folder, _, name = file.rpartition("/")
        by_folder.setdefault(folder, []).append((name, sum(stamp)))
    db.execute("DELETE FROM known_files")
    for folder, files in by_folder.items():
        for start in range(0, len(files), _NAMES_IN_A_ROW):
            names, stamps = zip(*files[start : start + _NAMES_IN_A_ROW], strict=True)
            row = os.fsencode(repo.path(folder)), os.fsencode("/".join(names)), str(sum(stamps))
            db.execute("INSERT INTO known_files VALUES (?, ?, ?)", row)


def are_unchanged(db: Connection) -> bool:
    """False too where it cannot be told. On Windows that is always, as a listing has the stamps for nothing."""
    if os.stat not in os.supports_dir_fd:
        return False
    rows = db.execute("SELECT folder, names, sum_of_stamps FROM known_files").fetchall()
    try:
        return all(str(_sum_of_stamps(folder, names.split(b"/"))) == saved for folder, names, saved in rows)
    except OSError:
        return False


def _sum_of_stamps(folder: bytes, names: list[bytes]) -> int:
    """Any edit moves a file's time of change forward, and so the sum."""
    opened, total = os.open(folder, os.O_RDONLY), 0
    try:
        for name in names:
            status = os.stat(name, dir_fd=opened)
            total += status.st_mtime_ns + status.st_ctime_ns + status.st_size
    finally:
        os.close(opened)
    return total
