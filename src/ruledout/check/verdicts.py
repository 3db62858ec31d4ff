"""Hold a branch against the records."""

from collections.abc import Callable
from functools import cache

from ruledout.check import wording
from ruledout.check.branch import Branch
from ruledout.check.exceptions import names_of, read_exceptions
from ruledout.check.past import records_in
from ruledout.check.record_changes import STILL_IN_FORCE, compare
from ruledout.check.result import VERDICTS, Entry, Line, RecordChange, Result
from ruledout.check.trees import Tree
from ruledout.guard import policy
from ruledout.guard.action import of_changes
from ruledout.guard.engine import Finding, judge
from ruledout.guard.rulebook import Rulebook
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.repo.files import MAX_FILE_BYTES, MEGABYTE

SecondOpinion = Callable[[list[Entry]], tuple[list[Entry], str | None]]
"""Gives the entries with new verdicts, and why it could not give them all."""


def check_branch(memory: Memory, branch: Branch, *, strict: bool, ask: SecondOpinion | None) -> Result:
    current = [record for record in memory.records() if record.origin != "inbox"]
    before = records_in(Tree(memory.repo, branch.base.commit), memory, current)
    after = records_in(Tree(memory.repo, None), memory, current) if branch.is_staged else current
    record_changes = compare(memory.repo, before, after, branch.paths)
    record_files = {record.file for record in (*before, *after)}
    entries = _entries(memory, branch, _in_force(current, after, record_changes), record_files)
    entries, failure = ask(entries) if ask else (entries, None)
    exceptions = read_exceptions(memory.repo, branch.base)
    known = {name for record in (*before, *current) for name in names_of(record)} if exceptions else set()
    unreadable = [tr(wording.UNREADABLE, problem=problem) for problem in memory.problems()]
    return Result(
        base=branch.base.name,
        is_staged=branch.is_staged,
        changed_files=branch.file_count,
        entries=sorted((_excepted(entry, exceptions) for entry in entries), key=_gravity),
        record_changes=record_changes,
        warnings=[
            *(() if strict else unreadable),
            *(tr(wording.NO_SUCH_RECORD, name=name) for name in exceptions if name not in known),
            *(tr(wording.NO_REASON, name=name) for name, reason in exceptions.items() if not reason),
            *(tr(wording.UNREAD, path=path, limit=MAX_FILE_BYTES // MEGABYTE) for path in branch.unread),
        ],
        errors=[*(unreadable if strict else ()), *([failure] if failure else ())],
    )


def _in_force(current: list[Record], after: list[Record], changes: list[RecordChange]) -> list[list[Entry]]:
    """In two rounds, since a weakened record is checked in both of its versions."""
    staged = {record.file for record in after}
    live = (r for r in (*after, *(r for r in current if r.file not in staged)) if r.state == "live")
    from_base = (change.record for change in changes if change.kind in STILL_IN_FORCE)
    return [
        [Entry(record=record, verdict="touched") for record in live],
        [Entry(record=record, verdict="touched", is_from_base=True) for record in from_base],
    ]


def _entries(
    memory: Memory, branch: Branch, rounds: list[list[Entry]], record_files: set[str]
) -> list[Entry]:
    files_in = _scope_finder(sorted(branch.paths - record_files))
    by_file: dict[str, Entry] = {}
    for entries in filter(None, rounds):
        found: dict[str, list[Finding]] = {}
        rulebook = Rulebook.of_records([entry.record for entry in entries])
        for finding in judge(of_changes(memory.repo, branch.changes), rulebook).findings:
            found.setdefault(finding.record.file, []).append(finding)
        for entry in entries:
            file = entry.record.file
            entry = _with_findings(entry.but(files=files_in(entry.record.scope)), found.get(file, []))
            # The base's version comes second, and stands unless the branch's own is graver.
            if (entry.files or entry.findings) and (
                file not in by_file or _gravity(entry) <= _gravity(by_file[file])
            ):
                by_file[file] = entry
    return list(by_file.values())


def _scope_finder(paths: list[str]) -> Callable[[tuple[str, ...]], tuple[str, ...]]:
    """A scope is tried only on the paths below its fixed folders, and only once."""
    below: dict[str, list[str]] = {}
    for path in paths:
        for folder in scopes.ancestors(path):
            below.setdefault(folder, []).append(path)

    @cache
    def files_in(scope: tuple[str, ...]) -> tuple[str, ...]:
        near = {path for folder in scopes.fixed_folders(scope) for path in below.get(folder, ())}
        return tuple(sorted(path for path in near if scopes.covers(scope, path)))

    return files_in


def _with_findings(entry: Entry, findings: list[Finding]) -> Entry:
    if not findings:
        return entry
    certain = list(filter(policy.is_contradiction, findings))
    lines = tuple(Line(path=found.path, line=found.line, text=found.text) for found in certain or findings)
    return entry.but(verdict="contradicts" if certain else "review", findings=lines)


def _excepted(entry: Entry, exceptions: dict[str, str]) -> Entry:
    if entry.verdict not in ("contradicts", "review"):
        return entry
    reason = next(filter(None, map(exceptions.get, names_of(entry.record))), None)
    return entry.but(verdict="excepted", exception=reason) if reason else entry


def _gravity(entry: Entry) -> tuple[int, bool]:
    return VERDICTS.index(entry.verdict), not policy.is_blocking(entry.record)
