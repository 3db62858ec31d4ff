"""`add` and `reject`."""

from typing import Any

import click

from ruledout.cli.common import (
    current_memory,
    json_option,
    root_option,
    split_commas,
    user_option,
)
from ruledout.cli.record_options import field_options
from ruledout.cli.recording import record_from
from ruledout.locales.translation import tr
from ruledout.rules.package import ANY_NEW


@click.command("add", params=field_options())
@click.argument("words", metavar="[TITLE]", nargs=-1)
@json_option
@user_option
@root_option
def add_command(words: tuple[str, ...], as_json: bool, **options: Any) -> None:
    """Record a decision, a rejection or a constraint.

    A title and a reason are enough. The type defaults to `decision`, or with --title to `rejected`. In a
    terminal, your editor opens when no text is given.

    \b
    Examples:
      ruledout add "Keep sessions in Postgres" --why "Redis failover took 8 s" --rejects redis
      ruledout add "Money is integer cents" --type constraint --why "floats round" \\
        --forbid 'typescript:parseFloat($$$)' --scope src/billing
      ruledout add "Keep sessions in Redis" --why "failover is 200 ms now" --supersedes postgres
    """
    statement = _as_title(words)
    if bool(statement) == bool(options["title"]):
        raise click.UsageError(tr("Give the title once: as TITLE, or with --title."))
    defaults = {"title": statement, "type": "decision" if statement else "rejected"}
    record_from(current_memory(), defaults, options, as_json)


@click.command("reject", params=field_options())
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--use", "chosen", metavar="NAME", help="What to use instead.")
@json_option
@user_option
@root_option
def reject_command(names: tuple[str, ...], chosen: str | None, as_json: bool, **options: Any) -> None:
    """Rule out a package, an image or a technology.

    Agents are told, and the guard stops an edit or an install command that brings it in.

    \b
    Examples:
      ruledout reject yup --use zod --why "weaker type inference" --scope "src/api/**"
      ruledout reject moment --why "too large while we ship to 3G phones" --enforce block
    """
    memory = current_memory()
    names = split_commas(names)
    if not names or (chosen or "").casefold() in map(str.casefold, names):
        raise click.UsageError(tr("Name something to reject, other than what --use names."))
    defaults = {"type": "rejected", "title": tr("Do not use {names}", names=", ".join(names))}
    if list(names) == [ANY_NEW]:
        defaults["title"] = tr("Do not add new dependencies")
    if chosen:
        title = tr("Use {chosen}, not {names}", chosen=chosen, names=", ".join(names))
        defaults |= {"title": title, "decision": title, "instead": chosen}
    options["rejects"] = (*names, *options["rejects"])
    options["alternatives"] = (*((name, options["why"] or "") for name in names), *options["alternatives"])
    record_from(memory, defaults, options, as_json)


def _as_title(words: tuple[str, ...]) -> str:
    """Join an unquoted title. Words after a quoted one are the rest of an option's value that lacks quotes."""
    if len(words) > 1 and " " in words[0]:
        raise click.UsageError(
            tr("`{word}` belongs to no option. Put a value with spaces or a glob in quotes.", word=words[1])
        )
    return " ".join(words)
