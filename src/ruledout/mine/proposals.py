"""Find what history ruled out, best first, and propose it."""

from collections.abc import Iterable
from itertools import islice
from typing import Protocol, TypeVar

from ruledout.cache import citations
from ruledout.lifecycle import changes
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.mine import proposed
from ruledout.mine.candidate import Candidate
from ruledout.mine.commits import read_commits, reading_blobs
from ruledout.mine.current_code import CurrentCode
from ruledout.mine.dependencies import DroppedDependencies
from ruledout.mine.message import gist, unnumbered
from ruledout.mine.revert_message import is_revert
from ruledout.mine.reverts import Reverts
from ruledout.mine.vocabulary import says
from ruledout.models.redaction import redact
from ruledout.records.record import Record
from ruledout.repo import clock, git
from ruledout.repo.root import Repo
from ruledout.text.plain import clip, one_line

_DAYS_TO_HALF_THE_SCORE = 3650
_RECENT_COMMITS = 2000
_MAX_TITLE = 160
_MAX_REASON = 2000

Item = TypeVar("Item")


class Progress(Protocol):
    def __call__(self, items: Iterable[Item], total: int, label: str, /) -> Iterable[Item]:
        """Pass the items on, and show how far along they are."""


def count_leads(repo: Repo) -> int:
    """Count the recent subjects that tell of a revert, a swap or a dropped dependency, as a hint to run `mine`."""
    if not git.has_commits(repo):
        return 0
    subjects = git.run(repo, "log", "--no-merges", f"--max-count={_RECENT_COMMITS}", "--format=%s")
    return sum(says("lead", subject) for subject in subjects.split("\n"))


def find_candidates(
    memory: Memory, selection: tuple[str, ...], total: int, limit: int, progress: Progress
) -> list[Candidate]:
    """Return the best of what the `total` selected commits ruled out, if it is new and still holds."""
    repo = memory.repo
    code = CurrentCode(repo)
    with reading_blobs(repo) as blobs:
        dropped, reverts = DroppedDependencies(code, blobs), Reverts(repo, blobs)
        for commit in progress(read_commits(repo, selection), total, tr("Reading history")):
            dropped.see(commit)
            reverts.see(commit)
        # A revert that also drops a dependency is one proposal, in the form that the guard can use.
        by_commit = {found.commit.id: found for found in (*reverts.candidates(), *dropped.candidates())}
        fresh = list(filter(_Known(memory).lacks, by_commit.values()))
        fresh.sort(key=lambda found: _worth(found, memory.today), reverse=True)
        if names := [name for found in fresh for name in found.rejects]:
            sources = code.sources()
            code.index(names, progress(sources, len(sources), tr("Reading today's code")))

        def still_holds(found: Candidate) -> bool:
            finder = reverts if found.kind == "revert" else dropped
            return finder.still_holds(found)

        return list(islice(filter(still_holds, fresh), limit))


def draft(candidate: Candidate) -> Record:
    """Return the record that would be proposed."""
    commit = candidate.commit
    # Titled "Revert workers to 2", a rejection would read as if that had been turned down.
    is_in_own_words = candidate.kind == "revert" and not candidate.reverted
    return Record(
        title=clip(one_line(redact(_title(candidate))), _MAX_TITLE),
        type="decision" if is_in_own_words else "rejected",
        decision=redact(_changed_line(candidate)),
        why=clip(redact(f"{commit.message.subject}\n\n{candidate.explanation}".strip()), _MAX_REASON),
        rejects=candidate.rejects,
        scope=candidate.scope,
        evidence=(f"commit:{commit.id}",),
        author=commit.author,
        source=f"git history, {commit.day}",
    )


def propose(memory: Memory, candidate: Candidate) -> Record:
    record = changes.add(memory, draft(candidate), to_inbox=True)
    proposed.note(memory.repo, candidate.commit.id)
    return record


def _title(candidate: Candidate) -> str:
    added, removed = ", ".join(candidate.added), ", ".join(candidate.removed)
    if added:
        return tr("Use {added}, not {removed}", added=added, removed=removed)
    if removed:
        return tr("Do without {removed}", removed=removed)
    if candidate.reverted:
        return tr("Tried and reverted: {reverted}", reverted=gist(candidate.reverted))
    subject = candidate.commit.message.subject
    # Without its prefix, "revert: add a cache" would say the opposite.
    return gist(subject) if is_revert(gist(subject)) else unnumbered(subject)


def _changed_line(candidate: Candidate) -> str:
    if candidate.changed_line is None:
        return ""
    taken_out, put_back = candidate.changed_line
    return tr("`{taken_out}` was reverted to `{put_back}`.", taken_out=taken_out, put_back=put_back)


class _Known:
    """What was proposed before, in any state and even if its file is on another branch, or is on record."""

    def __init__(self, memory: Memory) -> None:
        records = memory.records()
        self._cited = tuple(start for record in records for start in citations.commits_cited_by(record))
        self._proposed = set(proposed.commits(memory.repo))
        self._names = {name.lower() for record in records for name in record.rejects}

    def lacks(self, candidate: Candidate) -> bool:
        is_rejected = any(name.lower() in self._names for name in candidate.removed)
        commit = candidate.commit.id
        return not (is_rejected or commit in self._proposed or commit.startswith(self._cited))


def _worth(candidate: Candidate, today: str) -> float:
    age = max(clock.days_between(candidate.commit.day, today), 0)
    return candidate.score / (1 + age / _DAYS_TO_HALF_THE_SCORE)
