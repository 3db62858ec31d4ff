"""Find the folders where records are kept, list their files and read them."""

import os

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.records.record import RECORD_ENDINGS, Record
from ruledout.repo.config import Config
from ruledout.repo.files import MEGABYTE, read_bytes, why_unreadable
from ruledout.repo.root import DEFAULT_STORE, Repo, with_slashes
from ruledout.repo.stamps import Stamp, Watch, stamp, watch
from ruledout.repo.state import shared_dir, user_config_dir
from ruledout.struct import Struct

MAX_RECORD_BYTES = MEGABYTE
MAX_RECORDS = 50_000

Folders = dict[str, tuple[str, ...] | None]
"""Folder from the root -> the scope of ADRs in it, or None where no ADR is expected. The store comes first.

One that the user names outside the repository is absolute.
"""


class Listing(Struct):
    files: dict[str, Stamp]
    folders: Watch
    """Every folder that was listed. Adding, removing or renaming a file changes one of them."""


def record_folders(repo: Repo, config: Config) -> tuple[Folders, list[str]]:
    """Return the folders to read, and the paths to watch for a new one."""
    if repo.is_personal:
        return {config.store: None}, []
    from ruledout.records.adr.folders import find_adr_folders

    adr_folders, watched = find_adr_folders(repo)
    folders: Folders = {config.store: None if config.is_porque else (), DEFAULT_STORE: None}
    for folder in (*config.sources, *config.shared, *adr_folders):
        if folder.endswith(f"/{DEFAULT_STORE}"):
            folders.setdefault(folder, None)
        else:
            folders.setdefault(folder, adr_folders.get(folder, ()))
    return folders, [repo.path(folder) for folder in watched]


def inbox_folder(repo: Repo) -> str:
    """Return the inbox's path: from the root where it lies below it, else absolute."""
    if repo.is_personal:
        return with_slashes(os.path.join(user_config_dir(), "inbox"))
    inbox = os.path.join(shared_dir(repo), "inbox")
    return inbox.removeprefix(repo.root + os.sep).replace(os.sep, "/")


def is_in(folders: tuple[str, ...], file: str) -> bool:
    return any(file.startswith(f"{folder}/") for folder in folders)


def real_path(repo: Repo, file: str) -> str:
    """Return where a record's file really is. Only the user's own links may lead anywhere."""
    if repo.is_personal:
        return os.path.realpath(file)
    if os.path.isabs(file) and not os.path.islink(file):  # in a shared folder, whose listing follows no link
        return repo.path(file)
    return repo.inside(file)


def list_files(repo: Repo, folders: Folders) -> Listing:
    """List what may be a record in the folders and the inbox, and what keeps one from being listed."""
    listing = Listing(files={}, folders={})
    inbox = inbox_folder(repo)
    pending = [inbox]
    for folder in folders:
        is_plain = os.path.realpath(repo.path(folder)) == repo.path(folder)
        if is_plain or (repo.relative(folder) and repo.is_inside(folder)):
            pending.append(folder)
        else:  # a link that leaves the repository, which reading will report
            listing.files[folder] = stamp(repo.path(folder))
    while pending:
        pending += _list_folder(repo, pending.pop(), listing)
        if len(listing.files) > MAX_RECORDS:
            raise RuledoutError(
                tr(
                    "{folders}: more than the limit of {limit} records. Move old ones elsewhere.",
                    folders=", ".join(folders),
                    limit=MAX_RECORDS,
                )
            )
    return listing


def _list_folder(repo: Repo, folder: str, listing: Listing) -> list[str]:
    """Add the folder's files to the listing, and return its subfolders."""
    path = repo.path(folder)
    listing.folders |= watch([path])
    subfolders = []
    try:
        with os.scandir(path) as entries:
            for entry in entries:
                name = entry.name
                if name[0] == ".":
                    continue
                if entry.is_dir(follow_symlinks=False):
                    subfolders.append(f"{folder}/{name}")
                elif is_record_name(name) or entry.is_dir():
                    listing.files[f"{folder}/{name}"] = stamp(entry.path)
    except (FileNotFoundError, NotADirectoryError):
        pass
    except OSError:
        listing.files[folder] = stamp(path)
    return subfolders


def is_record_name(name: str) -> bool:
    """Tell whether a file's ending is one that records or ADRs have."""
    return name.lower().endswith(RECORD_ENDINGS)


def read_file(repo: Repo, file: str) -> bytes:
    """Return a listed file's bytes. Raises RuledoutError with the cause."""
    path = repo.path(file)
    is_suspect = os.path.islink(path) or not os.path.isfile(path)
    try:
        if is_suspect and os.path.isdir(real_path(repo, file)):
            raise RuledoutError(
                tr("{file}: is a link to a folder, or one that cannot be listed. Use a plain one.", file=file)
            )
        return read_bytes(path, MAX_RECORD_BYTES)
    except (OSError, ValueError) as error:
        raise RuledoutError(f"{file}: {why_unreadable(error)}") from None


def adr_scope_of(file: str, folders: Folders) -> tuple[str, ...] | None:
    """Return what `folders` says of the innermost one that holds the file."""
    holders = [folder for folder in folders if file.startswith(f"{folder}/")]
    if not holders:
        return None
    return folders[max(holders, key=len)]


def parse_file(content: bytes, file: str, config: Config, folders: Folders) -> Record | None:
    """Parse what `read_file` gave, or a file from another commit, by the rules of the folder that it is in."""
    from ruledout.records.parse import parse_record

    try:
        text = content.decode()
    except UnicodeDecodeError as error:
        raise RuledoutError(f"{file}: {why_unreadable(error)}") from None
    return parse_record(
        text,
        file,
        lifetimes=config.lifetimes,
        adr_scope=adr_scope_of(file, folders),
        in_store=file.startswith(f"{config.store}/"),
    )
