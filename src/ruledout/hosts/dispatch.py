"""Hand a hook's payload to the module of the host that sent it, and our reply back."""

from __future__ import annotations

import json

from ruledout.hosts.events import Event, Reply
from ruledout.hosts.payload import Json
from ruledout.hosts.registry import CLAUDE_CODE, HOSTS, hosts_with_hooks, payloads_of
from ruledout.text.plain import printable


def parse_event(host: str, payload: Json, event_name: str) -> Event | None:
    """Return the event, or None for an event or a tool that is no business of ours."""
    if host not in hosts_with_hooks():
        return None
    return payloads_of(_sender(host, payload)).parse(payload, event_name)


def render_reply(event: Event, reply: Reply) -> str:
    """Return what to print, which is nothing when there is nothing to say."""
    reply = Reply(
        context=printable(reply.context) if event.can_inform else "",
        denial=printable(reply.denial),
        notice=printable(reply.notice),
    )
    lines = payloads_of(event.host).render(event, reply)
    return "\n".join(json.dumps(line) for line in lines if line)


def _sender(named_host: str, payload: Json) -> str:
    """Return the host that sent the payload. The environment cannot tell, since it is inherited."""
    if named_host == CLAUDE_CODE:
        for name, host in reversed(HOSTS.items()):  # Copilot's marks are the vaguest, so it comes last
            if host.is_sender_of and host.is_sender_of(payload):
                return name
    return named_host
