"""Hand a hook's payload to the module of the host that sent it, and our reply back."""

from __future__ import annotations

import json

from ruledout.hosts.events import Event, Reply
from ruledout.hosts.payload import Hooks, Json
from ruledout.text.plain import printable

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Protocol

    class Payloads(Protocol):
        HOOKS: Hooks

        def parse_event(self, payload: Json, event_name: str) -> Event | None: ...
        def output(self, event: Event, reply: Reply) -> list[Json]:
            """One object for each line to print."""


def parse_event(host: str, payload: Json, event_name: str) -> Event | None:
    """None for what is no business of ours: another event or tool, or a prompt that a machine wrote."""
    payloads = _payloads_of(_sender(payload) if host == "claude-code" else host)
    return payloads.parse_event(payload, event_name) if payloads else None


def render_reply(event: Event, reply: Reply) -> str:
    """What to print, which is nothing when there is nothing to say."""
    payloads = _payloads_of(event.host)
    reply = Reply(
        context=printable(reply.context) if event.can_inform else "",
        denial=printable(reply.denial),
        notice=printable(reply.notice),
    )
    lines = payloads.output(event, reply) if payloads else []
    return "\n".join(json.dumps(line) for line in lines if line)


def _sender(payload: Json) -> str:
    """Cursor and Copilot run Claude Code's hooks too. The environment cannot tell: it is inherited."""
    if "cursor_version" in payload:
        return "cursor"
    return "copilot" if "timestamp" in payload and "prompt_id" not in payload else "claude-code"


def _payloads_of(host: str) -> Payloads | None:
    match host:
        case "claude-code":
            from ruledout.hosts.claude_code import payloads as claude_code

            return claude_code
        case "codex":
            from ruledout.hosts.codex import payloads as codex

            return codex
        case "gemini":
            from ruledout.hosts.gemini import payloads as gemini

            return gemini
        case "copilot":
            from ruledout.hosts.copilot import payloads as copilot

            return copilot
        case "cursor":
            from ruledout.hosts.cursor import payloads as cursor

            return cursor
    return None
