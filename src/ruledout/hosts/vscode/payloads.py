"""The hook payloads and output of VS Code's own agent, which runs Copilot CLI's hooks and may run Claude Code's.

It ignores matchers, so every one of its tools comes here.
"""

from __future__ import annotations

from ruledout.hosts import edits, tools
from ruledout.hosts.events import Event, EventKind, Reply
from ruledout.hosts.payload import (
    CLAUDE_STYLE_KINDS,
    Json,
    NotUnderstoodError,
    Payloads,
    claude_style_event,
    claude_style_output,
    fields_in,
    prompted,
    required_text,
    sending_back,
    text_in,
    texts_in,
)
from ruledout.hosts.prompts import typed_words
from ruledout.hosts.vscode.subagents import is_a_brief

_KINDS: dict[str, EventKind] = {**CLAUDE_STYLE_KINDS, "PreCompact": "compacting"}
_OLDER_KEYS = {"hookEventName": "hook_event_name", "sessionId": "session_id"}
_RUN_UNSEEN_CODE = ("run_task", "runTests", "run_notebook_cell", "run_vscode_command")
_WRITE_NO_PROJECT_FILE = ("memory",)


def _parse(payload: Json, event_name: str) -> Event | None:
    payload = {_OLDER_KEYS.get(key, key): value for key, value in payload.items()}
    event = claude_style_event("vscode", _KINDS, payload)
    if event is None:
        return None
    if event.kind == "prompt":
        prompt = required_text(payload, "prompt")
        return None if is_a_brief(prompt, event.transcript) else prompted(event, typed_words(prompt))
    if event.kind == "before_tool":
        event = event.but(can_ask=True)
        return _tool_event(event, text_in(payload, "tool_name"), fields_in(payload, "tool_input"))
    return event


def _render(event: Event, reply: Reply) -> list[Json]:
    """Write a reply as for Claude Code, except that a send-back is nested."""
    output = claude_style_output(event, reply.but(send_back=""))
    if reply.send_back:
        output["hookSpecificOutput"] = {"hookEventName": event.name, **sending_back(reply)}
    return [output]


def _tool_event(event: Event, tool: str, arguments: Json) -> Event | None:
    match tool:
        case "read_file":
            return tools.read(event, text_in(arguments, "filePath"))
        case "grep_search":
            return _search(event, arguments)
        case "run_in_terminal" | "send_to_terminal":
            return tools.run(event, required_text(arguments, "command"))
        case "create_and_run_task":
            task = fields_in(arguments, "task")
            command = " ".join([required_text(task, "command"), *texts_in(task, "args")])
            return tools.run(event, command, text_in(arguments, "workspaceFolder"))
        case "vscode_reviewPlan":
            return tools.propose(event, text_in(arguments, "content"))
    if tool in _RUN_UNSEEN_CODE:
        return event.but(may_write=True)
    if tool in _WRITE_NO_PROJECT_FILE:
        return None
    if edit := _edit_event(event, tool, arguments):
        return edit
    return tools.other(event, tool, arguments, is_mcp=tool.startswith("mcp_"))


def _edit_event(event: Event, tool: str, arguments: Json) -> Event | None:
    path = text_in(arguments, "filePath")
    match tool:
        case "create_file":
            return tools.write(event, path, required_text(arguments, "content"))
        case "replace_string_in_file":
            return _replacements(event, [arguments])
        case "multi_replace_string_in_file":
            return _replacements(event, arguments.get("replacements"))
        case "insert_edit_into_file":
            return _sketch(event, path, required_text(arguments, "code"))
        case "edit_notebook_file":
            return _cell(event, path, arguments)
        case "apply_patch":
            return tools.patch(event, required_text(arguments, "input"))
    return None


def _search(event: Event, arguments: Json) -> Event | None:
    """Read a search of the workspace. Asking for ignored files passes by `.ignore`, just as a glob does."""
    globs = texts_in(arguments, "includePattern")
    if not globs and arguments.get("includeIgnoredFiles") is True:
        globs = ["*"]
    return tools.search(event, [], text_in(arguments, "query"), globs, ignore_case=True)


def _replacements(event: Event, replacements: object) -> Event:
    """Return one change for each file, which its replacements make one after another."""
    if not isinstance(replacements, list):
        raise NotUnderstoodError
    by_file: dict[str, list[tuple[str, str]]] = {}
    for each in replacements:
        if not isinstance(each, dict):
            raise NotUnderstoodError
        pair = (required_text(each, "oldString"), required_text(each, "newString"))
        by_file.setdefault(text_in(each, "filePath"), []).append(pair)
    changes = (change for path, pairs in by_file.items() for change in _replaced(event, path, pairs).changes)
    return event.but(may_write=True, changes=tuple(changes))


def _replaced(event: Event, path: str, pairs: list[tuple[str, str]]) -> Event:
    def rewrite(text: str | None) -> str | None:
        for old, new in pairs:
            text = edits.replaced(text, old, new, everywhere=False)
        return text

    taken_out, put_in = ("\n".join(side) for side in zip(*pairs, strict=True))
    return tools.edit(event, path, rewrite, taken_out=taken_out, put_in=put_in)


def _sketch(event: Event, path: str, code: str) -> Event:
    """Read an edit that leaves out what stays. A second model fills that in, unless the file is new."""

    def rewrite(text: str | None) -> str:
        if text:
            raise edits.UnknownResultError(edits.LEFT_TO_A_MODEL)
        return code

    return tools.edit(event, path, rewrite, put_in=code)


def _cell(event: Event, path: str, arguments: Json) -> Event:
    """Read a notebook's edit. VS Code's ids of cells are not saved, so a new cell is taken to come first."""
    mode, source = text_in(arguments, "editType"), "\n".join(texts_in(arguments, "newCode"))
    cell_id = "" if mode == "insert" else text_in(arguments, "cellId")
    cell_type = "markdown" if text_in(arguments, "language") == "markdown" else "code"
    return tools.edit(
        event, path, lambda text: edits.with_cell(text, cell_id, mode, cell_type, source), put_in=source
    )


PAYLOADS = Payloads(parse=_parse, render=_render)
