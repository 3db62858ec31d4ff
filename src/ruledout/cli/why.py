"""`why`: the records behind a path or a topic."""

import click

from ruledout.cli.common import current_memory, json_option, root_option, start_folder
from ruledout.cli.matches import SHOWN_BY_DEFAULT, print_answer
from ruledout.recall.lookup import look_up


@click.command("why")
@click.argument("words", nargs=-1, metavar="[PATH|WORD]...", type=click.Path(readable=False))
@click.option("--all", "include_hidden", is_flag=True, help="Also expired, retired and proposed records.")
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(min=1),
    help=f"Show at most N records (default: {SHOWN_BY_DEFAULT}; in JSON, all).",
)
@json_option
@root_option
def why_command(words: tuple[str, ...], include_hidden: bool, limit: int | None, as_json: bool) -> None:
    """Show the records that govern a path or mention a topic.

    Each one says why it matched. A path is followed by its recent commits.

    \b
    Examples:
      ruledout why src/api/users.ts
      ruledout why session storage
    """
    memory = current_memory()
    limit = limit or (None if as_json else SHOWN_BY_DEFAULT)
    found = look_up(memory, words, start_folder(), include_hidden=include_hidden, limit=limit)
    print_answer(memory, found, as_json=as_json, include_hidden=include_hidden)
