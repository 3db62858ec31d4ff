"""Cursor's settings."""

from ruledout.hosts import wiring
from ruledout.hosts.cursor.payloads import FURTHER_HOOKS, HOOKS
from ruledout.hosts.wiring import AGENTS_FILE, Settings, Wiring, user_path
from ruledout.locales.translation import phrase


def _settings(folder: str, *, for_user: bool) -> list[Settings]:
    # One simple command: Cursor hands over the payload by writing a heredoc after it, or a pipe before it.
    # A missing program then exits non-zero, which Cursor lets through.
    command = wiring.without_stderr(wiring.hook_call("cursor", for_user=for_user))
    handler = {"command": command, "timeout": wiring.TIMEOUT_SECONDS}
    hooks = wiring.hooks(HOOKS, FURTHER_HOOKS, lambda _event: handler)
    # No working directory is promised to a server.
    server = wiring.server("--root", "${workspaceFolder}", for_user=for_user, type="stdio")
    files = {"hooks.json": (wiring.FORMAT_VERSION, *hooks), "mcp.json": (server,)}
    return [
        Settings(path=f"{folder}/{name}", entries=entries, comments=True, trailing_commas=True)
        for name, entries in files.items()
    ]


WIRING = Wiring(
    title="Cursor",
    for_repo=lambda _root: _settings(".cursor", for_user=False),
    for_user=lambda: _settings(user_path("~", ".cursor"), for_user=True),
    instruction_files=(AGENTS_FILE,),
    repo_signs=(".cursor", ".cursorrules"),
    user_signs=("~/.cursor",),
    program="cursor-agent",
    still_to_do=phrase("trust this workspace, and switch on the ruledout server in its MCP settings."),
    why_silent=phrase("the workspace is not trusted, or Cursor was started without your shell's PATH"),
)
