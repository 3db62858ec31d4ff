"""`forbid`: record one check."""

import os
from typing import Any, cast

import click

from ruledout.cli import common
from ruledout.cli.record_options import field_options, from_yaml
from ruledout.cli.recording import record_from
from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.check_values import CHECKS
from ruledout.records.record import Check, Record, Value
from ruledout.repo.root import with_slashes
from ruledout.rules.all_kinds import CHECK_KINDS, checks_of, flaws_in, kind_named
from ruledout.shell.tools import grammar_of, usual_name
from ruledout.text.plain import clip

_RECORD_OPTIONS = field_options()
"""Every other option sets the check's key of the same name."""
_TITLE_BYTES = 120


@click.command("forbid", params=[*_RECORD_OPTIONS], epilog=f"KIND: {', '.join(CHECK_KINDS)}")
@click.argument("kind", metavar="KIND", type=click.Choice(list(CHECK_KINDS), case_sensitive=False))
@click.argument("values", metavar="VALUE...", nargs=-1, required=True)
@click.option(
    "--unless", multiple=True, help="What passes all the same, in the check's own terms. Repeatable."
)
@click.option("--except-tests", is_flag=True, default=None, help="Let test code pass.")
@click.option(
    "--within",
    metavar="A,B",
    multiple=True,
    help="For text and regex: code, comment, string, commit, subject, pull-request or branch.",
)
@click.option("--ignore-case", is_flag=True, default=None, help="For text and regex.")
@click.option("--language", metavar="A,B", multiple=True, help="For pattern and rule.")
@click.option("--on-branch", metavar="A,B", multiple=True, help="For command: only on these branches.")
@click.option("--allow-types", is_flag=True, default=None, help="For import: let type-only imports pass.")
@click.option("--without", metavar="A,B", multiple=True, help="For change: what must change along with it.")
@click.option(
    "--generated/--not-generated",
    default=None,
    help="For edit and create: whether a script may write these files (default: it may).",
)
@common.json_option
@common.user_option
@common.root_option
def forbid_command(kind: str, values: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Rule out a command, a path, a symbol, a text or an import.

    Put each VALUE in quotes. The record says what it will stop, and is refused if an example fails.

    \b
    Examples:
      ruledout forbid command "git push --force" --why "it loses commits" \\
        --instead "git push --force-with-lease" --stop "git push -f" --allow "git push"
      ruledout forbid edit "src/gen/**" --why "it is generated" --instead "run make gen"
      ruledout forbid symbol console.log --except-tests --why "logs must be structured"
      ruledout forbid text Co-Authored-By --within commit --why "we squash by author"
    """
    memory = common.current_memory()
    if kind == "command":
        _refuse_unquoted_command(values)
    if kind_named(kind).value_is == "globs":
        values = tuple(map(_with_tilde, _from_root(memory, values)))
        options |= {key: _from_root(memory, options[key]) for key in ("unless", "without")}
    check = _check_of(kind, values, options)
    if not kind_named(kind).takes_the_records_scope and options["scope"]:
        check["scope"] = list(_from_root(memory, options["scope"]))
    options["forbid"] = (check, *options["forbid"])
    record_from(memory, {"type": "constraint", "title": _title_for(check)}, options, as_json)


def _from_root(memory: Memory, typed: tuple[str, ...]) -> tuple[str, ...]:
    start = common.start_folder()
    return tuple(scopes.from_root(memory.repo, start, each) for each in common.split_commas(typed))


def _with_tilde(path: str) -> str:
    """Undo the shell's expansion of `~`, or the path would be read as one from the repository's root."""
    home, typed = with_slashes(os.path.expanduser("~")) + "/", with_slashes(path)
    return f"~/{typed.removeprefix(home)}" if typed.startswith(home) else path


def _check_of(kind: str, values: tuple[str, ...], options: dict[str, Any]) -> Check:
    """Build the check, and take its keys out of the options."""
    given: list[Value] = [from_yaml(value) if kind == "rule" else value for value in values]
    check: dict[str, Value | bool] = {kind: given if given[1:] else given[0]}
    for key in sorted(options.keys() - {option.name for option in _RECORD_OPTIONS}):
        value = options.pop(key)
        if isinstance(value, tuple):
            items = value if key == "unless" else common.split_commas(value)
            if items:
                check[key] = list(items) if items[1:] else items[0]
        elif value is not None:
            check[key] = value
    return cast(tuple[Check, ...], CHECKS.read(check))[0]


def _title_for(check: Check) -> str:
    draft = Record(title="", forbid=(check,))
    if flaws := flaws_in(draft):
        raise RuledoutError("\n".join(flaws))
    stopped = ", ".join(kind_named(rule.kind).describe(rule) for rule in checks_of(draft))
    return clip(tr("Ruled out: {what}", what=stopped.replace("`", "")), _TITLE_BYTES)


def _refuse_unquoted_command(values: tuple[str, ...]) -> None:
    """Refuse `forbid command npm install`, which would rule out all of npm and a program `install`."""
    if values[1:] and values[1] in grammar_of(usual_name(values[0])).subcommands:
        raise click.UsageError(
            tr(
                'Each VALUE is a command of its own. Put this one in quotes: "{command}".',
                command=" ".join(values),
            )
        )
