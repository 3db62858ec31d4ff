"""Every host that `init` can set up. A host's module is imported only when it is asked for."""

from __future__ import annotations

import os
import re

from ruledout.hosts.wiring import HOOK, NAME, OUR_HOOK, Settings, Wiring, server

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.hosts.events import Event
    from ruledout.repo.root import Repo

HOSTS = ("claude-code", "codex", "gemini", "copilot", "cursor", "windsurf", "vscode")


def wiring_of(host: str) -> Wiring:
    match host:
        case "claude-code":
            from ruledout.hosts.claude_code.wiring import WIRING
        case "codex":
            from ruledout.hosts.codex.wiring import WIRING
        case "gemini":
            from ruledout.hosts.gemini.wiring import WIRING
        case "copilot":
            from ruledout.hosts.copilot.wiring import WIRING
        case "cursor":
            from ruledout.hosts.cursor.wiring import WIRING
        case _:
            from ruledout.hosts.editors import VSCODE, WINDSURF

            return {"windsurf": WINDSURF, "vscode": VSCODE}[host]
    return WIRING


def mcp_config(*, for_user: bool) -> dict[str, object]:
    """The shape that most MCP clients accept."""
    return {"mcpServers": {NAME: server(for_user=for_user).value}}


def steps_aside(event: Event, repo: Repo) -> bool:
    """Whether this event, sent to another host's hook, also reaches a hook of its sender's own."""
    from ruledout.repo import consent

    own = wiring_of(event.host)
    top = repo.git_top or repo.root  # a package's own settings are not loaded, though it has its own store
    if any(_has_our_hook(settings, top) for settings in own.for_repo(top)):
        return True
    return consent.is_given(repo, consent.HOOKS) and any(_has_our_hook(each, top) for each in own.for_user())


def _has_our_hook(settings: Settings, root: str) -> bool:
    from ruledout.repo.files import MEGABYTE, read_bytes

    if not any(entry.kind == HOOK for entry in settings.entries):
        return False
    try:
        content = read_bytes(os.path.join(root, settings.path), MEGABYTE)
    except (OSError, ValueError):
        return False
    return re.search(OUR_HOOK.encode(), content) is not None
