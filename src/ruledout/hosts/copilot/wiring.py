"""Copilot CLI's settings."""

import os

from ruledout.hosts import wiring
from ruledout.hosts.claude_code.wiring import server as shared_server
from ruledout.hosts.copilot.payloads import FURTHER_HOOKS, HOOKS
from ruledout.hosts.wiring import AGENTS_FILE, SHARED_SERVERS, Entry, Settings, Wiring, user_path
from ruledout.locales.translation import phrase, tr

HOOKS_FILE = ".github/hooks/ruledout.json"
USERS_HOOKS_FILE = "hooks/ruledout.json"
_OWN_SERVERS = ".github/mcp.json"


def hooks(*, for_user: bool) -> tuple[Entry, ...]:
    def handler_for(event: str) -> dict[str, object]:
        call = wiring.hook_call("copilot", event, for_user=for_user)
        lines = {"bash": wiring.in_sh(call), "powershell": wiring.in_powershell(call)}
        return {"type": "command", **lines, "timeoutSec": wiring.TIMEOUT_SECONDS}

    return (wiring.FORMAT_VERSION, *wiring.hooks(HOOKS, FURTHER_HOOKS, handler_for))


def _for_repo(root: str) -> list[Settings]:
    has_own = os.path.exists(os.path.join(root, _OWN_SERVERS))
    uses_own = has_own and not os.path.exists(os.path.join(root, SHARED_SERVERS))
    shared = Settings(path=SHARED_SERVERS, entries=(shared_server(for_user=False),), is_wanted=not uses_own)
    if uses_own:
        shared.warning_if_created = tr(
            "Copilot ignores {own} once {shared} exists. Copy its servers there.",
            own=_OWN_SERVERS,
            shared=SHARED_SERVERS,
        )
    return [
        Settings(path=HOOKS_FILE, entries=hooks(for_user=False)),
        shared,
        Settings(path=_OWN_SERVERS, entries=(wiring.server(for_user=False),), is_wanted=uses_own),
    ]


def _for_user() -> list[Settings]:
    return [
        Settings(
            path=user_path("~/.copilot", USERS_HOOKS_FILE, variable="COPILOT_HOME"),
            entries=hooks(for_user=True),
        ),
        Settings(
            path=user_path("~/.copilot", "mcp-config.json", variable="COPILOT_HOME"),
            entries=(wiring.server(for_user=True, tools=["*"]),),
        ),
    ]


WIRING = Wiring(
    title="Copilot CLI",
    for_repo=_for_repo,
    for_user=_for_user,
    instruction_files=(".github/copilot-instructions.md", "CLAUDE.md", "GEMINI.md", AGENTS_FILE),
    reads_every_file=True,
    repo_signs=(".github/hooks", ".github/copilot-instructions.md", _OWN_SERVERS),
    user_signs=("~/.copilot",),
    program="copilot",
    still_to_do=phrase("trust this folder when asked. With `copilot -p`, pass --trust-folder."),
    why_silent=phrase(
        "the folder is not trusted: `copilot -p` skips hooks silently unless given --trust-folder"
    ),
)
