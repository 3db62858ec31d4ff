"""`list` and `show`."""

import click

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
)
from ruledout.cli.matches import standing
from ruledout.records.fields import details, record_json
from ruledout.records.record import TYPES
from ruledout.search.lookup import Question, answer

_WIDEST_ID = 52


@click.command("list")
@click.option("--all", "include_hidden", is_flag=True, help="Also what is not live, and the inbox.")
@click.option("--type", "kind", type=click.Choice(TYPES, case_sensitive=False), help="Only this type.")
@click.option("--tags", multiple=True, metavar="A,B", help="Only records with any of these tags.")
@json_option
@root_option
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
    width = min(max((len(record.id) for record in records), default=0), _WIDEST_ID)
    for record in records:
        is_live = record.state == "live"
        until = f"to {record.expires_on}" if record.expires_on not in (None, "never") else "no expiry"
        styled(
            (f"{record.id:{width}}  ", "dim"),
            (f"{record.type:10}  ", ""),
            (f"{until if is_live else record.state:13}  ", "green" if is_live else "yellow"),
            (record.title, "bold"),
        )
    if not records:
        tell("No record to list. Add one: ruledout reject yup --use zod --why 'weaker type inference'")
    if not include_hidden and (expired := memory.count("expired")):
        tell(f"{expired} expired: `ruledout stale` lists them.")


@click.command("show")
@click.argument("fragment", metavar="ID", shell_complete=complete_id)
@json_option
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
    styled(
        (f"{record.type}, {standing(record, memory.today)}", "green" if record.state == "live" else "yellow")
    )
    say()
    for key, value in details(record).items():
        styled((f"{key:13}", "dim"), (value, ""))
    if record.body:
        say(f"\n{record.body}")
