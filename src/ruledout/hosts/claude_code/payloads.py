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
    prompted,
    required_text,
    text_in,
)
from ruledout.hosts.prompts import typed_words
from ruledout.locales.translation import tr

HOOKS: Hooks = {
    "SessionStart": (),
    "SubagentStart": (),
    "UserPromptSubmit": (),
    "PreToolUse": ("Read", "Grep", "Write", "Edit", "NotebookEdit", "Bash", "PowerShell", "ExitPlanMode"),
    "Stop": (),
    "SessionEnd": (),
}
FURTHER_HOOKS: Hooks = {"PreToolUse": ("Monitor", "mcp__.*")}


def _parse(payload: Json, event_name: str) -> Event | None:
    event = claude_style_event("claude-code", CLAUDE_STYLE_KINDS, payload)
    if event is None:
        return None
    event = event.but(project=os.environ.get("CLAUDE_PROJECT_DIR", ""))
    if event.kind == "prompt":
        return prompted(event, typed_words(required_text(payload, "prompt")))
    if event.kind == "before_tool":
        event = event.but(can_ask=True)
        return _tool_event(event, text_in(payload, "tool_name"), fields_in(payload, "tool_input"))
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    is_headless = os.environ.get("CLAUDE_CODE_ENTRYPOINT", "").startswith("sdk")
    if reply.send_back and is_headless:
        reminder = tr("Only your next reply is printed, so give your whole answer again in it.")
        reply = reply.but(send_back=f"{reply.send_back}\n\n{reminder}")
    return [claude_style_output(event, reply)]


def _latest_rewind(event: Event) -> str:
    """A rewind leaves no trace until the next prompt is saved, which is after that prompt's hook."""
    if event.kind == "prompt":
        return ""
    from ruledout.hosts.claude_code.rewinds import recently_rewound_prompts  # only a stopped call needs it

    return " ".join(sorted(recently_rewound_prompts(event.transcript)))


def _tool_event(event: Event, tool: str, arguments: Json) -> Event | None:
    path = text_in(arguments, "file_path", "notebook_path")
    match tool:
        case "Read":
            return tools.read(event, path)
        case "Grep":
            return tools.ripgrep(event, arguments, default_mode="files_with_matches")
        case "Write":
            return tools.write(event, path, required_text(arguments, "content"))
        case "Edit":
            old, new = required_text(arguments, "old_string"), required_text(arguments, "new_string")
            return tools.replace(event, path, old, new, everywhere=arguments.get("replace_all") is True)
        case "NotebookEdit":
            cell = [text_in(arguments, key) for key in ("cell_id", "edit_mode", "cell_type", "new_source")]
            return tools.edit(event, path, lambda notebook: edits.with_cell(notebook, *cell), put_in=cell[-1])
        case "Bash" | "PowerShell":
            return tools.run(event, required_text(arguments, "command"))
        case "Monitor" if "command" in arguments:
            return tools.run(event, required_text(arguments, "command"))
        case "ExitPlanMode":
            return tools.propose(event, text_in(arguments, "plan"))
    return tools.other(event, tool, arguments, is_mcp=tool.startswith("mcp__"))


PAYLOADS = Payloads(parse=_parse, render=_render, latest_rewind=_latest_rewind)
