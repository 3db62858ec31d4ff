"""Where local, never committed state lives. The folders may not exist yet, and may be read-only."""

import os
import sys

from ruledout.repo.root import Repo

_PACKAGES = "packages"


def worktree_dir(repo: Repo) -> str:
    """For the cache and what each agent has seen."""
    return _state_dir(repo, repo.git_dir)


def shared_dir(repo: Repo) -> str:
    """Shared by all worktrees: consent, capture offsets, the ledger, the log and the inbox."""
    return _state_dir(repo, repo.common_dir)


def knows_a_package(repo: Repo) -> bool:
    """Tell whether a store below the top of this worktree has been opened. That costs no search for one."""
    return bool(repo.git_dir) and os.path.isdir(os.path.join(repo.git_dir or "", "ruledout", _PACKAGES))


def user_dir() -> str:
    """Shared by all of this user's repositories."""
    if sys.platform == "win32":
        default = os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/AppData/Local")
    else:
        default = os.path.expanduser("~/Library/Caches" if sys.platform == "darwin" else "~/.cache")
    return os.path.join(os.environ.get("XDG_CACHE_HOME") or default, "ruledout")


def fingerprint(text: str) -> str:
    """A short name for any text, safe as a file name. Not for secrets: `hashlib` is slow to import."""
    import zlib

    data = text.encode(errors="surrogatepass")
    return f"{zlib.crc32(data):08x}{zlib.crc32(data[::-1]):08x}"


def _state_dir(repo: Repo, git_dir: str | None) -> str:
    if git_dir is None or repo.git_top is None:
        return os.path.join(user_dir(), "folders", fingerprint(repo.root))
    if repo.root == repo.git_top:
        return os.path.join(git_dir, "ruledout")
    return os.path.join(git_dir, "ruledout", _PACKAGES, fingerprint(repo.root[len(repo.git_top) :]))
