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
from ruledout.cli.record_options import field_options
from ruledout.cli.status import type_and_status
from ruledout.errors import RuledoutError
from ruledout.lifecycle import changes
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.fields import record_json
from ruledout.records.parse import UnreadableRecord, parse_record
from ruledout.records.record import Record
from ruledout.records.render import render
from ruledout.repo.clock import add_days
from ruledout.rules.package import ANY_NEW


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
        raise click.UsageError(tr("Give the title once: as TITLE, or with --title."))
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
        raise click.UsageError(tr("Name something to reject, other than what --use names."))
    defaults = {"type": "rejected", "title": tr("Do not use {names}", names=", ".join(names))}
    if list(names) == [ANY_NEW]:
        defaults["title"] = tr("Do not add new dependencies")
    if chosen:
        title = tr("Use {chosen}, not {names}", chosen=chosen, names=", ".join(names))
        defaults |= {"title": title, "decision": title}
    options["rejects"] = (*names, *options["rejects"])
    options["alternatives"] = (*((name, options["why"] or "") for name in names), *options["alternatives"])
    _record(memory, defaults, options, as_json)


def _as_title(words: tuple[str, ...]) -> str:
    """Join an unquoted title. Words after a quoted one are the rest of an option's value that lacks quotes."""
    if len(words) > 1 and " " in words[0]:
        raise click.UsageError(
            tr("`{word}` belongs to no option. Put a value with spaces or a glob in quotes.", word=words[1])
        )
    return " ".join(words)


def _record(memory: Memory, defaults: dict[str, Any], options: dict[str, Any], as_json: bool) -> None:
    """Write the record that the options describe, asking for its reason if they give none."""
    draft = _draft(memory, defaults, options)
    if not (draft.why.strip() or (options["decision"] or "").strip()):
        draft = _with_a_reason(memory, draft)
    try:
        record = changes.add(memory, draft, to_inbox=draft.status == "proposed")
    except RuledoutError as error:
        if draft.body:
            raise _refusal(str(error), draft.body) from None
        raise
    if as_json:
        print_json(record_json(record))
    else:
        _print_recorded(memory, record)


def _draft(memory: Memory, defaults: dict[str, Any], options: dict[str, Any]) -> Record:
    given = {field: value for field, value in options.items() if value}
    if days := given.pop("ttl", None):
        if "expires_on" in given:
            raise click.UsageError(tr("Give --ttl or --expires, not both."))
        given["expires_on"] = add_days(memory.today, days)
    draft = Record(**(defaults | given))
    return draft.but(scope=tuple(scopes.from_root(memory.repo, start_folder(), each) for each in draft.scope))


def _print_recorded(memory: Memory, record: Record) -> None:
    say(tr("Recorded {file}", file=record.file))
    say(f"  {type_and_status(record, memory.today)}")
    for replaced in record.supersedes:
        if record.state == "proposed":
            say("  " + tr("would supersede {id}", id=replaced))
        else:
            say("  " + tr("supersedes {id}", id=replaced))
    for folder in sorted(scopes.fixed_folders(record.scope)):
        if not os.path.exists(memory.repo.path(folder)):
            warn(tr("{path} does not exist yet. A scope is a path from the repository's root.", path=folder))
    if changes.lacks_a_condition(record):
        tell(
            tr("Tip: say what would reopen this, with --revisit TEXT or --lapses-when 'dependency:NAME>=N'.")
        )


def _with_a_reason(memory: Memory, draft: Record) -> Record:
    if is_terminal():
        return _written_in_editor(memory, draft)
    if not memory.config.is_porque:  # Porque's scripts add a bare title, to be filled in later
        raise click.UsageError(tr("A record needs a reason. Give it with --why."))
    warn(tr("this record has no reason yet. Add one to its file."))
    return draft


def _written_in_editor(memory: Memory, draft: Record) -> Record:
    template = render(draft.but(created=draft.created or memory.today), with_empty_sections=True)
    text = click.edit(template, extension=".md", require_save=False) or ""
    try:
        written = parse_record(text, "record.md", lifetimes=memory.config.lifetimes)
    except UnreadableRecord as error:
        raise _refusal(tr("Nothing was recorded: {cause}.", cause=error.cause), text) from None
    if not written or not (written.why or written.decision):
        raise RuledoutError(tr("Nothing was recorded, since no reason was written."))
    return written.but(id=draft.id)


def _refusal(cause: str, written: str) -> RuledoutError:
    """Return an error that repeats what was written, since the editor's file is gone by now."""
    return RuledoutError(tr("{cause} What you wrote:", cause=cause) + f"\n\n{written}")
