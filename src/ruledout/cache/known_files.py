"""Tell that no record has been edited in place without listing the folders, which takes longer than the `stat`s."""

from __future__ import annotations

import os
from functools import partial

from ruledout.repo.stamps import stamp_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection

    from ruledout.records.folders import Listing
    from ruledout.repo.root import Repo

SCHEMA = """
CREATE TABLE known_files(folder BLOB, names BLOB, sum_of_stamps TEXT);
"""


def replace(db: Connection, repo: Repo, listing: Listing) -> None:
    names_by_folder: dict[str, dict[str, int]] = {}
    for file, stamp in listing.files.items():
        folder, _, name = file.rpartition("/")
        names_by_folder.setdefault(folder, {})[name] = sum(stamp)
    db.execute("DELETE FROM known_files")
    db.executemany(
        "INSERT INTO known_files VALUES (?, ?, ?)",
        (
            (os.fsencode(repo.path(folder)), os.fsencode("/".join(names)), str(sum(names.values())))
            for folder, names in names_by_folder.items()
        ),
    )


def are_unchanged(db: Connection) -> bool:
    """False too where it cannot be told. On Windows that is always, as a listing has the stamps for nothing."""
    if os.stat not in os.supports_dir_fd:
        return False
    folders = db.execute("SELECT folder, names, sum_of_stamps FROM known_files").fetchall()
    try:
        return all(
            str(_sum_of_stamps(folder, names.split(b"/"))) == saved for folder, names, saved in folders
        )
    except OSError:
        return False


def _sum_of_stamps(folder: bytes, names: list[bytes]) -> int:
    """Any edit moves a file's time of change forward, and so the sum."""
    opened = os.open(folder, os.O_RDONLY)
    try:
        return sum(map(sum, map(stamp_in, map(partial(os.stat, dir_fd=opened), names))))
    finally:
        os.close(opened)
