"""Decide the reply to one event, whatever its host."""

import os

from ruledout.hook import guarding, inform
from ruledout.hook.session import Session
from ruledout.hosts import events
from ruledout.hosts.events import Event, Reply
from ruledout.recall.memory import Memory

_NEEDS_BRIEFING = "compacted"


def respond(event: Event, memory: Memory, payload: str) -> Reply:
    session = Session.of(memory.repo, event.session, event.agent)
    if event.kind == events.START:
        from ruledout.hook.briefing import on_start

        return on_start(event, memory, session, payload)
    if event.kind == events.COMPACTING:
        session.context.forget()
        session.context.claim(_NEEDS_BRIEFING)
        return Reply()
    if event.kind == events.PROMPT:
        return _on_prompt(event, memory, session)
    if event.kind == events.PLAN:
        return Reply(context=inform.on_text(event, memory, session) if event.can_inform else "")
    if event.kind == events.STOP:
        from ruledout.hook.capturing import on_stop

        on_stop(event, memory.repo, memory.config)
        return Reply()
    return _on_tool(event, memory, session)


def _on_prompt(event: Event, memory: Memory, session: Session) -> Reply:
    guarding.on_prompt(event, memory)
    from ruledout.hook.capturing import news

    parts = []
    if session.context.has(_NEEDS_BRIEFING) and session.context.claim("briefed again"):
        from ruledout.hook.briefing import briefing

        parts.append(briefing(event, memory))
    parts.append(inform.on_text(event, memory, session))
    return Reply(context="\n\n".join(filter(None, parts)), notice="" if event.agent else news(memory.repo))


def _on_tool(event: Event, memory: Memory, session: Session) -> Reply:
    reply = guarding.before_tool(event, memory, session) if event.kind == events.BEFORE_TOOL else Reply()
    if reply.denial or reply.context or not event.can_inform:
        return reply
    paths = [
        *(path for path in event.reads if not os.path.isdir(path)),
        *(change.path for change in event.changes),
    ]
    if event.command:
        from ruledout.guard.reads import files_read

        paths += files_read(event.command, event.cwd)
    return reply.but(context=inform.on_files(memory, session, paths))
