"""What `make docs` writes into the command reference: the program's own output."""

import click

from ruledout.cli.main import cli


def command_reference() -> str:
    root = click.Context(cli, info_name="ruledout", terminal_width=100, **cli.context_settings)
    pages = [f"```text\n{cli.get_help(root)}\n```"]
    for name in cli.list_commands(root):
        command = cli.get_command(root, name)
        context = click.Context(command, parent=root, info_name=name)
        pages.append(f"## {name}\n\n```text\n{command.get_help(context)}\n```")
    return "\n\n".join(pages)
