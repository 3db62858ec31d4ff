"""Decide one store's reply to an event, whatever its host."""

import os

from ruledout.hook import guarding, notices
from ruledout.hook.session import NEEDS_BRIEFING
from ruledout.hook.visit import Visit
from ruledout.hosts.events import Reply


def respond(visit: Visit) -> Reply:
    handlers = {
        "start": _on_start,
        "compacting": _on_compacting,
        "prompt": _on_prompt,
        "plan": _on_plan,
        "stop": _on_stop,
        "end": _on_end,
    }
    reply = handlers.get(visit.event.kind, _on_tool)(visit)
    return reply.but(notice="\n".join(filter(None, (reply.notice, *notices.of_broken_records(visit)))))


def _on_start(visit: Visit) -> Reply:
    from ruledout.hook import capture
    from ruledout.hook.briefing import on_start

    capture.on_start(visit)
    reply = on_start(visit)
    if reply.context and not visit.event.can_inform:
        visit.session.context.claim(NEEDS_BRIEFING)
    elif reply.context:  # a compaction may have left the next prompt to do it
        visit.session.context.take(NEEDS_BRIEFING)
    return reply


def _on_compacting(visit: Visit) -> Reply:
    _note_compaction(visit)
    return Reply()


def _note_compaction(visit: Visit) -> None:
    visit.session.lose_context()
    _on_end(visit)


def _on_prompt(visit: Visit) -> Reply:
    from ruledout.hook import capture, informing, reminding

    event, session = visit.event, visit.session
    guarding.on_prompt(visit)
    visit.catch_up_with_rewinds()
    if event.compaction and session.claim(f"compaction {event.compaction}"):
        _note_compaction(visit)
    capture.on_prompt(visit)
    parts = []
    if session.context.take(NEEDS_BRIEFING):
        from ruledout.hook.briefing import briefing

        parts.append(briefing(visit))
    parts += informing.on_text(visit), reminding.on_prompt(visit)
    notice = capture.news(visit.memory.repo) if visit.can_tell_the_user else ""
    return Reply(context="\n\n".join(filter(None, parts)), notice=notice)


def _on_plan(visit: Visit) -> Reply:
    from ruledout.hook import informing

    return Reply(context=informing.on_text(visit) if visit.event.can_inform else "")


def _on_stop(visit: Visit) -> Reply:
    from ruledout.hook import capture

    capture.on_stop(visit)
    return Reply()


def _on_end(visit: Visit) -> Reply:
    from ruledout.hook import capture

    capture.on_end(visit)
    return Reply()


def _on_tool(visit: Visit) -> Reply:
    from ruledout.guard.rulebook import Rulebook
    from ruledout.hook.turn import opening

    event = visit.event
    reply = Reply()
    if event.kind == "before_tool":
        rulebook = Rulebook.of_memory(visit.memory)
        reply = guarding.before_tool(visit, rulebook)
        if not reply.denial:
            opening.before_tool(visit, rulebook)
    elif event.kind == "unknown":
        opening.before_tool(visit, Rulebook.of_memory(visit.memory))
    if reply.denial or reply.context or not event.can_inform:
        return reply
    paths = [path for path in event.reads if not os.path.isdir(path)]
    paths += (change.path for change in event.changes)
    paths += visit.script.files_printed()
    if not paths:
        return reply
    from ruledout.hook import informing

    return reply.but(context=informing.on_files(visit, paths))
