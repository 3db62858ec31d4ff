"""Tell which scopes a branch leaves without files, and where those files went."""

import os
from functools import cached_property

from ruledout.check.branch import Branch
from ruledout.check.differences import ABSENT
from ruledout.history.moved_scopes import Moves, RecentMoves, Scope, emptied_patterns, moved_scope
from ruledout.records.path_index import PathIndex


class ScopeMoves:
    def __init__(self, branch: Branch) -> None:
        self._branch = branch
        new_paths: dict[str, str | None] = {}
        for change in branch.changes:
            if change.moved_from:
                new_paths[change.moved_from] = change.path
            elif change.difference.mode == ABSENT:
                new_paths[change.path] = None
        self._moves = Moves(new_paths)

    def is_emptied(self, scope: Scope) -> bool:
        """Tell whether the branch takes the last file out of one of the scope's patterns."""
        if not scope or not self._moves.gone.has_match(scope):
            return False
        return bool(emptied_patterns(scope, self._moves, self._files))

    def after_the_branch(self, scope: Scope) -> Scope | None:
        """Return the scope at the place to which the branch moves its files, if there is one."""
        return moved_scope(scope, self._moves, self._files)

    def after_every_move(self, scope: Scope) -> Scope:
        """Return the scope where its files are now, whether the branch or an earlier commit moved them."""
        if moved := self.after_the_branch(scope):
            return moved
        is_on_disk = os.path.isdir(self._branch.repo.root)
        return (is_on_disk and self._earlier_moves.follow(scope)) or scope

    @cached_property
    def _earlier_moves(self) -> RecentMoves:
        return RecentMoves(self._branch.repo, self._files)

    @cached_property
    def _files(self) -> PathIndex:
        kept = {*self._branch.index.paths(), *self._branch.paths} - self._moves.new_paths.keys()
        return PathIndex(kept)
