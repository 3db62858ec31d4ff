"""What `make docs` writes into the README and the command reference: the program's own output."""

import os
import subprocess
import sys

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


def demo_output() -> str:
    env = os.environ | {"RULEDOUT_TODAY": "2026-03-02"}
    printed = subprocess.check_output([sys.executable, "-m", "ruledout", "demo"], env=env, encoding="utf-8")
    return f"```text\n{printed}```"
