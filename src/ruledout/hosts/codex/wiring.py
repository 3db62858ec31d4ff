"""Codex's settings."""

from ruledout.hosts import wiring
from ruledout.hosts.codex.payloads import FURTHER_HOOKS, HOOKS
from ruledout.hosts.wiring import AGENTS_FILE, Entry, Settings, Wiring, user_path
from ruledout.locales.translation import phrase, tr

_END_TIMEOUT_SECONDS = 3
"""Codex warns of a longer one at every start."""


def _server(*, for_user: bool) -> Entry:
    """Return our server's entry, with its tools listed: they are otherwise hidden until searched for."""
    return wiring.server(for_user=for_user, table="mcp_servers", omit_tools_from=["deferred"])


def _hooks(path: str, *, for_user: bool) -> Settings:
    call = wiring.hook_call("codex", for_user=for_user)
    lines = {"command": wiring.in_sh(call), "commandWindows": wiring.in_cmd_or_powershell(call)}

    def fields(event: str) -> dict[str, object]:
        timeout = _END_TIMEOUT_SECONDS if event == "SessionEnd" else wiring.TIMEOUT_SECONDS
        return {"hooks": [{"type": "command", **lines, "timeout": timeout}]}

    entries = wiring.hooks(HOOKS, FURTHER_HOOKS, fields)
    warning = tr('Codex skips a new hook until you approve it under "Hooks need review".')
    return Settings(path=path, entries=entries, warning_if_extended=warning)


def _for_repo(_root: str) -> list[Settings]:
    return [
        _hooks(".codex/hooks.json", for_user=False),
        Settings(path=".codex/config.toml", entries=(_server(for_user=False),)),
    ]


def _for_user() -> list[Settings]:
    return [
        _hooks(user_path("~/.codex", "hooks.json", variable="CODEX_HOME"), for_user=True),
        Settings(
            path=user_path("~/.codex", "config.toml", variable="CODEX_HOME"),
            entries=(_server(for_user=True),),
        ),
    ]


WIRING = Wiring(
    title="Codex",
    for_repo=_for_repo,
    for_user=_for_user,
    instruction_files=("AGENTS.override.md", AGENTS_FILE),
    instruction_limit=("project_doc_max_bytes", 32 * 1024),
    repo_signs=(".codex",),
    user_signs=("~/.codex",),
    program="codex",
    still_to_do=phrase(
        'start `codex` here, trust this folder, and approve the hooks under "Hooks need review".'
    ),
    why_silent=phrase(
        "the folder is not trusted, or the hooks are not approved: `codex exec` skips them silently"
    ),
)
