"""Putting a call to a person, and sending an agent back, as far as each host can."""

import json

import pytest

from ruledout.hosts.dispatch import parse_event, render_reply
from ruledout.hosts.events import Reply
from tests.hosts.test_payloads import FILES, events

ASK = {"permissionDecision": "ask", "permissionDecisionReason": "May it?"}
DENY = ASK | {"permissionDecision": "deny"}
QUESTIONS = {
    "claude-code": {"hookSpecificOutput": {"hookEventName": "PreToolUse", **ASK}},
    "copilot": ASK,
    "vscode": {"hookSpecificOutput": {"hookEventName": "PreToolUse", **ASK}},
    # An "ask" would run the tool in Codex and Cursor, and hang a headless Gemini.
    "codex": {"hookSpecificOutput": {"hookEventName": "PreToolUse", **DENY}},
    "opencode": {"denial": "May it?"},
    "gemini": {"decision": "deny", "reason": "May it?"},
    "cursor": {"permission": "deny", "agent_message": "May it?", "user_message": "May it?"},
}
BLOCK = {"decision": "block", "reason": "ruledout: Undo it."}
SEND_BACKS = {
    "claude-code": BLOCK,
    "codex": BLOCK,
    "copilot": BLOCK,
    "opencode": {"send_back": "ruledout: Undo it."},
    "vscode": {"hookSpecificOutput": {"hookEventName": "Stop", **BLOCK}},
    "gemini": BLOCK | {"decision": "deny"},
    "cursor": {"followup_message": "ruledout: Undo it."},
}


@pytest.fixture(autouse=True)
def _in_a_terminal(monkeypatch):
    monkeypatch.delenv("CLAUDE_CODE_ENTRYPOINT", raising=False)


def of_kind(source, kind):
    found = [event for event in events(source) if event.kind == kind]
    assert found
    return found


@pytest.mark.parametrize("source", FILES)
def test_a_question_is_asked_or_else_stops_the_call(source):
    for event in of_kind(source, "before_tool"):
        assert event.can_ask == (event.host in ("claude-code", "copilot", "vscode"))
        assert json.loads(render_reply(event, Reply(question="May it?"))) == QUESTIONS[event.host]
        assert '"ask"' not in render_reply(event, Reply(question="May it?", denial="No."))


@pytest.mark.parametrize("source", FILES)
def test_only_the_end_of_a_turn_sends_the_agent_back_and_always_with_our_mark(source):
    assert any(event.can_send_back for event in of_kind(source, "stop"))
    for event in events(source):
        is_interrupted = event.host == "opencode" and not event.can_notify
        assert event.can_send_back == (
            event.kind == "stop" and event.name != "sessionEnd" and not is_interrupted
        )
        for text in ("Undo it.", "ruledout: Undo it."):
            printed = json.loads(render_reply(event, Reply(send_back=text)) or "null")
            assert printed == (SEND_BACKS[event.host] if event.can_send_back else None)


@pytest.mark.parametrize("source", ["claude-code", "codex", "gemini", "copilot", "copilot as claude-code"])
def test_a_second_stop_is_told_from_the_first(source):
    assert {event.was_sent_back for event in of_kind(source, "stop")} == {False, True}


def test_cursor_counts_its_loops_and_an_aborted_turn_stays_ended():
    stop = {"hook_event_name": "stop", "status": "completed", "loop_count": 0}
    assert not parse_event("cursor", stop, "").was_sent_back
    assert parse_event("cursor", stop | {"loop_count": 1}, "").was_sent_back
    assert not parse_event("cursor", stop | {"status": "aborted"}, "").can_send_back


def test_a_headless_claude_code_is_told_that_its_next_reply_replaces_its_answer(monkeypatch):
    monkeypatch.setenv("CLAUDE_CODE_ENTRYPOINT", "sdk-cli")
    stop = of_kind("claude-code", "stop")[0]
    assert "whole answer again" in render_reply(stop, Reply(send_back="Undo it."))


@pytest.mark.parametrize("source", FILES)
def test_edits_and_commands_may_write_and_reads_may_not(source):
    for event in of_kind(source, "before_tool"):
        assert event.may_write == (not event.reads)


@pytest.mark.parametrize(
    ("host", "name", "tool"),
    [
        ("claude-code", "PreToolUse", "mcp__files__edit_file"),
        ("codex", "PreToolUse", "mcp__files__edit_file"),
        ("gemini", "BeforeTool", "mcp_files_edit_file"),
        ("copilot", "PreToolUse", "files-edit_file"),
        ("cursor", "preToolUse", "MCP:edit_file"),
        ("opencode", "PreToolUse", "files_edit_file"),
        ("vscode", "PreToolUse", "mcp_files_edit_file"),
    ],
)
def test_an_mcp_tool_may_write(host, name, tool):
    event = parse_event(host, {"hook_event_name": name, "tool_name": tool, "tool_input": {"path": "a"}}, "")
    assert (event.kind, event.may_write, event.changes) == ("before_tool", True, ())
