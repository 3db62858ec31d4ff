"""`sync`: rewrite the generated files."""

import click

from ruledout.cli.common import current_memory, json_option, print_json, root_option, say, tell


@click.command("sync")
@click.option("--check", is_flag=True, help="Change nothing; exit 1 if a file is out of date.")
@json_option
@root_option
def sync_command(check: bool, as_json: bool) -> None:
    """Rewrite the context block and, if it is on, the store's index.

    \b
    Examples:
      ruledout sync
      ruledout sync --check
    """
    from ruledout.context.sync import outdated, sync
    from ruledout.repo.lock import writing_records

    memory = current_memory()
    if check:
        files = list(outdated(memory))
    else:
        with writing_records(memory.repo):
            memory.refresh()
            files = sync(memory)
    if as_json:
        print_json({"files": files})
    else:
        say("\n".join(f"{'Out of date' if check else 'Updated'}: {file}" for file in files) or "Up to date.")
    if check and files:
        tell("Run `ruledout sync`.")
        raise SystemExit(1)
