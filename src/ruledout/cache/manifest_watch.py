"""Notice a new manifest, which may trip a tripwire, without asking git to list the whole repository again.

A survey holds the stamp of each folder that could get one. Only a folder whose stamp has changed is read.
"""

from __future__ import annotations

import marshal
import os
from collections import deque

from ruledout.cache.packing import unpacked
from ruledout.repo.stamps import Watch, if_settled, stamp
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.repo.root import Repo

FAILED = b"failed"
"""In place of a survey, when git could not be asked. It is tried again at the next prompt."""
_MOST_FOLDERS = 2000
"""The shallowest are watched. A manifest in any other is noticed the next day, or when a record changes."""
_MOST_FOLDERS_READ_AGAIN = 200


class _Survey(Struct):
    folders: Watch
    """By their paths from the root."""
    manifests: set[str]
    ignored: set[str]
    """The folders that git ignores, and the store, which is large and changes often."""


def take_survey(repo: Repo, store: str) -> bytes:
    """Note the repository's folders and manifests, packed so that a tool event need not unpack them."""
    from ruledout.repo import git  # a warm hook runs no program

    try:
        listed = git.ask(repo, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
    except git.GitError:
        return FAILED
    ignored = {path.removesuffix("/") for path in listed.split("\0") if path.endswith("/")}
    survey = _Survey(folders={}, manifests=set(), ignored=ignored | {store})
    pending = deque([""])
    while pending and len(survey.folders) < _MOST_FOLDERS:
        folder = pending.popleft()
        survey.folders[folder] = if_settled(stamp(f"{repo.root}/{folder}"))
        manifests, subfolders = _read_folder(repo, folder, survey)
        survey.manifests |= manifests
        pending += subfolders
    return marshal.dumps(vars(survey))


def may_have_new_manifest(repo: Repo, packed: bytes) -> bool:
    """Tell whether a manifest has appeared since a survey, or so much has changed that it is out of date."""
    if packed == FAILED:
        return True
    survey = _Survey(**unpacked(packed))
    pending = [
        folder for folder, before in survey.folders.items() if stamp(f"{repo.root}/{folder}") != before
    ]
    for folder in pending:
        manifests, subfolders = _read_folder(repo, folder, survey)
        pending += (subfolder for subfolder in subfolders if subfolder not in survey.folders)
        if not manifests <= survey.manifests or len(pending) > _MOST_FOLDERS_READ_AGAIN:
            return True
    return False


def _read_folder(repo: Repo, folder: str, survey: _Survey) -> tuple[set[str], list[str]]:
    """Return a folder's manifests, and its subfolders that are the project's own."""
    # Most prompts find that no folder has changed.
    from ruledout.ecosystems.all_ecosystems import is_manifest, is_other_peoples_code, is_test_data

    try:
        with os.scandir(f"{repo.root}/{folder}") as entries:
            is_folder = {entry.name: entry.is_dir(follow_symlinks=False) for entry in entries}
    except OSError:
        return set(), []
    if folder and ".git" in is_folder:  # a submodule or another worktree
        return set(), []
    manifests, subfolders = set(), []
    for name in sorted(is_folder.keys() - {".git"}):
        path = f"{folder}/{name}".lstrip("/")
        if not is_folder[name]:
            if is_manifest(path):
                manifests.add(path)
        elif not (path in survey.ignored or is_other_peoples_code(name) or is_test_data(name)):
            subfolders.append(path)
    return manifests, subfolders
