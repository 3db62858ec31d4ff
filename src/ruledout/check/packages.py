"""Packages that keep records of their own. Each is checked by itself."""

import os
import posixpath

from ruledout.check.base import Base
from ruledout.records.scopes import ancestors
from ruledout.repo import git
from ruledout.repo.root import ROOT_MARKERS, Repo


def rooted_as_in(base: Base, repo: Repo, start: str) -> Repo:
    """A package whose store the branch deletes no longer looks like one, and would go unchecked."""
    folders = ancestors(repo.relative(start) or "")[1:]
    markers = [f"{folder}/{name}" for folder in folders for name in ROOT_MARKERS]
    found = git.run(repo, "ls-tree", "-z", "--name-only", base.commit, "--", *markers) if markers else ""
    return repo.but(root=repo.path(max(map(posixpath.dirname, found.split("\0")), key=len)))


def changed_packages(repo: Repo, paths: set[str], record_folders: list[str]) -> list[str]:
    """Those whose records are not among the ones that this check reads."""
    folders = {folder for path in paths for folder in ancestors(path)[1:-1]}
    return sorted(
        folder
        for folder in folders
        if any(os.path.lexists(repo.path(f"{folder}/{name}")) for name in ROOT_MARKERS)
        and not any(read.startswith(f"{folder}/") for read in record_folders)
    )
