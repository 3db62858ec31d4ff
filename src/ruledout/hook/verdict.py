"""Stop a tool call, let it through on the second try, or only inform."""

from __future__ import annotations

from ruledout.guard import policy
from ruledout.guard.action import of_tool_call
from ruledout.guard.engine import judge
from ruledout.hook import denials
from ruledout.hook.objection import Objection, overridden_key
from ruledout.hook.session import Session
from ruledout.hook.turn.folder import note_questions
from ruledout.hosts.events import Reply
from ruledout.locales.translation import tr
from ruledout.repo import ledger

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.guard.engine import Finding, Judgement
    from ruledout.guard.rulebook import Rulebook
    from ruledout.hook.visit import Visit


def verdict_on(visit: Visit, rulebook: Rulebook, *, near_records: bool) -> Reply:
    event = visit.event
    action = of_tool_call(visit.memory.repo, event.changes, visit.script.commands, event.cwd, event.reads)
    objections: list[Objection] = []
    if near_records:
        from ruledout.hook import protecting

        if file := protecting.expired_file_printed(visit):
            return Reply(denial=denials.expired(visit.memory, file))
        objections += protecting.objections_to(action, visit)
    judgement = judge(action, rulebook)
    if visit.trial:
        visit.trial.findings += judgement.findings
    objections += map(_objection, filter(policy.is_stopped, judgement.findings))
    reply = _decide(visit, objections) if objections else Reply()
    if reply.denial:
        return reply
    unenforced = [found.record for found in judgement.findings if policy.response_to(found) == "inform"]
    if unenforced and event.can_inform:
        from ruledout.hook import informing

        reply = reply.but(context=informing.on_matches(visit, unenforced))
    return reply.but(notice="\n".join(filter(None, (reply.notice, *_unjudged_notices(visit, judgement)))))


def _decide(visit: Visit, objections: list[Objection]) -> Reply:
    """Deny the call if an objection blocks or is new, or put it to a person. Else let the agent go ahead."""
    event, repo = visit.event, visit.memory.repo
    rewind = visit.catch_up_with_rewinds()
    by_key: dict[str, Objection] = {}
    for objection in objections:
        by_key.setdefault(objection.key, objection)
    for_a_person = [each for each in by_key.values() if each.response == "ask" and event.can_ask]
    others = [each for each in by_key.values() if each not in for_a_person]
    if standing := [
        each for each in others if each.response == "block" or _is_first_try(each, visit, rewind)
    ]:
        _count_as_stopped(standing, visit)
        parts = [each.reason for each in standing if each.reason][: denials.MOST_RECORDS]
        if findings := [each.finding for each in standing if each.finding]:
            parts.append(denials.ruled_out(visit.memory, findings))
        return Reply(denial="\n\n".join(parts))
    for finding in (each.finding for each in others if each.finding):
        Session.of_the_user(repo, event.session).since(rewind).claim(overridden_key(finding))
    news = [
        each
        for each in others
        if _memory_of(each, visit, rewind).claim(f"pushed through {event.agent} {each.key}")
    ]
    visit.count(ledger.PUSHED_THROUGH, _ids(news))
    reply = Reply(notice="\n".join(each.notice for each in news[: denials.MOST_RECORDS] if each.notice))
    if not for_a_person:
        return reply
    _count_as_stopped(for_a_person, visit)
    asked = [each.finding for each in for_a_person if each.finding]
    note_questions(repo, event.session, map(overridden_key, asked))
    return reply.but(question=denials.question(visit.memory, asked))


def _is_first_try(objection: Objection, visit: Visit, rewind: str) -> bool:
    return _memory_of(objection, visit, rewind).claim(
        f"{visit.event.agent} {objection.key}", visit.event.call
    )


def _memory_of(objection: Objection, visit: Visit, rewind: str) -> Session:
    """Return where a pause is remembered. It holds again after a rewind, and on a command after any prompt."""
    if objection.finding and objection.finding.is_a_command:
        return Session.of_the_turn(visit.memory.repo, visit.event.session)
    return visit.session.since(rewind)


def _count_as_stopped(objections: list[Objection], visit: Visit) -> None:
    call = visit.event.call
    if not call or visit.session.claim(f"stopped {call}"):  # a doubled hook counts once
        visit.count(ledger.STOPPED, _ids(objections))


def _ids(objections: list[Objection]) -> list[str]:
    return list(dict.fromkeys(each.finding.record.id for each in objections if each.finding))


def _objection(finding: Finding) -> Objection:
    return Objection(
        key=f"{finding.record.file}\0{finding.rule.kind}\0{finding.rule.value}\0{finding.path}",
        response=policy.response_to(finding),
        finding=finding,
        notice=denials.pushed_through(finding),
    )


def _unjudged_notices(visit: Visit, judgement: Judgement) -> list[str]:
    """Tell the user, once a session, of each file that has a rule's words and could not be held against it."""
    notices = denials.unjudged(judgement)
    if visit.script.parsed is None:
        notices.append(
            tr(
                "ruledout could not read this command, so it was not checked: `{command}`",
                command=denials.quoted(visit.script.text),
            )
        )
    return [
        notice
        for notice in notices[: denials.MOST_RECORDS]
        if visit.session.claim(notice, if_unwritable=True)
    ]
