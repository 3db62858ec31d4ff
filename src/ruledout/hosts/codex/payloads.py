"""Codex's hook payloads and output. It discards an output that has any key it does not know."""

from __future__ import annotations

from ruledout.hosts import tools
from ruledout.hosts.events import Event, Reply
from ruledout.hosts.payload import (
    CLAUDE_STYLE_KINDS,
    Hooks,
    Json,
    Payloads,
    claude_style_event,
    claude_style_output,
    fields_in,
    text_in,
)

HOOKS: Hooks = {
    "SessionStart": (),
    "SubagentStart": (),
    "UserPromptSubmit": (),
    "PreToolUse": ("apply_patch", "Bash"),
    "Stop": (),
}


def _parse(payload: Json, event_name: str) -> Event | None:
    event = claude_style_event("codex", CLAUDE_STYLE_KINDS, payload)
    if event is None:
        return None
    event = event.but(project=text_in(payload, "workspace_cwd"))
    if event.kind == "prompt":
        # A subagent's prompt is its parent's words.
        return None if event.agent else event.but(text=text_in(payload, "prompt"))
    if event.kind == "before_tool":
        return _tool_event(event, text_in(payload, "tool_name"), fields_in(payload, "tool_input"))
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    return [claude_style_output(event, reply)]


def _tool_event(event: Event, tool: str, arguments: Json) -> Event | None:
    match tool:
        case "apply_patch":
            return tools.patch(event, text_in(arguments, "command"))
        case "Bash":
            return tools.run(event, text_in(arguments, "command"))
    return None


PAYLOADS = Payloads(parse=_parse, render=_render)
