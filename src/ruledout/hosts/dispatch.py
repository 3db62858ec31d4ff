"""Hand a hook's payload to the module of the host that sent it, and our reply back."""

from __future__ import annotations

from ruledout.errors import RuledoutError
from ruledout.hosts.events import OUR_MARK, Event, Reply
from ruledout.hosts.payload import Json, NotUnderstoodError, absolute, text_in, texts_in
from ruledout.hosts.registry import HOSTS, hosts_with_hooks, payloads_of
from ruledout.text import quick_json
from ruledout.text.plain import printable


def parse_event(host: str, payload: Json, event_name: str) -> Event | None:
    """Return the event, or None for an event or a tool that is no business of ours."""
    if host not in hosts_with_hooks():
        return None
    host = _sender(host, payload, event_name)
    try:
        event = payloads_of(host).parse(payload, event_name)
    except NotUnderstoodError:
        return _unknown(host, payload, event_name)
    if event is None and not (event_name or text_in(payload, "hook_event_name")):
        return _unknown(host, payload, event_name)
    return event


def prepare_for(event: Event) -> str:
    """Let the host's module write what parsing may not. Return what to tell the user if that failed."""
    try:
        if prepare := payloads_of(event.host).prepare:
            prepare(event)
    except RuledoutError as error:
        return f"{OUR_MARK}{error}"
    return ""


def latest_rewind(event: Event) -> str:
    """Name the last time that the user rewound the conversation, which may take a pause or a record from the agent."""
    find = payloads_of(event.host).latest_rewind if event.transcript else None
    return find(event) if find else ""


def render_reply(event: Event, reply: Reply) -> str:
    """Return what to print, which is nothing when there is nothing to say."""
    lines = payloads_of(event.host).render(event, _within_reach(event, reply))
    return "\n".join(quick_json.dumps(line) for line in lines if line)


def _within_reach(event: Event, reply: Reply) -> Reply:
    """Keep a reply to what the host can do. A question would run the tool in Codex, and hang Gemini."""
    denial, question = reply.denial, reply.question
    if not event.can_ask:
        denial, question = denial or question, ""
    send_back = ""
    if reply.send_back and event.can_send_back:
        send_back = OUR_MARK + reply.send_back.removeprefix(OUR_MARK)
    return Reply(
        context=printable(reply.context) if event.can_inform else "",
        denial=printable(denial),
        question=printable(question),
        send_back=printable(send_back),
        notice=printable(reply.notice),
    )


def _unknown(host: str, payload: Json, event_name: str) -> Event:
    """Make do with any host's names for the few fields that say where the payload belongs."""
    folders = texts_in(payload, "cwd") or texts_in(payload, "workspace_roots") or [""]
    return Event(
        host=host,
        kind="unknown",
        name=text_in(payload, "tool_name", "toolName", "hook_event_name") or event_name,
        session=text_in(payload, "session_id", "sessionId", "conversation_id"),
        cwd=absolute(folders[0]),
        can_inform=False,
        can_notify=False,
        may_write=True,
    )


def _sender(named_host: str, payload: Json, event_name: str) -> str:
    """Return the host that sent the payload. The environment cannot tell, since it is inherited."""
    for name, host in reversed(HOSTS.items()):  # Copilot's marks are the vaguest, so it comes last
        if named_host in host.runs_hooks_of and host.is_sender_of and host.is_sender_of(payload, event_name):
            return name
    return named_host
