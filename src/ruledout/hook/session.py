"""What one agent in one conversation has been told. Each fact is a file, so that racing hooks need no lock."""

import os
import time

from ruledout.repo.files import place_if_new
from ruledout.repo.root import Repo
from ruledout.repo.state import fingerprint, shared_dir, worktree_dir

TRIAL = "\0trial"
"""The id of a session that `ruledout try` makes up."""
NEEDS_BRIEFING = "needs briefing"
_KEPT_FOR_SECONDS = 30 * 24 * 3600


class Session:
    def __init__(self, folder: str) -> None:
        self._folder = folder

    @classmethod
    def of(cls, repo: Repo, session_id: str, agent: str) -> "Session":
        if session_id == TRIAL:
            return _Unkept("")
        return cls(os.path.join(worktree_dir(repo), "sessions", fingerprint(f"{session_id}\0{agent}")))

    @classmethod
    def of_the_user(cls, repo: Repo, session_id: str) -> "Session":
        """Return the files and verbs that the user has asked for, which hold for subagents too."""
        return cls.of(repo, session_id, "\0the user")

    @classmethod
    def of_the_turn(cls, repo: Repo, session_id: str) -> "Session":
        """Return what holds only until the user's next prompt."""
        return cls.of(repo, session_id, "\0the turn")

    @property
    def context(self) -> "Session":
        """Return the part that the agent loses when its context is compacted or cleared."""
        return type(self)(f"{self._folder}-context")

    def since(self, rewind: str) -> "Session":
        """Return the part that begins at a rewind. Deleting the older part instead would race with parallel calls."""
        return type(self)(f"{self._folder}-{fingerprint(rewind)}") if rewind else self

    def lose_context(self) -> None:
        """Have every record given again, and the briefing at the next prompt."""
        self.context.forget()
        self.context.claim(NEEDS_BRIEFING)

    def has(self, key: str) -> bool:
        return os.path.exists(self._path(key))

    def claim(self, key: str, call: str = "", *, if_unwritable: bool = False) -> bool:
        """Note a fact. True the first time, and again for the same `call`: a doubled hook is no second try."""
        path = self._path(key)
        draft = f"{path}.{os.getpid()}"
        try:
            os.makedirs(self._folder, exist_ok=True)
            with open(draft, "wb") as file:
                file.write(fingerprint(call).encode())
            if not place_if_new(draft, path):  # which never shows a half-written claim
                with open(path, "rb") as file:
                    return bool(call) and file.read() == fingerprint(call).encode()
        except OSError:
            return if_unwritable
        return True

    def claim_for(self, key: str, seconds: float) -> bool:
        """Make a claim that lapses, for events that carry no id."""
        try:
            if abs(time.time() - os.stat(self._path(key)).st_mtime) > seconds:
                os.remove(self._path(key))
        except OSError:
            pass
        return self.claim(key, if_unwritable=True)

    def take(self, key: str) -> bool:
        """Remove a claim. True for the one caller that did."""
        try:
            os.remove(self._path(key))
        except OSError:
            return False
        return True

    def forget(self) -> None:
        if os.path.isdir(self._folder):
            _remove_folder(self._folder)

    def _path(self, key: str) -> str:
        return os.path.join(self._folder, fingerprint(key))


class _Unkept(Session):
    """A session in which everything happens for the first time, and nothing is written."""

    def has(self, key: str) -> bool:
        return False

    def claim(self, key: str, call: str = "", *, if_unwritable: bool = False) -> bool:
        return True

    def take(self, key: str) -> bool:
        return False

    def forget(self) -> None:
        pass


def remove_old_sessions(repo: Repo) -> None:
    """Remove them here and at the top of the clone, where a turn that was cut off leaves its baseline."""
    for state in {worktree_dir(repo), shared_dir(repo.but(root=repo.git_top or repo.root))}:
        _remove_old_folders(os.path.join(state, "sessions"))


def _remove_old_folders(parent: str) -> None:
    try:
        with os.scandir(parent) as sessions:
            old = [
                entry.path for entry in sessions if time.time() - entry.stat().st_mtime > _KEPT_FOR_SECONDS
            ]
    except OSError:
        return
    for folder in old:
        _remove_folder(folder)


def _remove_folder(folder: str) -> None:
    """Remove a folder of claims. `shutil` is too slow to import for every prompt."""
    try:
        for name in os.listdir(folder):
            os.remove(os.path.join(folder, name))
        os.rmdir(folder)
    except OSError:  # another hook is removing it too, or is claiming something anew
        pass
