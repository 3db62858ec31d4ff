"""Work through what is new in conversations, from passages to records."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from filelock import FileLock

from ruledout.capture import daily_limit, drafts, status
from ruledout.capture.extraction import extract
from ruledout.capture.finding import Claim, Finding
from ruledout.capture.mailbox import state_path
from ruledout.capture.passages import Passage, passages, scrub
from ruledout.capture.plain_rules import plain_rules
from ruledout.capture.progress import Progress
from ruledout.capture.routing import Outcome, route
from ruledout.capture.verification import Setting, conversation_of, verify
from ruledout.compiler.outline import Outline
from ruledout.errors import RuledoutError
from ruledout.hosts.conversations import Bookmark, Transcript
from ruledout.lifecycle import changes
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory, open_memory
from ruledout.models.backend import ModelError
from ruledout.models.choice import Model
from ruledout.records.record import Record
from ruledout.repo.files import why_unreadable
from ruledout.repo.root import Repo, find_repo
from ruledout.text.plain import one_line

MAX_FAILURES = 3


def lock(repo: Repo, name: str = "reading") -> FileLock:
    """Return the lock that allows one capture at a time, worktrees included. A process that dies frees it."""
    path = state_path(repo, f"{name}.lock")
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
    except OSError as error:
        raise RuledoutError(f"{os.path.dirname(path)}: {why_unreadable(error)}") from None
    return FileLock(path)


@dataclass
class Reading:
    """One run of capture. Unless it is a dry run, the caller holds the `lock`."""

    memory: Memory
    model: Model | None
    progress: Progress
    rescan: bool = False
    dry_run: bool = False
    include_low: bool = False
    is_automatic: bool = False
    turn_ends: list[tuple[float, str]] = field(default_factory=list)
    """When each turn ended and on which branch, where a hook has told us."""
    on_outcome: Callable[[Outcome], None] = lambda _: None
    on_passage: Callable[[], None] = lambda: None

    calls: int = 0
    outcomes: list[Outcome] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    will_retry: bool = False
    """Some turns failed, and have automatic attempts left."""
    _failures_in_a_row: int = 0
    _met: set[int] = field(default_factory=set)
    _has_left_some: bool = False

    def count_passages(self, transcript: Transcript) -> int:
        """Return how many model calls it needs. Afterwards this Reading takes it as read."""
        return sum(each.is_a_persons for each in self._passages(transcript, self._bookmark(transcript)))

    def read(self, transcripts: Iterable[Transcript], *, only_whole_calls: bool = False) -> None:
        """Record what is new in each. `only_whole_calls` leaves the last of the talk for later."""
        self._record_claims()
        for transcript in transcripts:
            self._read(transcript, only_whole_calls)

    def clear_failure_if_mended(self) -> None:
        if not (self.dry_run or self.failures or self.progress.unfinished()):
            status.clear_failure(self.memory.repo)

    def _read(self, transcript: Transcript, only_whole_calls: bool) -> None:
        bookmark = self._bookmark(transcript)
        self._has_left_some = False
        for passage in self._passages(transcript, bookmark):
            if self._failures_in_a_row >= MAX_FAILURES:
                return
            if only_whole_calls and not passage.is_full:
                self._has_left_some = True
            elif self._may_decide(passage):
                self._read_passage(passage, transcript)
                self.on_passage()
            elif not self.dry_run:
                self.progress.mark_read(passage.new, ())
        if not self.dry_run:
            if not self._has_left_some:
                self.progress.finish(transcript.path, bookmark)
            self.progress.save()

    def _may_decide(self, passage: Passage) -> bool:
        """With no model, a first look spares most passages the search for secrets."""
        return passage.is_a_persons if self.model else any(plain_rules(passage, self._outline))

    def _record_claims(self) -> None:
        """Record those just found, and any that a run which was killed has left."""
        if not self.dry_run:
            for claim in self.progress.claims():
                self._settle(claim)

    def _bookmark(self, transcript: Transcript) -> Bookmark:
        return Bookmark() if self.rescan else self.progress.bookmark(transcript.path)

    def _passages(self, transcript: Transcript, bookmark: Bookmark) -> Iterator[Passage]:
        return passages(transcript.messages(bookmark), self._is_new)

    def _is_new(self, key: int) -> bool:
        if key in self._met:
            return False
        self._met.add(key)
        if self.rescan:
            return True
        is_read, failures = self.progress.look_up(key)
        if not is_read and self.is_automatic and failures >= MAX_FAILURES:
            self._has_left_some = True
            return False
        return not is_read

    def _read_passage(self, passage: Passage, transcript: Transcript) -> None:
        passage = passage.without_secrets()
        try:
            findings = self._findings(passage, transcript)
        except ModelError as error:
            self._fail(passage, transcript, error)
            return
        claims = list(self._verified(findings, passage, transcript))
        if self.dry_run:
            for claim in claims:
                self._settle(claim)
        else:
            # In one step, so that a run killed after it neither loses a claim nor asks the model again.
            self.progress.mark_read(passage.new, claims)
            self.progress.save()
            self._record_claims()

    def _findings(self, passage: Passage, transcript: Transcript) -> Iterable[Finding]:
        if self.model is None:
            return plain_rules(passage, self._outline)
        self.progress.save()
        if self.is_automatic:
            daily_limit.spend_a_call()
        self.calls += 1
        self.memory.refresh()
        own = drafts.drafts_of(conversation_of(transcript), self.memory, self.progress)
        findings = extract(self.memory, self.model, passage, self._outline.files, own)
        self._failures_in_a_row = 0
        return findings

    def _fail(self, passage: Passage, transcript: Transcript, error: ModelError) -> None:
        self.failures.append(str(error))
        self._failures_in_a_row += 1
        self._has_left_some = True
        if not self.dry_run:
            self.progress.mark_failed(passage.new, transcript.path)
            self.progress.save()
            if any(self.progress.look_up(key)[1] < MAX_FAILURES for key in passage.new):
                self.will_retry = True

    def _verified(
        self, findings: Iterable[Finding], passage: Passage, transcript: Transcript
    ) -> Iterator[Claim]:
        setting = Setting(
            transcript=transcript, memory=self.memory, files=self._outline.files, turn_ends=self.turn_ends
        )
        for finding in findings:
            claim = verify(finding, passage, setting)
            if claim is None:
                self._drop(finding, tr("its quote is not in the conversation"))
            elif finding.confidence == "low" and not self.include_low:
                self._drop(finding, tr("its confidence is low (--include-low keeps it)"))
            else:
                if self.model is None:
                    claim.doubt, claim.is_plain = tr("no model has read it"), True
                    claim.finding.rejects = finding.rejects  # from the quote itself, which need not spell `*`
                yield claim

    def _drop(self, finding: Finding, reason: str) -> None:
        self._report(
            Outcome(record=Record(title=one_line(scrub(finding.title))), is_dropped=True, reason=reason)
        )

    def _settle(self, claim: Claim) -> None:
        memory = self.memory
        if claim.root != memory.repo.root and os.path.isdir(claim.root):  # left by a run in another worktree
            memory = open_memory(find_repo(claim.root))
        memory.refresh()
        unwritten = [outcome.record for outcome in self.outcomes if self.dry_run and not outcome.is_dropped]
        outcome = route(claim, memory, drafts.drafts_of(claim.conversation, memory, self.progress), unwritten)
        if not self.dry_run:
            for old in outcome.replacing:
                changes.withdraw(memory, old)
                self.outcomes = [each for each in self.outcomes if each.record.file != old.file]
            if not outcome.is_dropped:
                outcome.record = drafts.write(outcome.record, claim.conversation, memory, self.progress)
        self._report(outcome)

    def _report(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        self.on_outcome(outcome)

    @cached_property
    def _outline(self) -> Outline:
        return Outline(self.memory.repo)
