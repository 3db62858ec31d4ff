"""Audit the instruction files: each rule with its age and signs, likeliest to be stale first."""

import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Literal, get_args

from ruledout.audit import instruction_files
from ruledout.audit.enforcement import Statement, statements_in
from ruledout.audit.rules import Rule
from ruledout.audit.staleness import Inspector, Staleness
from ruledout.records.record import Record
from ruledout.repo import clock, git
from ruledout.repo.root import Repo

Kind = Literal["broken", "missing_path", "technology", "other", "hygiene"]
KINDS: tuple[Kind, ...] = get_args(Kind)
"""In the order of the report."""
_GIT_COMMANDS_AT_ONCE = 4
_SECONDS_IN_A_DAY = 86_400


@dataclass(frozen=True)
class Change:
    """The commit that last touched a file or a rule."""

    commit: str
    day: str
    age_days: int


@dataclass(frozen=True)
class Finding(Statement):
    staleness: Staleness
    changed: Change | None
    """None for what is not committed."""

    @property
    def kind(self) -> Kind:
        if self.staleness.breaches:
            return "broken"
        if self.staleness.missing_paths:
            return "missing_path"
        if self.staleness.technologies:
            return "technology"
        return "hygiene" if self.rule.is_hygiene else "other"


@dataclass(frozen=True)
class Audit:
    files: dict[str, Change | None]
    findings: list[Finding]
    topics: dict[str, list[Finding]]
    """What several files rule on."""
    problems: list[str]
    """One message for each file that could not be read."""


def audit(repo: Repo, records: list[Record]) -> Audit:
    """A rule that states its own end or exception is a finding only if it can be enforced."""
    listed = git.list_files(repo)
    files, problems = instruction_files.read_all(repo, listed)
    statements = [
        each
        for each in statements_in(repo, files, records)
        if each.has_checks or not each.rule.is_conditional
    ]
    inspector = Inspector(repo, listed, [each.rule for each in statements])
    with ThreadPoolExecutor(_GIT_COMMANDS_AT_ONCE) as pool:
        with_rules = {each.file.path for each in statements}
        changes = {path: pool.submit(_changes_by_line, repo, path) for path in with_rules}
        last_changes = {file.path: pool.submit(_last_change, repo, file.path) for file in files}
    findings = [
        Finding(
            **vars(each),
            staleness=inspector.staleness(each.file, each.rule),
            changed=_latest(each.rule, changes[each.file.path].result()),
        )
        for each in statements
    ]
    findings = [
        each for each in findings if not each.rule.is_vague or each.has_checks or each.staleness.technologies
    ]
    findings.sort(key=_by_kind_then_age)
    return Audit(
        {path: each.result() for path, each in last_changes.items()}, findings, _topics(findings), problems
    )


def _by_kind_then_age(finding: Finding) -> tuple[int, int]:
    age = finding.changed.age_days if finding.changed else -1
    return KINDS.index(finding.kind), -age


def _last_change(repo: Repo, path: str) -> Change | None:
    if not git.has_commits(repo):
        return None
    answer = git.run(repo, "log", "--max-count=1", "--format=%H %at", "--", path).split()
    return _change(*answer) if len(answer) == 2 else None


def _changes_by_line(repo: Repo, path: str) -> dict[int, Change]:
    if not git.is_committed(repo, path):
        return {}
    blame = git.blame(repo, "--line-porcelain", "--no-textconv", "-w", "-M", "--", path)
    entries = re.findall(r"(?m)^([0-9a-f]{40,64}) \d+ (\d+).*\n.*\n.*\nauthor-time (\d+)$", blame)
    return {int(line): _change(commit, time) for commit, line, time in entries if commit.strip("0")}


def _change(commit: str, time: str) -> Change:
    day = clock.add_days("1970-01-01", int(time) // _SECONDS_IN_A_DAY)
    return Change(commit, day, max(clock.days_between(day, clock.today()), 0))


def _latest(rule: Rule, changes: dict[int, Change]) -> Change | None:
    lines = range(rule.line, rule.last_line + 1)
    if any(line not in changes for line in lines):
        return None
    return max((changes[line] for line in lines), key=lambda change: change.day)


def _topics(findings: list[Finding]) -> dict[str, list[Finding]]:
    """Return what several files rule on: a technology, something banned or set in code, or a repeated rule."""
    named = {name.lower() for finding in findings for name in _subjects(finding)}
    by_topic = defaultdict(list)
    for finding in findings:
        text = finding.rule.text
        mentions = {name.lower() for name in (*_subjects(finding), *re.findall(r"[\w-]+", text))} & named
        for topic in sorted(mentions) or [text]:
            by_topic[topic].append(finding)
    return {topic: found for topic, found in by_topic.items() if len({f.file.path for f in found}) > 1}


def _subjects(finding: Finding) -> tuple[str, ...]:
    in_code = (span for span in re.findall(r"`([^`]+)`", finding.rule.text) if not span.isalpha())
    return (*finding.staleness.technologies, *finding.rule.bans, *in_code)
