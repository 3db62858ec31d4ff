"""`check`: a branch against the records, or with words, a search."""

from functools import partial

import click

from ruledout.check.base import find_base
from ruledout.check.branch import open_branch
from ruledout.check.run import check_branch
from ruledout.check.stores import stores_to_check
from ruledout.check.verdicts import SecondOpinion
from ruledout.cli import common, progress
from ruledout.cli.matches import print_search
from ruledout.cli.results import format_option, print_github_failure, print_result
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory, open_memory


@click.command("check")
@click.argument("words", nargs=-1)
@click.option(
    "--base", metavar="REF", help="Compare with this. Default: origin/main, origin/master, main or master."
)
@click.option("--staged", is_flag=True, help="Check only what the next commit would add.")
@click.option("--strict", is_flag=True, help="Exit 1 on a contradiction, or on what could hide one.")
@click.option(
    "--fail-on-block", is_flag=True, help="Exit 1 on a contradiction of an `enforce: block` record."
)
@format_option
@click.option("--ask", is_flag=True, help="Also let a model judge the records that the branch touches.")
@common.model_option
@click.option("--tags", metavar="A,B", multiple=True, help="Search among the records with any of these tags.")
@common.source_option
@common.json_option
@common.root_option
@progress.waiting(phrase("Checking"))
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
                tr(
                    "With WORDS or --tags, check searches the records. To check a branch, leave them out "
                    "and name its base with --base."
                )
            )
        print_search(words, common.split_commas(tags), form == "json")
        return
    try:
        repo = common.current_repo()
        with open_branch(repo, find_base(repo, base, staged=staged), staged=staged) as branch:
            stores = stores_to_check(branch, common.start_folder())
            memory = open_memory(stores[0].repo)
            common.warn_of_version(memory)
            second_opinion = _second_opinion(model, memory) if ask else None
            result = check_branch(stores, memory, strict=strict, ask=second_opinion)
    except RuledoutError as error:
        if form != "github":
            raise
        print_github_failure(str(error))
        raise SystemExit(1) from None
    print_result(result, stores[0].folder, form)
    if not result.changed_files and not staged:  # not in the report, which a pull request would repeat
        common.tell(
            tr(
                "Nothing differs from {base}. To check commits that it already has, name an earlier one with --base.",
                base=result.base,
            )
        )
    contradicted = [entry.record for entry in result.having("contradicts")]
    is_blocked = fail_on_block and any(map(policy.is_blocking, contradicted))
    if result.errors or is_blocked or (strict and contradicted):
        raise SystemExit(1)


def _second_opinion(model: str | None, memory: Memory) -> SecondOpinion:
    from ruledout.check.second_opinion import second_opinion  # heavy, and only --ask needs a model
    from ruledout.models.choice import require_model

    return partial(second_opinion, require_model(model, memory.config), common.tell)
