"""Hold an action against the rules: an action goes in, and findings come out. Every door asks here."""

from __future__ import annotations

from ruledout.errors import UnjudgedError
from ruledout.rules.all_kinds import kind_named
from ruledout.rules.subjects import Message, Run, Subject, Touch
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.guard.action import Action
    from ruledout.guard.introduced import Doubts
    from ruledout.guard.rulebook import Rulebook
    from ruledout.records.record import Record
    from ruledout.rules.kind import Rule, Sighting
    from ruledout.shell.command import Command


class Finding(Struct):
    record: Record
    rule: Rule
    path: str
    """For an install command, the folder whose manifest it changes."""
    line: int
    """0 for a command, a message, or a whole file."""
    text: str
    is_a_command: bool = False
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
    seen = list(_at_a_glance(action, rulebook, doubts))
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
            is_a_command=sighting.is_a_command,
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


def _at_a_glance(action: Action, rulebook: Rulebook, doubts: Doubts) -> Iterator[tuple[Rule, Sighting]]:
    """Judge all that has no before and after: commands, messages, and paths."""
    for subject, rules in (*_of_commands(action, rulebook), *_of_the_rest(action, rulebook)):
        is_a_command = bool(action.commands) and isinstance(subject, Run | Message)
        for rule in rules:
            try:
                for sighting in kind_named(rule.kind).find(rule, subject):
                    yield rule, sighting.but(is_a_command=is_a_command)
            except UnjudgedError as error:
                doubts.setdefault((subject.path or ".", str(error)), []).append(rule)


def _of_commands(action: Action, rulebook: Rulebook) -> Iterator[tuple[Subject, list[Rule]]]:
    for position, command in enumerate(action.commands):
        words = command.as_typed()
        folder = command.locate(".", action.cwd)
        # After a `cd` to somewhere unknown a command still counts, but no manifest can be said to get a package.
        rules = rulebook.woken_by_command(words) + (rulebook.woken_by_install(words) if folder else [])
        rules = list({id(rule): rule for rule in rules}.values())
        path = action.repo.own_path(folder or action.cwd) if rules else None
        if path is None:
            continue
        earlier = action.commands[:position]
        place = {"path": path, "folder": folder or action.cwd, "cwd": action.cwd}
        yield (
            Run(tree=action.tree, command=command, earlier=earlier, starts_on=action.starts_on, **place),
            rules,
        )
        if any(kind_named(rule.kind).reads_messages for rule in rules):
            yield from ((message, rules) for message in _messages_of(command, path, action))


def _messages_of(command: Command, folder: str, action: Action) -> Iterator[Message]:
    from ruledout.shell.messages import messages_in

    for place, text in messages_in(command, action.commands, action.cwd):
        yield Message(path=folder, tree=action.tree, place=place, text=text)


def _of_the_rest(action: Action, rulebook: Rulebook) -> Iterator[tuple[Subject, list[Rule]]]:
    for each in action.touched:
        if rules := rulebook.woken_by_path(each.path):
            yield Touch(path=each.path, how=each.how, tree=action.tree, is_supposed=action.is_supposed), rules
    if action.messages:
        rules = rulebook.woken_by_command("git commit")
        yield from ((message, rules) for message in action.messages)
    if action.work:
        yield action.work, rulebook.about_paths()


def _distinct(findings: list[Finding]) -> list[Finding]:
    """Keep one for each record and place. A declared name wins over an inferred one."""
    by_place: dict[tuple[str, int, str, str], Finding] = {}
    for finding in sorted(findings, key=lambda found: found.rule.is_inferred):
        # One command may go against a record twice, and each is a pause of its own.
        within_a_command = (
            "" if finding.line else finding.rule.value if finding.is_a_command else finding.text
        )
        by_place.setdefault((finding.path, finding.line, finding.record.file, within_a_command), finding)
    return [by_place[place] for place in sorted(by_place)]
