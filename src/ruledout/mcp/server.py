"""Start the MCP server, with the tools that the repository calls for."""

import os
from collections.abc import Callable
from contextlib import nullcontext
from importlib.metadata import version

from mcp.server import MCPServer
from mcp.types import ToolAnnotations

from ruledout.mcp import tools
from ruledout.mcp.workspace import NOT_SET_UP, Workspace
from ruledout.repo.root import PORQUE_CONFIG_FILE, find_repo

_INSTRUCTIONS = (
    "The team's decisions and rejected options. Call decisions_check before you propose a library, a design "
    "or a change of approach. Call decisions_record when the user settles or turns down something that will "
    "last."
)
_READS = ToolAnnotations(read_only_hint=True, open_world_hint=False)
_ADDS = ToolAnnotations(read_only_hint=False, destructive_hint=False, open_world_hint=False)


def serve(given_root: str | None, *, for_user: bool) -> None:
    """Answer a client over stdio until it leaves."""
    workspace = Workspace.at_launch(given_root, for_user=for_user)
    server = MCPServer(
        "ruledout",
        instructions=NOT_SET_UP if workspace.is_known_to_be_off() else _INSTRUCTIONS,
        version=version("ruledout"),
        log_level="WARNING",
        lifespan=lambda _server: nullcontext(workspace),
    )
    offered: list[tuple[Callable[..., str], ToolAnnotations]] = [
        (tools.decisions_check, _READS),
        (tools.decisions_record, _ADDS),
        (tools.decisions_stale, _READS),
    ]
    if os.path.exists(find_repo(workspace.start).path(PORQUE_CONFIG_FILE)):
        offered += [(tools.porque_why, _READS), (tools.porque_record, _ADDS)]
    for tool, annotations in offered:
        server.add_tool(
            tool,
            description=" ".join((tool.__doc__ or "").split()),
            annotations=annotations,
            structured_output=False,  # given structured content, some hosts drop the text
        )
    server.prompt(name="compile", description=tools.compile_rules.__doc__)(
        lambda: tools.compile_rules(workspace)
    )
    server.run()
