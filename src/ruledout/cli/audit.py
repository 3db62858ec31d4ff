"""`ruledout audit`: list the absolute rules in the agents' instruction files, or move them into records."""

from itertools import groupby

import click

from ruledout.audit.adopt import current_rule, move_into_record
from ruledout.audit.findings import Audit, Change, Finding, audit
from ruledout.cli.common import (
    current_memory,
    current_repo,
    is_terminal,
    json_option,
    print_json,
    root_option,
    say,
    styled,
    tell,
    warn,
)
from ruledout.context.sync import context_texts
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.records.record import Record
from ruledout.text.plain import clip

_HEADINGS = {
    "broken": (phrase("The repository already breaks these"), "red"),
    "missing_path": (phrase("These name a path that is not there"), "red"),
    "technology": (phrase("These name a technology, and will outlive their reason"), "yellow"),
    "other": (phrase("Other rules with no end"), "bold"),
    "hygiene": (phrase("Lasting hygiene"), "bold"),
}
_TOPICS_SHOWN = 10
_LONGEST_RULE = 300


@click.command()
@click.option(
    "--days",
    metavar="N",
    type=click.IntRange(min=0),
    default=365,
    show_default=True,
    help="Point out files and rules unchanged for longer than this.",
)
@click.option("--all", "show_all", is_flag=True, help="Also list lasting hygiene rules.")
@click.option("--adopt", is_flag=True, help="Pick rules to move out of their file, into records that expire.")
@json_option
@root_option
def audit_command(days: int, show_all: bool, adopt: bool, as_json: bool) -> None:
    """Find rules in agent instruction files that never end.

    An agent obeys "never use X" long after its reason has gone. This lists such rules in AGENTS.md, CLAUDE.md
    and the like, with their age, likeliest to be stale first. Without --adopt it changes nothing.

    \b
    Examples:
      ruledout audit
      ruledout audit --all --days 180
      ruledout audit --adopt
    """
    if adopt and as_json:
        raise click.UsageError(tr("--adopt asks questions, so it cannot be used with --json."))
    result = audit(current_repo())
    for problem in result.problems:
        warn(tr("skipped {problem}", problem=problem))
    shown = [finding for finding in result.findings if show_all or finding.kind != "hygiene"]
    if as_json:
        print_json(_as_json(result, days))
    elif not result.files:
        say(tr("No agent instruction files here, such as AGENTS.md, CLAUDE.md or .cursor/rules."))
    elif adopt and shown:
        _walk_through(shown, days)
    else:
        _report(result, shown, days, show_all)


def _report(result: Audit, shown: list[Finding], days: int, show_all: bool) -> None:
    for kind, findings in groupby(shown, lambda finding: finding.kind):
        heading, style = _HEADINGS[kind]
        styled((tr(heading), style))
        for finding in findings:
            _print_finding(finding, clip(finding.rule.text, _LONGEST_RULE), days)
        say()
    _print_topics(result, show_all)
    styled((tr("Files"), "bold"))
    for path, changed in result.files.items():
        number = sum(finding.file.path == path for finding in result.findings)
        styled((f"  {path}  {tr_n('{number} rule', '{number} rules', number)}  ", ""), _age(changed, days))
    say()
    _print_summary(result, len(shown))


def _print_summary(result: Audit, shown: int) -> None:
    say(
        tr_n(
            "{number} absolute rule with no condition, in {files}.",
            "{number} absolute rules with no condition, in {files}.",
            len(result.findings),
            files=tr_n("{number} file", "{number} files", len(result.files)),
        )
    )
    if folded := len(result.findings) - shown:
        say(
            tr_n(
                "{number} lasting hygiene rule not shown: --all lists every rule.",
                "{number} lasting hygiene rules not shown: --all lists every rule.",
                folded,
            )
        )
    if shown:
        tell(
            tr(
                'Next: give a rule its end ("until ..."), or move it into a record with `ruledout audit --adopt`.'
            )
        )


def _print_finding(finding: Finding, text: str, days: int) -> None:
    styled((f"  {finding.place}  ", "cyan"), _age(finding.changed, days))
    for line in text.splitlines():
        say(f"    {line}".rstrip())
    for breach in finding.staleness.breaches:
        styled(("    " + tr("but {path}:{line} has {name}", **vars(breach)), "red"))
    for path in finding.staleness.missing_paths:
        styled(("    " + tr("but {path} does not exist", path=path), "red"))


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


def _walk_through(findings: list[Finding], days: int) -> None:
    memory = current_memory()
    moved = 0
    for number, finding in enumerate(findings, 1):
        if not (rule := current_rule(memory, finding)):
            continue
        styled((tr("{number} of {total}", number=number, total=len(findings)), "bold"))
        _print_finding(finding, rule.standing_alone, days)
        if rule.reference.is_dangling:
            say(tr("It stays, since a record could not tell what it refers to. Name that in the rule first."))
            say()
            continue
        try:
            choice = _ask_choice()
            why, revisit_when = _ask_reasons() if choice == "y" and is_terminal() else ("", "")
        except click.Abort:
            choice = "q"
        if choice == "q":
            break
        if choice == "y":
            _print_moved(move_into_record(memory, finding, rule, why=why, revisit_when=revisit_when))
            moved += 1
        say()
    say(tr_n("Moved {number} rule.", "Moved {number} rules.", moved))
    if moved and not context_texts(memory):
        tell(tr("Next: run `ruledout init`, or agents will not be shown these records."))


def _print_moved(record: Record) -> None:
    sentences = [tr("Moved to {file}, until {day}.", file=record.file, day=record.expires_on)]
    if record.scope:
        sentences.append(tr("It applies to {scope}.", scope=", ".join(record.scope)))
    if record.rejects:
        sentences.append(tr("The guard now watches for {names}.", names=", ".join(record.rejects)))
    say(" ".join(sentences))


def _ask_choice() -> str:
    choices = click.Choice(["y", "n", "q", "yes", "no", "quit"], case_sensitive=False)
    question = tr("Move it into a record? (y)es, (n)o, (q)uit")
    return str(click.prompt(question, type=choices, default="n", show_choices=False, err=True))[0]


def _ask_reasons() -> tuple[str, str]:
    questions = (
        tr("Why does it hold? (Enter to skip)"),
        tr("What would make you look at it again? (Enter to skip)"),
    )
    why, revisit_when = (
        click.prompt(question, default="", show_default=False, err=True).strip() for question in questions
    )
    return why, revisit_when


def _as_json(result: Audit, days: int) -> dict[str, object]:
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
