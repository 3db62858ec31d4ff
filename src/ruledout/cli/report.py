"""`report`: the records as a web page."""

import os

import click

from ruledout.check.result import Result
from ruledout.check.scan import Scan
from ruledout.cli import progress
from ruledout.cli.common import current_memory, json_option, print_json, root_option, say, start_folder, tell
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.memory.memory import Memory
from ruledout.repo import git
from ruledout.repo.files import write_text
from ruledout.report.page import render_page

_DEFAULT_NAME = "ruledout-report.html"


@click.command("report")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(readable=False, allow_dash=True),
    default=_DEFAULT_NAME,
    help="Default: ruledout-report.html. With -, print the page.",
)
@click.option("--inbox", "with_inbox", is_flag=True, help="Include your inbox, which quotes conversations.")
@click.option("--scan", "with_scan", is_flag=True, help="Count the places that are left to migrate.")
@json_option
@root_option
@progress.waiting(phrase("Reading the records"))
def report_command(output: str, with_inbox: bool, with_scan: bool, as_json: bool) -> None:
    """Write the records as one self-contained HTML page.

    It has a timeline, the review queue, all that was ruled out, and what replaced what. Type a path
    into it to see the records that govern it. Your inbox is private, so it is left out unless you ask.

    \b
    Examples:
      ruledout report
      ruledout report --scan --output site/index.html
    """
    if as_json and output == "-":
        raise click.UsageError(tr("--json says where the page was written, so --output must name a file."))
    memory = current_memory()
    records = [record for record in memory.records() if with_inbox or record.origin != "inbox"]
    path = os.path.abspath(os.path.join(start_folder(), output))
    if output != "-" and os.path.isdir(path):
        raise click.UsageError(tr("{path} is a folder. Give --output the name of a file.", path=output))
    page = render_page(memory, records, _scan(memory, path) if with_scan else None)
    if output == "-":
        with progress.hidden():
            click.echo(page.encode(errors="replace"))
        return
    write_text(path, page)
    if as_json:
        print_json({"file": path, "count": len(records)})
        return
    say(tr_n("Wrote {number} record to {path}", "Wrote {number} records to {path}", len(records), path=path))
    _warn_if_agents_can_find(memory, path)
    if not with_inbox:
        _mention_the_inbox(memory)


@progress.waiting(phrase("Scanning"))
def _scan(memory: Memory, page: str) -> Result:
    """Scan every file but an earlier report, which quotes what the records forbid."""
    own = memory.repo.relative(page)
    files = [
        file
        for file in git.list_files(memory.repo)
        if file != own and os.path.basename(file) != _DEFAULT_NAME
    ]
    return Scan(memory.repo, memory.records("live")).of_files(files, progress.counted)


def _warn_if_agents_can_find(memory: Memory, page: str) -> None:
    """Warn if a page with expired records is not git-ignored, since an agent's search then reads it."""
    expired = memory.count("expired")
    if not expired or not memory.repo.is_inside(page):
        return
    if git.ask(memory.repo, "ls-files", "--cached", "--others", "--exclude-standard", "--", page):
        tell(
            tr_n(
                "An agent's search would find {number} expired record in it. Add it to .gitignore.",
                "An agent's search would find {number} expired records in it. Add it to .gitignore.",
                expired,
            )
        )


def _mention_the_inbox(memory: Memory) -> None:
    if private := [record for record in memory.records("proposed") if record.origin == "inbox"]:
        tell(
            tr_n(
                "Left out {number} proposal in your inbox. --inbox adds it, for your own use.",
                "Left out {number} proposals in your inbox. --inbox adds them, for your own use.",
                len(private),
            )
        )
