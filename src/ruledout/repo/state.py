"""Where local, never committed state and the user's own files live. A folder may be missing or read-only."""

import os
import sys

from ruledout.repo.root import Repo

_PACKAGES = "packages"
_PERSONAL = "personal"


def worktree_dir(repo: Repo) -> str:
    """For the cache and what each agent has seen."""
    if repo.is_personal:
        return os.path.join(user_dir(), _PERSONAL, fingerprint(repo.root))
    return _state_dir(repo, repo.git_dir)


def shared_dir(repo: Repo) -> str:
    """Shared by all worktrees: consent, capture offsets, the ledger, the log and the inbox."""
    if repo.is_personal:  # shared by all repositories, and kept in none
        return os.path.join(user_dir(), _PERSONAL)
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
    named = os.environ.get("XDG_CACHE_HOME", "")  # a relative one would lead into the work tree
    return os.path.join(named if os.path.isabs(named) else default, "ruledout")


def user_config_dir() -> str:
    """Return the folder of the user's config and records. It is never relative, or a clone could supply it."""
    choices = [os.environ.get("XDG_CONFIG_HOME", "")]
    if sys.platform == "win32":
        choices += (os.environ.get("APPDATA", ""), os.path.expanduser("~/AppData/Roaming"))
    else:
        choices.append(os.path.expanduser("~/.config"))
    return os.path.normpath(os.path.join(next(filter(os.path.isabs, choices), os.devnull), "ruledout"))


def user_config_file() -> str:
    return os.path.join(user_config_dir(), "config.toml")


def personal_store() -> str:
    return os.path.join(user_config_dir(), "decisions")


def personal_views(stores: list[Repo]) -> list[Repo]:
    """Return the worktrees of these stores with the user's own records, or none if the user keeps no store."""
    if not os.path.lexists(personal_store()):
        return []
    return list({view.root: view for view in map(Repo.personal, stores)}.values())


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
