"""Cursor's hook payloads and output, which are the same when it runs Claude Code's hooks."""

from __future__ import annotations

import os

from ruledout.hosts import tools
from ruledout.hosts.events import OUR_MARK, Event, EventKind, Reply
from ruledout.hosts.payload import (
    Hooks,
    Json,
    Payloads,
    absolute,
    fields_in,
    present,
    prompted,
    required_text,
    text_in,
    texts_in,
)
from ruledout.hosts.prompts import typed_words

HOOKS: Hooks = {
    "sessionStart": (),
    "beforeSubmitPrompt": (),
    "preToolUse": ("Read", "Grep", "Write", "Delete", "Shell"),
    "postToolUse": ("Read", "Write", "Shell"),
    "preCompact": (),
    "stop": (),
    "sessionEnd": (),  # its CLI may send no `stop`
}
FURTHER_HOOKS: Hooks = {"preToolUse": ("MCP:.*",)}
_KINDS: dict[str, EventKind] = {
    "sessionStart": "start",
    "beforeSubmitPrompt": "prompt",
    "preToolUse": "before_tool",
    "postToolUse": "after_tool",
    "preCompact": "compacting",
    "stop": "stop",
    "sessionEnd": "stop",
}


def _parse(payload: Json, event_name: str) -> Event | None:
    name = text_in(payload, "hook_event_name")
    if name not in _KINDS:
        return None
    arguments = fields_in(payload, "tool_input")
    path = text_in(arguments, "file_path", "path")
    workspace = _workspace(texts_in(payload, "workspace_roots"), path or text_in(payload, "cwd"))
    event = Event(
        host="cursor",
        kind=_KINDS[name],
        name=name,
        session=text_in(payload, "conversation_id"),
        call=text_in(payload, "tool_use_id"),
        cwd=absolute(text_in(payload, "cwd"), workspace),
        project=workspace,
        can_inform=_KINDS[name] in ("start", "prompt", "after_tool"),
        can_notify=False,
        can_send_back=name == "stop" and payload.get("status") == "completed",
        was_sent_back=bool(payload.get("loop_count")),
        ends_session=name == "sessionEnd",
        transcript=text_in(payload, "transcript_path"),
    )
    if event.kind == "prompt":
        return prompted(event, typed_words(required_text(payload, "prompt"), OUR_MARK))
    if event.kind in ("before_tool", "after_tool"):
        return _tool_event(event, text_in(payload, "tool_name"), path, arguments)
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    if reply.denial:
        # The documented field is the agent's, but recordings show it being told the user's.
        return [{"permission": "deny", "agent_message": reply.denial, "user_message": reply.denial}]
    return [present(additional_context=reply.context, followup_message=reply.send_back)]


def _workspace(roots: list[str], path: str) -> str:
    """Return the one of a window's folders that holds `path`, else the first."""
    folders = [absolute(root) for root in roots]
    inside = os.path.normcase(os.path.normpath(path)) + os.sep
    for folder in folders:
        if inside.startswith(os.path.normcase(folder) + os.sep):
            return folder
    return folders[0] if folders else ""


def _tool_event(event: Event, tool: str, path: str, arguments: Json) -> Event | None:
    match tool:
        case "Read":
            return tools.read(event, path)
        case "Grep":
            return tools.ripgrep(event, arguments, default_mode="content")
        case "Write":
            return tools.write(event, path, required_text(arguments, "content", "contents"))
        case "Delete":
            return tools.delete(event, path)
        case "Shell":
            folder = text_in(arguments, "working_directory", "cwd")
            return tools.run(event, required_text(arguments, "command"), folder)
    return tools.other(event, tool, arguments, is_mcp=tool.startswith("MCP:"))


PAYLOADS = Payloads(parse=_parse, render=_render)
