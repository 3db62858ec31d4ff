"""Hold a whole tree against some records to see what is left to migrate, or replay its latest commits."""

from collections.abc import Callable, Iterable
from functools import cached_property

from ruledout.check.base import Base
from ruledout.check.branch import action_of, commits_in, open_branch
from ruledout.check.differences import is_code, made_by, read_from_disk
from ruledout.check.result import Entry, Result, gravity
from ruledout.check.verdicts import with_findings
from ruledout.ecosystems.all_ecosystems import is_other_peoples_code
from ruledout.errors import RuledoutError
from ruledout.guard import policy
from ruledout.guard.action import Action
from ruledout.guard.engine import Finding, Judgement, judge
from ruledout.guard.rulebook import Rulebook
from ruledout.locales.translation import tr
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree
from ruledout.rules.all_kinds import kind_named, rules_of
from ruledout.rules.subjects import Work

Progress = Callable[[list[str]], Iterable[str]]
"""Goes through a list of files or commits, and shows how far it is."""


class Scan:
    """The findings for the records of one store."""

    def __init__(self, repo: Repo, records: list[Record]) -> None:
        self._repo = repo
        self._records = records
        self._findings: dict[str, list[tuple[Finding, str]]] = {}
        """By record's file, each with the commit that it is from."""
        self._unread: dict[str, str] = {}
        """A path that has the words of a rule -> why it was not judged."""

    def of_files(self, files: list[str], progress: Progress, *, strict: bool = False) -> Result:
        rulebook = Rulebook.of_records(self._records, only_seen_in_a_tree=True)
        nothing = Action(repo=self._repo, tree=WorkTree(self._repo, {}))
        present = [path for path in files if not is_other_peoples_code(path)]
        self._note(judge(nothing.but(work=Work(tree=nothing.tree, of="tree", created=present)), rulebook))
        for path in progress([path for path in present if rulebook.reads(path) and self._is_in_scope(path)]):
            change = read_from_disk(self._repo, path)
            if not change.unreadable or is_code(path):
                self._note(judge(nothing.but(changes=[change]), rulebook))
        return self._result(len(files), strict=strict).but(scanned="files")

    def of_commits(self, number: int, progress: Progress, *, strict: bool = False) -> Result:
        if not git.has_commits(self._repo):
            raise RuledoutError(tr("There are no commits to replay. Leave out --history to scan the files."))
        rulebook = Rulebook.of_records(self._records)
        with open_branch(self._repo, Base(name="HEAD", commit="HEAD"), staged=False) as whole:
            folder = whole.top.relative(self._repo.root) or ""
            branch = whole.seen_from(folder, folder)
            # The first commit of a shallow clone would seem to have brought in everything.
            older = ["--min-parents=1"] if git.is_shallow(self._repo) else []
            messages = dict(commits_in(branch.top, f"--max-count={number}", *older, "HEAD"))
            for commit in progress(list(messages)):
                changes = [
                    change for each in made_by(branch.top, commit) if (change := branch.seen_from_here(each))
                ]
                if changes:
                    action = action_of(self._repo, changes, [(commit, messages[commit])], changes)
                    self._note(judge(action, rulebook), commit)
        return self._result(len(messages), strict=strict).but(scanned="commits")

    @cached_property
    def _readers(self) -> set[tuple[str, tuple[str, ...]]]:
        """(a kind, a scope) for each rule."""
        rules = (rule for record in self._records for rule in rules_of(record))
        return {(rule.kind, () if rule.looks_beyond_scope else rule.scope) for rule in rules}

    def _is_in_scope(self, path: str) -> bool:
        return any(
            kind_named(kind).reads(path) and (not scope or scopes.covers(scope, path))
            for kind, scope in self._readers
        )

    def _note(self, judgement: Judgement, commit: str = "") -> None:
        for finding in judgement.findings:
            self._findings.setdefault(finding.record.file, []).append((finding, commit))
        for each in judgement.unjudged:
            if each.suspects:
                self._unread[each.path] = each.cause

    def _result(self, size: int, *, strict: bool) -> Result:
        entries = []
        for found in self._findings.values():
            deciding = [each for each in found if policy.is_contradiction(each[0])] or found
            entry = with_findings(
                Entry(record=found[0][0].record, verdict="touched"), [finding for finding, _ in deciding]
            )
            lines = (
                line.but(commit=commit) for line, (_, commit) in zip(entry.findings, deciding, strict=True)
            )
            entries.append(
                entry.but(findings=tuple(lines), files=tuple(sorted({line.path for line in entry.findings})))
            )
        gaps = [
            tr("{path} was not checked: {cause}.", path=path, cause=cause)
            for path, cause in self._unread.items()
        ]
        return Result(
            base="HEAD",
            is_staged=False,
            changed_files=size,
            unread_files=len(gaps),
            entries=sorted(entries, key=gravity),
            record_changes=[],
            expired_contradicted=0,
            warnings=[] if strict else gaps,
            errors=gaps if strict else [],
        )
