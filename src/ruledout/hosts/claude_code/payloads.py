"""Claude Code's hook payloads and output."""

from __future__ import annotations

import os

from ruledout.hosts import edits, tools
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
    "PreToolUse": ("Read", "Grep", "Write", "Edit", "NotebookEdit", "Bash", "PowerShell", "ExitPlanMode"),
    "Stop": (),
}


def _parse(payload: Json, event_name: str) -> Event | None:
    event = claude_style_event("claude-code", CLAUDE_STYLE_KINDS, payload)
    if event is None:
        return None
    event = event.but(project=os.environ.get("CLAUDE_PROJECT_DIR", ""))
    if event.kind == "prompt":
        prompt = text_in(payload, "prompt")
        return None if prompt.startswith("<task-notification>") else event.but(text=prompt)
    if event.kind == "before_tool":
        return _tool_event(event, text_in(payload, "tool_name"), fields_in(payload, "tool_input"))
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    return [claude_style_output(event, reply)]


def _tool_event(event: Event, tool: str, arguments: Json) -> Event | None:
    path = text_in(arguments, "file_path", "notebook_path")
    match tool:
        case "Read":
            return tools.read(event, path)
        case "Grep":
            return tools.ripgrep(event, arguments, default_mode="files_with_matches")
        case "Write":
            return tools.write(event, path, text_in(arguments, "content"))
        case "Edit":
            old, new = text_in(arguments, "old_string"), text_in(arguments, "new_string")
            return tools.replace(event, path, old, new, everywhere=arguments.get("replace_all") is True)
        case "NotebookEdit":
            cell = [text_in(arguments, key) for key in ("cell_id", "edit_mode", "cell_type", "new_source")]
            return tools.edit(event, path, lambda notebook: edits.with_cell(notebook, *cell))
        case "Bash" | "PowerShell":
            return tools.run(event, text_in(arguments, "command"))
        case "ExitPlanMode":
            return tools.propose(event, text_in(arguments, "plan"))
    return None


PAYLOADS = Payloads(parse=_parse, render=_render)
