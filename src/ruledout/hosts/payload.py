"""What the hosts' payloads and outputs have in common.

A field that is missing or misshapen is empty, unless the guard depends on it: see `required_text`.
"""

from __future__ import annotations

import os
from functools import lru_cache

from ruledout.hosts.events import Event, EventKind, Reply
from ruledout.repo.root import native_path
from ruledout.struct import Struct
from ruledout.text import quick_json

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
    "SessionEnd": "end",
}


class NotUnderstoodError(Exception):
    """A payload lacks what the guard needs, so its host may have changed. It must not pass in silence."""


class Payloads(Struct):
    """What a host's `payloads` module provides."""

    parse: Callable[[Json, str], Event | None]
    """Takes the payload, and the event's name if the hook's command line gives one.

    Gives None for what is no business of ours, and may raise NotUnderstoodError.
    """
    render: Callable[[Event, Reply], list[Json]]
    """Gives one object for each line to print."""
    prepare: Callable[[Event], None] | None = None
    """Makes the file that the event names as its transcript, for a host that keeps none."""
    latest_rewind: Callable[[Event], str] | None = None
    """For an event with a transcript: gives a name that changes with each rewind, or "" if it sees none."""


def text_in(fields: Json, *keys: str) -> str:
    """Return the first of these fields that holds text."""
    for key in keys:
        if isinstance(value := fields.get(key), str) and value:
            return value
    return ""


def required_text(fields: Json, *keys: str) -> str:
    """Return the first of these fields that is text, even an empty one. Raises NotUnderstoodError."""
    for key in keys:
        if isinstance(value := fields.get(key), str):
            return value
    raise NotUnderstoodError


def fields_in(fields: Json, key: str) -> Json:
    """Return a field that is an object, or an object written as JSON text."""
    value = decoded(fields.get(key))
    return value if isinstance(value, dict) else {}


def decoded(value: object) -> object:
    """Return what a text holds if it is JSON. Some releases of a host send a tool's arguments that way."""
    if not isinstance(value, str):
        return value
    try:
        return quick_json.loads(value)
    except (ValueError, RecursionError):
        return value


def texts_in(fields: Json, key: str) -> list[str]:
    """Return a field that is a list of texts, or a single one."""
    value = fields.get(key)
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, str) and item]


def absolute(path: str, folder: str = "") -> str:
    """Return the path from `folder`, or with none from the hook's own working directory."""
    return os.path.abspath(os.path.join(folder, native_path(path)))


@lru_cache(maxsize=1)  # one hook asks for a compaction, and for a rewind in each store
def end_of(transcript: str, most_bytes: int) -> tuple[int, bytes]:
    """Return where a transcript's last bytes start, and those bytes: none if it is not written yet."""
    if not os.path.isfile(transcript):
        return 0, b""
    try:
        with open(transcript, "rb") as file:
            return file.seek(max(os.path.getsize(transcript) - most_bytes, 0)), file.read()
    except OSError:
        return 0, b""


def claude_style_event(host: str, kinds: dict[str, EventKind], payload: Json) -> Event | None:
    """Read the fields that Claude Code defined and other hosts adopted."""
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
        turn=text_in(payload, "prompt_id", "turn_id"),
        cwd=absolute(text_in(payload, "cwd")),
        can_send_back=kinds[name] == "stop" and not text_in(payload, "agent_id"),
        can_notify=kinds[name] != "end",
        was_sent_back=payload.get("stop_hook_active") is True,
        is_fresh=payload.get("source") != "resume",
        is_after_compaction=payload.get("source") == "compact",
        transcript=text_in(payload, "transcript_path"),
    )


def prompted(event: Event, typed: str) -> Event:
    """Fill in a prompt's event from the part of it that a person typed."""
    return event.but(text=typed, by_person=bool(typed))


def claude_style_output(event: Event, reply: Reply) -> Json:
    """Write a reply as Claude Code defined it and other hosts adopted it."""
    output = present(systemMessage=reply.notice) | sending_back(reply)
    if specific := present(additionalContext=reply.context) | permission(reply):
        output["hookSpecificOutput"] = {"hookEventName": event.name, **specific}
    return output


def permission(reply: Reply) -> Json:
    """Return the fields that stop or question a call.

    Never an "allow": Claude Code would skip the user's own permission prompt, and Codex would fail.
    """
    if reply.denial:
        return {"permissionDecision": "deny", "permissionDecisionReason": reply.denial}
    if reply.question:
        return {"permissionDecision": "ask", "permissionDecisionReason": reply.question}
    return {}


def sending_back(reply: Reply) -> Json:
    return {"decision": "block", "reason": reply.send_back} if reply.send_back else {}


def present(**fields: object) -> Json:
    """Return the fields that are not empty."""
    return {key: value for key, value in fields.items() if value}
