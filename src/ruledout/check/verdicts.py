"""Hold a branch against the records of one store. Paths start at that store's root."""

import os
import posixpath
from collections.abc import Callable, Iterator
from functools import cache

from ruledout.check.bearing import with_bearings
from ruledout.check.branch import Branch, ListedChange
from ruledout.check.committed_records import records_in
from ruledout.check.differences import ABSENT, is_code
from ruledout.check.exceptions import Exemption, names_of, with_whole_name
from ruledout.check.record_changes import STILL_IN_FORCE, compare
from ruledout.check.result import Entry, Line, RecordChange, gravity
from ruledout.check.trees import path_in
from ruledout.ecosystems.all_ecosystems import is_manifest, uses_in_file
from ruledout.ecosystems.source import LONGEST_LINE
from ruledout.guard import policy
from ruledout.guard.engine import Finding, Judgement, Unjudged, judge
from ruledout.guard.rulebook import Rulebook
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.memory.missing_stores import is_sparse
from ruledout.records import scopes
from ruledout.records.manifest_scope import home_of
from ruledout.records.record import Record
from ruledout.struct import Struct

SecondOpinion = Callable[[Memory, list[ListedChange], list[Entry]], tuple[list[Entry], str | None]]
"""Gives the entries with new verdicts, and why it could not give them all."""


class Verdicts(Struct):
    entries: list[Entry]
    record_changes: list[RecordChange]
    unread: list[Unjudged]
    expired: list[Finding]
    """What would be contradictions, had their records not expired."""
    known_names: set[str]
    """All that an exception could name."""
    failure: str | None
    """Why the model did not judge every record."""


class StoreCheck:
    def __init__(self, memory: Memory, branch: Branch, home: str, exceptions: list[Exemption]) -> None:
        """`home` is the folder, from the top, to whose changes the check is limited."""
        self._memory = memory
        self._branch = branch
        self._home = home
        self._exceptions = exceptions
        self._current = [record for record in memory.records() if record.origin != "inbox"]
        self._before = records_in(branch.base_tree, memory, self._current)
        self._after = _records_after(branch, memory, self._current)
        record_files = {record.file for record in (*self._before, *self._after)}
        self._files_in = _scope_finder(sorted(filter(self._is_checked, branch.paths - record_files)))

    def verdicts(self, ask: SecondOpinion | None) -> Verdicts:
        record_changes = compare(self._branch, self._before, self._after)
        staged = {record.file for record in self._after}
        records = [*self._after, *(record for record in self._current if record.file not in staged)]
        live = [record for record in records if record.state == "live"]
        reported = {change.record.file for change in record_changes}
        expired = [record for record in records if record.state == "expired" and record.file not in reported]
        as_at_base = [change.record for change in record_changes if change.kind in STILL_IN_FORCE]

        # A weakened record is judged in both of its versions. The base's stands unless the branch's is graver.
        rulebook, base_rulebook = Rulebook.of_records([*live, *expired]), Rulebook.of_records(as_at_base)
        judgement = self._judge(rulebook, self._branch.base.commit)
        base_judgement = self._judge(base_rulebook, self._branch.base.commit)
        by_file = {entry.record.file: entry for entry in self._entries(live, judgement)}
        for entry in self._entries(as_at_base, base_judgement):
            own = by_file.get(entry.record.file)
            if own is None or gravity(entry) <= gravity(own):
                by_file[entry.record.file] = entry.but(is_from_base=True)
        entries, failure = with_bearings(list(by_file.values()), self._branch.changes), None
        if ask:
            entries, failure = ask(self._memory, self._branch.changes, entries)
        known = (*self._before, *self._current) if self._exceptions else ()
        return Verdicts(
            entries=[self._with_exceptions(entry) for entry in entries],
            record_changes=record_changes,
            unread=self._unread(
                [*judgement.unjudged, *base_judgement.unjudged],
                lambda path: bool(ask) or rulebook.reads(path) or base_rulebook.reads(path),
            ),
            expired=[found for found in judgement.findings if _would_contradict(found)],
            known_names={name for record in known for name in names_of(record, self._branch.folder)},
            failure=failure,
        )

    def _is_checked(self, path: str) -> bool:
        return path_in(self._home, posixpath.join(self._branch.folder, path)) is not None

    def _judge(self, rulebook: Rulebook, since: str | None) -> Judgement:
        """Show the guard all changes after a commit, so that it sees what only moved. Keep what is being checked."""
        if since is None or not rulebook.kinds:
            return Judgement(findings=[], unjudged=[])
        judgement = judge(self._branch.as_action(since), rulebook)
        return Judgement(
            findings=[
                found for found in judgement.findings if not found.path or self._is_checked(found.path)
            ],
            unjudged=[each for each in judgement.unjudged if self._is_checked(each.path)],
        )

    def _entries(self, records: list[Record], judgement: Judgement) -> Iterator[Entry]:
        """Give an entry for each of the records that the branch touches or goes against."""
        by_record: dict[int, list[Finding]] = {}
        for finding in judgement.findings:
            by_record.setdefault(id(finding.record), []).append(finding)
        for record in records:
            entry = Entry(record=record, verdict="touched", files=self._files_in(record.scope))
            if findings := by_record.get(id(record)):
                yield with_findings(entry, findings)
            elif entry.files:
                yield entry

    def _unread(self, unjudged: list[Unjudged], is_wanted: Callable[[str], bool]) -> list[Unjudged]:
        """List the code that could not be read, also where its words woke no rule."""
        unread = [
            each.but(suspects=[record for record in each.suspects if self._is_suspect(record, each.path)])
            for each in unjudged
        ]
        named = {each.path for each in unread}
        for change in self._branch.changes:
            path = change.path
            is_due = path not in named and self._is_checked(path) and is_code(path) and is_wanted(path)
            if is_due and (cause := _why_unreadable(change)):
                unread.append(Unjudged(path=path, cause=cause, suspects=[]))
        return unread

    def _is_suspect(self, record: Record, path: str) -> bool:
        """Tell whether the unread file could contradict the record, with no exception to cover that."""
        serves_scope = is_manifest(path) and scopes.overlaps(record.scope, home_of(path))
        is_in_scope = scopes.covers(record.scope, path) or serves_scope
        if record.state != "live" or not policy.is_enforced(record) or not is_in_scope:
            return False
        for exception in self._exceptions_for(record):
            later = self._judge(Rulebook.of_records([record]), exception.commit)
            if not any(each.path == path and each.suspects for each in later.unjudged):
                return False
        return True

    def _with_exceptions(self, entry: Entry) -> Entry:
        """Take out the findings that an exception covers. With none left, the entry is excepted."""
        exceptions = self._exceptions_for(entry.record)
        if entry.verdict not in ("contradicts", "review") or not exceptions:
            return entry
        uncovered = entry.findings
        for exception in exceptions:
            uncovered = self._brought_in_after(exception, entry.but(findings=uncovered))
            if not uncovered:
                return entry.but(verdict="excepted", exception=exception.reason)
        return entry.but(findings=uncovered, is_past_exception=True)

    def _exceptions_for(self, record: Record) -> list[Exemption]:
        names = names_of(record, self._branch.folder) if self._exceptions else set()
        exceptions = (with_whole_name(each, names) for each in self._exceptions)
        return [each for each in exceptions if each.reason and each.name in names]

    def _changes_after(self, exception: Exemption) -> list[ListedChange]:
        return self._branch.changes_since(exception.commit) if exception.commit else []

    def _brought_in_after(self, exception: Exemption, entry: Entry) -> tuple[Line, ...]:
        changes = self._changes_after(exception)
        if entry.explanation:  # a model's finding rests on its line alone
            by_path = {change.path: change for change in changes}
            return tuple(line for line in entry.findings if _is_changed_by(by_path.get(line.path), line))
        later = self._judge(Rulebook.of_records([entry.record]), exception.commit)
        places = {(found.path, found.line) for found in later.findings}
        unknown = {each.path for each in later.unjudged if each.suspects}
        return tuple(
            line for line in entry.findings if (line.path, line.line) in places or line.path in unknown
        )


