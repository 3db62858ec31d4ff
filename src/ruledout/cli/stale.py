"""`stale`: what has expired or soon will."""

import click

from ruledout.cli import progress
from ruledout.cli.common import (
    as_hint,
    current_memory,
    json_option,
    print_json,
    root_option,
    say,
    styled,
    tell,
    user_option,
    warn,
)
from ruledout.cli.status import status
from ruledout.history.departures import Departure, departures
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.memory.attention import Attention, needs_a_person
from ruledout.memory.memory import Memory
from ruledout.records.fields import record_json
from ruledout.records.states import EXPIRING_DAYS
from ruledout.repo import git
from ruledout.report.stale import as_markdown


@click.command("stale")
@click.option(
    "--format", "form", type=click.Choice(["text", "md", "json"]), default="text", help="Default: text."
)
@click.option("--strict", is_flag=True, help="Exit 1 if a record has expired, soon will or cannot be read.")
@json_option
@user_option
@root_option
@progress.waiting(phrase("Reading the records"))
def stale_command(form: str, strict: bool, as_json: bool) -> None:
    """List expired records, then those that expire within 14 days.

    Last come live records, ADRs included, whose scope or named paths have left the repository.

    \b
    Examples:
      ruledout stale
      ruledout stale --format md --strict
    """
    memory = current_memory()
    attention = needs_a_person(memory)
    records = attention.expired + attention.expiring
    departed = departed_records(memory)
    if as_json or form == "json":
        counts = {"proposed": len(attention.proposed), "never_reviewed": len(attention.never_reviewed)}
        print_json(
            {"records": list(map(record_json, records)), **counts, "departed": list(map(_as_json, departed))}
        )
    elif form == "md":
        say(as_hint(as_markdown(memory, attention, departed)))
    else:
        _print_text(attention, departed, memory.today)
    if strict and (records or memory.problems()):
        raise SystemExit(1)


@progress.waiting(phrase("Reading history"))
def departed_records(memory: Memory) -> list[Departure]:
    """Return the records whose paths have left. Where history cannot tell, say so and go on."""
    if memory.repo.is_personal:  # which are not about this repository's paths
        return []
    try:
        if memory.count("live") and git.is_shallow(memory.repo):
            tell(tr("This clone is shallow, so paths that left before its first commit are not noticed."))
        return departures(memory)
    except git.GitError as error:
        warn(tr("Whether any record's paths have left could not be told: {cause}", cause=error))
        return []


def _as_json(departure: Departure) -> dict[str, object]:
    return {**record_json(departure.record), "gone": departure.paths, "gone_since": departure.day}


def _print_text(attention: Attention, departed: list[Departure], today: str) -> None:
    records = attention.expired + attention.expiring
    for record in records:
        styled((record.title, "bold"), (f"  {record.id}", "dim"))
        styled((f"  {status(record, today)}", "red" if record.state == "expired" else "yellow"))
        if record.revisit_when:
            say("  " + tr("Revisit when: {text}", text=record.revisit_when))
    if not records:
        say(tr("Nothing has expired, and nothing will within {days} days.", days=EXPIRING_DAYS))
    for departure in departed:
        styled((departure.record.title, "bold"), (f"  {departure.record.id}", "dim"))
        styled(("  " + tr("live, but {what}", what=departure.in_words()), "yellow"))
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
    if records or departed or attention.proposed or attention.never_reviewed:
        tell("\n" + tr("Next: `ruledout review`, or `ruledout renew ID` and `ruledout retire ID`."))
