"""Stop a tool call, let it through on the second try, or only inform."""

from __future__ import annotations

from ruledout.guard import policy
from ruledout.guard.action import of_tool_call
from ruledout.guard.engine import judge
from ruledout.guard.rulebook import Rulebook
from ruledout.hook import denials, informing
from ruledout.hook.session import Session
from ruledout.hosts.events import Event, Reply
from ruledout.locales.translation import tr
from ruledout.repo import ledger
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ruledout.guard.engine import Finding
    from ruledout.memory.memory import Memory
    from ruledout.repo.change import Change
    from ruledout.shell.parser import Command


class _Objection(Struct):
    key: str
    """A pause is given once for each key."""
    is_block: bool = False
    finding: Finding | None = None
    reason: str = ""
    """For the agent, where there is no finding."""
    notice: str
    """For the user, if the agent goes ahead."""


def verdict_on(
    event: Event, memory: Memory, session: Session, rulebook: Rulebook, *, near_records: bool
) -> Reply:
    action = of_tool_call(memory.repo, event.changes, event.command, event.cwd)
    if near_records and (file := _expired_file_printed(event, memory, action.commands)):
        return Reply(denial=denials.expired(memory, file))
    findings = judge(action, rulebook).findings
    objections = [
        _objection(memory, found) for found in findings if policy.response_to(found) in ("block", "pause")
    ]
    if near_records:
        objections += _over_records(event, memory, action.changes, action.commands)
    reply = _decide(event, memory, session, objections) if objections else Reply()
    if findings and not reply.denial and event.can_inform:
        unenforced = [found.record for found in findings if policy.response_to(found) == "inform"]
        return reply.but(context=informing.on_matches(memory, session, unenforced))
    return reply


def _decide(event: Event, memory: Memory, session: Session, objections: list[_Objection]) -> Reply:
    distinct = {objection.key: objection for objection in reversed(objections)}.values()
    standing = [each for each in reversed(distinct) if each.is_block or session.claim(each.key, event.call)]
    if standing:
        if not event.call or session.claim(f"stopped {event.call}"):  # a doubled hook counts once
            ledger.note(memory.repo, ledger.STOPPED, *_ids(standing))
        findings = [each.finding for each in standing if each.finding]
        parts = [each.reason for each in standing if each.reason][: denials.MOST_RECORDS]
        parts += [denials.ruled_out(memory, findings)] if findings else []
        return Reply(denial="\n\n".join(parts))
    news = [each for each in reversed(distinct) if session.claim(f"pushed through {each.key}")]
    ledger.note(memory.repo, ledger.PUSHED_THROUGH, *_ids(news))
    return Reply(notice="\n".join(each.notice for each in news[: denials.MOST_RECORDS]))


def _ids(objections: list[_Objection]) -> list[str]:
    return list(dict.fromkeys(each.finding.record.id for each in objections if each.finding))


def _objection(memory: Memory, finding: Finding) -> _Objection:
    return _Objection(
        key=f"{finding.record.file}\0{finding.rule.value}\0{finding.path}",
        is_block=policy.response_to(finding) == "block",
        finding=finding,
        notice=denials.pushed_through(memory, finding),
    )


def _over_records(
    event: Event, memory: Memory, changes: Sequence[Change], commands: Sequence[Command]
) -> Iterator[_Objection]:
    """People decide which records are in force."""
    if not changes and not commands:
        return
    from ruledout.guard.protection.own_commands import decision_made_by, own_commands
    from ruledout.guard.protection.record_files import blocking_records_changed

    for command in filter(None, map(decision_made_by, own_commands(memory, commands, event.cwd))):
        reason, notice = tr(denials.FOR_PEOPLE, command=command), tr(denials.RAN, command=command)
        yield _Objection(key=command, reason=reason, notice=notice)
    for record in blocking_records_changed(memory, changes, commands, event.cwd):
        reason, notice = (
            tr(denials.BLOCKING_FILE, file=record.file),
            tr(denials.CHANGED, file=record.file),
        )
        yield _Objection(key=record.file, reason=reason, notice=notice)


def _expired_file_printed(event: Event, memory: Memory, commands: Sequence[Command]) -> str:
    asked = Session.of_the_user(memory.repo, event.session)
    files = (file for file in _expired_files(event, memory, commands, asked) if not asked.has(file))
    # Loading the record checks it against its file, which may just have been renewed by hand.
    return next(
        (file for file in files if (record := memory.in_file(file)) and record.state == "expired"), ""
    )


def _expired_files(
    event: Event, memory: Memory, commands: Sequence[Command], asked: Session
) -> Iterator[str]:
    if not event.pattern:
        yield from filter(None, map(memory.repo.relative, event.reads))
    if not (event.pattern or commands) or not memory.count("expired"):
        return
    from ruledout.guard.protection.expired_reads import found_by_search, printed_by
    from ruledout.guard.protection.own_commands import expired_files_shown, own_commands
    from ruledout.guard.protection.searches import Search

    if event.pattern:
        yield from found_by_search(memory, Search(pattern=event.pattern, globs=event.globs), event.reads)
    yield from printed_by(memory, commands, event.cwd)
    for command in own_commands(memory, commands, event.cwd):
        if not asked.has(command.verb):
            yield from expired_files_shown(memory, command)
