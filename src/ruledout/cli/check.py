"""`check`: a branch against the records, or with words, a search."""

from typing import TYPE_CHECKING

import click

from ruledout.cli import common
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.locales.translation import tr
from ruledout.text.plain import one_line

if TYPE_CHECKING:
    from ruledout.check.branch import Branch
    from ruledout.check.outline import Item
    from ruledout.check.result import Result
    from ruledout.memory.memory import Memory

_COLOURS = {
    **dict.fromkeys(("contradicts", "deleted", "hidden"), "red"),
    **dict.fromkeys(("review", "excepted", "weakened", "tripped"), "yellow"),
    **dict.fromkeys(("respects", "added"), "green"),
}


@click.command("check")
@click.argument("words", nargs=-1)
@click.option(
    "--base", metavar="REF", help="Compare with this. Default: origin/main, origin/master, main or master."
)
@click.option("--staged", is_flag=True, help="Check only what the next commit would add.")
@click.option("--strict", is_flag=True, help="Exit 1 on a contradiction or an unreadable record.")
@click.option(
    "--fail-on-block", is_flag=True, help="Exit 1 on a contradiction of an `enforce: block` record."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(("text", "md", "json", "github"), case_sensitive=False),
    default="text",
    help="`github` prints annotations and writes the job summary.",
)
@click.option("--ask", is_flag=True, help="Also let a model judge the records that the branch touches.")
@common.model_option
@click.option("--tags", metavar="A,B", multiple=True, help="Search among the records with any of these tags.")
@common.json_option
@common.root_option
def check_command(
    words: tuple[str, ...],
    base: str | None,
    staged: bool,
    strict: bool,
    fail_on_block: bool,
    form: str,
    ask: bool,
    model: str | None,
    tags: tuple[str, ...],
    as_json: bool,
) -> None:
    """Check this branch against the records, or search them.

    Lists the live records that the branch, with its uncommitted changes, touches or contradicts, and what
    it does to the records themselves. With WORDS or --tags it searches the records instead.

    \b
    Examples:
      ruledout check
      ruledout check --base origin/develop --strict
      ruledout check --ask --format md
      ruledout check redis sessions
    """
    form = "json" if as_json else form
    if words or tags:
        if base is not None or staged or strict or fail_on_block or ask or form in ("md", "github"):
            raise click.UsageError(
                "With WORDS or --tags, check searches the records. To check a branch, leave them out "
                "and name its base with --base."
            )
        from ruledout.cli.matches import print_search

        print_search(words, common.split_commas(tags), form == "json")
        return
    try:
        memory, branch = _read(base, staged=staged)
        result = _check(memory, branch, strict=strict, ask=ask, model=model)
    except RuledoutError as error:
        if form != "github":
            raise
        _print_github_failure(str(error))
        raise SystemExit(1) from None
    _print(result, memory, form)
    _tell_what_was_left_out(memory, branch)
    contradicted = [entry.record for entry in result.having("contradicts")]
    is_blocked = fail_on_block and any(map(policy.is_blocking, contradicted))
    if result.errors or is_blocked or (strict and contradicted):
        raise SystemExit(1)


def _read(named_base: str | None, *, staged: bool) -> tuple["Memory", "Branch"]:
    from ruledout.check.base import find_base
    from ruledout.check.branch import read_branch
    from ruledout.check.packages import rooted_as_in
    from ruledout.memory.memory import open_memory

    repo = common.current_repo()
    base = find_base(repo, named_base, staged=staged)
    repo = rooted_as_in(base, repo, common.start_folder())
    return open_memory(repo), read_branch(repo, base, staged=staged)


def _check(memory: "Memory", branch: "Branch", *, strict: bool, ask: bool, model: str | None) -> "Result":
    from functools import partial

    from ruledout.check.verdicts import check_branch

    if not ask:
        return check_branch(memory, branch, strict=strict, ask=None)
    from ruledout.check.judge import judge
    from ruledout.models.choice import require_model

    second_opinion = partial(judge, memory, require_model(model, memory.config), branch.changes, common.tell)
    return check_branch(memory, branch, strict=strict, ask=second_opinion)


def _print(result: "Result", memory: "Memory", form: str) -> None:
    from ruledout.check import as_json, github, markdown

    if form == "github":
        common.say("\n".join(github.annotations(result, memory.repo)))
        github.add_to_summary(markdown.as_markdown(result))
        return
    if form == "json":
        common.print_json(as_json.result_json(result))
    elif form == "md":
        common.say(markdown.as_markdown(result).rstrip())
    else:
        _print_text(result)
    for warning in result.warnings:
        common.warn(warning)
    for error in result.errors:
        common.tell(f"Error: {error}")


def _tell_what_was_left_out(memory: "Memory", branch: "Branch") -> None:
    """Not in the report, where it would be repeated on every pull request."""
    from ruledout.check import wording
    from ruledout.check.packages import changed_packages

    if not branch.paths and not branch.is_staged:
        common.tell(tr(wording.NO_DIFFERENCE, base=branch.base.name))
    for folder in changed_packages(memory.repo, branch.paths, memory.folders()):
        common.tell(tr(wording.OWN_RECORDS, folder=one_line(folder)))


def _print_github_failure(message: str) -> None:
    """Into the summary too, so that the pull request's comment does not keep an earlier pass."""
    from ruledout.check import github, markdown

    common.say(github.workflow_command("error", message))
    github.add_to_summary(markdown.failure_as_markdown(message))


def _print_text(result: "Result") -> None:
    from ruledout.check import outline, wording

    for entry in outline.listed(result):
        _print_item(outline.entry_item(entry, is_staged=result.is_staged))
    if result.record_changes:
        common.styled((f"{tr(wording.RECORD_CHANGES)}\n", "bold"))
    for change in result.record_changes:
        _print_item(outline.change_item(change))
    if rest := outline.unlisted(result):
        common.styled((rest, "dim"))
    common.styled((outline.headline(result), "bold"))


def _print_item(item: "Item") -> None:
    common.styled((f"{item.label}: ", _COLOURS.get(item.kind, "")), (item.title, "bold"))
    common.styled((f"  {item.file}", "dim"))
    for place, code in item.findings:
        common.styled((f"  {place}: ", "cyan"), (code, ""))
    for note in item.notes:
        common.say(f"  {note}")
    for when, typed in item.ways_out:
        common.styled((f"  {when}", "dim"), (f"\n    {typed}", ""))
    common.say()
