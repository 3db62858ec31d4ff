"""Decide the reply to one event, whatever its host."""

import os

from ruledout.hook import guarding, informing
from ruledout.hook.session import Session
from ruledout.hosts.events import Event, Reply
from ruledout.memory.memory import Memory

_NEEDS_BRIEFING = "needs briefing"


def respond(event: Event, memory: Memory, payload: str) -> Reply:
    session = Session.of(memory.repo, event.session, event.agent)
    if event.kind == "start":
        from ruledout.hook.briefing import on_start

        reply = on_start(event, memory, session, payload)
        if reply.context and not event.can_inform:
            session.context.claim(_NEEDS_BRIEFING)
        return reply
    if event.kind == "compacting":
        _note_compaction(session)
        return Reply()
    if event.kind == "prompt":
        return _on_prompt(event, memory, session)
    if event.kind == "plan":
        return Reply(context=informing.on_text(event, memory, session) if event.can_inform else "")
    if event.kind == "stop":
        from ruledout.hook.capture import on_stop

        on_stop(event, memory.repo, memory.config)
        return Reply()
    return _on_tool(event, memory, session)


def _note_compaction(session: Session) -> None:
    session.context.forget()
    session.context.claim(_NEEDS_BRIEFING)


def _on_prompt(event: Event, memory: Memory, session: Session) -> Reply:
    guarding.on_prompt(event, memory)
    from ruledout.hook.capture import news

    if event.compaction and session.claim(f"compaction {event.compaction}"):
        _note_compaction(session)
    parts = []
    if session.context.take(_NEEDS_BRIEFING):
        from ruledout.hook.briefing import briefing

        parts.append(briefing(event, memory))
    parts.append(informing.on_text(event, memory, session))
    notice = news(memory.repo) if event.can_notify and not event.agent else ""
    return Reply(context="\n\n".join(filter(None, parts)), notice=notice)


def _on_tool(event: Event, memory: Memory, session: Session) -> Reply:
    reply = guarding.before_tool(event, memory, session) if event.kind == "before_tool" else Reply()
    if reply.denial or reply.context or not event.can_inform:
        return reply
    paths = [
        *(path for path in event.reads if not os.path.isdir(path)),
        *(change.path for change in event.changes),
    ]
    if event.command:
        from ruledout.shell.reads import files_read

        paths += files_read(event.command, event.cwd)
    return reply.but(context=informing.on_files(memory, session, paths))
