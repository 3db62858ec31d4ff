"""Which manifest an install command changes, and which code a manifest serves."""

from __future__ import annotations

import os

from ruledout.ecosystems.all_ecosystems import manifest_ecosystem, uses_in_file
from ruledout.ecosystems.work_tree import WorkTree, join
from ruledout.records.scopes import ancestors, covers, fixed_folders, overlaps

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ruledout.ecosystems.use import Use

_MANIFEST_FOLDERS = ("gradle", "requirements")
"""They hold manifests for the folder above."""


def home_of(manifest: str) -> str:
    folder = manifest.rpartition("/")[0]
    above, _, name = folder.rpartition("/")
    return above if name in _MANIFEST_FOLDERS else folder


def serves(folder: str, use: Use, scope: Sequence[str], tree: WorkTree) -> bool:
    """Whether code in scope gets its packages from this folder, and not from a manifest nearer to it."""
    if not overlaps(scope, folder):
        return False
    if any(covers(scope, manifest) for manifest in _manifests_in(folder, use.ecosystem, tree)):
        return True
    depth = len(ancestors(folder))
    return any(
        not any(_manifests_in(between, use.ecosystem, tree) for between in ancestors(start)[depth:])
        for start in fixed_folders(scope)
        if folder in ancestors(start) or start in ancestors(folder)
    )


def folder_changed_by(use: Use, start: str, tree: WorkTree) -> str | None:
    """None if it lies outside the repository."""
    folder = _target_folder(use.target, start, tree) if use.target else start
    if folder is None or use.target:
        return folder
    # Package managers look upwards for their manifest.
    return next((f for f in reversed(ancestors(folder)) if _manifests_in(f, use.ecosystem, tree)), folder)


def declared_in(folder: str, ecosystem: str, tree: WorkTree) -> list[Use]:
    manifests = _manifests_in(folder, ecosystem, tree)
    return [use for path in manifests for use in uses_in_file(path, tree.read(path)) or ()]


def _manifests_in(folder: str, ecosystem: str, tree: WorkTree) -> list[str]:
    files = (file for inner in ("", *_MANIFEST_FOLDERS) for file in tree.children(join(folder, inner)))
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
