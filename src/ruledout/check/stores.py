"""Find the stores whose records apply to a branch: for each changed path, every one above it."""

import os

from ruledout.check.branch import Branch
from ruledout.check.trees import path_in
from ruledout.ecosystems.all_ecosystems import is_other_peoples_code
from ruledout.records.scopes import ancestors
from ruledout.repo.root import ROOT_MARKERS, has_records


def stores_to_check(branch: Branch, start: str) -> list[Branch]:
    """Return the branch as each store sees it.

    The first is the nearest store at or above `start`, and only the changes below that one are checked.
    Git's copies count too, since the branch may delete a store and a sparse checkout may leave one out.
    """
    at_base = set(map(_store_holding, branch.base_tree.paths()))
    in_git = at_base | set(map(_store_holding, branch.index.paths()))

    def is_store(folder: str) -> bool:
        if not folder:  # ADRs need no store
            return True
        repo = branch.top.but(root=branch.top.path(folder))
        is_plain_folder = os.path.realpath(repo.root) == repo.root
        return (folder in in_git or has_records(repo)) and is_plain_folder

    above = [folder for folder in reversed(ancestors(branch.top.relative(start) or "")) if is_store(folder)]
    changed = {
        folder for path in branch.paths for folder in ancestors(path)[:-1] if path_in(above[0], folder)
    }
    moved = _moved_stores(branch, at_base)
    below = [
        folder
        for folder in sorted(changed - set(moved.values()))
        if is_store(folder) and not is_other_peoples_code(folder)
    ]
    return [branch.seen_from(folder, moved.get(folder, folder)) for folder in (*above, *below)]


def _store_holding(path: str) -> str | None:
    """Return the folder that has records of its own if it has this file."""
    parts = path.split("/")
    for depth, name in enumerate(parts):
        if name in ROOT_MARKERS:
            return "/".join(parts[:depth])
    return None


def _moved_stores(branch: Branch, at_base: set[str | None]) -> dict[str, str]:
    """Map the folder of each package that the branch moves as a whole to where it was."""
    moved = {}
    for change in branch.changes:
        new, old = _store_holding(change.path), _store_holding(change.moved_from or "")
        if new and old and new not in at_base and not os.path.lexists(branch.top.path(old)):
            moved[new] = old
    return moved
