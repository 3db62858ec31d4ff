"""Hold an action against the rules: an action goes in, and findings come out. Every door asks here."""

from __future__ import annotations

from ruledout.rules.all_kinds import kind_named
from ruledout.rules.subjects import Run
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.guard.action import Action
    from ruledout.guard.introduced import Doubts
    from ruledout.guard.rulebook import Rulebook
    from ruledout.records.record import Record
    from ruledout.rules.kind import Rule, Sighting


class Finding(Struct):
    record: Record
    rule: Rule
    path: str
    """For an install command, the folder whose manifest it changes."""
    line: int
    """0 for a command."""
    text: str
    in_scope: bool
    """False for a manifest, image or script outside the scope. Code outside it gives no finding."""


class Unjudged(Struct):
    """Something that could not be read, so that nobody knows whether it goes against a rule."""

    path: str
    cause: str
    suspects: list[Record]
    """The records that it may go against: its new text has the words of one of their rules."""


class Judgement(Struct):
    findings: list[Finding]
    """In order of file and line."""
    unjudged: list[Unjudged]


def judge(action: Action, rulebook: Rulebook) -> Judgement:
    """Find what the action introduces or does against a rule, and what could not be judged."""
    doubts: Doubts = {}
    seen = list(_in_commands(action, rulebook))
    if action.changes:
        from ruledout.guard.introduced import introduced

        seen += introduced(action, rulebook, doubts)
    seen = [(rule, sighting) for rule, sighting in seen if sighting.reach != "outside"]
    records = rulebook.records_at(list({rule.row for rule, _ in seen}))
    findings = [
        Finding(
            record=records[rule.row],
            rule=rule.but(value=sighting.name or rule.value),
            path=sighting.path,
            line=sighting.line,
            text=sighting.text,
            in_scope=sighting.reach == "in scope",
        )
        for rule, sighting in seen
    ]
    unjudged = [
        Unjudged(
            path=path,
            cause=cause,
            suspects=list(rulebook.records_at(sorted({r.row for r in rules})).values()),
        )
        for (path, cause), rules in doubts.items()
    ]
    return Judgement(findings=_distinct(findings), unjudged=unjudged)


def _in_commands(action: Action, rulebook: Rulebook) -> Iterator[tuple[Rule, Sighting]]:
    for command in action.commands:
        rules = rulebook.woken_by_text(command.as_typed())
        folder = command.in_repo(action.repo, ".", action.cwd) if rules else None
        if folder is not None:
            run = Run(path=folder, tree=action.tree, command=command)
            for rule in rules:
                yield from ((rule, sighting) for sighting in kind_named(rule.kind).find(rule, run))


def _distinct(findings: list[Finding]) -> list[Finding]:
    """Keep one for each record and place. A declared name wins over an inferred one."""
    by_place: dict[tuple[str, int, str, str], Finding] = {}
    for finding in sorted(findings, key=lambda found: found.rule.is_inferred):
        # One command may go against a record twice, and each is a pause of its own.
        within_a_command = "" if finding.line else finding.rule.value
        by_place.setdefault((finding.path, finding.line, finding.record.file, within_a_command), finding)
    return [by_place[place] for place in sorted(by_place)]
