"""What the guard judges: a tool call that is about to run, or changes to files."""

from __future__ import annotations

from ruledout.repo.work_tree import WorkTree
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.repo.change import Change
    from ruledout.repo.root import Repo
    from ruledout.shell.command import Command


class Action(Struct):
    repo: Repo
    changes: Sequence[Change] = ()
    """With paths from the root."""
    tree: WorkTree
    """The repository as it will be afterwards."""
    commands: Sequence[Command] = ()
    cwd: str = ""
    """Where the commands start. Absolute."""
    touched: Sequence[tuple[str, str]] = ()
    """(a path that a tool or a command writes or removes by hand, which of the two)"""


def of_changes(repo: Repo, changes: Sequence[Change]) -> Action:
    tree = WorkTree(repo, {change.path: change.after for change in changes})
    return Action(repo=repo, changes=changes, tree=tree)


def of_tool_call(repo: Repo, edits: Sequence[Change], commands: Sequence[Command], cwd: str) -> Action:
    """Gather a call's edits, whose paths are absolute, and what its commands do to files."""
    changes = [_from_root(repo, edit, path) for edit in edits if (path := repo.own_path(edit.path))]
    touched = list(_touched_by_edits(changes))
    if commands:
        from ruledout.shell.touches import touched_by
        from ruledout.shell.writes import files_written

        changes += files_written(repo, commands, cwd)
        for command in commands:
            touched += (
                (path, each.how) for each in touched_by(command, cwd) if (path := repo.own_path(each.path))
            )
    return of_changes(repo, changes).but(commands=commands, cwd=cwd, touched=touched)


def _from_root(repo: Repo, edit: Change, path: str) -> Change:
    """Rewrite an edit's paths. A file that moves in from outside the root is new here, as it is to `check`."""
    if not edit.moved_from:
        return edit.but(path=path)
    moved_from = repo.own_path(edit.moved_from)
    return edit.but(path=path, moved_from=moved_from, before=edit.before if moved_from else None)


def _touched_by_edits(changes: Sequence[Change]) -> Iterator[tuple[str, str]]:
    for change in changes:
        yield change.path, "remove" if change.after is None else "write"
        if change.moved_from:
            yield change.moved_from, "remove"
