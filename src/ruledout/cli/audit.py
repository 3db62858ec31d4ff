"""`ruledout audit`: absolute rules in the agents' instruction files."""

from itertools import groupby
from typing import TYPE_CHECKING

import click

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
from ruledout.text.plain import clip, count

if TYPE_CHECKING:
    from ruledout.audit.findings import Audit, Change, Finding

_HEADINGS = {
    "broken": ("The repository already breaks these", "red"),
    "missing_path": ("These name a path that is not there", "red"),
    "technology": ("These name a technology, and will outlive their reason", "yellow"),
    "other": ("Other rules with no end", "bold"),
    "hygiene": ("Lasting hygiene", "bold"),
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
        raise click.UsageError("--adopt asks questions, so it cannot be used with --json.")
    from ruledout.audit.findings import audit

    result = audit(current_repo())
    for problem in result.problems:
        warn(f"skipped {problem}")
    shown = [finding for finding in result.findings if show_all or finding.kind != "hygiene"]
    if as_json:
        print_json(_as_json(result, days))
    elif not result.files:
        say("No agent instruction files here, such as AGENTS.md, CLAUDE.md or .cursor/rules.")
    elif adopt and shown:
        _walk_through(shown, days)
    else:
        _report(result, shown, days, show_all)


def _report(result: "Audit", shown: list["Finding"], days: int, show_all: bool) -> None:
    for kind, findings in groupby(shown, lambda finding: finding.kind):
        styled(_HEADINGS[kind])
        for finding in findings:
            _print_finding(finding, clip(finding.rule.text, _LONGEST_RULE), days)
        say()
    _print_topics(result, show_all)
    styled(("Files", "bold"))
    for path, changed in result.files.items():
        rules = count(sum(finding.file.path == path for finding in result.findings), "rule")
        styled((f"  {path}  {rules}  ", ""), _age(changed, days))
    say()
    total = count(len(result.findings), "absolute rule")
    say(f"{total} with no condition, in {count(len(result.files), 'file')}.")
    if folded := len(result.findings) - len(shown):
        say(f"{count(folded, 'lasting hygiene rule')} not shown: --all lists every rule.")
    if shown:
        tell(
            'Next: give a rule its end ("until ..."), or move it into a record with `ruledout audit --adopt`.'
        )


def _print_finding(finding: "Finding", text: str, days: int) -> None:
    styled((f"  {finding.place}  ", "cyan"), _age(finding.changed, days))
    for line in text.splitlines():
        say(f"    {line}".rstrip())
    for breach in finding.staleness.breaches:
        styled((f"    but {breach.path}:{breach.line} has {breach.name}", "red"))
    for path in finding.staleness.missing_paths:
        styled((f"    but {path} does not exist", "red"))


def _print_topics(result: "Audit", show_all: bool) -> None:
    if not result.topics:
        return
    styled(("Ruled on in several files: check that they agree", "bold"))
    topics = list(result.topics.items())[: None if show_all else _TOPICS_SHOWN]
    for topic, findings in topics:
        styled((f"  {clip(topic, 60)}  ", ""), (", ".join(dict.fromkeys(f.place for f in findings)), "cyan"))
    if rest := len(result.topics) - len(topics):
        say(f"  and {rest} more")
    say()


def _age(changed: "Change | None", days: int) -> tuple[str, str]:
    if changed is None:
        return "not committed", "dim"
    if changed.age_days > days:
        return f"unchanged for {count(changed.age_days, 'day')}", "yellow"
    return f"changed {count(changed.age_days, 'day')} ago" if changed.age_days else "changed today", "dim"


def _walk_through(findings: list["Finding"], days: int) -> None:
    from ruledout.audit.adopt import adopt, current_rule
    from ruledout.context.sync import context_texts

    memory = current_memory()
    moved = 0
    for number, finding in enumerate(findings, 1):
        if not (rule := current_rule(memory, finding)):
            continue
        styled((f"{number} of {len(findings)}", "bold"))
        _print_finding(finding, rule.standing_alone, days)
        try:
            choice = _ask_choice()
            why, revisit_when = _ask_reasons() if choice == "y" and is_terminal() else ("", "")
        except click.Abort:
            choice = "q"
        if choice == "q":
            break
        if choice == "y":
            record = adopt(memory, finding, rule, why=why, revisit_when=revisit_when)
            moved += 1
            guarded = f" The guard now watches for {', '.join(record.rejects)}." if record.rejects else ""
            say(f"Moved to {record.file}, until {record.expires_on}.{guarded}")
        say()
    say(f"Moved {count(moved, 'rule')}.")
    if moved and not context_texts(memory):
        tell("Next: run `ruledout init`, or agents will not be shown these records.")


def _ask_choice() -> str:
    choices = click.Choice(["y", "n", "q", "yes", "no", "quit"], case_sensitive=False)
    question = "Move it into a record? (y)es, (n)o, (q)uit"
    return str(click.prompt(question, type=choices, default="n", show_choices=False, err=True))[0]


def _ask_reasons() -> tuple[str, str]:
    questions = ("Why does it hold?", "What would make you look at it again?")
    why, revisit_when = (
        click.prompt(f"{question} (Enter to skip)", default="", show_default=False, err=True).strip()
        for question in questions
    )
    return why, revisit_when


def _as_json(result: "Audit", days: int) -> dict[str, object]:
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


def _age_json(changed: "Change | None", days: int) -> dict[str, object]:
    return {
        "commit": changed and changed.commit,
        "changed_on": changed and changed.day,
        "age_days": changed and changed.age_days,
        "is_old": changed is not None and changed.age_days > days,
    }
