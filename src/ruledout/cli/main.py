"""The command table. A command's module is imported only when that command is used."""

import errno
import io
import os
import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

import click

from ruledout.cache import database
from ruledout.cli.click_language import translate_click
from ruledout.cli.common import as_hint, current_repo, root_option, speak_as_configured
from ruledout.errors import RuledoutError
from ruledout.locales.translation import template, tr
from ruledout.repo.files import is_broken_pipe
from ruledout.text.plain import printable
from ruledout.text.quoting import split_by_cmd

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Help section -> command -> its module, which defines `<command>_command`, and its line in the help.
_SECTIONS = {
    "Set up": {
        "init": ("init", "Set up the store, and connect your agents to it."),
        "uninstall": ("init", "Take out what `init` put in."),
        "doctor": ("doctor", "Check the records, each agent's set-up, and capture."),
        "sync": ("sync", "Rewrite the context block and, if it is on, the store's index."),
        "demo": ("demo", "See what an agent is told, before and after a record expires."),
    },
    "Record and look up": {
        "rule": ("compiling", "Say a rule in plain words, and have it enforced."),
        "add": ("add", "Record a decision, a rejection or a constraint."),
        "reject": ("add", "Rule out a package, an image or a technology."),
        "forbid": ("forbid", "Rule out a command, a path, a symbol, a text or an import."),
        "try": ("trying", "Show what an agent would be told, and why."),
        "list": ("browse", "List the live records, newest first."),
        "show": ("browse", "Show one record in full."),
        "why": ("why", "Show the records that govern a path or mention a topic."),
        "blame": ("blame", "Show the commit and the records behind each run of lines."),
        "check": ("check", "Check this branch against the records, or search them."),
        "scan": ("scan", "List every place that goes against a live record."),
    },
    "Keep records true": {
        "edit": ("edit", "Change a record, with the flags of `add` or in your editor."),
        "compile": ("compiling", "Add checks and keywords to records that exist, ADRs included."),
        "stale": ("stale", "List expired records, then those that expire within 14 days."),
        "review": ("review", "Go through the records that need a person, one key for each."),
        "renew": ("lifecycle", "Confirm that records still hold, and restart their lifetime."),
        "retire": ("lifecycle", "Mark records as no longer holding."),
        "accept": ("lifecycle", "Make proposed records live."),
    },
    "Find what was never written down": {
        "capture": ("capture", "Record what was decided in conversations with agents."),
        "audit": ("audit", "Find rules in agent instruction files that never end."),
        "mine": ("mine", "Propose records for what the git history ruled out."),
    },
    "See whether it helps": {
        "stats": ("stats", "Show how often records were used, and what that cost."),
        "report": ("report", "Write the records as one self-contained HTML page."),
    },
    "Run by agents and git": {
        "mcp": ("serve", "Serve the records to an MCP client, over stdio."),
        "hook": ("serve", "Answer one event from an agent, read on standard input."),
        "git-hook": ("git_hook", "Add `Decision: ID` trailers to commit messages."),
    },
}
_MODULES = {name: module for section in _SECTIONS.values() for name, (module, _) in section.items()}
_STAND_INS = {
    name: click.Command(name, short_help=summary)
    for section in _SECTIONS.values()
    for name, (_, summary) in section.items()
}
"""Enough to list, complete and suggest the commands without importing any."""


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            return None
        module = import_module(f"ruledout.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name.replace('-', '_')}_command")
        return command

    def shell_complete(self, ctx: click.Context, incomplete: str) -> "list[CompletionItem]":
        options = click.Command.shell_complete(self, ctx, incomplete)
        listing = click.Group(commands=_STAND_INS, add_help_option=False)
        commands = listing.shell_complete(click.Context(listing), incomplete)
        for item in commands:
            item.help = template(item.help or "")
        return commands + options

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _MODULES))
        for title, commands in _SECTIONS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, (_, summary) in commands.items()])

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command, and turn each expected failure into a message and exit 1."""
        try:
            _refuse_split_quotation()
            return super().invoke(ctx)
        except RuledoutError as error:
            message = str(error)
        except OSError as error:
            if is_broken_pipe(error):  # click then ends quietly, as `| head` expects
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the last flush fails too
                raise BrokenPipeError(errno.EPIPE, error.strerror) from None
            cause = error.strerror or str(error)
            if error.filename:
                cause = f"{error.filename}: {cause}"
            message = tr("{cause}. Check the path, its permissions and the free space.", cause=cause)
        except database.DatabaseError as error:
            database.discard(database.cache_path(current_repo()))
            message = tr("The cache failed ({cause}) and is reset. Run this again.", cause=error)
        raise click.ClickException(printable(as_hint(message)))


def _refuse_split_quotation() -> None:
    """Stop before `reject yup --why 'too slow'`, typed in cmd, rules out a package named `slow'`."""
    if os.name == "nt" and (text := split_by_cmd(sys.argv[1:])):
        raise RuledoutError(
            tr(
                "{text} arrived as several words, since cmd knows no single quotes. Use double ones.",
                text=text,
            )
        )


@click.group(cls=_LazyGroup, commands=_STAND_INS, context_settings={"help_option_names": ["-h", "--help"]})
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
    """Run the command line, and exit."""
    # On Windows a pipe would get a legacy code page, which lacks much of what records say.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    speak_as_configured(os.curdir)
    translate_click()
    # On Windows click would expand globs and variables, which `--scope 'src/**'` and `$$$` are not meant for.
    cli(prog_name="ruledout", windows_expand_args=False)
