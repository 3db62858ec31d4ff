"""`ruledout mine`: propose what the git history already ruled out."""

import click

from ruledout.cli import progress
from ruledout.cli.common import current_memory, json_option, print_json, root_option, say, styled, tell, warn
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.mine.candidate import Candidate
from ruledout.mine.commits import MAX_COMMITS, count_commits
from ruledout.mine.proposals import draft, find_candidates, propose
from ruledout.mine.since import select_commits
from ruledout.records.fields import record_json
from ruledout.records.record import Record
from ruledout.repo import git
from ruledout.text.plain import clip, one_line

_LONGEST_REASON = 280


@click.command()
@click.option("--since", metavar="WHEN", help='Only after a date, a tag or a span such as "2 years".')
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(min=1),
    default=10,
    show_default=True,
    help="Propose at most N.",
)
@click.option("--dry-run", is_flag=True, help="Show what would be proposed, and propose nothing.")
@json_option
@root_option
@progress.waiting(phrase("Reading history"))
def mine_command(since: str | None, limit: int, dry_run: bool, as_json: bool) -> None:
    """Propose records for what the git history ruled out.

    Looks for dependencies that were swapped or removed and never came back, and for reverts that give a
    reason. Each goes to the inbox, once, with the commit's own message as the reason. No model is called.

    \b
    Examples:
      ruledout mine --dry-run
      ruledout mine --since "2 years"
      ruledout mine --since v2.0.0 --limit 25
    """
    memory = current_memory()
    try:
        selection = select_commits(memory.repo, since)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--since") from None
    if git.is_shallow(memory.repo):
        warn(tr("this clone is shallow. `git fetch --unshallow` gets the rest of its history."))
    total = count_commits(memory.repo, selection)
    if total == MAX_COMMITS:
        warn(tr("only the newest {number:,} commits are read.", number=MAX_COMMITS))
    candidates = find_candidates(memory, selection, total, limit, progress.counted)
    records = [draft(candidate) if dry_run else propose(memory, candidate) for candidate in candidates]
    if as_json:
        print_json({"records": list(map(_as_json, candidates, records))})
        return
    for candidate, record in zip(candidates, records, strict=True):
        _print(candidate, record)
    _print_summary(len(records), limit, dry_run=dry_run)


def _print_summary(number: int, limit: int, *, dry_run: bool) -> None:
    if not number:
        say(tr("Nothing new: no swapped or removed dependency, and no revert with a reason."))
    elif dry_run:
        say(
            tr_n(
                "Would propose {number} record. Run it without --dry-run to do so.",
                "Would propose {number} records. Run it without --dry-run to do so.",
                number,
            )
        )
    else:
        say(
            tr_n(
                "Proposed {number} record. No agent sees one until you accept it.",
                "Proposed {number} records. No agent sees one until you accept it.",
                number,
            )
        )
        if number == limit:
            tell(tr("Next: ruledout review, then `ruledout mine` again for more"))
        else:
            tell(tr("Next: ruledout review"))


def _print(candidate: Candidate, record: Record) -> None:
    commit = candidate.commit
    subject, _, body = record.why.partition("\n")
    styled((record.title, "bold"))
    styled((f"  {commit.id[:9]} {commit.day}  ", "cyan"), (one_line(subject), ""))
    if body:
        styled((f"  {clip(one_line(body), _LONGEST_REASON)}", "dim"))
    say()


def _as_json(candidate: Candidate, record: Record) -> dict[str, object]:
    commit = candidate.commit
    return {**record_json(record), "kind": candidate.kind, "commit": commit.id, "committed_on": commit.day}
