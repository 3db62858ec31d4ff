"""What the hosts' payloads and outputs have in common. A field that is missing or misshapen is empty."""

from __future__ import annotations

import os

from ruledout.hosts.events import Event, EventKind, Reply
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

Json = dict[str, object]
Hooks = dict[str, tuple[str, ...]]
"""The events to register, each with the names that its matcher lets through (none: no matcher)."""

CLAUDE_STYLE_KINDS: dict[str, EventKind] = {
    "SessionStart": "start",
    "SubagentStart": "start",
    "UserPromptSubmit": "prompt",
    "PreToolUse": "before_tool",
    "Stop": "stop",
}


class Payloads(Struct):
    """What a host's `payloads` module provides."""

    parse: Callable[[Json, str], Event | None]
    """Takes the payload, and the event's name if the hook's command line gives one."""
    render: Callable[[Event, Reply], list[Json]]
    """Gives one object for each line to print."""


def text_in(fields: Json, *keys: str) -> str:
    """The first of these fields that holds text."""
    for key in keys:
        if isinstance(value := fields.get(key), str) and value:
            return value
    return ""


def fields_in(fields: Json, key: str) -> Json:
    value = fields.get(key)
    return value if isinstance(value, dict) else {}


def texts_in(fields: Json, key: str) -> list[str]:
    """A list of texts, or a single one."""
    value = fields.get(key)
    return [
        item for item in (value if isinstance(value, list) else [value]) if isinstance(item, str) and item
    ]


def absolute(path: str, folder: str = "") -> str:
    """With no folder, from the hook's own working directory."""
    return os.path.abspath(os.path.join(folder, path))


def claude_style_event(host: str, kinds: dict[str, EventKind], payload: Json) -> Event | None:
    """The fields that Claude Code defined and other hosts adopted."""
    name = text_in(payload, "hook_event_name")
    if name not in kinds:
        return None
    return Event(
        host=host,
        kind=kinds[name],
        name=name,
        session=text_in(payload, "session_id"),
        agent=text_in(payload, "agent_id"),
        call=text_in(payload, "tool_use_id"),
        cwd=absolute(text_in(payload, "cwd")),
        is_fresh=payload.get("source") != "resume",
        transcript=text_in(payload, "transcript_path"),
    )


def claude_style_output(event: Event, reply: Reply) -> Json:
    """Never an "allow": Claude Code would skip the user's own permission prompt, and Codex would fail."""
    specific = present(
        additionalContext=reply.context,
        permissionDecision=reply.denial and "deny",
        permissionDecisionReason=reply.denial,
    )
    return present(
        hookSpecificOutput=specific and {"hookEventName": event.name, **specific}, systemMessage=reply.notice
    )


def present(**fields: object) -> Json:
    return {key: value for key, value in fields.items() if value}
