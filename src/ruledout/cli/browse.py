"""`list` and `show`."""

import click

from ruledout.cli import progress
from ruledout.cli.common import (
    complete_id,
    current_memory,
    json_option,
    print_json,
    root_option,
    say,
    split_commas,
    styled,
    tell,
    user_option,
)
from ruledout.cli.status import state_colour, state_name, type_and_status, type_name
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.records.fields import details, record_json
from ruledout.records.record import NEVER, TYPES, Record
from ruledout.search.lookup import Question, answer

_WIDEST_ID = 52


@click.command("list")
@click.option("--all", "include_hidden", is_flag=True, help="Also what is not live, and the inbox.")
@click.option("--type", "kind", type=click.Choice(TYPES, case_sensitive=False), help="Only this type.")
@click.option("--tags", multiple=True, metavar="A,B", help="Only records with any of these tags.")
@json_option
@user_option
@root_option
@progress.waiting(phrase("Reading the records"))
def list_command(include_hidden: bool, kind: str | None, tags: tuple[str, ...], as_json: bool) -> None:
    """List the live records, newest first.

    \b
    Examples:
      ruledout list
      ruledout list --all --type rejected
    """
    memory = current_memory()
    question = Question(tags=split_commas(tags), type=kind, include_hidden=include_hidden)
    records = [match.record for match in answer(memory, question).matches]
    if as_json:
        print_json({"records": list(map(record_json, records))})
        return
    _print_table(records)
    if not records and not memory.problems():  # which were warned of
        tell(tr('No record to list. Add one: ruledout reject yup --use zod --why "weaker type inference"'))
    if not include_hidden and (expired := memory.count("expired")):
        tell(
            tr_n(
                "{number} expired: `ruledout stale` lists it.",
                "{number} expired: `ruledout stale` lists them.",
                expired,
            )
        )


def _print_table(records: list[Record]) -> None:
    rows = [(record, type_name(record), _end_or_state(record)) for record in records]
    id_width = min(max((len(record.id) for record in records), default=0), _WIDEST_ID)
    type_width = max((len(kind) for _, kind, _ in rows), default=0)
    end_width = max((len(end) for _, _, end in rows), default=0)
    for record, kind, end in rows:
        styled(
            (f"{record.id:{id_width}}  ", "dim"),
            (f"{kind:{type_width}}  ", ""),
            (f"{end:{end_width}}  ", state_colour(record.state)),
            (record.title, "bold"),
        )


def _end_or_state(record: Record) -> str:
    if record.state != "live":
        return state_name(record.state)
    if record.expires_on in (None, NEVER):
        return tr("no expiry")
    return tr("to {day}", day=record.expires_on)


@click.command("show")
@click.argument("fragment", metavar="ID", shell_complete=complete_id)
@json_option
@user_option
@root_option
def show_command(fragment: str, as_json: bool) -> None:
    """Show one record in full.

    ID is an id, or any part of an id or title that names exactly one record.

    \b
    Example:
      ruledout show zod
    """
    memory = current_memory()
    record = memory.resolve(fragment)
    if as_json:
        print_json(record_json(record))
        return
    styled((record.title, "bold"))
    styled((type_and_status(record, memory.today), state_colour(record.state)))
    say()
    for key, value in details(record).items():
        styled((f"{key:13}", "dim"), (value, ""))
    if record.body:
        say(f"\n{record.body}")
