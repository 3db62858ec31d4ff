"""Which manifest an install command changes, and what a folder's manifests declare."""

from __future__ import annotations

import os

from ruledout.ecosystems.all_ecosystems import manifest_ecosystem, uses_in_file
from ruledout.records.manifest_scope import MANIFEST_FOLDERS, home_of
from ruledout.records.scopes import ancestors
from ruledout.repo.work_tree import WorkTree, join

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.ecosystems.use import Use


def folder_changed_by(use: Use, start: str, tree: WorkTree) -> str | None:
    """None if it lies outside the repository."""
    folder = _target_folder(use.target, start, tree) if use.target else start
    if folder is None or use.target:
        return folder
    # Package managers look upwards for their manifest.
    return next((f for f in reversed(ancestors(folder)) if manifests_of(f, use.ecosystem, tree)), folder)


def declared_in(folder: str, ecosystem: str, tree: WorkTree) -> list[Use]:
    manifests = manifests_of(folder, ecosystem, tree)
    return [use for path in manifests for use in uses_in_file(path, tree.read(path)) or ()]


def manifests_of(folder: str, ecosystem: str, tree: WorkTree) -> list[str]:
    files = (file for inner in ("", *MANIFEST_FOLDERS) for file in tree.children(join(folder, inner)))
    return [file for file in files if manifest_ecosystem(file) == ecosystem]


def _target_folder(target: str, start: str, tree: WorkTree) -> str | None:
    """A target is a path, or a workspace's name, which is nearly always its folder's too."""
    path = (
        None if target.startswith(("$", "~")) else tree.inside(os.path.join(start, target.replace("\\", "/")))
    )
    if path is None or manifest_ecosystem(path):
        return path and home_of(path)
    if tree.children(path):
        return path
    name = target.rstrip(".").rpartition("/")[2]
    nested = (join(parent, name) for parent in ("", *tree.children("")))
    return next((folder for folder in nested if tree.children(folder)), path)
