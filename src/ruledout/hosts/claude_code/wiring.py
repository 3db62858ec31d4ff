"""Claude Code's settings. Copilot CLI and Cursor run these hooks too, on Windows in PowerShell."""

from ruledout.hosts import wiring
from ruledout.hosts.claude_code.payloads import FURTHER_HOOKS, HOOKS
from ruledout.hosts.wiring import (
    AGENTS_FILE,
    HOOK,
    MCP,
    NAME,
    PERMISSION,
    SHARED_SERVERS,
    Entry,
    OffSwitch,
    Settings,
    Wiring,
    user_path,
)
from ruledout.locales.translation import phrase

_TOOLS_ALLOWED = Entry(kind=PERMISSION, keys=("permissions", "allow"), value=f"mcp__{NAME}")
# Skips a dialog in which Enter declines the server for good.
_SERVER_ENABLED = Entry(kind=PERMISSION, keys=("enabledMcpjsonServers",), value=NAME)
_ALL_SETTINGS = (".claude/settings.local.json", ".claude/settings.json", "~/.claude/settings.json")


def server(*, for_user: bool) -> Entry:
    """Return our server's entry. Without `alwaysLoad` the model sees only the tools' names."""
    return wiring.server(for_user=for_user, alwaysLoad=True)


def _hooks(*, for_user: bool) -> tuple[Entry, ...]:
    command = wiring.in_sh_or_powershell(wiring.hook_call("claude-code", for_user=for_user))
    return wiring.grouped_hooks(HOOKS, FURTHER_HOOKS, command=command, timeout=wiring.TIMEOUT_SECONDS)


def _for_repo(_root: str) -> list[Settings]:
    return [
        Settings(
            path=".claude/settings.json", entries=(*_hooks(for_user=False), _SERVER_ENABLED, _TOOLS_ALLOWED)
        ),
        Settings(path=SHARED_SERVERS, entries=(server(for_user=False),)),
    ]


def _for_user() -> list[Settings]:
    return [
        Settings(
            path=user_path("~/.claude", "settings.json", variable="CLAUDE_CONFIG_DIR"),
            entries=(*_hooks(for_user=True), _TOOLS_ALLOWED),
        ),
        Settings(
            path=user_path("~", ".claude.json", variable="CLAUDE_CONFIG_DIR"),
            entries=(server(for_user=True),),
        ),
    ]


WIRING = Wiring(
    title="Claude Code",
    for_repo=_for_repo,
    for_user=_for_user,
    # AGENTS.md is read only while there is no CLAUDE.md, so that one is never made.
    instruction_files=("CLAUDE.md", ".claude/CLAUDE.md", AGENTS_FILE),
    repo_signs=(".claude", "CLAUDE.md", ".porque.json"),
    user_signs=("~/.claude", "~/.claude.json"),
    program="claude",
    still_to_do=phrase("start a new session, and trust this folder if asked."),
    why_silent=phrase(
        "the folder is not trusted, or the session began in a subfolder (`init --user` covers that)"
    ),
    off_switches=(
        OffSwitch(files=_ALL_SETTINGS, keys=("disableAllHooks",), value=True, stops=HOOK),
        OffSwitch(files=_ALL_SETTINGS, keys=("disabledMcpjsonServers",), value=NAME, stops=MCP),
    ),
)
