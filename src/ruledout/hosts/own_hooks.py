"""Find a host's own hooks without parsing its settings. Claude Code's, which it may also run, then step aside."""

import os
import re

from ruledout.hosts.registry import wiring_of
from ruledout.hosts.wiring import HOOK, OUR_HOOK
from ruledout.repo import consent
from ruledout.repo.files import MEGABYTE, read_bytes
from ruledout.repo.root import Repo


def has_own_hooks(host: str, repo: Repo) -> bool:
    top = repo.git_top or repo.root  # a package's own settings are not loaded, though it has its own store
    return any(map(holds_our_hook, hook_files(host, repo, top)))


def hook_files(host: str, repo: Repo, root: str) -> list[str]:
    """Return where the host's hooks would be: below `root`, and the user's own if they act in this clone."""
    wiring = wiring_of(host)
    files = wiring.for_repo(root)
    if consent.is_given(repo, consent.HOOKS):
        files += wiring.for_user()
    return [
        os.path.join(root, settings.path)
        for settings in files
        if any(entry.kind == HOOK for entry in settings.entries)
    ]


def holds_our_hook(path: str) -> bool:
    try:
        content = read_bytes(path, MEGABYTE)
    except (OSError, ValueError):
        return False
    return re.search(OUR_HOOK.encode(), content) is not None
