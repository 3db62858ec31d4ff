"""`blame`: git blame for the why."""

import os
import re

import click

from ruledout.cli import progress
from ruledout.cli.common import current_memory, json_option, root_option, start_folder, styled, tell
from ruledout.cli.matches import matches_json, print_commit, print_json_in_sight, print_matches
from ruledout.errors import RuledoutError
from ruledout.history.blame import Run, blame
from ruledout.history.links import commit_json
from ruledout.locales.translation import phrase, tr
from ruledout.search.lookup import as_path, scoped_matches
from ruledout.text.plain import clip, one_line

_CODE_BYTES = 90
_UNCOMMITTED: dict[str, object] = {
    "commit": None,
    "date": None,
    "author": None,
    "subject": None,
    "records": [],
}


@click.command("blame")
@click.argument("target", metavar="FILE[:LINE[-LINE]]", type=click.Path(readable=False))
@click.option("--all", "include_hidden", is_flag=True, help="Also expired, retired and proposed records.")
@json_option
@root_option
@progress.waiting(phrase("Reading history"))
def blame_command(target: str, include_hidden: bool, as_json: bool) -> None:
    """Show the commit and the records behind each run of lines.

    A commit is linked to a record by a `Decision: ID` trailer, by adding the record, or by evidence.
    Then come the records scoped to the file.

    \b
    Examples:
      ruledout blame src/api/users.ts
      ruledout blame src/api/users.ts:40-55
    """
    typed, lines = _file_and_lines(target)
    memory = current_memory()
    path = as_path(memory, typed, start_folder())
    if path is None:
        raise RuledoutError(tr("{path}: is no file in this repository. Check the path.", path=typed))
    runs = blame(memory, path, lines, include_hidden=include_hidden)
    scoped = scoped_matches(memory, path, include_hidden=include_hidden)
    if as_json:
        found = {"file": path, "lines": [_run_json(run) for run in runs], "records": matches_json(scoped)}
        print_json_in_sight(memory, found, include_hidden=include_hidden)
        return
    _print_runs(runs)
    if scoped:
        heading = tr("Scoped to {path}", path=path)
        styled((f"\n{heading}\n", "dim"))
        print_matches(memory, scoped, include_hidden=include_hidden)
    elif not any(run.commit and run.commit.records for run in runs):
        if include_hidden:
            tell("\n" + tr("No record is linked to these lines or scoped to the file."))
        else:
            tell("\n" + tr("No live record is linked to these lines or scoped to the file."))


def _run_json(run: Run) -> dict[str, object]:
    commit = commit_json(run.commit) if run.commit else _UNCOMMITTED
    return {"start": run.start, "end": run.end, **commit}


def _file_and_lines(target: str) -> tuple[str, tuple[int, int] | None]:
    """Split FILE:LINE-LINE. FILE:LINE:COLUMN, which compilers and editors hand out, is taken too."""
    parts = re.fullmatch(r"(.+?):(\d{1,9})(?:[-,](\d{1,9})|:\d*)?", target)
    if not parts or os.path.lexists(os.path.join(start_folder(), target)):
        return target, None
    first, last = int(parts[2]), int(parts[3] or parts[2])
    if not 1 <= first <= last:
        raise click.UsageError(tr("Lines count from 1, and the lower one comes first, as in FILE:40-55."))
    return parts[1], (first, last)


def _print_runs(runs: list[Run]) -> None:
    spans = [str(run.start) if run.start == run.end else f"{run.start}-{run.end}" for run in runs]
    width = max(map(len, spans), default=0)
    for span, run in zip(spans, runs, strict=True):
        styled((f"{span:>{width}}  ", "bold"), (clip(one_line(run.text), _CODE_BYTES), "cyan"))
        if run.commit:
            print_commit(run.commit, width + 2)
        else:
            styled((" " * (width + 2) + tr("Not committed yet"), "dim"))
