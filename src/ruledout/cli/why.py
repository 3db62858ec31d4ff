"""`why`: the records behind a path or a topic."""

import click

from ruledout.cli import progress
from ruledout.cli.common import (
    current_memory,
    json_option,
    model_option,
    root_option,
    start_folder,
    user_option,
)
from ruledout.cli.matches import SHOWN_BY_DEFAULT, print_answer
from ruledout.locales.translation import phrase
from ruledout.search.lookup import look_up


@click.command("why")
@click.argument("words", nargs=-1, metavar="[PATH|WORD]...", type=click.Path(readable=False))
@click.option("--all", "include_hidden", is_flag=True, help="Also expired, retired and proposed records.")
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(min=1),
    help=f"Show at most N records (default: {SHOWN_BY_DEFAULT}; in JSON, all).",
)
@click.option(
    "--ask",
    "question",
    metavar='["QUESTION"]',
    is_flag=False,
    flag_value="",
    help="Let a model answer from the live records and commits alone.",
)
@model_option
@json_option
@user_option
@root_option
@progress.waiting(phrase("Searching"))
def why_command(
    words: tuple[str, ...],
    include_hidden: bool,
    limit: int | None,
    question: str | None,
    model: str | None,
    as_json: bool,
) -> None:
    """Show the records that govern a path or mention a topic.

    Each one says why it matched. Then come the path's recent commits, and those linked to the records.

    \b
    Examples:
      ruledout why src/api/users.ts
      ruledout why session storage
      ruledout why src/api --ask "why is there no ORM?"
    """
    if question is not None:
        from ruledout.cli.explanation import print_explanation  # the models' msgspec is heavy

        print_explanation(words, question, model, as_json=as_json)
        return
    memory = current_memory()
    if limit is None and not as_json:
        limit = SHOWN_BY_DEFAULT
    found = look_up(memory, words, start_folder(), include_hidden=include_hidden, limit=limit)
    print_answer(memory, found, as_json=as_json, include_hidden=include_hidden)
