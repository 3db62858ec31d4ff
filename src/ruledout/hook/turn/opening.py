"""Mark where a turn begins. The work tree is looked at only when a tool could first change it unseen."""

from __future__ import annotations

import os
from contextlib import suppress

from ruledout.hook.session import TRIAL
from ruledout.repo.state import fingerprint, shared_dir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.rulebook import Rulebook
    from ruledout.hook.visit import Visit
    from ruledout.repo.root import Repo

_ONLY_SEEN_BEFOREHAND = {"command", "read", "commit"}
_BRING_IN_FILES = ("checkout", "restore", "merge", "cherry-pick")
BASELINE_ENDING = ".baseline"
ORIGINS = "origins"


def turn_folder(repo: Repo, session: str) -> str:
    """Return where a conversation's baselines are kept. It is the same from every worktree of a clone."""
    return os.path.join(
        shared_dir(repo.but(root=repo.git_top)), "sessions", fingerprint(f"{session}\0baselines")
    )


def on_prompt(visit: Visit) -> None:
    """Drop the baselines of a turn that was cut off, since the user may have edited in the meantime."""
    if visit.memory.repo.git_dir and visit.event.session != TRIAL and not visit.event.agent:
        folder = turn_folder(visit.memory.repo, visit.event.session)
        with suppress(OSError):  # a read-only clone keeps no turns
            os.makedirs(folder, exist_ok=True)
            end_turn(folder)


def end_turn(folder: str) -> None:
    for name in os.listdir(folder):
        with suppress(FileNotFoundError):
            os.remove(os.path.join(folder, name))


def before_tool(visit: Visit, rulebook: Rulebook) -> None:
    """Keep the work tree as it is now, if this is the turn's first call that could change it."""
    event, repo = visit.event, visit.memory.repo
    if not (event.may_write and repo.git_top and visit.memory.config.end_of_turn):
        return
    folder = turn_folder(repo, event.session)
    if not os.path.isdir(folder):
        return
    file = os.path.join(folder, fingerprint(repo.git_top) + BASELINE_ENDING)
    if not os.path.exists(file) and _needs_a_baseline(visit, rulebook):
        from ruledout.hook.turn.baseline import save_baseline

        save_baseline(repo, file)
    if "git" in event.command and any(verb in event.command for verb in _BRING_IN_FILES):
        from ruledout.hook.turn.origins import note_origins

        note_origins(visit.script.commands, os.path.join(folder, ORIGINS))


def _needs_a_baseline(visit: Visit, rulebook: Rulebook) -> bool:
    if visit.event.changes and not visit.event.command:  # the hook sees all that an edit does
        return "change" in rulebook.kinds
    return not _ONLY_SEEN_BEFOREHAND.issuperset(rulebook.kinds) and not visit.script.only_looks
