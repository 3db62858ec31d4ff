"""Copilot CLI's hook payloads and output: its own, and those it sends to Claude Code's hooks."""

from __future__ import annotations

import os
import time

from ruledout.hosts import tools
from ruledout.hosts.events import OUR_MARK, Event, EventKind, Reply
from ruledout.hosts.payload import (
    CLAUDE_STYLE_KINDS,
    Hooks,
    Json,
    NotUnderstoodError,
    Payloads,
    absolute,
    decoded,
    permission,
    present,
    prompted,
    required_text,
    sending_back,
    text_in,
)
from ruledout.hosts.prompts import typed_words

HOOKS: Hooks = {
    "sessionStart": (),
    "subagentStart": (),
    "userPromptSubmitted": (),
    "preToolUse": (
        "view",
        "grep",
        "rg",
        "create",
        "edit",
        "apply_patch",
        "bash",
        "powershell",
        "exit_plan_mode",
    ),
    "preCompact": (),
    "agentStop": (),
    "sessionEnd": (),
}
FURTHER_HOOKS: Hooks = {"preToolUse": ("str_replace_editor", ".+-.+")}  # an MCP tool is SERVER-TOOL
_KINDS: dict[str, EventKind] = {
    **CLAUDE_STYLE_KINDS,
    "sessionStart": "start",
    "subagentStart": "start",
    "userPromptSubmitted": "prompt",
    "preToolUse": "before_tool",
    "preCompact": "compacting",
    "agentStop": "stop",
    "sessionEnd": "end",
}


def _parse(payload: Json, event_name: str) -> Event | None:
    """Read a payload. Its own do not name their event, so the hook's command line does."""
    name = text_in(payload, "hook_event_name") or event_name
    if not name and "agentName" in payload:
        name = "SubagentStart"
    if name not in _KINDS:
        return None
    event = Event(
        host="copilot",
        kind=_KINDS[name],
        name=name,
        session=text_in(payload, "parentAgentId", "parent_agent_id", "sessionId", "session_id"),
        agent=text_in(payload, "agentId", "agent_id"),
        call=_moment(payload.get("timestamp")),
        cwd=absolute(text_in(payload, "cwd")),
        project=os.environ.get("COPILOT_PROJECT_DIR", ""),
        can_ask=_KINDS[name] == "before_tool",
        can_send_back=_KINDS[name] == "stop",
        was_sent_back=payload.get("stop_hook_active") is True,
        is_fresh=True,  # a resumed session has lost what hooks added at the start and to tools
        transcript=text_in(payload, "transcriptPath", "transcript_path"),
    )
    if event.agent and event.kind in ("prompt", "stop"):  # a parent's brief, and the end of a subagent
        return None
    if event.kind == "prompt":
        prompt = required_text(payload, "prompt")
        if prompt.startswith("[[PLAN]]"):
            prompt = prompt.partition("My request: ")[2]
        return prompted(event, typed_words(prompt, OUR_MARK))
    if event.kind == "before_tool":
        return _tool_event(event, text_in(payload, "toolName", "tool_name"), _arguments(payload))
    return event


def _arguments(payload: Json) -> Json:
    """Return a tool's arguments, which come as an object, as JSON text, or as a bare patch."""
    arguments = decoded(payload.get("toolArgs", payload.get("tool_input")))
    if isinstance(arguments, str):
        return {"input": arguments}
    return arguments if isinstance(arguments, dict) else {}


def _render(event: Event, reply: Reply) -> list[Json]:
    """Write a reply in its own keys, which work under both spellings of an event."""
    answer = present(additionalContext=reply.context) | permission(reply) | sending_back(reply)
    if reply.notice:  # the user sees only "progress" lines
        return [{"type": "progress", "message": reply.notice}, answer]
    return [answer]


def _moment(timestamp: object) -> str:
    """Return a stand-in for a call id. Every hook of one event gets the same time, in milliseconds or as text."""
    if isinstance(timestamp, int):
        seconds, milliseconds = divmod(timestamp, 1000)
        return f"{time.strftime('%H:%M:%S', time.gmtime(seconds % 86400))}.{milliseconds:03}Z"
    return timestamp.partition("T")[2] if isinstance(timestamp, str) else ""


def _tool_event(event: Event, tool: str, arguments: Json) -> Event | None:
    """Read a call. For Claude Code's hooks, `edit`, `apply_patch` and `str_replace_editor` are all `Edit`."""
    path = text_in(arguments, "path")
    match tool:
        case "view" | "Read":
            return tools.read(event, path)
        case "grep" | "rg" | "Grep":
            return tools.ripgrep(event, arguments, default_mode="files_with_matches")
        case "create" | "Write":
            return tools.write(event, path, required_text(arguments, "file_text"))
        case "apply_patch" | "Edit" if not path:
            return tools.patch(event, required_text(arguments, "input", "patch"))
        case "str_replace_editor" | "edit" | "Edit":
            return _editor_event(event, text_in(arguments, "command") or "str_replace", path, arguments)
        case "bash" | "powershell" | "Bash":
            return tools.run(event, required_text(arguments, "command"))
        case "exit_plan_mode":
            return tools.propose(event, text_in(arguments, "summary"))
    return tools.other(event, tool, arguments, is_mcp="-" in tool)


def _editor_event(event: Event, command: str, path: str, arguments: Json) -> Event | None:
    match command:
        case "view" | "create":
            return _tool_event(event, command, arguments)
        case "str_replace" | "edit":
            # With no `new_str`, the old text is deleted.
            return tools.replace(
                event, path, required_text(arguments, "old_str"), text_in(arguments, "new_str")
            )
        case "insert":
            new = required_text(arguments, "new_str", "insert_text")
            return tools.insert(event, path, arguments.get("insert_line"), new)
    raise NotUnderstoodError


PAYLOADS = Payloads(parse=_parse, render=_render)
