"""Call the installed MCP server through the official client."""

from types import SimpleNamespace

import anyio
from mcp import ClientSession, StdioServerParameters, stdio_client

from tests.support.project import RULEDOUT


def with_server(project, conversation, cwd="", args=("mcp",)):
    """Run `await conversation(call, session)` against one server process, and return its result."""

    async def main():
        server = StdioServerParameters(
            command=RULEDOUT, args=list(args), env=project.env, cwd=project.root / cwd
        )
        async with stdio_client(server) as streams, ClientSession(*streams) as session:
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
