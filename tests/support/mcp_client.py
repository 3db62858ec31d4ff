"""Call the installed MCP server through the official client."""

from types import SimpleNamespace

import anyio
from mcp import ClientSession, StdioServerParameters, stdio_client
from mcp.types import ListRootsResult, Root

from tests.support.project import RULEDOUT


def with_server(project, conversation, cwd="", args=("mcp",), roots=None):
    """Run `await conversation(call, session)` against one server process, and return its result.

    `roots` is a list of the folders that the client has open. Without it the client offers none.
    """

    async def list_roots(_context):
        return ListRootsResult(roots=[Root(uri=folder.as_uri()) for folder in roots])

    async def main():
        server = StdioServerParameters(
            command=RULEDOUT, args=list(args), env=project.env, cwd=project.root / cwd
        )
        options = {} if roots is None else {"list_roots_callback": list_roots}
        async with stdio_client(server) as streams, ClientSession(*streams, **options) as session:
            await session.initialize()

            async def call(tool, **arguments):
                result = await session.call_tool(tool, arguments)
                assert result.structured_content is None
                return SimpleNamespace(
                    text="".join(part.text for part in result.content), failed=result.is_error
                )

            return await conversation(call, session)

    return anyio.run(main)


def call_tools(project, *calls, cwd=""):
    """Each call is (tool, arguments). Returns the results in order."""

    async def conversation(call, _session):
        return [await call(tool, **arguments) for tool, arguments in calls]

    return with_server(project, conversation, cwd)
