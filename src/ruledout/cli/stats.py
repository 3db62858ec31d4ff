"""`stats`: what the records did for agents in this clone, and what it cost."""

from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from ruledout.cli.common import current_memory, json_option, print_json, root_option, say, styled, tell
from ruledout.repo.clock import add_days
from ruledout.text.plain import count

if TYPE_CHECKING:
    from ruledout.records.record import Record
    from ruledout.report.usage import Cost, RecordUse, Usage

_ROWS_SHOWN = 20
_LONGEST_SPAN = 36500


@click.command("stats")
@click.option("--days", metavar="N", type=click.IntRange(1, _LONGEST_SPAN), help="Only the last N days.")
@click.option("--all", "include_all", is_flag=True, help="List every record, also unused and expired ones.")
@json_option
@root_option
def stats_command(days: int | None, include_all: bool, as_json: bool) -> None:
    """Show how often records were used, and what that cost.

    For each record: how often an agent was shown it, was stopped by it, and pushed through all the same. The
    figures come from this clone's ledger, which holds no prompts and no code.

    \b
    Examples:
      ruledout stats
      ruledout stats --days 7 --json
    """
    from ruledout.report.usage import read_usage

    memory = current_memory()
    usage = read_usage(memory.repo, add_days(memory.today, 1 - days) if days else "")
    records = memory.records() if include_all else memory.records("live")
    rows = [(record, usage.records[record.id]) for record in records]
    rows.sort(key=lambda row: (row[1].is_too_broad, row[1].stopped, row[1].shown), reverse=True)
    if as_json:
        print_json(_as_json(usage, rows))
    elif usage.since:
        _print_totals(usage)
        _print_rows(rows, include_all)
    else:
        say("No agent has used a record here" + (f" in the last {count(days, 'day')}." if days else " yet."))
        tell("`ruledout doctor` checks that the hooks fire.")


def _as_json(usage: "Usage", rows: "list[tuple[Record, RecordUse]]") -> dict[str, object]:
    def cost(spent: "Cost", by: str) -> dict[str, object]:
        return {
            "count": spent.times.total(),
            "bytes": spent.size,
            "estimated_tokens": spent.tokens,
            by: spent.times,
        }

    return {
        "since": usage.since,
        "totals": asdict(usage.total),
        "context": cost(usage.context, "by_host"),
        "model_calls": cost(usage.model_calls, "by_model"),
        "records": [
            {
                "id": record.id,
                "title": record.title,
                "state": record.state,
                **asdict(use),
                "too_broad": use.is_too_broad,
            }
            for record, use in rows
        ],
    }


def _print_totals(usage: "Usage") -> None:
    total, context, calls = usage.total, usage.context, usage.model_calls
    sent = f", about {calls.tokens:,} tokens sent ({_shares(calls)})" if calls.times else ""
    styled((f"In this clone since {usage.since}", "bold"))
    for label, text in {
        "Shown": count(total.shown, "time"),
        "Stopped": f"{count(total.stopped, 'attempt')}, {total.pushed_through} pushed through",
        "Context": f"about {context.tokens:,} tokens in {count(context.times.total(), 'message')}"
        + (f" ({_shares(context)})" if context.times else ""),
        "Model": count(calls.times.total(), "call") + sent,
    }.items():
        styled((f"  {label:9}", "dim"), (text, ""))


def _shares(cost: "Cost") -> str:
    return ", ".join(f"{name} {times}" for name, times in cost.times.most_common())


def _print_rows(rows: "list[tuple[Record, RecordUse]]", include_all: bool) -> None:
    used = [(record, use) for record, use in rows if use.shown or use.stopped or use.pushed_through]
    listed = rows if include_all else used[:_ROWS_SHOWN]
    if listed:
        styled(("\n  Shown  Stopped  Pushed through  Record", "dim"))
    for record, use in listed:
        styled(
            (f"{use.shown:7}{use.stopped:9}{use.pushed_through:16}  {record.title}", ""),
            ("" if record.state == "live" else f"  [{record.state}]", "dim"),
            ("  too broad?" if use.is_too_broad else "", "yellow"),
        )
    if rest := len(rows) - len(listed):
        unused = len(rows) - len(used)
        say(f"\nNot listed: {count(rest, 'live record')} ({unused} unused). --all lists every one.")
    for record, use in listed:
        if use.is_too_broad and record.state == "live":
            tell(f"\n{record.file} is always pushed through. Narrow its `scope` or `rejects`, or retire it.")
