"""`add` and `reject`."""

import os
from typing import Any

import click

from ruledout.cli.common import (
    current_memory,
    is_terminal,
    json_option,
    print_json,
    root_option,
    say,
    split_commas,
    start_folder,
    tell,
    warn,
)
from ruledout.cli.matches import standing
from ruledout.cli.record_options import field_options
from ruledout.errors import RuledoutError
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.fields import record_json
from ruledout.records.record import Record
from ruledout.repo.clock import add_days

_USE_INSTEAD = phrase("Use {chosen}, not {names}")
_DO_NOT_USE = phrase("Do not use {names}")
_WRITTEN = "What you wrote:\n\n"
"""The editor's file is gone by the time a record is refused."""


@click.command("add", params=field_options())
@click.argument("words", metavar="[TITLE]", nargs=-1)
@json_option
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
        raise click.UsageError("Give the title once: as TITLE, or with --title.")
    defaults = {"title": statement, "type": "decision" if statement else "rejected"}
    _record(current_memory(), defaults, options, as_json)


@click.command("reject", params=field_options())
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
@click.option("--use", "chosen", metavar="NAME", help="What to use instead.")
@json_option
@root_option
def reject_command(names: tuple[str, ...], chosen: str | None, as_json: bool, **options: Any) -> None:
    """Rule out a package, an image or a technology.

    Agents are told, and the guard stops an edit or an install command that brings it in.

    \b
    Examples:
      ruledout reject yup --use zod --why "weaker type inference" --scope 'src/api/**'
      ruledout reject moment --why "too large while we ship to 3G phones" --enforce block
    """
    memory = current_memory()
    names = split_commas(names)
    if not names or (chosen or "").casefold() in map(str.casefold, names):
        raise click.UsageError("Name something to reject, other than what --use names.")
    title = tr(_USE_INSTEAD if chosen else _DO_NOT_USE, chosen=chosen, names=", ".join(names))
    options["rejects"] = (*names, *options["rejects"])
    options["alternatives"] = (*((name, options["why"] or "") for name in names), *options["alternatives"])
    _record(
        memory, {"title": title, "type": "rejected", "decision": title if chosen else ""}, options, as_json
    )


def _as_title(words: tuple[str, ...]) -> str:
    """Join an unquoted title. Words after a quoted one are the rest of an option's value that lacks quotes."""
    if len(words) > 1 and " " in words[0]:
        raise click.UsageError(
            tr("`{word}` belongs to no option. Put a value with spaces or a glob in quotes.", word=words[1])
        )
    return " ".join(words)


def _record(memory: Memory, defaults: dict[str, Any], options: dict[str, Any], as_json: bool) -> None:
    from ruledout.lifecycle import changes

    if ttl := options.pop("ttl"):
        if options["expires_on"]:
            raise click.UsageError("Give --ttl or --expires, not both.")
        options["expires_on"] = add_days(memory.today, ttl)
    draft = Record(**(defaults | {field: value for field, value in options.items() if value}))
    draft = draft.but(
        scope=tuple(scopes.from_root(memory.repo, start_folder(), each) for each in draft.scope)
    )
    if not (draft.why.strip() or (options["decision"] or "").strip()):
        draft = _with_a_reason(memory, draft)
    try:
        record = changes.add(memory, draft, to_inbox=draft.status == "proposed")
    except RuledoutError as error:
        raise RuledoutError(f"{error} {_WRITTEN}{draft.body}" if draft.body else error) from None
    if as_json:
        print_json(record_json(record))
        return
    say(f"Recorded {record.file}\n  {record.type}, {standing(record, memory.today)}")
    for replaced in record.supersedes:
        say(f"  {'would supersede' if record.state == 'proposed' else 'supersedes'} {replaced}")
    for folder in sorted(scopes.fixed_folders(record.scope)):
        if not os.path.exists(memory.repo.path(folder)):
            warn(f"{folder} does not exist yet. A scope is a path from the repository's root.")
    if changes.lacks_a_condition(record):
        tell("Tip: say what would reopen this, with --revisit TEXT or --lapses-when 'dependency:NAME>=N'.")


def _with_a_reason(memory: Memory, draft: Record) -> Record:
    if is_terminal():
        return _written_in_editor(memory, draft)
    if not memory.config.is_porque:  # Porque's scripts add a bare title, to be filled in later
        raise click.UsageError("A record needs a reason. Give it with --why.")
    warn("this record has no reason yet. Add one to its file.")
    return draft


def _written_in_editor(memory: Memory, draft: Record) -> Record:
    from ruledout.records.parse import UnreadableRecord, parse_record
    from ruledout.records.render import render

    config = memory.config
    template = render(draft.but(created=draft.created or memory.today), with_empty_sections=True)
    text = click.edit(template, extension=".md", require_save=False) or ""
    try:
        written = parse_record(text, "record.md", lifetimes=config.lifetimes)
    except UnreadableRecord as error:
        raise RuledoutError(f"Nothing was recorded: {error.cause}. {_WRITTEN}{text}") from None
    if not written or not (written.why or written.decision):
        raise RuledoutError("Nothing was recorded, since no reason was written.")
    return written.but(id=draft.id)
