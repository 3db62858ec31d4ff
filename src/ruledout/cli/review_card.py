"""Draw one record with all that a person needs to decide about it."""

from collections.abc import Iterator
from functools import cached_property

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from ruledout.cache import citations
from ruledout.cli.matches import standing
from ruledout.context.record_text import rejected_options
from ruledout.history import commit_log, links
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.records.states import is_expiring
from ruledout.repo import git
from ruledout.repo.clock import days_between
from ruledout.report.usage import read_usage
from ruledout.text.plain import clip, count, one_line

_PROSE_BYTES = 420
"""So that a card fits one screen. The editor shows the rest."""
_COMMITS_SEARCHED = 20


class Cards:
    """Users' text only ever goes into `Text`, which reads no markup."""

    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._usage = read_usage(memory.repo)

    def draw(self, record: Record, position: str) -> RenderableType:
        heading, colour = _heading(record, self._memory.today)
        facts = Table.grid(padding=(0, 2))
        facts.add_column(style="dim", no_wrap=True, min_width=len("Revisit when"))
        facts.add_column(overflow="fold")
        for label, value in (*self._reasons(record), *self._signs(record)):
            if value:
                facts.add_row(label, value)
        return Panel(
            Group(Text(record.title, "bold"), Text(f"{record.type} · {record.id}\n", "dim"), facts),
            title=Text.assemble((heading, f"bold {colour}"), (f" · {position}", "default dim")),
            title_align="left",
            border_style=colour,
            padding=(0, 1),
        )

    def _reasons(self, record: Record) -> Iterator[tuple[str, Text]]:
        yield "Decision", _prose("" if record.decision == record.title else record.decision)
        yield "Why", _prose(record.why)
        options = rejected_options(record).items()
        yield (
            "Ruled out",
            _prose("; ".join(f"{o} ({why})" if why and why != record.why else o for o, why in options)),
        )
        yield "Revisit when", _prose(record.revisit_when or "", "bold cyan")
        if record.tripped:
            yield "Tripwire", Text.assemble((record.tripped, "bold red"), " holds now. Renewing removes it.")
        if record.state == "proposed":
            replaced = (self._memory.get(name) for name in record.supersedes)
            yield "Would replace", _prose("; ".join(old.title for old in replaced if old), "bold yellow")
        yield "Quote", _prose(record.quote and f"“{record.quote}”", "italic")
        yield "Source", _prose(record.source or "")

    def _signs(self, record: Record) -> Iterator[tuple[str, Text]]:
        yield "Commit", Text("\n".join(f"{c.commit[:8]} {c.date} {c.subject}" for c in self._commits(record)))
        yield "Evidence", _prose(", ".join(record.evidence))
        yield "Scope", Text(", ").join(map(self._pattern, record.scope)) or Text("the whole repository")
        if record.state != "proposed":
            use = self._usage.records[record.id]
            counts = f"shown {use.shown} · stopped {use.stopped} · pushed through {use.pushed_through}"
            yield "Used here", Text.assemble(counts, (" · too broad?" if use.is_too_broad else "", "yellow"))

    def _commits(self, record: Record) -> list[links.Commit]:
        """Those that it cites, or else the one that added it."""
        cited = links.commits_named(self._memory, citations.commits_cited_by(record), {})
        if cited or record.origin == "inbox":
            return cited
        changes = commit_log.latest(self._memory, _COMMITS_SEARCHED, [record.file])
        return links.commits_named(self._memory, changes[-1:], {}) if len(changes) < _COMMITS_SEARCHED else []

    def _pattern(self, pattern: str) -> Text:
        if pattern.startswith("!"):
            return Text(pattern)
        starts = tuple(scopes.fixed_folders([pattern]))
        files = sum(scopes.covers([pattern], file) for file in self._files if file.startswith(starts))
        note = (f" ({count(files, 'file')})", "dim") if files else (" (matches no file)", "bold red")
        return Text.assemble(pattern, note)

    @cached_property
    def _files(self) -> list[str]:
        repo = self._memory.repo
        deleted = set(git.ask(repo, "ls-files", "-z", "--deleted").split("\0"))
        return [file for file in git.list_files(repo) if file not in deleted]


def _prose(text: str, style: str = "") -> Text:
    return Text(clip(one_line(text), _PROSE_BYTES), style)


def _heading(record: Record, today: str) -> tuple[str, str]:
    if record.state == "proposed":
        return "Proposed", "magenta"
    if record.tripped:
        return "Expired by a tripwire", "red"
    if record.expires_on is None:
        return "Never reviewed" + (f" since {record.created}" if record.created else ""), "blue"
    if record.state == "expired":
        days = days_between(record.expires_on, today)
        return f"Expired {count(days, 'day')} ago" if days else "Expired today", "red"
    if is_expiring(record, today):
        return f"Expires in {count(days_between(today, record.expires_on), 'day')}", "yellow"
    return standing(record, today).capitalize(), "green"
