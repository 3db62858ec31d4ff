"""Windsurf's settings. It gets the MCP server and the instruction block, but no hooks."""

from ruledout.hosts import wiring
from ruledout.hosts.wiring import AGENTS_FILE, Settings, Wiring, user_path
from ruledout.locales.translation import phrase


def _for_repo(_root: str) -> list[Settings]:
    return [Settings(path=".devin/mcp_config.json", entries=(wiring.server(for_user=False),), comments=True)]


def _for_user() -> list[Settings]:
    path = user_path("~/.codeium/windsurf", "mcp_config.json")
    return [Settings(path=path, entries=(wiring.server(for_user=True),))]


WIRING = Wiring(
    title="Windsurf",
    for_repo=_for_repo,
    for_user=_for_user,
    instruction_files=(AGENTS_FILE,),
    repo_signs=(".windsurf", ".windsurfrules", ".devin"),
    user_signs=("~/.codeium/windsurf",),
    still_to_do=phrase(
        "reload its MCP servers. Cascade, its older agent, sees only what `init --user` installs."
    ),
)
