"""Find the commits from which git may have brought files in during a turn. What they hold is not the agent's."""

from __future__ import annotations

import os

from ruledout.hook.turn.baseline import Baseline
from ruledout.hook.turn.status import reflog_of
from ruledout.repo import journal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ruledout.repo.root import Repo
    from ruledout.shell.command import Command

_UNFINISHED = ("MERGE_HEAD", "REBASE_HEAD", "CHERRY_PICK_HEAD")
_OWN_COMMITS = ("commit:", "commit (amend):", "commit (initial):")
_MOST_NAMED = 10


def note_origins(commands: Sequence[Command], file: str) -> None:
    """Note the revisions that a call takes files from without moving HEAD there."""
    from ruledout.shell.invocation import invocation_of

    for command in commands:
        given = invocation_of(("git", *command.arguments)) if command.program == "git" else None
        names = given.operands[1:] if given else []
        if not given or given.subcommand not in ("checkout", "restore", "merge", "cherry-pick"):
            continue
        if given.subcommand == "restore":
            names = given.values("--source")
        elif given.subcommand == "checkout":
            names = names[:1] if names[1:] else []
        journal.append(file, "".join(f"{name}\n" for name in names if name != "HEAD"))


def last_foreign_head(top: Repo, baseline: Baseline) -> str:
    """Return where the turn's last pull, checkout, rebase or reset left HEAD, or "" if it had none."""
    try:
        with open(reflog_of(top), "rb") as reflog:
            reflog.seek(baseline.reflog_bytes)
            moves = reflog.read().decode(errors="replace").splitlines()
    except OSError:
        return ""
    for move in reversed(moves):
        commits, _, action = move.partition("\t")
        old, new = [*commits.split(" "), ""][:2]
        if old != new and not action.startswith(_OWN_COMMITS):
            return new
    return ""


def origins_of(top: Repo, baseline: Baseline, base: str, noted_in: str) -> list[str]:
    """List the revisions, given the commit that the turn's work stands on."""
    origins = journal.read_lines(noted_in)[-_MOST_NAMED:]
    origins += (name for name in _UNFINISHED if os.path.exists(os.path.join(top.git_dir or "", name)))
    if base != baseline.head:
        origins += [baseline.head, base]
    if baseline.stash:
        origins += [baseline.stash, f"{baseline.stash}^3"]  # the third parent holds what was untracked
    return list(filter(None, origins))
