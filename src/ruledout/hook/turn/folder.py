"""Name the folder that holds what is known of a turn, and keep in it what a person was asked."""

from __future__ import annotations

import os

from ruledout.hook.session import Session
from ruledout.repo.state import fingerprint, shared_dir

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ruledout.repo.root import Repo

BASELINE_ENDING = ".baseline"
ORIGINS = "origins"


def turn_folder(repo: Repo, session: str) -> str:
    """Return where a conversation's baselines are kept. It is the same from every worktree of a clone."""
    return os.path.join(shared_dir(repo.top()), "sessions", fingerprint(f"{session}\0baselines"))


def questions(repo: Repo, session: str) -> Session:
    """Return what has been put to a person during this turn. No host tells us the answer."""
    return Session(turn_folder(repo, session))


def note_questions(repo: Repo, session: str, keys: Iterable[str]) -> None:
    """Add to `questions`, if a turn has begun."""
    if repo.git_dir and os.path.isdir(turn_folder(repo, session)):
        for key in keys:
            questions(repo, session).claim(key)
