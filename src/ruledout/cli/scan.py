"""`scan`: the whole tree, or its latest commits, against the live records."""

import click

from ruledout.check.scan import Scan
from ruledout.cli import common, progress
from ruledout.cli.results import format_option, print_result
from ruledout.locales.translation import phrase, tr
from ruledout.repo import git
from ruledout.setup.other_stores import other_stores

_MOST_COMMITS = 100_000


@click.command("scan")
@click.argument("ids", metavar="[ID]...", nargs=-1, shell_complete=common.complete_id)
@click.option(
    "--history", metavar="N", type=click.IntRange(1, _MOST_COMMITS), help="Replay the last N commits instead."
)
@click.option("--strict", is_flag=True, help="Exit 1 on a contradiction, or on what could hide one.")
@format_option
@common.json_option
@common.root_option
@progress.waiting(phrase("Scanning"))
def scan_command(ids: tuple[str, ...], history: int | None, strict: bool, form: str, as_json: bool) -> None:
    """List every place that goes against a live record.

    This is what is left to migrate: the guard and `check` stop only what is new. With --history it tells
    how often a record would have stopped the team's own commits.

    \b
    Examples:
      ruledout scan
      ruledout scan --history 200
    """
    memory = common.current_memory(warn_unreadable=False)
    records = [memory.resolve(name, live_only=True) for name in ids] or memory.records("live")
    scan, files = Scan(memory.repo, records), git.list_files(memory.repo)
    if history:
        result = scan.of_commits(history, progress.counted, strict=strict)
    else:
        result = scan.of_files(files, progress.counted, strict=strict)
    gaps = result.errors if strict else result.warnings
    gaps += memory.problems()
    result.warnings += (tr("Part of a record has no effect: {flaw}", flaw=flaw) for flaw in memory.flaws())
    for other in other_stores(memory, files) if not ids else ():
        result.warnings.append(
            tr("The records of {folder} apply too. Scan them with --root.", folder=other.root)
        )
    top = memory.repo.but(root=memory.repo.git_top or memory.repo.root)
    print_result(result, top.relative(memory.repo.root) or "", "json" if as_json else form)
    if result.errors or (strict and result.having("contradicts")):
        raise SystemExit(1)
