"""Follow the branch through a script, and spell out what a push would push."""

from __future__ import annotations

import os

from ruledout.repo.root import checked_out_branch, find_repo
from ruledout.shell.invocation import Invocation, Option, invocation_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ruledout.shell.command import Command

_CREATING = ("-b", "-B", "--create", "--force-create", "--orphan")
_CURRENT = ("HEAD", "@", "$(git branch --show-current)", "$(git rev-parse --abbrev-ref HEAD)")


def branch_after(commands: Sequence[Command], folder: str, cwd: str, starts_on: str | None) -> str:
    """Return the branch that a folder would be on after some commands, or "" if that is not known."""
    repo = find_repo(folder)
    first = checked_out_branch(repo) if starts_on is None else starts_on
    if first is None:
        from ruledout.repo import git

        first = git.current_branch(repo)
    branch = first
    for command in commands:
        if command.program != "git" or command.arguments[:1] not in (("checkout",), ("switch",)):
            continue
        where = command.locate(".", cwd)
        if where and find_repo(where).git_top == repo.git_top:
            switched = _switched_to(command, where)
            if switched == "-":
                switched = first if branch != first else ""
            branch = branch if switched is None else switched
    return branch


def branches_made(given: Invocation) -> list[str]:
    """Return the names that a git command gives to new branches."""
    if given.subcommand in ("checkout", "switch", "worktree"):
        return given.values(*_CREATING)
    names = given.operands[1:]
    if given.subcommand != "branch" or not names:
        return []
    if given.has("--move", "-M", "--copy", "-C"):
        return names[-1:]
    only_creates = all(option.name in ("--force", "--track", "--no-track") for option in given.options)
    return names[:1] if only_creates else []


def as_pushed(push: Invocation, branch: str, folder: str) -> Invocation:
    """Rewrite a push as `git push REMOTE BRANCH...`, with the options that its refspecs stand for."""
    remote, *refspecs = push.operands[1:] or ["origin"]
    options, branches = list(push.options), []
    for refspec in refspecs:
        source, colon, destination = refspec.removeprefix("+").partition(":")
        if refspec.startswith("+"):
            options.append(Option(name="--force"))
        if colon and not source:
            options.append(Option(name="--delete"))
        target = destination or source
        branches.append(branch if target in _CURRENT else target.removeprefix("refs/heads/"))
    if push.has("--all", "--mirror", "--branches"):
        from ruledout.repo import git  # starting a program is slow, and few pushes need it

        branches = git.ask(find_repo(folder), "branch", "--format=%(refname:short)").split()
    elif not refspecs and not push.has("--tags"):
        branches = [branch]
    unplaced = [option.but(before=None) for option in options]
    return push.but(operands=["push", remote, *filter(None, branches)], options=unplaced)


def _switched_to(command: Command, folder: str) -> str | None:
    """Return the branch that a checkout goes to, "" for none, or None if it only restores files."""
    given = invocation_of(("git", *command.arguments))
    if made := branches_made(given):
        return made[0]
    names = given.operands[1:]
    if given.has("--detach"):
        return ""
    restores_files = "--" in command.arguments[:-1] or len(names) != 1
    if restores_files or (given.subcommand == "checkout" and os.path.lexists(os.path.join(folder, names[0]))):
        return None
    return names[0].partition("/")[2] if given.has("--track") else names[0]
