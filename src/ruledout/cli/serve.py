"""`mcp` and `hook`, which agents run."""

import click

from ruledout.cli.common import given_root, print_json, root_option
from ruledout.hook.main import run_and_exit
from ruledout.hosts.wiring import mcp_config


@click.command("mcp")
@click.option("--print-config", is_flag=True, help="Print the JSON that an MCP client needs, and exit.")
@click.option("--user", "for_user", is_flag=True, help="Act only in clones where you have run `init`.")
@root_option
def mcp_command(*, print_config: bool, for_user: bool) -> None:
    """Serve the records to an MCP client, over stdio.

    \b
    Examples:
      ruledout mcp --root ~/src/shop
      ruledout mcp --print-config
    """
    if print_config:
        print_json(mcp_config(for_user=for_user))
    else:
        from ruledout.mcp.server import serve  # the MCP library is slow to import

        serve(given_root(), for_user=for_user)


@click.command("hook", context_settings={"ignore_unknown_options": True})
@click.argument("host", default="", metavar="HOST")
@click.argument("words", nargs=-1, metavar="[EVENT]")
@root_option
def hook_command(host: str, words: tuple[str, ...]) -> None:
    """Answer one event from an agent, read on standard input.

    `init` installs this command. It always exits 0, and takes the repository from the event unless --root is
    given.

    \b
    Example:
      ruledout hook claude-code < event.json
    """
    run_and_exit(host, list(words), given_root())
