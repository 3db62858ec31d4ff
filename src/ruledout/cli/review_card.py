"""Draw one record with all that a person needs to decide about it."""

from collections.abc import Iterator
from functools import cached_property

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Table
from rich.text import Text

from ruledout.cache import citations
from ruledout.cli import progress
from ruledout.cli.status import status, type_name
from ruledout.context.record_text import rejected_options
from ruledout.context.said_once import quote_adds_nothing, said_once
from ruledout.history import commit_log, links
from ruledout.history.departures import Departure
from ruledout.lifecycle.overlaps import overlaps_with
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.records.states import is_expiring
from ruledout.repo import git
from ruledout.repo.clock import days_between
from ruledout.report.usage import read_usage
from ruledout.rules.all_kinds import checks_of, describe
from ruledout.text.plain import clip, one_line, printable

_PROSE_BYTES = 420
"""So that a card fits one screen. The editor shows the rest."""
_COMMITS_SEARCHED = 20


class Cards:
    """Draws records. Users' text only ever goes into `Text`, which reads no markup."""

    def __init__(self, memory: Memory, departed: dict[str, Departure]) -> None:
        self._departed = departed
        self._memory = memory
        self._usage = read_usage(memory.repo)

    @progress.waiting(phrase("Reading the records"))
    def draw(self, record: Record, position: str) -> RenderableType:
        heading, colour = _heading(record, self._memory.today)
        if self._departure_of(record) and not is_expiring(record, self._memory.today):
            heading, colour = tr("Its paths are gone"), "yellow"
        facts = Table.grid(padding=(0, 2))
        facts.add_column(style="dim", no_wrap=True, min_width=len(tr("Revisit when")))
        facts.add_column(overflow="fold")
        for label, value in (*self._reasons(record), *self._surroundings(record)):
            if value:
                facts.add_row(label, value)
        return Panel(
            Group(Text(record.title, "bold"), Text(f"{type_name(record)} · {record.id}\n", "dim"), facts),
            title=Text.assemble((heading, f"bold {colour}"), (f" · {position}", "default dim")),
            title_align="left",
            border_style=colour,
            padding=(0, 1),
        )

    def _departure_of(self, record: Record) -> Departure | None:
        """Return what has left, unless an edit may have mended that since."""
        found = self._departed.get(record.file)
        is_as_it_was = found and (found.record.scope, found.record.body) == (record.scope, record.body)
        return found if is_as_it_was else None

    def _reasons(self, record: Record) -> Iterator[tuple[str, Text]]:
        """Yield the rows on what the record says. An empty one is not drawn."""
        yield tr("Decision"), _prose(said_once(record).decision)
        yield tr("Why"), _prose(record.why)
        yield tr("Ruled out"), _prose("; ".join(_ruled_out(record)))
        yield tr("Stops"), Text("\n".join(printable(describe(rule)) for rule in checks_of(record)))
        yield tr("Instead"), _prose(record.instead or "")
        if record.amends:
            yield tr("Adds to"), _prose(record.amends, "bold yellow")
            yield tr("Keywords"), _prose(", ".join(record.keywords))
        yield tr("Revisit when"), _prose(record.revisit_when or "", "bold cyan")
        if record.tripped:
            tripwire = Text(tr("{condition} holds now. Renewing removes it.", condition=record.tripped))
            tripwire.highlight_words([record.tripped], "bold red")
            yield tr("Tripwire"), tripwire
        if departure := self._departure_of(record):
            yield tr("Gone"), _prose(departure.in_words(), "bold yellow")
        if record.state == "proposed":
            replaced = (self._memory.get(name) for name in record.supersedes)
            yield tr("Would replace"), _prose("; ".join(old.title for old in replaced if old), "bold yellow")
        if record.state in ("proposed", "expired") and not record.amends:
            overlaps = (printable(each.in_words()) for each in overlaps_with(self._memory, record))
            yield tr("Beside it"), Text("\n".join(overlaps), "bold yellow")
        if record.quote and not (record.stated_in and quote_adds_nothing(record)):
            yield tr("Quote"), _prose(f"“{record.quote}”", "italic")
        yield tr("Source"), _prose(record.stated_in or record.source or "")

    def _surroundings(self, record: Record) -> Iterator[tuple[str, Text]]:
        """Yield the rows on where it came from, where it applies and how it has been used."""
        commits = (f"{each.commit[:8]} {each.date} {each.subject}" for each in self._commits(record))
        yield tr("Commit"), Text("\n".join(commits))
        yield tr("Evidence"), _prose(", ".join(record.evidence))
        scope = Text(", ").join(map(self._pattern, record.scope))
        yield tr("Scope"), scope or Text(tr("the whole repository"))
        if record.state != "proposed":
            yield tr("Used here"), self._use(record)

    def _use(self, record: Record) -> Text:
        use = self._usage.records[record.id]
        counts = tr(
            "shown {shown} · stopped {stopped} · pushed through {pushed_through}",
            shown=use.shown,
            stopped=use.stopped,
            pushed_through=use.pushed_through,
        )
        if use.is_too_broad:
            return Text.assemble(counts, (f" · {tr('too broad?')}", "yellow"))
        return Text(counts)

    def _commits(self, record: Record) -> list[links.Commit]:
        """Return the commits that it cites, or else the one that added it."""
        cited = links.commits_named(self._memory, citations.commits_cited_by(record), {})
        if cited or record.origin == "inbox" or record.kept_in != "repository":
            return cited
        changes = commit_log.latest(self._memory, _COMMITS_SEARCHED, [record.file])
        if len(changes) == _COMMITS_SEARCHED:  # the first one is further back
            return []
        return links.commits_named(self._memory, changes[-1:], {})

    def _pattern(self, pattern: str) -> Text:
        """Return a pattern of the scope, with the number of files that it matches today."""
        if pattern.startswith("!") or self._memory.repo.is_personal:
            return Text(pattern)
        starts = tuple(scopes.fixed_folders([pattern]))
        files = sum(scopes.covers([pattern], file) for file in self._files if file.startswith(starts))
        if not files:
            return Text.assemble(pattern, (f" ({tr('matches no file')})", "bold red"))
        return Text.assemble(pattern, (f" ({tr_n('{number} file', '{number} files', files)})", "dim"))

    @cached_property
    def _files(self) -> list[str]:
        repo = self._memory.repo
        deleted = set(git.ask(repo, "ls-files", "-z", "--deleted").split("\0"))
        return [file for file in git.list_files(repo) if file not in deleted]


def _prose(text: str, style: str = "") -> Text:
    return Text(clip(one_line(text), _PROSE_BYTES), style)


def _ruled_out(record: Record) -> Iterator[str]:
    for option, why in rejected_options(record).items():
        has_own_reason = why and why != record.why
        yield f"{option} ({why})" if has_own_reason else option


def _heading(record: Record, today: str) -> tuple[str, str]:
    """Return why the record needs a person, and the card's colour."""
    if record.state == "proposed":
        return tr("Proposed"), "magenta"
    if record.tripped:
        return tr("Expired by a tripwire"), "red"
    if record.expires_on is None and record.created:
        return tr("Never reviewed since {day}", day=record.created), "blue"
    if record.expires_on is None:
        return tr("Never reviewed"), "blue"
    if record.state == "expired":
        if days := days_between(record.expires_on, today):
            return tr_n("Expired {number} day ago", "Expired {number} days ago", days), "red"
        return tr("Expired today"), "red"
    if is_expiring(record, today):
        days = days_between(today, record.expires_on)
        return tr_n("Expires in {number} day", "Expires in {number} days", days), "yellow"
    return status(record, today).capitalize(), "green"
