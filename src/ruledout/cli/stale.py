"""`stale`: what has expired or soon will."""

import click

from ruledout.cli.common import current_memory, json_option, print_json, root_option, say, styled, tell
from ruledout.cli.status import status
from ruledout.locales.translation import tr, tr_n
from ruledout.memory.attention import Attention, needs_a_person
from ruledout.records.fields import record_json
from ruledout.records.states import EXPIRING_DAYS
from ruledout.report.stale import as_markdown


@click.command("stale")
@click.option(
    "--format", "form", type=click.Choice(["text", "md", "json"]), default="text", help="Default: text."
)
@click.option("--strict", is_flag=True, help="Exit 1 if any record is listed or cannot be read.")
@json_option
@root_option
def stale_command(form: str, strict: bool, as_json: bool) -> None:
    """List expired records, then those that expire within 14 days.

    \b
    Examples:
      ruledout stale
      ruledout stale --format md --strict
    """
    memory = current_memory()
    attention = needs_a_person(memory)
    records = attention.expired + attention.expiring
    if as_json or form == "json":
        counts = {"proposed": len(attention.proposed), "never_reviewed": len(attention.never_reviewed)}
        print_json({"records": list(map(record_json, records)), **counts})
    elif form == "md":
        say(as_markdown(memory, attention))
    else:
        _print_text(attention, memory.today)
    if strict and (records or memory.problems()):
        raise SystemExit(1)


def _print_text(attention: Attention, today: str) -> None:
    records = attention.expired + attention.expiring
    for record in records:
        styled((record.title, "bold"), (f"  {record.id}", "dim"))
        styled((f"  {status(record, today)}", "red" if record.state == "expired" else "yellow"))
        if record.revisit_when:
            say("  " + tr("Revisit when: {text}", text=record.revisit_when))
    if not records:
        say(tr("Nothing has expired, and nothing will within {days} days.", days=EXPIRING_DAYS))
    if attention.proposed:
        say(
            tr_n(
                "{number} proposal awaiting review.",
                "{number} proposals awaiting review.",
                len(attention.proposed),
            )
        )
    if attention.never_reviewed:
        say(
            tr_n(
                "{number} old record with no expiry, never reviewed.",
                "{number} old records with no expiry, never reviewed.",
                len(attention.never_reviewed),
            )
        )
    if records or attention.proposed or attention.never_reviewed:
        tell("\n" + tr("Next: `ruledout review`, or `ruledout renew ID` and `ruledout retire ID`."))
