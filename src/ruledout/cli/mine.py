"""`ruledout mine`: what the git history already ruled out."""

import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

import click

from ruledout.cli.common import current_memory, json_option, print_json, root_option, say, styled, tell, warn
from ruledout.text.plain import clip, count, one_line

if TYPE_CHECKING:
    from ruledout.mine.candidate import Candidate
    from ruledout.mine.commits import Commit
    from ruledout.records.record import Record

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
    from ruledout.mine import proposals
    from ruledout.repo import git

    memory = current_memory()
    try:
        selection = proposals.select_commits(memory.repo, since)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--since") from None
    if git.is_shallow(memory.repo):
        warn("this clone is shallow. `git fetch --unshallow` gets the rest of its history.")
    candidates = proposals.find_candidates(memory, selection, limit, _with_progress)
    found = [
        (candidate, proposals.draft(candidate) if dry_run else proposals.propose(memory, candidate))
        for candidate in candidates
    ]
    if as_json:
        print_json({"records": [_as_json(candidate, record) for candidate, record in found]})
        return
    for candidate, record in found:
        _print(candidate, record)
    if not found:
        say("Nothing new: no swapped or removed dependency, and no revert with a reason.")
    elif dry_run:
        say(f"Would propose {count(len(found), 'record')}. Run it without --dry-run to do so.")
    else:
        say(f"Proposed {count(len(found), 'record')}. No agent sees one until you accept it.")
        tell(
            "Next: ruledout review" + (", then `ruledout mine` again for more" if len(found) == limit else "")
        )


def _with_progress(commits: Iterable["Commit"], total: int) -> Iterable["Commit"]:
    from ruledout.mine.commits import MAX_COMMITS

    if total == MAX_COMMITS:
        warn(f"only the newest {MAX_COMMITS:,} commits are read.")
    if not sys.stderr.isatty():
        return commits
    from rich.console import Console
    from rich.progress import track

    return track(commits, "Reading history", total, console=Console(stderr=True), transient=True)


def _print(candidate: "Candidate", record: "Record") -> None:
    commit = candidate.commit
    subject, _, body = record.why.partition("\n")
    styled((record.title, "bold"))
    styled((f"  {commit.id[:9]} {commit.day}  ", "cyan"), (one_line(subject), ""))
    if body:
        styled((f"  {clip(one_line(body), _LONGEST_REASON)}", "dim"))
    say()


def _as_json(candidate: "Candidate", record: "Record") -> dict[str, object]:
    from ruledout.records.fields import record_json

    commit = candidate.commit
    return {**record_json(record), "kind": candidate.kind, "commit": commit.id, "committed_on": commit.day}
