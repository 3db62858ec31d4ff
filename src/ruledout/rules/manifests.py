"""Find which manifest an install command changes, and what a folder's manifests declare."""

from __future__ import annotations

import os

from ruledout.ecosystems.all_ecosystems import is_manifest, manifest_ecosystem, uses_in_file
from ruledout.records.manifest_scope import MANIFEST_FOLDERS, home_of
from ruledout.records.scopes import ancestors
from ruledout.repo.work_tree import WorkTree, join

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.ecosystems.use import Use


def folder_changed_by(use: Use, start: str, tree: WorkTree) -> str | None:
    """Return the folder whose manifest an install would change. None if it lies outside the repository."""
    if use.target:
        return _target_folder(use.target, start, tree)
    upwards = reversed(ancestors(start))  # as package managers look for their manifest
    return next((folder for folder in upwards if manifests_of(folder, use.ecosystem, tree)), start)


def declared_in(folder: str, ecosystem: str, tree: WorkTree) -> list[Use]:
    """Return what a folder depends on. A catalog's entries only offer versions, and are left out."""
    manifests = manifests_of(folder, ecosystem, tree)
    uses = (use for path in manifests for use in uses_in_file(path, tree.read(path)) or ())
    return [use for use in uses if not use.catalog_keys]


def manifests_of(folder: str, ecosystem: str, tree: WorkTree) -> list[str]:
    files = (file for inner in ("", *MANIFEST_FOLDERS) for file in tree.children(join(folder, inner)))
    return [file for file in files if manifest_ecosystem(file) == ecosystem]


def _target_folder(target: str, start: str, tree: WorkTree) -> str | None:
    """Find the folder of a path, or of a workspace's name, which is nearly always its folder's too."""
    if target.startswith(("$", "~")):
        return None
    path = tree.inside(os.path.join(start, target.replace("\\", "/")))
    if path is None:
        return None
    if is_manifest(path):
        return home_of(path)
    if tree.children(path):
        return path
    name = target.rstrip(".").rpartition("/")[2]
    nested = (join(parent, name) for parent in ("", *tree.children("")))
    return next((folder for folder in nested if tree.children(folder)), path)
