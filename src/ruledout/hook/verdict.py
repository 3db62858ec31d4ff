"""Stop a tool call, let it through on the second try, or only inform."""

from __future__ import annotations

from ruledout.guard import policy
from ruledout.guard.action import of_tool_call
from ruledout.guard.engine import judge
from ruledout.hook import denials, informing
from ruledout.hook.objection import Objection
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
    action = of_tool_call(visit.memory.repo, event.changes, visit.script.commands, event.cwd)
    objections: list[Objection] = []
    if near_records:
        from ruledout.hook import protecting

        if file := protecting.expired_file_printed(visit):
            return Reply(denial=denials.expired(visit.memory, file))
        objections += protecting.objections_to(action, visit)
    judgement = judge(action, rulebook)
    responses = [(policy.response_to(found), found) for found in judgement.findings]
    objections += (_objection(found) for response, found in responses if response in ("block", "pause"))
    reply = _decide(visit, objections) if objections else Reply()
    if reply.denial:
        return reply
    unenforced = [found.record for response, found in responses if response == "inform"]
    return reply.but(
        context=informing.on_matches(visit, unenforced) if event.can_inform else "",
        notice="\n".join(filter(None, (reply.notice, *_unjudged_notices(visit, judgement)))),
    )


def _decide(visit: Visit, objections: list[Objection]) -> Reply:
    """Deny the call if an objection blocks or is new. Else tell the user, once, that the agent went ahead."""
    session, call, repo = visit.session, visit.event.call, visit.memory.repo
    by_key: dict[str, Objection] = {}
    for objection in objections:
        by_key.setdefault(objection.key, objection)
    standing = [each for each in by_key.values() if each.is_block or session.claim(each.key, call)]
    if standing:
        if not call or session.claim(f"stopped {call}"):  # a doubled hook counts once
            ledger.note(repo, ledger.STOPPED, *_ids(standing))
        parts = [each.reason for each in standing if each.reason][: denials.MOST_RECORDS]
        if findings := [each.finding for each in standing if each.finding]:
            parts.append(denials.ruled_out(visit.memory, findings))
        return Reply(denial="\n\n".join(parts))
    news = [each for each in by_key.values() if session.claim(f"pushed through {each.key}")]
    ledger.note(repo, ledger.PUSHED_THROUGH, *_ids(news))
    return Reply(notice="\n".join(each.notice for each in news[: denials.MOST_RECORDS] if each.notice))


def _ids(objections: list[Objection]) -> list[str]:
    return list(dict.fromkeys(each.finding.record.id for each in objections if each.finding))


def _objection(finding: Finding) -> Objection:
    return Objection(
        key=f"{finding.record.file}\0{finding.rule.value}\0{finding.path}",
        is_block=policy.response_to(finding) == "block",
        finding=finding,
        notice=denials.pushed_through(finding),
    )


def _unjudged_notices(visit: Visit, judgement: Judgement) -> list[str]:
    """Tell the user, once a session, of each file that has a rule's words and could not be held against it."""
    notices = [
        tr(
            'ruledout could not check {file} against "{title}": {cause}.',
            file=each.path,
            title=denials.quoted(each.suspects[0].title),
            cause=each.cause.rstrip("."),
        )
        for each in judgement.unjudged
        if each.suspects
    ]
    return [
        notice
        for notice in notices[: denials.MOST_RECORDS]
        if visit.session.claim(notice, if_unwritable=True)
    ]
