"""VS Code's settings. It gets the MCP server and the instruction block, but no hooks."""

import os
import sys

from ruledout.hosts import wiring
from ruledout.hosts.wiring import AGENTS_FILE, Settings, Wiring, user_path
from ruledout.locales.translation import phrase


def _settings(path: str, *, for_user: bool) -> list[Settings]:
    server = wiring.server(for_user=for_user, table="servers", type="stdio")
    return [Settings(path=path, entries=(server,), comments=True, trailing_commas=True)]


def _users_file() -> str:
    name = os.path.join("Code", "User", "mcp.json")
    if sys.platform == "win32":
        return user_path("~/AppData/Roaming", name, variable="APPDATA")
    if sys.platform == "darwin":
        return user_path("~/Library/Application Support", name)
    return user_path("~/.config", name, variable="XDG_CONFIG_HOME")


WIRING = Wiring(
    title="VS Code",
    for_repo=lambda _root: _settings(".vscode/mcp.json", for_user=False),
    for_user=lambda: _settings(_users_file(), for_user=True),
    instruction_files=(".github/copilot-instructions.md", "CLAUDE.md", AGENTS_FILE),
    reads_every_file=True,
    # Having the editor, or its settings, says nothing about using its agent.
    repo_signs=(".vscode/mcp.json", ".github/copilot-instructions.md"),
    user_signs=(),
    still_to_do=phrase("trust the ruledout server when asked."),
)
