"""Print what `audit` found, as text or JSON."""

from itertools import groupby

from ruledout.audit.enforcement import Statement, stops
from ruledout.audit.findings import Audit, Change, Finding
from ruledout.cli.common import say, styled, tell
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.text.plain import clip

_SECTIONS = {
    "broken": (phrase("The repository already breaks these"), "red"),
    "missing_path": (phrase("These name a path that is not there"), "red"),
    "enforceable": (phrase("These can be enforced"), "green"),
    "technology": (phrase("These name a technology, and will outlive their reason"), "yellow"),
    "other": (phrase("Other rules with no end"), "bold"),
    "hygiene": (phrase("Lasting hygiene"), "bold"),
    "enforced": (phrase("These are enforced"), "green"),
}
_NOT_IN_FORCE = {
    "live": phrase("Not enforced: {id} has `enforce: off`."),
    "proposed": phrase("Not enforced yet: {id} waits in `ruledout review`."),
    "expired": phrase("No longer enforced: {id} has expired."),
    "retired": phrase("Not enforced: {id} is retired."),
    "superseded": phrase("Not enforced: {id} is superseded."),
}
_TOPICS_SHOWN = 10
_LONGEST_RULE = 300


def to_show(result: Audit, *, show_all: bool) -> list[Finding]:
    """Return the findings in the order of the report. Hygiene is left out, unless a check bears on it."""
    shown = (each for each in result.findings if show_all or _section(each) != "hygiene")
    return sorted(shown, key=lambda finding: list(_SECTIONS).index(_section(finding)))


def _section(finding: Finding) -> str:
    if finding.kind in ("broken", "missing_path"):
        return finding.kind
    if finding.is_enforced:
        return "enforced"
    return "enforceable" if finding.has_checks else finding.kind


def print_report(result: Audit, days: int, *, show_all: bool) -> None:
    shown = to_show(result, show_all=show_all)
    for section, findings in groupby(shown, _section):
        heading, style = _SECTIONS[section]
        styled((tr(heading), style))
        for finding in findings:
            print_rule(finding, clip(finding.rule.text, _LONGEST_RULE), days)
            _print_enforcement(finding)
        say()
    _print_topics(result, show_all)
    styled((tr("Files"), "bold"))
    for path, changed in result.files.items():
        number = sum(finding.file.path == path for finding in result.findings)
        styled((f"  {path}  {tr_n('{number} rule', '{number} rules', number)}  ", ""), _age(changed, days))
    say()
    _print_summary(result, len(shown))


def _print_summary(result: Audit, shown: int) -> None:
    findings = result.findings
    say(
        tr_n(
            "{number} absolute rule with no condition, in {files}.",
            "{number} absolute rules with no condition, in {files}.",
            sum(finding.rule.is_absolute for finding in findings),
            files=tr_n("{number} file", "{number} files", len(result.files)),
        )
    )
    if others := sum(not finding.rule.is_absolute for finding in findings):
        say(
            tr_n(
                "{number} more makes a choice or has a condition.",
                "{number} more make a choice or have a condition.",
                others,
            )
        )
    if folded := len(findings) - shown:
        say(
            tr_n(
                "{number} lasting hygiene rule not shown: --all lists every rule.",
                "{number} lasting hygiene rules not shown: --all lists every rule.",
                folded,
            )
        )
    if enforced := sum(finding.is_enforced for finding in findings):
        say(tr_n("{number} rule is enforced.", "{number} rules are enforced.", enforced))
    if enforceable := sum(finding.is_enforceable for finding in findings):
        say(tr_n("{number} rule can be enforced.", "{number} rules can be enforced.", enforceable))
        tell(tr("Next: `ruledout audit --adopt --keep` enforces them, and leaves your files as they are."))
    elif shown > enforced:
        tell(
            tr(
                'Next: give a rule its end ("until ..."), or move it into a record with `ruledout audit --adopt`.'
            )
        )


def print_rule(statement: Statement, text: str, days: int) -> None:
    """Print its place and text. A finding has its age and its signs too."""
    finding = statement if isinstance(statement, Finding) else None
    if finding:
        styled((f"  {finding.place}  ", "cyan"), _age(finding.changed, days))
    else:
        styled((f"  {statement.place}", "cyan"))
    for line in text.splitlines():
        say(f"    {line}".rstrip())
    for breach in finding.staleness.breaches if finding else ():
        styled(("    " + tr("but {path}:{line} has {name}", **vars(breach)), "red"))
    for path in finding.staleness.missing_paths if finding else ():
        styled(("    " + tr("but {path} does not exist", path=path), "red"))


def _print_enforcement(finding: Finding) -> None:
    record, sentences = finding.record, " ".join(_stops(finding))
    if record and finding.is_enforced:
        styled((f"    {tr('Enforced by {id}.', id=record.id)} {sentences}", "green"))
    elif record:
        styled((f"    {tr(_NOT_IN_FORCE[record.state], id=record.id)}", "yellow"))
    elif finding.draft:
        styled((f"    {tr('Can be enforced.')} {sentences}", "green"))


def _stops(finding: Finding) -> list[str]:
    record = finding.record or finding.draft
    return stops(record) if record else []


def _print_topics(result: Audit, show_all: bool) -> None:
    if not result.topics:
        return
    styled((tr("Ruled on in several files: check that they agree"), "bold"))
    topics = list(result.topics.items())
    if not show_all:
        topics = topics[:_TOPICS_SHOWN]
    for topic, findings in topics:
        places = dict.fromkeys(finding.place for finding in findings)
        styled((f"  {clip(topic, 60)}  ", ""), (", ".join(places), "cyan"))
    if rest := len(result.topics) - len(topics):
        say("  " + tr_n("and {number} more topic", "and {number} more topics", rest))
    say()


def _age(changed: Change | None, days: int) -> tuple[str, str]:
    """Return the words for how long ago something changed, and their style."""
    if changed is None:
        return tr("not committed"), "dim"
    if changed.age_days > days:
        return tr_n("unchanged for {number} day", "unchanged for {number} days", changed.age_days), "yellow"
    if changed.age_days:
        return tr_n("changed {number} day ago", "changed {number} days ago", changed.age_days), "dim"
    return tr("changed today"), "dim"


def report_json(result: Audit, days: int) -> dict[str, object]:
    return {
        "files": [{"path": path, **_age_json(changed, days)} for path, changed in result.files.items()],
        "findings": [
            {
                "path": finding.file.path,
                "line": finding.rule.line,
                "text": finding.rule.text,
                "kind": finding.kind,
                **_age_json(finding.changed, days),
                "technologies": finding.staleness.technologies,
                "missing_paths": finding.staleness.missing_paths,
                "broken_by": [vars(breach) for breach in finding.staleness.breaches],
                "is_conditional": finding.rule.is_conditional,
                "is_enforceable": finding.has_checks,
                "is_enforced": finding.is_enforced,
                "stops": _stops(finding),
                "record": finding.record and {"id": finding.record.id, "state": finding.record.state},
            }
            for finding in result.findings
        ],
        "topics": [
            {"topic": topic, "rules": [{"path": f.file.path, "line": f.rule.line} for f in findings]}
            for topic, findings in result.topics.items()
        ],
        "problems": result.problems,
    }


def _age_json(changed: Change | None, days: int) -> dict[str, object]:
    return {
        "commit": changed and changed.commit,
        "changed_on": changed and changed.day,
        "age_days": changed and changed.age_days,
        "is_old": changed is not None and changed.age_days > days,
    }
