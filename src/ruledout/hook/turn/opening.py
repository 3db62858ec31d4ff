"""Look at the work tree when a tool could first change it unseen, and no sooner."""

from __future__ import annotations

import os

from ruledout.hook.turn.folder import BASELINE_ENDING, ORIGINS, turn_folder
from ruledout.repo.state import fingerprint, knows_a_package

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.rulebook import Rulebook
    from ruledout.hook.visit import Visit

_ONLY_SEEN_BEFOREHAND = {"command", "read", "commit"}
_BRING_IN_FILES = ("checkout", "restore", "merge", "cherry-pick")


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
    changes = visit.event.changes
    if changes and not any(change.unreadable for change in changes):  # the hook sees all that it does
        return "change" in rulebook.kinds
    # A script can write into a package that has records of its own without naming it.
    may_matter = not _ONLY_SEEN_BEFOREHAND.issuperset(rulebook.kinds) or knows_a_package(visit.memory.repo)
    return may_matter and not visit.script.only_looks
