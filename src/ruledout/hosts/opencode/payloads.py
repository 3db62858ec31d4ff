"""What `plugin.js` sends for OpenCode's events, and the answer that it takes.

Repositories keep the plugin that an earlier release wrote, so every edition's payloads must go on working.
"""

from __future__ import annotations

from ruledout.hosts import tools
from ruledout.hosts.events import OUR_MARK, Event, EventKind, Reply
from ruledout.hosts.opencode import pointers
from ruledout.hosts.payload import (
    CLAUDE_STYLE_KINDS,
    Json,
    NotUnderstoodError,
    Payloads,
    claude_style_event,
    fields_in,
    present,
    prompted,
    required_text,
    text_in,
    texts_in,
)
from ruledout.hosts.prompts import typed_words

_KINDS: dict[str, EventKind] = {**CLAUDE_STYLE_KINDS, "PreCompact": "compacting"}
_WRITE_NOTHING = (
    *("glob", "invalid", "lsp", "question", "skill", "task", "todowrite", "webfetch", "websearch"),
    *("list_mcp_resources", "list_mcp_resource_templates", "read_mcp_resource", "plan_enter", "plan_exit"),
)


def typed_in(parts: list[Json]) -> str:
    """Return what a person typed, of a message's parts. Attached files and our own context are `synthetic`."""
    texts = []
    for part in parts:
        if part.get("type") == "text" and not part.get("synthetic") and not part.get("ignored"):
            marks = fields_in(part, "metadata")
            texts.append(text_in(marks, "typed") if "typed" in marks else text_in(part, "text"))
    return typed_words("\n\n".join(texts), OUR_MARK)


def _parse(payload: Json, event_name: str) -> Event | None:
    event = claude_style_event("opencode", _KINDS, payload)
    if event is None:
        return None
    # The plugin cannot tell a new session from a resumed one, and reports a compaction by itself.
    event = event.but(is_fresh=False, transcript=pointers.path_for(event.session))
    if event.kind == "prompt":
        parts = payload.get("parts")
        if not isinstance(parts, list):
            raise NotUnderstoodError
        return prompted(event, typed_in([part for part in parts if isinstance(part, dict)]))
    if event.kind == "before_tool":
        return _tool_event(event, text_in(payload, "tool_name"), fields_in(payload, "tool_input"))
    if event.kind == "stop" and payload.get("interrupted") is True:
        return event.but(can_send_back=False, can_notify=False)
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    return [
        present(context=reply.context, denial=reply.denial, send_back=reply.send_back, notice=reply.notice)
    ]


def _tool_event(event: Event, tool: str, arguments: Json) -> Event | None:
    path = text_in(arguments, "filePath")
    match tool:
        case "read":
            return tools.read(event, path)
        case "grep":
            folders, globs = texts_in(arguments, "path"), texts_in(arguments, "include")
            return tools.search(event, folders, text_in(arguments, "pattern"), globs, ignore_case=False)
        case "write":
            return tools.write(event, path, required_text(arguments, "content"))
        case "edit":
            old, new = required_text(arguments, "oldString"), required_text(arguments, "newString")
            return tools.replace(event, path, old, new, everywhere=arguments.get("replaceAll") is True)
        case "apply_patch":
            return tools.patch(event, required_text(arguments, "patchText"))
        case "bash":
            return tools.run(event, required_text(arguments, "command"), text_in(arguments, "workdir"))
    if tool in _WRITE_NOTHING:
        return None
    if "_" in tool:  # SERVER_TOOL
        return tools.other(event, tool, arguments, is_mcp=True)
    # A team's own tool may write anything.
    return tools.other(event, tool, arguments, is_mcp=False) or event.but(may_write=True)


def _point_to_the_session(event: Event) -> None:
    if event.kind in ("prompt", "compacting", "stop"):
        pointers.save(event.session, event.cwd)


PAYLOADS = Payloads(parse=_parse, render=_render, prepare=_point_to_the_session)
