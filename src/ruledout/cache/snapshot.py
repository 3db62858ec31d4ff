"""What the cache was built from, and whether the repository still looks like that."""

from __future__ import annotations

import marshal
import zlib

from ruledout.cache.packing import unpacked
from ruledout.repo.config import Config
from ruledout.repo.root import Repo
from ruledout.repo.stamps import Watch, is_unchanged, watch
from ruledout.repo.state import user_config_file
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sqlite3 import Connection
    from typing import Any

    from ruledout.records.folders import Folders, Listing

_ALWAYS_CHECKED_UP_TO = 200
"""For so few records the full check costs no more than the quick one."""


class Snapshot(Struct):
    root: str
    """The watches hold absolute paths, so they say nothing once the clone has been moved or copied."""
    settings: dict[str, Any]
    folders: Folders
    file_count: int
    digest: int | None
    """Of every record file's name and stamp. None while a file is unread or unsettled."""
    config_watch: Watch
    layout_watch: Watch
    folder_watch: Watch
    tripwire_watch: Watch
    manifest_survey: bytes
    """From `manifest_watch`. Empty while no tripwire needs one."""
    derived_on: str
    """The day for which states were derived. Empty while they are out of date."""

    @property
    def config(self) -> Config:
        return Config(**self.settings)


def read_snapshot(db: Connection, repo: Repo) -> Snapshot | None:
    """Return the snapshot that was saved for this root, if there is one."""
    saved = db.execute("SELECT value FROM snapshot").fetchone()
    snapshot = Snapshot(**unpacked(saved[0])) if saved else None
    return snapshot if snapshot and snapshot.root == repo.root else None


def save_snapshot(db: Connection, snapshot: Snapshot) -> None:
    db.execute("REPLACE INTO snapshot VALUES (1, ?)", (marshal.dumps(vars(snapshot)),))


def has_current_states(snapshot: Snapshot, today: str) -> bool:
    return snapshot.derived_on == today and is_unchanged(snapshot.tripwire_watch)


def has_new_facts(repo: Repo, snapshot: Snapshot) -> bool:
    """Tell whether tripwires must be judged again, though nothing that they looked at has changed."""
    if not snapshot.manifest_survey:
        return False
    from ruledout.cache.manifest_watch import may_have_new_manifest  # most hooks need none

    return may_have_new_manifest(repo, snapshot.manifest_survey)


def seems_current(snapshot: Snapshot, today: str) -> bool:
    """Make the quick check. It misses a file edited in place, so each record is checked again before use."""
    return _is_large_with_unchanged_folders(snapshot) and _still_applies(snapshot, today)


def is_current(db: Connection, repo: Repo, snapshot: Snapshot, today: str, *, trusts_folders: bool) -> bool:
    """Make the full check. What it finds changed, it leaves to `observe`, so that nothing is done twice.

    `trusts_folders` takes a large store's folders to hold the same files for as long as their own stamps stand.
    """
    if not (_still_applies(snapshot, today) and is_unchanged(snapshot.layout_watch)):
        return False
    if trusts_folders and _is_large_with_unchanged_folders(snapshot):
        from ruledout.cache import known_files  # a tool event has no use for it

        if known_files.are_unchanged(db):
            return True
    from ruledout.records.folders import list_files

    listing = list_files(repo, snapshot.folders)
    return _digest(listing) == snapshot.digest and listing.folders == snapshot.folder_watch


def _is_large_with_unchanged_folders(snapshot: Snapshot) -> bool:
    return snapshot.file_count > _ALWAYS_CHECKED_UP_TO and is_unchanged(snapshot.folder_watch)


def _still_applies(snapshot: Snapshot, today: str) -> bool:
    """Tell whether it was complete, and its states and settings are those of today."""
    return (
        snapshot.digest is not None and has_current_states(snapshot, today) and _has_current_config(snapshot)
    )


def _has_current_config(snapshot: Snapshot) -> bool:
    """Tell whether the settings are as they were. Another user of this clone has another file of their own."""
    return user_config_file() in snapshot.config_watch and is_unchanged(snapshot.config_watch)


def _digest(listing: Listing) -> int:
    return zlib.crc32(marshal.dumps(listing.files, 2))


def observe(repo: Repo, saved: Snapshot | None) -> tuple[Snapshot, Listing]:
    """Look at the repository, redoing only what may have changed since `saved`."""
    from ruledout.records.folders import list_files, record_folders

    if saved and _has_current_config(saved):
        config, config_watch = saved.config, saved.config_watch
    else:
        from ruledout.repo.user_config import config_in_force

        config, config_watch = config_in_force(repo)
    if saved and saved.config == config and is_unchanged(saved.layout_watch):
        folders, layout_watch = saved.folders, saved.layout_watch
    else:
        folders, watched = record_folders(repo, config)
        layout_watch = watch(watched)
    listing = list_files(repo, folders)
    snapshot = Snapshot(
        root=repo.root,
        settings=vars(config),
        folders=folders,
        file_count=len(listing.files),
        digest=_digest(listing),
        config_watch=config_watch,
        layout_watch=layout_watch,
        folder_watch=listing.folders,
        tripwire_watch=saved.tripwire_watch if saved else {},
        manifest_survey=saved.manifest_survey if saved else b"",
        derived_on=saved.derived_on if saved else "",
    )
    return snapshot, listing
