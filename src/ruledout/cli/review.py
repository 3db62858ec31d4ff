"""`ruledout review`: go through the records that need a person."""

from collections import Counter

import click

from ruledout.cli import progress
from ruledout.cli.common import (
    as_hint,
    current_memory,
    is_terminal,
    root_option,
    say,
    styled,
    tell,
    user_option,
)
from ruledout.cli.stale import departed_records
from ruledout.history.departures import Departure, departures
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.memory.attention import needs_a_person
from ruledout.memory.memory import Memory
from ruledout.mine.proposed import best_first
from ruledout.records.record import Record


@click.command("review")
@click.option("--never-reviewed", is_flag=True, help="Also old ADRs and other records that have no expiry.")
@user_option
@root_option
def review_command(never_reviewed: bool) -> None:
    """Go through the records that need a person, one key for each.

    First the inbox, then what has expired, then what expires within 14 days, then records whose paths have
    left the repository. Each change is saved at once, so you can quit at any point.

    \b
    Examples:
      ruledout review
      ruledout review --never-reviewed
    """
    memory = current_memory()
    with progress.waiting(phrase("Reading the records")):
        attention = needs_a_person(memory)
        proposed = best_first(memory.repo, attention.proposed)
    gone = {each.record.file: each for each in departed_records(memory)}
    expiring = {record.file for record in attention.expiring}
    departed = [each.record for file, each in gone.items() if file not in expiring]
    unreviewed = [record for record in attention.never_reviewed if record.file not in gone]
    old = unreviewed if never_reviewed else []
    queue = [*proposed, *attention.expired, *attention.expiring, *departed, *old]
    if not queue:
        say(tr("Nothing needs review."))
    else:
        total = tr_n("{number} record to review", "{number} records to review", len(queue))
        shares = _shares(*map(len, (proposed, attention.expired, attention.expiring, departed, old)))
        styled((total, "bold"), (f": {shares}", ""))
        if is_terminal():
            _walk(memory, queue, gone)
        else:
            _print_plain_commands()
    if unreviewed and not never_reviewed:
        tell(
            tr_n(
                "{number} old record with no expiry: `ruledout review --never-reviewed` goes through those too.",
                "{number} old records with no expiry: `ruledout review --never-reviewed` goes through those too.",
                len(unreviewed),
            )
        )


def _shares(proposed: int, expired: int, expiring: int, departed: int, old: int) -> str:
    shares = (
        (proposed, tr_n("{number} proposed", "{number} proposed", proposed)),
        (expired, tr_n("{number} expired", "{number} expired", expired)),
        (expiring, tr_n("{number} expiring", "{number} expiring", expiring)),
        (departed, tr_n("{number} whose paths are gone", "{number} whose paths are gone", departed)),
        (old, tr_n("{number} never reviewed", "{number} never reviewed", old)),
    )
    return ", ".join(words for number, words in shares if number)


def _walk(memory: Memory, queue: list[Record], departed: dict[str, Departure]) -> None:
    from ruledout.cli.review_walk import Walk  # it loads rich, which is heavy and only a terminal needs

    walk = Walk(memory, departed)
    walk.through(queue)
    still_open = {record.file for group in vars(needs_a_person(memory)).values() for record in group}
    if departed:
        with progress.waiting(phrase("Reading history")):
            still_open |= {each.record.file for each in departures(memory)}
    left = sum(record.file in still_open for record in queue)
    summary = [(f"{_outcomes(walk.done)}." if walk.done else tr("Nothing settled."), "bold")]
    if left:
        summary.append((" " + tr_n("{number} left for later.", "{number} left for later.", left), ""))
    say()
    styled(*summary)
    if walk.done and not memory.repo.is_personal:
        tell(tr("Commit the changed records, so that the team gets them."))


def _outcomes(done: Counter[str]) -> str:
    words = {
        "accepted": tr_n("{number} accepted", "{number} accepted", done["accepted"]),
        "turned down": tr_n("{number} turned down", "{number} turned down", done["turned down"]),
        "renewed": tr_n("{number} renewed", "{number} renewed", done["renewed"]),
        "retired": tr_n("{number} retired", "{number} retired", done["retired"]),
        "superseded": tr_n("{number} superseded", "{number} superseded", done["superseded"]),
    }
    return ", ".join(words[outcome] for outcome in done)


def _print_plain_commands() -> None:
    say()
    say(tr("Review needs a terminal. Without one, use these; the last three take several ids at once:"))
    say(as_hint("  ruledout stale           ") + tr("lists what has expired or soon will"))
    say(as_hint("  ruledout list --all      ") + tr("lists proposals too"))
    for command in ("renew", "retire", "accept"):
        say(as_hint(f"  ruledout {command} ID..."))
    say(as_hint(tr("To replace a record: ruledout add TITLE --why REASON --supersedes ID")))
