"""Cursor's hook payloads and output, which are the same when it runs Claude Code's hooks."""

from __future__ import annotations

import os

from ruledout.hosts import tools
from ruledout.hosts.events import Event, EventKind, Reply
from ruledout.hosts.payload import Hooks, Json, Payloads, absolute, fields_in, present, text_in, texts_in

HOOKS: Hooks = {
    "sessionStart": (),
    "beforeSubmitPrompt": (),
    "preToolUse": ("Read", "Grep", "Write", "Delete", "Shell"),
    "postToolUse": ("Read", "Write", "Shell"),
    "preCompact": (),
    "stop": (),
    "sessionEnd": (),  # its CLI may send no `stop`
}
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
        text=text_in(payload, "prompt"),
        transcript=text_in(payload, "transcript_path"),
    )
    if event.kind in ("before_tool", "after_tool"):
        return _tool_event(event, text_in(payload, "tool_name"), path, arguments)
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    if reply.denial:
        # The documented field is the agent's, but recordings show it being told the user's.
        return [{"permission": "deny", "agent_message": reply.denial, "user_message": reply.denial}]
    return [present(additional_context=reply.context)]


def _workspace(roots: list[str], path: str) -> str:
    """Of a window's folders, the one that holds `path`, else the first."""
    # On Windows a root is spelled /c:/shop.
    roots = [absolute(root[1:] if os.name == "nt" and root[2:3] == ":" else root) for root in roots]
    holding = [root for root in roots if (os.path.normpath(path) + os.sep).startswith(root + os.sep)]
    return next(iter(holding or roots), "")


def _tool_event(event: Event, tool: str, path: str, arguments: Json) -> Event | None:
    match tool:
        case "Read":
            return tools.read(event, path)
        case "Grep":
            return tools.ripgrep(event, arguments, default_mode="content")
        case "Write":
            return tools.write(event, path, text_in(arguments, "content"))
        case "Delete":
            return tools.delete(event, path)
        case "Shell":
            return tools.run(
                event, text_in(arguments, "command"), text_in(arguments, "working_directory", "cwd")
            )
    return None


PAYLOADS = Payloads(parse=_parse, render=_render)
