"""Print what `check` or `scan` found, in each of their formats."""

import click

from ruledout.check import github, markdown, outline
from ruledout.check.as_json import result_json
from ruledout.check.result import Result
from ruledout.cli import common
from ruledout.locales.translation import tr
from ruledout.records.shared_names import SharedNames

_COLOURS = {
    **dict.fromkeys(("contradicts", "deleted", "hidden"), "red"),
    **dict.fromkeys(("review", "excepted", "weakened", "tripped", "emptied"), "yellow"),
    **dict.fromkeys(("respects", "added"), "green"),
}
format_option = click.option(
    "--format",
    "form",
    type=click.Choice(("text", "md", "json", "github"), case_sensitive=False),
    default="text",
    help="`github` prints annotations and writes the job summary.",
)


def print_result(result: Result, folder: str, form: str) -> None:
    result = result.for_others(SharedNames(common.current_repo()))
    if form == "github":
        common.say("\n".join(github.annotations(result, folder)))
        github.add_to_summary(markdown.as_markdown(result))
        return
    if form == "json":
        common.print_json(result_json(result))
    elif form == "md":
        common.say(markdown.as_markdown(result).rstrip())
    else:
        _print_text(result)
    for warning in result.warnings:
        common.warn(warning)
    for error in result.errors:
        common.tell(tr("Error: {message}", message=error))


def print_github_failure(message: str) -> None:
    """Print the failure, and put it in the summary so that the comment does not keep an earlier pass."""
    common.say(github.workflow_command("error", message))
    github.add_to_summary(markdown.failure_as_markdown(message))


def _print_text(result: Result) -> None:
    for entry in outline.listed(result):
        _print_item(outline.entry_item(entry, result))
    if result.record_changes:
        common.styled((f"{outline.record_changes_heading()}\n", "bold"))
    for change in result.record_changes:
        _print_item(outline.change_item(change))
    if folded := outline.folded_count(len(outline.folded(result))):
        common.styled((f"{folded} {tr('--json lists them.')}", "dim"))
    if rest := outline.unlisted(result):
        common.styled((rest, "dim"))
    if expired := outline.expired(result):
        common.styled((expired, "yellow"))
    common.styled((outline.headline(result), "bold"))


def _print_item(item: outline.Item) -> None:
    common.styled((f"{item.label}: ", _COLOURS.get(item.kind, "")), (item.title, "bold"))
    common.styled((f"  {item.file}", "dim"))
    for place, code in item.findings:
        common.styled((f"  {place}: ", "cyan"), (code, ""))
    for note in item.notes:
        common.say(f"  {note}")
    for when, typed in item.ways_out:
        common.styled((f"  {when}", "dim"), (f"\n    {typed}", ""))
    common.say()
