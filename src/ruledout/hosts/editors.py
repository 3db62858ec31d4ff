"""Editors that get the MCP server and a rules file, but no hooks."""

import os
import sys

from ruledout.hosts import wiring
from ruledout.hosts.wiring import AGENTS_FILE, Settings, Wiring, user_path

WINDSURF = Wiring(
    title="Windsurf",
    for_repo=lambda _root: [
        Settings(path=".devin/mcp_config.json", entries=(wiring.server(for_user=False),), comments=True)
    ],
    for_user=lambda: [
        Settings(
            path=user_path("~/.codeium/windsurf", "mcp_config.json"), entries=(wiring.server(for_user=True),)
        )
    ],
    instruction_files=(AGENTS_FILE,),
    repo_signs=(".windsurf", ".windsurfrules", ".devin"),
    user_signs=("~/.codeium/windsurf",),
    still_to_do="reload its MCP servers. Cascade, its older agent, sees only what `init --user` installs.",
)


def _vscode_settings(path: str, *, for_user: bool) -> list[Settings]:
    server = wiring.server(for_user=for_user, table="servers", type="stdio")
    return [Settings(path=path, entries=(server,), comments=True, trailing_commas=True)]


def _vscode_user_file() -> str:
    folder, variable = {
        "win32": ("~/AppData/Roaming", "APPDATA"),
        "darwin": ("~/Library/Application Support", ""),
    }.get(sys.platform, ("~/.config", "XDG_CONFIG_HOME"))
    return user_path(folder, os.path.join("Code", "User", "mcp.json"), variable=variable)


VSCODE = Wiring(
    title="VS Code",
    for_repo=lambda _root: _vscode_settings(".vscode/mcp.json", for_user=False),
    for_user=lambda: _vscode_settings(_vscode_user_file(), for_user=True),
    instruction_files=(".github/copilot-instructions.md", "CLAUDE.md", AGENTS_FILE),
    reads_every_file=True,
    # Having the editor, or its settings, says nothing about using its agent.
    repo_signs=(".vscode/mcp.json", ".github/copilot-instructions.md"),
    user_signs=(),
    still_to_do="trust the ruledout server when asked.",
)
