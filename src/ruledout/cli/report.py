"""`report`: the records as a web page."""

import os

import click

from ruledout.cli.common import current_memory, json_option, print_json, root_option, say, start_folder, tell
from ruledout.repo.files import write_text
from ruledout.text.plain import count


@click.command("report")
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="ruledout-report.html",
    help="Default: ruledout-report.html. With -, print the page.",
)
@click.option("--inbox", "with_inbox", is_flag=True, help="Include your inbox, which quotes conversations.")
@json_option
@root_option
def report_command(output: str, with_inbox: bool, as_json: bool) -> None:
    """Write the records as one self-contained HTML page.

    It has a timeline, the review queue, all that was ruled out, and what replaced what. Your inbox is
    private, so it is left out unless you ask.

    \b
    Examples:
      ruledout report
      ruledout report --output site/index.html
    """
    from ruledout.repo import git
    from ruledout.report.page import render_page

    if as_json and output == "-":
        raise click.UsageError("--json says where the page was written, so --output must name a file.")
    memory = current_memory()
    records = [record for record in memory.records() if with_inbox or record.origin != "inbox"]
    page = render_page(memory, records)
    if output == "-":
        click.echo(page.encode(errors="replace"))
        return
    path = os.path.abspath(os.path.join(start_folder(), output))
    write_text(path, page)
    if as_json:
        print_json({"file": path, "count": len(records)})
        return
    say(f"Wrote {count(len(records), 'record')} to {path}")
    listing = ("ls-files", "--cached", "--others", "--exclude-standard", "--", path)
    expired = memory.count("expired")
    if expired and memory.repo.is_inside(path) and git.ask(memory.repo, *listing):
        tell(f"An agent's search would find {count(expired, 'expired record')} in it. Add it to .gitignore.")
    if not with_inbox and (private := sum(record.origin == "inbox" for record in memory.records("proposed"))):
        tell(f"Left out {count(private, 'proposal')} in your inbox. --inbox adds them, for your own use.")
