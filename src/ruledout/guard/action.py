"""What the guard judges: a tool call that is about to run, or changes to files."""

from __future__ import annotations

from ruledout.repo.change import Touched
from ruledout.repo.work_tree import WorkTree
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ruledout.repo.change import Change
    from ruledout.repo.root import Repo
    from ruledout.rules.subjects import Message, Work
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
    touched: Sequence[Touched] = ()
    """What a tool or a command writes, removes or prints, with paths from the root."""
    messages: Sequence[Message] = ()
    """Those of commits that are already made. A command's own are read from it."""
    work: Work | None = None
    """All that a finished turn or a branch has changed."""
    starts_on: str | None = None
    """The branch that an example supposes."""
    is_supposed: bool = False
    """It is an example, whose files are taken to be there or not, as a rule needs."""


def of_changes(repo: Repo, changes: Sequence[Change]) -> Action:
    tree = WorkTree(repo, {change.path: change.after for change in changes})
    return Action(repo=repo, changes=changes, tree=tree)


def of_tool_call(
    repo: Repo, edits: Sequence[Change], commands: Sequence[Command], cwd: str, reads: Sequence[str] = ()
) -> Action:
    """Gather a call's edits and reads, whose paths are absolute, and what its commands do to files."""
    changes = [_from_root(repo, edit, path) for edit in edits if (path := repo.own_path(edit.path))]
    if commands:
        from ruledout.shell.writes import files_written

        changes += files_written(repo, commands, cwd)
    touched = touched_in(repo, edits, commands, cwd, reads)
    return of_changes(repo, changes).but(commands=commands, cwd=cwd, touched=touched)


def touched_in(
    repo: Repo, edits: Sequence[Change], commands: Sequence[Command], cwd: str, reads: Sequence[str]
) -> list[Touched]:
    """Return what a call writes, removes or prints in the repository."""
    touched = [Touched(path=path, how="read") for path in reads]
    for edit in edits:
        touched.append(
            Touched(path=edit.path, how="remove" if edit.after is None and not edit.unreadable else "write")
        )
        if edit.moved_from:
            touched.append(Touched(path=edit.moved_from, how="remove"))
    if commands:
        from ruledout.shell.touches import printed_by, touched_by

        touched += (
            each for command in commands for each in (*touched_by(command, cwd), *printed_by(command, cwd))
        )
    return [each.but(path=path) for each in touched if (path := repo.own_path(each.path))]


def _from_root(repo: Repo, edit: Change, path: str) -> Change:
    """Rewrite an edit's paths. A file that moves in from outside the root is new here, as it is to `check`."""
    if not edit.moved_from:
        return edit.but(path=path)
    moved_from = repo.own_path(edit.moved_from)
    return edit.but(path=path, moved_from=moved_from, before=edit.before if moved_from else None)
