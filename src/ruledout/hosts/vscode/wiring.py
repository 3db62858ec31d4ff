"""VS Code's settings. It reads Copilot CLI's hook files, so a file of its own would run every hook twice."""

import os
import sys

from ruledout.hosts import wiring
from ruledout.hosts.copilot import wiring as copilot
from ruledout.hosts.wiring import AGENTS_FILE, Settings, Wiring, user_path
from ruledout.locales.translation import phrase


def users_file(name: str) -> str:
    """Return the path of a file or folder in VS Code's user folder."""
    name = os.path.join("Code", "User", name)
    if sys.platform == "win32":
        return user_path("~/AppData/Roaming", name, variable="APPDATA")
    if sys.platform == "darwin":
        return user_path("~/Library/Application Support", name)
    return user_path("~/.config", name, variable="XDG_CONFIG_HOME")


def _settings(hooks_file: str, servers_file: str, *, for_user: bool) -> list[Settings]:
    server = wiring.server(for_user=for_user, table="servers", type="stdio")
    return [
        Settings(path=hooks_file, entries=copilot.hooks(for_user=for_user)),
        Settings(path=servers_file, entries=(server,), comments=True, trailing_commas=True),
    ]


def _for_user() -> list[Settings]:
    hooks_file = user_path("~/.copilot", copilot.USERS_HOOKS_FILE)  # it does not heed COPILOT_HOME
    return _settings(hooks_file, users_file("mcp.json"), for_user=True)


WIRING = Wiring(
    title="VS Code",
    for_repo=lambda _root: _settings(copilot.HOOKS_FILE, ".vscode/mcp.json", for_user=False),
    for_user=_for_user,
    borrows_its_hooks=True,
    instruction_files=(".github/copilot-instructions.md", "CLAUDE.md", AGENTS_FILE),
    reads_every_file=True,
    # Having the editor, or its settings, says nothing about using its agent.
    repo_signs=(".vscode/mcp.json", ".github/copilot-instructions.md"),
    user_signs=(),
    still_to_do=phrase("trust the ruledout server when asked."),
    why_silent=phrase("the workspace is not trusted, or your organisation has turned hooks off"),
)
