"""Gemini CLI's hook payloads and output."""

from __future__ import annotations

import os

from ruledout.errors import RuledoutError
from ruledout.hosts import tools
from ruledout.hosts.events import OUR_MARK, Event, EventKind, Reply
from ruledout.hosts.payload import (
    Hooks,
    Json,
    Payloads,
    absolute,
    claude_style_event,
    claude_style_output,
    end_of,
    fields_in,
    prompted,
    required_text,
    text_in,
    texts_in,
)
from ruledout.hosts.prompts import typed_words
from ruledout.repo.files import MEGABYTE, read_text

_RECENT_BYTES = 4 * MEGABYTE
_FILE_TOOLS = ("read_file", "write_file", "replace", "run_shell_command")
HOOKS: Hooks = {
    "SessionStart": (),
    "BeforeAgent": (),
    "BeforeTool": (*_FILE_TOOLS, "grep_search"),
    "AfterTool": (*_FILE_TOOLS, "exit_plan_mode"),
    "AfterAgent": (),
    "SessionEnd": (),
}
FURTHER_HOOKS: Hooks = {"BeforeTool": ("^mcp_.*",)}
_KINDS: dict[str, EventKind] = {
    "SessionStart": "start",
    "BeforeAgent": "prompt",
    "BeforeTool": "before_tool",
    "AfterTool": "after_tool",
    "AfterAgent": "stop",
    "SessionEnd": "end",
}
_ATTACHED_FILES = "--- Content from referenced files ---"


def request_in(prompt: str) -> str:
    """Return what a person typed."""
    return typed_words(prompt.partition(_ATTACHED_FILES)[0], "System: ", OUR_MARK)


def _parse(payload: Json, event_name: str) -> Event | None:
    event = claude_style_event("gemini", _KINDS, payload)
    if event is None:
        return None
    event = event.but(
        call=text_in(payload, "timestamp"),
        project=os.environ.get("GEMINI_PROJECT_DIR", ""),
        # Context before a tool is discarded. At the start it is glued to a headless prompt, which a resumed
        # session then forgets, so the first prompt briefs instead.
        can_inform=event.kind in ("prompt", "after_tool"),
    )
    if event.kind == "prompt":
        event = event.but(compaction=_latest_snapshot(event.transcript))
        return prompted(event, request_in(required_text(payload, "prompt")))
    if event.kind in ("before_tool", "after_tool"):
        return _tool_event(event, text_in(payload, "tool_name"), fields_in(payload, "tool_input"))
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    """Write a reply. One decision, "deny", both stops a tool and sends the agent back."""
    output = claude_style_output(event, Reply(context=reply.context, notice=reply.notice))
    if reason := reply.denial or reply.send_back:
        output |= {"decision": "deny", "reason": reason}
    return [output]


def _latest_snapshot(transcript: str) -> str:
    """Return where the last compression is logged. PreCompress cannot tell: it fires before every request."""
    return _last_place_of(b'"text":"<state_snapshot>', transcript)


def _latest_rewind(event: Event) -> str:
    """One that Gemini makes itself, after an interruption, takes as much from the agent as the user's does."""
    return _last_place_of(b'\n{"$rewindTo"', event.transcript)


def _last_place_of(mark: bytes, transcript: str) -> str:
    start, recent = end_of(transcript, _RECENT_BYTES)
    found = recent.rfind(mark)
    return str(start + found) if found >= 0 else ""


def _tool_event(event: Event, tool: str, arguments: Json) -> Event | None:
    path = text_in(arguments, "file_path")
    match tool:
        case "read_file":
            return tools.read(event, path)
        case "grep_search" if arguments.get("names_only") is not True:
            folders, pattern = texts_in(arguments, "dir_path"), text_in(arguments, "pattern")
            # Without ripgrep it falls back on grep, which passes by `.ignore` just as a glob does.
            globs = texts_in(arguments, "include_pattern") or ["*"]
            return tools.search(
                event, folders, pattern, globs, ignore_case=not arguments.get("case_sensitive")
            )
        case "write_file":
            return tools.write(event, path, required_text(arguments, "content"))
        case "replace":
            old, new = required_text(arguments, "old_string"), required_text(arguments, "new_string")
            return tools.replace(event, path, old, new, everywhere=arguments.get("allow_multiple") is True)
        case "run_shell_command":
            return tools.run(event, required_text(arguments, "command"), text_in(arguments, "dir_path"))
        case "exit_plan_mode":
            return tools.propose(event, _saved_plan(text_in(arguments, "plan_filename")))
    return tools.other(event, tool, arguments, is_mcp=tool.startswith("mcp_"))


def _saved_plan(name: str) -> str:
    try:
        return read_text(absolute(name, os.environ.get("GEMINI_PLANS_DIR", "")))
    except RuledoutError:
        return ""


PAYLOADS = Payloads(parse=_parse, render=_render, latest_rewind=_latest_rewind)
