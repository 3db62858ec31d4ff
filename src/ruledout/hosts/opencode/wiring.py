"""OpenCode's settings. It has no command hooks, so `plugin.js` stands in for them."""

import os

from ruledout.hosts import wiring
from ruledout.hosts.wiring import (
    AGENTS_FILE,
    HOOK,
    MCP,
    NAME,
    VERSION,
    Entry,
    OffSwitch,
    Settings,
    Wiring,
    user_path,
)
from ruledout.locales.translation import phrase

_FOLDER = ".opencode"
_ALL_SETTINGS = (f"{_FOLDER}/opencode.json", "~/.config/opencode/opencode.json")
# OpenCode would write this into a file that lacks it, and `uninstall` could then not give the file back.
_SCHEMA = Entry(kind=VERSION, keys=("$schema",), value="https://opencode.ai/config.json")


def _plugin(*, for_user: bool) -> Entry:
    with open(os.path.join(os.path.dirname(__file__), "plugin.js"), encoding="utf-8") as file:
        text = file.read()
    if for_user:
        text = text.replace("const IS_THE_USERS = false", "const IS_THE_USERS = true")
    return Entry(kind=HOOK, keys=("plugin",), value=text)


def _settings(folder: str, *, for_user: bool) -> list[Settings]:
    command = [NAME, *wiring.server_arguments(for_user=for_user)]
    server = Entry(kind=MCP, keys=("mcp", NAME), value={"type": "local", "command": command})
    return [
        Settings(path=f"{folder}/plugins/{NAME}.js", entries=(_plugin(for_user=for_user),), is_plugin=True),
        Settings(
            path=f"{folder}/opencode.json", entries=(_SCHEMA, server), comments=True, trailing_commas=True
        ),
    ]


WIRING = Wiring(
    title="OpenCode",
    for_repo=lambda _root: _settings(_FOLDER, for_user=False),
    # On macOS and Windows too.
    for_user=lambda: _settings(user_path("~/.config", "opencode", variable="XDG_CONFIG_HOME"), for_user=True),
    # CLAUDE.md is read only while there is no AGENTS.md, and is never the one to make.
    instruction_files=(AGENTS_FILE, "CLAUDE.md", AGENTS_FILE),
    repo_signs=(_FOLDER, "opencode.json", "opencode.jsonc"),
    user_signs=("~/.config/opencode",),
    program="opencode",
    still_to_do=phrase("restart it, so that it loads the plugin."),
    why_silent=phrase("OpenCode was not restarted, or runs with --pure"),
    off_switches=(OffSwitch(files=_ALL_SETTINGS, keys=("mcp", NAME, "enabled"), value=False, stops=MCP),),
)
