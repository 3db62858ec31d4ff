"""What the guard judges: a tool call that is about to run, or a branch."""

from __future__ import annotations

from ruledout.repo.work_tree import WorkTree
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ruledout.repo.change import Change
    from ruledout.repo.root import Repo
    from ruledout.shell.parser import Command


class Action(Struct):
    repo: Repo
    changes: Sequence[Change] = ()
    """With paths from the root."""
    tree: WorkTree
    """The repository as it will be afterwards."""
    commands: Sequence[Command] = ()
    cwd: str = ""
    """Where the commands start. Absolute."""


def of_changes(repo: Repo, changes: Sequence[Change]) -> Action:
    tree = WorkTree(repo, {change.path: change.after for change in changes})
    return Action(repo=repo, changes=changes, tree=tree)


def of_tool_call(repo: Repo, edits: Sequence[Change], script: str, cwd: str) -> Action:
    """Gather a call's edits, whose paths are absolute, and the files that its script spells out."""
    changes = [
        edit.but(path=path, moved_from=edit.moved_from and repo.relative(edit.moved_from))
        for edit in edits
        if (path := repo.relative(edit.path))
    ]
    commands: list[Command] = []
    if script:
        from ruledout.shell.parser import commands_in
        from ruledout.shell.writes import files_written

        commands = commands_in(script) or []
        changes += files_written(repo, commands, cwd)
    return of_changes(repo, changes).but(commands=commands, cwd=cwd)