def with_findings(entry: Entry, findings: list[Finding]) -> Entry:
    """Give an entry its verdict, and the findings that decide it."""
    certain = list(filter(policy.is_contradiction, findings))
    lines = (Line(path=each.path, line=each.line, text=each.text) for each in certain or findings)
    return entry.but(verdict="contradicts" if certain else "review", findings=tuple(lines))


def _records_after(branch: Branch, memory: Memory, current: list[Record]) -> list[Record]:
    """Return the records as the branch has them. Those that a sparse checkout leaves out come from the index."""
    if branch.is_staged:
        return records_in(branch.index, memory, current)
    if not is_sparse(branch.top):
        return current
    on_disk = {record.file for record in current}
    deleted = {change.path for change in branch.changes if change.difference.mode == ABSENT}
    moved = {change.moved_from for change in branch.changes}
    accounted_for = on_disk | deleted | moved
    in_index = (each for each in records_in(branch.index, memory, current) if each.file not in accounted_for)
    return [*current, *(each for each in in_index if not os.path.lexists(branch.repo.path(each.file)))]


def _would_contradict(finding: Finding) -> bool:
    return finding.record.state == "expired" and policy.is_contradiction(finding)


def _is_changed_by(change: ListedChange | None, line: Line) -> bool:
    if change is None:
        return False
    was_there = line.text in (change.loaded().before or "")
    return was_there if line.is_removed else not was_there


def _why_unreadable(listed: ListedChange) -> str:
    """Return the cause, if any. Only manifests and very long files are parsed just to find out."""
    change = listed.loaded()
    if change.unreadable or not change.after or change.after == change.before:
        return change.unreadable
    is_doubtful = is_manifest(change.path) or max(map(len, change.after.split("\n"))) > LONGEST_LINE
    if is_doubtful and uses_in_file(change.path, change.after) is None:
        return tr("it cannot be parsed")
    return ""


def _scope_finder(paths: list[str]) -> Callable[[tuple[str, ...]], tuple[str, ...]]:
    """Return a function that lists the paths in a scope. It tries only those below the scope's fixed folders."""
    below: dict[str, list[str]] = {}
    for path in paths:
        for folder in scopes.ancestors(path):
            below.setdefault(folder, []).append(path)

    @cache
    def files_in(scope: tuple[str, ...]) -> tuple[str, ...]:
        near = {path for folder in scopes.fixed_folders(scope) for path in below.get(folder, ())}
        return tuple(sorted(path for path in near if scopes.covers(scope, path)))

    return files_in
