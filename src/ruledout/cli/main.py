"""The command table. A command's module is imported only when it is used."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from ruledout.cache import database
from ruledout.cli.common import current_repo, root_option
from ruledout.errors import RuledoutError
from ruledout.text.plain import printable

# Help section -> command -> its module, which defines `<command>_command`.
_SECTIONS = {
    "Set up": {"init": "init", "uninstall": "init", "doctor": "doctor", "sync": "sync", "demo": "demo"},
    "Record and look up": {
        "add": "add",
        "reject": "add",
        "list": "browse",
        "show": "browse",
        "why": "why",
        "blame": "blame",
        "check": "check",
    },
    "Keep records true": {
        "stale": "stale",
        "review": "review",
        "renew": "lifecycle",
        "retire": "lifecycle",
        "accept": "lifecycle",
    },
    "Find what was never written down": {"capture": "capture", "audit": "audit", "mine": "mine"},
    "See whether it helps": {"stats": "stats", "report": "report"},
    "Run by agents and git": {"mcp": "serve", "hook": "serve", "git-hook": "git_hook"},
}
_MODULES = {name: module for section in _SECTIONS.values() for name, module in section.items()}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in _MODULES else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(9), _load(name).get_short_help_str(66)) for name in names])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RuledoutError as error:
            raise click.ClickException(printable(str(error))) from None
        except BrokenPipeError:  # click ends quietly, as `| head` expects
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            message = f"{where}{error.strerror or error}. Check the path, its permissions and the free space."
            raise click.ClickException(printable(message)) from None
        except database.DatabaseError as error:
            database.discard(database.cache_path(current_repo()))
            raise click.ClickException(f"The cache failed ({error}) and is reset. Run this again.") from None


def _load(name: str) -> click.Command:
    module = import_module(f"ruledout.cli.{_MODULES[name]}")
    command: click.Command = getattr(module, f"{name.replace('-', '_')}_command")
    return command


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ruledout", message="%(prog)s %(version)s")
@root_option
def cli() -> None:
    """Decision memory for coding agents: what you chose, what you ruled out, why, and until when.

    \b
    Examples:
      ruledout init
      ruledout reject yup --use zod --why "weaker type inference"
      ruledout why src/api/users.ts
    """


def run() -> None:
    # On Windows a pipe would get a legacy code page, which lacks much of what records say.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # On Windows click would expand globs and variables, which `--scope 'src/**'` and `$$$` are not meant for.
    cli(prog_name="ruledout", windows_expand_args=False)
