"""Codex's hook payloads and output. It discards an output that has any key it does not know."""

from __future__ import annotations

from ruledout.hosts import tools
from ruledout.hosts.codex.rollouts import part_of
from ruledout.hosts.events import Event, Reply
from ruledout.hosts.payload import (
    CLAUDE_STYLE_KINDS,
    Hooks,
    Json,
    Payloads,
    claude_style_event,
    claude_style_output,
    fields_in,
    prompted,
    required_text,
    text_in,
)
from ruledout.hosts.prompts import typed_words

HOOKS: Hooks = {
    "SessionStart": (),
    "SubagentStart": (),
    "UserPromptSubmit": (),
    "PreToolUse": ("apply_patch", "Bash"),
    "Stop": (),
    "SessionEnd": (),
}
FURTHER_HOOKS: Hooks = {"PreToolUse": ("mcp__.*",)}
# The editor extension puts open files and selections above one of these.
_REQUEST_HEADINGS = ("\n## My request for Codex:", "\n## My request:")


def request_in(prompt: str) -> str:
    """Return what a person typed."""
    request = "\n" + typed_words(prompt)
    for heading in _REQUEST_HEADINGS:
        request = request.rpartition(heading)[2]
    return request.strip()


def _parse(payload: Json, event_name: str) -> Event | None:
    event = claude_style_event("codex", CLAUDE_STYLE_KINDS, payload)
    if event is None:
        return None
    event = event.but(project=text_in(payload, "workspace_cwd"))
    if event.kind == "prompt":
        if event.agent:  # its prompt is its parent's words
            return None
        return prompted(event, request_in(required_text(payload, "prompt")))
    if event.kind == "before_tool":
        return _tool_event(event, text_in(payload, "tool_name"), fields_in(payload, "tool_input"))
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    return [claude_style_output(event, reply)]


def _tool_event(event: Event, tool: str, arguments: Json) -> Event | None:
    match tool:
        case "apply_patch":
            return tools.patch(event, required_text(arguments, "command"))
        case "Bash":
            return tools.run(event, required_text(arguments, "command"))
    return tools.other(event, tool, arguments, is_mcp=tool.startswith("mcp__"))


PAYLOADS = Payloads(parse=_parse, render=_render, latest_rewind=lambda event: part_of(event.transcript))
