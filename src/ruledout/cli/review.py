"""`review`: go through the records that need a person."""

import click

from ruledout.cli.common import current_memory, is_terminal, root_option, say, styled, tell
from ruledout.text.plain import count

_PLAIN_COMMANDS = """
Review needs a terminal. Without one, use these; the last three take several ids at once:
  ruledout stale           lists what has expired or soon will
  ruledout list --all      lists proposals too
  ruledout renew ID...
  ruledout retire ID...
  ruledout accept ID...
To replace a record: ruledout add TITLE --why REASON --supersedes ID"""


@click.command("review")
@click.option("--never-reviewed", is_flag=True, help="Also old ADRs and other records that have no expiry.")
@root_option
def review_command(never_reviewed: bool) -> None:
    """Go through the records that need a person, one key for each.

    First the inbox, then what has expired, then what expires within 14 days. Each change is saved at once, so
    you can quit at any point.

    \b
    Examples:
      ruledout review
      ruledout review --never-reviewed
    """
    from ruledout.memory.attention import needs_a_person

    memory = current_memory()
    attention = needs_a_person(memory)
    groups = {"proposed": attention.proposed, "expired": attention.expired, "expiring": attention.expiring}
    if never_reviewed:
        groups["never reviewed"] = attention.never_reviewed
    queue = [record for records in groups.values() for record in records]
    if queue:
        shares = ", ".join(f"{len(records)} {name}" for name, records in groups.items() if records)
        styled((f"{count(len(queue), 'record')} to review", "bold"), (f": {shares}", ""))
    else:
        say("Nothing needs review.")
    if queue and is_terminal():
        from ruledout.cli.review_walk import Walk

        walk = Walk(memory)
        walk.through(queue)
        outcomes = ", ".join(f"{number} {outcome}" for outcome, number in walk.done.items())
        still_open = {record.file for group in vars(needs_a_person(memory)).values() for record in group}
        left = sum(record.file in still_open for record in queue)
        styled(
            (f"\n{outcomes or 'Nothing settled'}.", "bold"), (f" {left} left for later." if left else "", "")
        )
        if outcomes:
            tell("Commit the changed records, so that the team gets them.")
    elif queue:
        say(_PLAIN_COMMANDS)
    if attention.never_reviewed and not never_reviewed:
        old = count(len(attention.never_reviewed), "old record")
        tell(f"{old} with no expiry: `ruledout review --never-reviewed` goes through those too.")
