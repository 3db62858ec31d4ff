"""Write a new record from a command's options, and say what came of it."""

import os
from typing import Any

import click

from ruledout.check.summary import what_it_stops
from ruledout.cli import progress
from ruledout.cli.common import (
    is_terminal,
    print_json,
    say,
    tell,
    warn,
)
from ruledout.cli.conflicts import warn_of_conflicts
from ruledout.cli.offers import offer_after, offer_before
from ruledout.cli.record_options import fields_given
from ruledout.cli.status import type_and_status
from ruledout.errors import RuledoutError
from ruledout.lifecycle import changes
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.fields import record_json
from ruledout.records.parse import UnreadableRecord, parse_record
from ruledout.records.record import Record
from ruledout.records.render import render


def record_from(memory: Memory, defaults: dict[str, Any], options: dict[str, Any], as_json: bool) -> None:
    """Write the record that the options describe, asking for its reason if they give none."""
    draft = Record(**(defaults | fields_given(memory, options)))
    if not (draft.why.strip() or (options["decision"] or "").strip()):
        draft = _with_a_reason(memory, draft)
    asks = is_terminal() and not as_json
    try:
        settled = offer_before(memory, draft) if asks else draft
        if settled is None:
            if draft.body:
                say(str(_refusal(tr("Nothing new was recorded."), draft.body)))
            return
        with progress.waiting(phrase("Writing")):
            record = changes.add(memory, settled, to_inbox=draft.status == "proposed")
    except RuledoutError as error:
        if draft.body:
            raise _refusal(str(error), draft.body) from None
        raise
    if as_json:
        print_json(record_json(record))
    else:
        _print_recorded(memory, record)
    if asks:
        warn_of_conflicts(memory, record)
    else:
        offer_after(memory, record, may_ask=False)


def warn_of_missing_scope(memory: Memory, record: Record) -> None:
    if memory.repo.is_personal:  # it is for other repositories too
        return
    for folder in sorted(scopes.fixed_folders(record.scope)):
        if not os.path.exists(memory.repo.path(folder)):
            warn(tr("{path} does not exist yet. A scope is a path from the repository's root.", path=folder))


@progress.waiting(phrase("Scanning"))
def _print_recorded(memory: Memory, record: Record) -> None:
    say(tr("Recorded {file}", file=record.file))
    say(f"  {type_and_status(record, memory.today)}")
    for replaced in record.supersedes:
        if record.state == "proposed":
            say("  " + tr("would supersede {id}", id=replaced))
        else:
            say("  " + tr("supersedes {id}", id=replaced))
    for line in what_it_stops(memory.repo, record):
        say(f"  {line}")
    warn_of_missing_scope(memory, record)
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
