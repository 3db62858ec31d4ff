"""Copilot CLI's hook payloads and output: its own, and those it sends to Claude Code's hooks."""

from __future__ import annotations

import os
import time

from ruledout.hosts import tools
from ruledout.hosts.events import Event, EventKind, Reply
from ruledout.hosts.payload import CLAUDE_STYLE_KINDS, Hooks, Json, Payloads, absolute, present, text_in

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
}
_KINDS: dict[str, EventKind] = {
    **CLAUDE_STYLE_KINDS,
    "sessionStart": "start",
    "subagentStart": "start",
    "userPromptSubmitted": "prompt",
    "preToolUse": "before_tool",
    "preCompact": "compacting",
    "agentStop": "stop",
}


def _parse(payload: Json, event_name: str) -> Event | None:
    """Its own payloads do not name their event, so the hook's command line does."""
    name = (
        text_in(payload, "hook_event_name")
        or event_name
        or ("SubagentStart" if "agentName" in payload else "")
    )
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
        is_fresh=True,  # a resumed session has lost what hooks added at the start and to tools
        transcript=text_in(payload, "transcriptPath", "transcript_path"),
    )
    if event.agent and event.kind in ("prompt", "stop"):  # a parent's brief, and the end of a subagent
        return None
    if event.kind == "prompt":
        prompt = text_in(payload, "prompt")
        return event.but(
            text=prompt.partition("My request: ")[2] if prompt.startswith("[[PLAN]]") else prompt
        )
    if event.kind == "before_tool":
        arguments = payload.get("toolArgs", payload.get("tool_input"))
        if isinstance(arguments, dict):
            return _tool_event(event, text_in(payload, "toolName", "tool_name"), arguments)
        return tools.patch(event, arguments) if isinstance(arguments, str) else None
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    """Its own keys work under both spellings of an event. The user sees only "progress" lines."""
    notice = present(type=reply.notice and "progress", message=reply.notice)
    answer = present(
        additionalContext=reply.context,
        permissionDecision=reply.denial and "deny",
        permissionDecisionReason=reply.denial,
    )
    return [notice, answer]


def _moment(timestamp: object) -> str:
    """There is no call id, but every hook of one event gets the same time: in milliseconds, or as text."""
    if isinstance(timestamp, int):
        seconds, milliseconds = divmod(timestamp, 1000)
        return f"{time.strftime('%H:%M:%S', time.gmtime(seconds % 86400))}.{milliseconds:03}Z"
    return timestamp.partition("T")[2] if isinstance(timestamp, str) else ""


def _tool_event(event: Event, tool: str, arguments: Json) -> Event | None:
    path = text_in(arguments, "path")
    match tool:
        case "view" | "Read":
            return tools.read(event, path)
        case "grep" | "rg" | "Grep":
            return tools.ripgrep(event, arguments, default_mode="files_with_matches")
        case "create" | "Write":
            return tools.write(event, path, text_in(arguments, "file_text"))
        case "edit" | "Edit":
            return tools.replace(event, path, text_in(arguments, "old_str"), text_in(arguments, "new_str"))
        case "bash" | "powershell" | "Bash":
            return tools.run(event, text_in(arguments, "command"))
        case "exit_plan_mode":
            return tools.propose(event, text_in(arguments, "summary"))
    return None


PAYLOADS = Payloads(parse=_parse, render=_render)
