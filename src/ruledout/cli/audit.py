"""`ruledout audit`: list the rules in the agents' instruction files, or make records of them."""

import os

import click

from ruledout.audit import instruction_files
from ruledout.audit.enforcement import statements_in
from ruledout.audit.findings import audit
from ruledout.cli import common, progress
from ruledout.cli.audit_adopt import Adoption
from ruledout.cli.audit_report import print_report, report_json, to_show
from ruledout.locales.translation import phrase, tr
from ruledout.models.choice import parse_model
from ruledout.records.folders import inbox_folder
from ruledout.records.record import Record
from ruledout.repo import git
from ruledout.repo.root import Repo, has_records

_LOOKING = phrase("Looking at the repository")


@click.command()
@click.option(
    "--days",
    metavar="N",
    type=click.IntRange(min=0),
    default=365,
    show_default=True,
    help="Point out files and rules unchanged for longer than this.",
)
@click.option("--all", "show_all", is_flag=True, help="Also list lasting hygiene rules.")
@click.option("--adopt", is_flag=True, help="Pick rules to move out of their file, into records that expire.")
@click.option("--keep", is_flag=True, help="With --adopt: enforce the rules, and leave them in their files.")
@click.option(
    "--yes", "-y", is_flag=True, help="With --adopt: take every rule that can be enforced, unasked."
)
@common.model_option
@common.json_option
@common.root_option
def audit_command(
    *, days: int, show_all: bool, adopt: bool, keep: bool, yes: bool, model: str | None, as_json: bool
) -> None:
    """Find the rules in agent instruction files, and enforce them.

    This lists the rules in AGENTS.md, CLAUDE.md and the like: those that can be enforced, and those that
    never end, likeliest to be stale first. Without --adopt it changes nothing, and without --model it calls
    no model.

    \b
    Examples:
      ruledout audit
      ruledout audit --all --days 180
      ruledout audit --adopt --keep --yes
      ruledout audit --adopt
    """
    if adopt and as_json:
        raise click.UsageError(tr("--adopt asks questions, so it cannot be used with --json."))
    if not adopt and (keep or yes or model):
        raise click.UsageError(tr("--keep, --yes and --model go with --adopt."))
    chosen = parse_model(model, "--model") if model else None
    repo = common.current_repo()
    records = _records_in(repo)
    if keep:  # it needs no ages, and those take the longest
        with progress.waiting(_LOOKING):
            files, problems = instruction_files.read_all(repo, git.list_files(repo))
            _warn_of(problems)
            statements = statements_in(repo, files, records)
        adoption = Adoption(common.current_memory(warn_unreadable=False), chosen, days, keep=True, yes=yes)
        adoption.go_through(statements)
        return
    with progress.waiting(_LOOKING):
        result = audit(repo, records)
    _warn_of(result.problems)
    if as_json:
        common.print_json(report_json(result, days))
    elif not result.files:
        common.say(tr("No agent instruction files here, such as AGENTS.md, CLAUDE.md or .cursor/rules."))
    elif adopt and (shown := to_show(result, show_all=show_all)):
        Adoption(common.current_memory(warn_unreadable=False), chosen, days, keep=False, yes=yes).go_through(
            shown
        )
    else:
        print_report(result, days, show_all=show_all)


@progress.waiting(phrase("Reading the records"))
def _records_in(repo: Repo) -> list[Record]:
    """Where there is no store, open none: that would write its cache."""
    if has_records(repo) or os.path.isdir(repo.path(inbox_folder(repo))):
        return common.current_memory().records()
    return []


def _warn_of(problems: list[str]) -> None:
    for problem in problems:
        common.warn(tr("skipped {problem}", problem=problem))
