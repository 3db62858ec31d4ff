"""`stats`: what the records did for agents in this clone, and what it cost."""

from dataclasses import asdict

import click

from ruledout.cli import progress
from ruledout.cli.common import current_memory, json_option, print_json, root_option, say, styled, tell
from ruledout.cli.status import state_name
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.records.record import Record
from ruledout.repo.clock import add_days
from ruledout.report.usage import Cost, RecordUse, Usage, read_usage

_ROWS_SHOWN = 20
_LONGEST_SPAN = 36500
_Rows = list[tuple[Record, RecordUse]]


@click.command("stats")
@click.option("--days", metavar="N", type=click.IntRange(1, _LONGEST_SPAN), help="Only the last N days.")
@click.option("--all", "include_all", is_flag=True, help="List every record, also unused and expired ones.")
@json_option
@root_option
@progress.waiting(phrase("Reading the records"))
def stats_command(days: int | None, include_all: bool, as_json: bool) -> None:
    """Show how often records were used, and what that cost.

    For each record: how often an agent was shown it, was stopped by it, and pushed through all the same. The
    figures come from this clone's ledger, which holds no prompts and no code.

    \b
    Examples:
      ruledout stats
      ruledout stats --days 7 --json
    """
    memory = current_memory()
    first_day = add_days(memory.today, 1 - days) if days else ""
    usage = read_usage(memory.repo, first_day)
    records = memory.records() if include_all else memory.records("live")
    rows = [(record, usage.records[record.id]) for record in records]
    rows.sort(key=lambda row: (row[1].is_too_broad, row[1].stopped, row[1].shown), reverse=True)
    if as_json:
        print_json(_as_json(usage, rows))
    elif usage.since:
        _print_totals(usage)
        _print_rows(rows, include_all)
    else:
        say(_nothing_used(days))
        tell(tr("`ruledout doctor` checks that the hooks fire."))


def _nothing_used(days: int | None) -> str:
    if days is None:
        return tr("No agent has used a record here yet.")
    return tr_n(
        "No agent has used a record here in the last {number} day.",
        "No agent has used a record here in the last {number} days.",
        days,
    )


def _as_json(usage: Usage, rows: _Rows) -> dict[str, object]:
    return {
        "since": usage.since,
        "totals": asdict(usage.total),
        "context": _cost_json(usage.context, "by_host"),
        "model_calls": _cost_json(usage.model_calls, "by_model"),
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


def _cost_json(cost: Cost, shares_key: str) -> dict[str, object]:
    return {
        "count": cost.times.total(),
        "bytes": cost.size,
        "estimated_tokens": cost.tokens,
        shares_key: cost.times,
    }


def _print_totals(usage: Usage) -> None:
    total = usage.total
    stopped = (
        tr_n("{number} attempt", "{number} attempts", total.stopped),
        tr_n("{number} pushed through", "{number} pushed through", total.pushed_through),
    )
    totals = {
        tr("Shown"): tr_n("{number} time", "{number} times", total.shown),
        tr("Stopped"): ", ".join(stopped),
        tr("Context"): _with_shares(_context_in_words(usage.context), usage.context),
        tr("Model"): _with_shares(_calls_in_words(usage.model_calls), usage.model_calls),
    }
    width = max(map(len, totals))
    styled((tr("In this clone since {day}", day=usage.since), "bold"))
    for label, text in totals.items():
        styled((f"  {label:{width}}  ", "dim"), (text, ""))


def _context_in_words(context: Cost) -> str:
    return tr_n(
        "about {tokens} tokens in {number} message",
        "about {tokens} tokens in {number} messages",
        context.times.total(),
        tokens=f"{context.tokens:,}",
    )


def _calls_in_words(calls: Cost) -> str:
    if not calls.times:
        return tr("0 calls")
    return tr_n(
        "{number} call, about {tokens} tokens sent",
        "{number} calls, about {tokens} tokens sent",
        calls.times.total(),
        tokens=f"{calls.tokens:,}",
    )


def _with_shares(text: str, cost: Cost) -> str:
    """Add each host's or model's share of the count."""
    shares = ", ".join(f"{name} {times}" for name, times in cost.times.most_common())
    return f"{text} ({shares})" if shares else text


def _print_rows(rows: _Rows, include_all: bool) -> None:
    used = [(record, use) for record, use in rows if use.shown or use.stopped or use.pushed_through]
    listed = rows if include_all else used[:_ROWS_SHOWN]
    if listed:
        _print_table(listed)
    if rest := len(rows) - len(listed):
        say()
        say(
            tr_n(
                "Not listed: {number} live record ({unused} unused). --all lists every one.",
                "Not listed: {number} live records ({unused} unused). --all lists every one.",
                rest,
                unused=len(rows) - len(used),
            )
        )
    for record, use in listed:
        if use.is_too_broad and record.state == "live":
            advice = phrase("{file} is always pushed through. Narrow its `scope` or `rejects`, or retire it.")
            tell("\n" + tr(advice, file=record.file))


def _print_table(rows: _Rows) -> None:
    """Print each record's figures, right-aligned under their headings."""
    headings = (tr("Shown"), tr("Stopped"), tr("Pushed through"))
    say()
    styled(("  ".join(("", *headings, tr("Record"))), "dim"))
    for record, use in rows:
        figures = zip((use.shown, use.stopped, use.pushed_through), headings, strict=True)
        parts = [(f"{figure:{len(heading) + 2}}", "") for figure, heading in figures]
        parts.append((f"  {record.title}", ""))
        if record.state != "live":
            parts.append((f"  [{state_name(record.state)}]", "dim"))
        if use.is_too_broad:
            parts.append(("  " + tr("too broad?"), "yellow"))
        styled(*parts)
