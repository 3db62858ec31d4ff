"""`sync`: rewrite the generated files."""

import click

from ruledout.cli import progress
from ruledout.cli.common import current_memory, json_option, print_json, root_option, say, tell
from ruledout.context.sync import outdated, sync
from ruledout.locales.translation import phrase, tr
from ruledout.repo.lock import writing_records


@click.command("sync")
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a file is out of date.")
@json_option
@root_option
@progress.waiting(phrase("Reading the records"))
def sync_command(check: bool, as_json: bool) -> None:
    """Rewrite the context block and, if it is on, the store's index.

    \b
    Examples:
      ruledout sync
      ruledout sync --check
    """
    memory = current_memory()
    if check:
        files = list(outdated(memory))
    else:
        with writing_records(memory.repo):
            memory.refresh()
            files = sync(memory)
    if as_json:
        print_json({"files": files})
    elif not files:
        say(tr("Up to date."))
    else:
        line = phrase("Out of date: {file}") if check else phrase("Updated: {file}")
        say("\n".join(tr(line, file=file) for file in files))
    if check and files:
        tell(tr("Run `ruledout sync`."))
        raise SystemExit(1)
