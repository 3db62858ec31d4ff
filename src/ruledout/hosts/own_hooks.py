"""Tell whether a host has hooks of its own, so that Claude Code's, which it also runs, can step aside."""

import os
import re

from ruledout.hosts.registry import wiring_of
from ruledout.hosts.wiring import HOOK, OUR_HOOK, Settings
from ruledout.repo import consent
from ruledout.repo.files import MEGABYTE, read_bytes
from ruledout.repo.root import Repo


def has_own_hooks(host: str, repo: Repo) -> bool:
    wiring = wiring_of(host)
    top = repo.git_top or repo.root  # a package's own settings are not loaded, though it has its own store
    files = wiring.for_repo(top)
    if consent.is_given(repo, consent.HOOKS):
        files += wiring.for_user()
    return any(_holds_our_hook(settings, top) for settings in files)


def _holds_our_hook(settings: Settings, root: str) -> bool:
    if not any(entry.kind == HOOK for entry in settings.entries):
        return False
    try:
        content = read_bytes(os.path.join(root, settings.path), MEGABYTE)
    except (OSError, ValueError):
        return False
    return re.search(OUR_HOOK.encode(), content) is not None
