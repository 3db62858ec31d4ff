"""Find what history ruled out, best first, and propose it."""

import os
import re
from collections.abc import Callable, Iterable
from itertools import islice

from ruledout.cache import citations
from ruledout.errors import RuledoutError
from ruledout.lifecycle import changes
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.mine.candidate import Candidate, gist
from ruledout.mine.commits import Commit, count_commits, read_commits, reading_files
from ruledout.mine.dependencies import DroppedDependencies
from ruledout.mine.reverts import Reverts
from ruledout.mine.vocabulary import says
from ruledout.models.redaction import redact
from ruledout.records.dates import read_date
from ruledout.records.record import Record
from ruledout.repo import clock, git, journal
from ruledout.repo.root import Repo
from ruledout.repo.state import shared_dir
from ruledout.text.plain import clip, one_line

Progress = Callable[[Iterable[Commit], int], Iterable[Commit]]

_YEAR_OR_MONTH = re.compile(r"((?:19|20)\d\d)(?:-(\d\d?))?")
_DAYS_TO_HALF_THE_SCORE = 3650
_RECENT_COMMITS = 2000
_MAX_TITLE = 160
_MAX_REASON = 2000
_TITLES = {
    "swap": phrase("Use {added}, not {removed}"),
    "removal": phrase("Do without {removed}"),
    "revert": phrase("Tried and reverted: {reverted}"),
}


def count_leads(repo: Repo) -> int:
    """Count the recent subjects that tell of a revert, a swap or a dropped dependency, as a hint to run `mine`."""
    if not git.has_commits(repo):
        return 0
    subjects = git.run(repo, "log", "--no-merges", f"--max-count={_RECENT_COMMITS}", "--format=%s")
    return sum(says("lead", subject) for subject in subjects.split("\n"))


def select_commits(repo: Repo, since: str | None) -> tuple[str, ...]:
    """git's arguments for the history after a revision, a date or a span such as `2 years`."""
    if not git.has_commits(repo):
        raise RuledoutError(f"{repo.root}: has no git history to mine. Run this in a clone with commits.")
    if since is None:
        return ("HEAD",)
    start = git.ask(repo, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{since}^{{commit}}")
    if start and not _YEAR_OR_MONTH.fullmatch(since):  # `2024` may begin a commit's id too
        return (f"{start}..HEAD",)
    try:
        return (f"--since={_day_named(since.strip())}T00:00:00Z", "HEAD")
    except ValueError:  # git itself would take any word for "now"
        raise ValueError(f"{since!r} is no tag, commit, date (2024-06-30) or span (2 years).") from None


def _day_named(text: str) -> str:
    if span := re.fullmatch(r"(?i)(\d{1,4})[ .]?(d|w|m|y)(?:ay|eek|onth|ear)?s?(?:[ .]ago)?", text):
        days = int(span[1]) * {"d": 1, "w": 7, "m": 30, "y": 365}[span[2].lower()]
        return clock.add_days(clock.today(), -min(days, clock.days_between("1970-01-02", clock.today())))
    start = _YEAR_OR_MONTH.fullmatch(text)
    return read_date(f"{start[1]}-{start[2] or 1}-1" if start else text)


def find_candidates(
    memory: Memory, selection: tuple[str, ...], limit: int, progress: Progress
) -> list[Candidate]:
    repo = memory.repo
    with reading_files(repo) as read:
        dropped, reverts = DroppedDependencies(repo, read), Reverts(repo, read)
        for commit in progress(read_commits(repo, selection), count_commits(repo, selection)):
            dropped.see(commit)
            reverts.see(commit)
        # A revert that also drops a dependency is one proposal, in the form that the guard can use.
        by_commit = {found.commit.id: found for found in (*reverts.candidates(), *dropped.candidates())}
        ranked = sorted(by_commit.values(), key=lambda found: _worth(found, memory.today), reverse=True)
        fresh = filter(_Known(memory).lacks, ranked)
        holding = (c for c in fresh if (reverts if c.kind == "revert" else dropped).still_holds(c))
        return list(islice(holding, limit))


def draft(candidate: Candidate) -> Record:
    commit = candidate.commit
    title = tr(
        _TITLES[candidate.kind],
        added=", ".join(candidate.added),
        removed=", ".join(candidate.removed),
        reverted=gist(candidate.reverted),
    )
    if candidate.reverted == commit.subject:
        title = gist(commit.subject)
    return Record(
        title=clip(one_line(redact(title)), _MAX_TITLE),
        type="rejected",
        why=clip(redact(commit.text), _MAX_REASON),
        rejects=candidate.rejects,
        scope=candidate.scope,
        evidence=(f"commit:{commit.id}",),
        author=commit.author,
        source=f"git history, {commit.day}",
    )


def propose(memory: Memory, candidate: Candidate) -> Record:
    record = changes.add(memory, draft(candidate), to_inbox=True)
    journal.append(_proposed_path(memory.repo), f"{candidate.commit.id}\n")
    return record


class _Known:
    """What was proposed before, in any state and even if its file is on another branch, or is on record."""

    def __init__(self, memory: Memory) -> None:
        records = memory.records()
        self._cited = tuple(start for record in records for start in citations.commits_cited_by(record))
        self._proposed = set(journal.read_lines(_proposed_path(memory.repo)))
        self._names = {name.lower() for record in records for name in record.rejects}

    def lacks(self, candidate: Candidate) -> bool:
        is_rejected = any(name.lower() in self._names for name in candidate.removed)
        commit = candidate.commit.id
        return not (is_rejected or commit in self._proposed or commit.startswith(self._cited))


def _worth(candidate: Candidate, today: str) -> float:
    age = max(clock.days_between(candidate.commit.day, today), 0)
    return candidate.score / (1 + age / _DAYS_TO_HALF_THE_SCORE)


def _proposed_path(repo: Repo) -> str:
    return os.path.join(shared_dir(repo), "mined")
