"""`renew`, `retire` and `accept`."""

from collections.abc import Callable

import click

from ruledout.cli import progress
from ruledout.cli.common import (
    complete_id,
    current_memory,
    json_option,
    print_json,
    root_option,
    say,
    tell,
    user_option,
)
from ruledout.cli.offers import offer_after
from ruledout.cli.shared_records import before_changing, changed_by_accepting
from ruledout.cli.status import status
from ruledout.lifecycle.changes import accept, renew, retire
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records.fields import record_json
from ruledout.records.record import Record

_ids_argument = click.argument(
    "fragments", metavar="ID...", nargs=-1, required=True, shell_complete=complete_id
)


@click.command("renew")
@_ids_argument
@click.option(
    "--days", metavar="N", type=click.IntRange(min=1), help="From today (default: its type's lifetime)."
)
@json_option
@user_option
@root_option
def renew_command(fragments: tuple[str, ...], days: int | None, as_json: bool) -> None:
    """Confirm that records still hold, and restart their lifetime.

    Also brings back a retired record, and gives an ADR or a Porque record an expiry. A tripwire that has
    fired is taken out.

    \b
    Examples:
      ruledout renew zod
      ruledout renew 0007 0012 --days 30
    """
    _change_each(fragments, lambda memory, record: renew(memory, record, days), as_json)


@click.command("retire")
@_ids_argument
@json_option
@user_option
@root_option
def retire_command(fragments: tuple[str, ...], as_json: bool) -> None:
    """Mark records as no longer holding. Nothing is deleted.

    Retiring a proposal turns it down, and it is not proposed again.

    \b
    Example:
      ruledout retire zod
    """
    _change_each(fragments, retire, as_json)


@click.command("accept")
@_ids_argument
@json_option
@user_option
@root_option
def accept_command(fragments: tuple[str, ...], as_json: bool) -> None:
    """Make proposed records live.

    One in your inbox moves into the store, and its lifetime starts today.

    \b
    Example:
      ruledout accept no-redis
    """
    _change_each(fragments, accept, as_json)


def _change_each(
    fragments: tuple[str, ...], change: Callable[[Memory, Record], Record], as_json: bool
) -> None:
    """Apply a change to each record named, and print its new status."""
    memory = current_memory()
    # All are looked up first, so that a mistyped id changes nothing.
    records = {record.file: record for record in map(memory.resolve, fragments)}
    for record in records.values():
        target = changed_by_accepting(memory, record) if change is accept else record
        before_changing(memory, target, may_ask=not as_json)
    changed = []
    for record in records.values():
        with progress.waiting(phrase("Writing")):
            after = change(memory, record)
        changed.append(after)
        if not as_json:
            say(f"{after.id}: {status(after, memory.today)}")
        if record.tripped and after.state == "live":
            tell(tr("Its tripwire `{condition}` had fired, and is taken out.", condition=record.tripped))
    for before, after in zip(records.values(), changed, strict=True):
        if before.state != "live":  # it has come into force
            offer_after(memory, after, may_ask=not as_json)
    if as_json:
        print_json({"records": list(map(record_json, changed))})
