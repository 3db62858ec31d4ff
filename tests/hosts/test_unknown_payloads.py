"""A host's other ways to send an edit are guarded, and one that we do not understand is never passed over."""

import json

import pytest

from ruledout.hosts.dispatch import parse_event
from tests.hosts.test_payloads import FILES, events

IMPORT = 'import * as yup from "yup";'
PATCH = f"*** Begin Patch\n*** Add File: src/b.ts\n+{IMPORT}\n*** End Patch\n"
EDITOR = "str_replace_editor"


def copilot_call(project, tool, arguments):
    payload = {"sessionId": "s", "cwd": str(project.root), "toolName": tool, "toolArgs": arguments}
    return project.run("hook", "copilot", "preToolUse", stdin=json.dumps(payload)).stdout


@pytest.fixture
def project(project):
    project.record("no-yup", rejects=["yup"], enforce="block")
    project.write("src/a.ts", "// a\n")
    return project


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("create", {"path": "src/b.ts", "file_text": IMPORT}),
        ("edit", {"path": "src/a.ts", "old_str": "// a", "new_str": IMPORT}),
        ("bash", {"command": "npm install yup"}),
        ("apply_patch", PATCH),
        ("apply_patch", {"input": PATCH}),
        (EDITOR, {"command": "create", "path": "src/b.ts", "file_text": IMPORT}),
        (EDITOR, {"command": "str_replace", "path": "src/a.ts", "old_str": "// a", "new_str": IMPORT}),
        (EDITOR, {"command": "insert", "path": "src/a.ts", "insert_line": 1, "new_str": IMPORT}),
        ("Edit", {"command": "insert", "path": "src/a.ts", "insert_line": 0, "insert_text": IMPORT}),
    ],
)
def test_copilots_arguments_are_read_as_an_object_or_as_json_text(project, tool, arguments):
    as_text = json.dumps(arguments)
    assert json.loads(copilot_call(project, tool, as_text))["permissionDecision"] == "deny"
    payload = {"cwd": str(project.root), "toolName": tool}
    from_object, from_text = (
        parse_event("copilot", payload | {"toolArgs": each}, "preToolUse") for each in (arguments, as_text)
    )
    assert from_object == from_text


def test_copilots_editor_also_reads(project):
    expired = project.record("no-luxon", created="2020-01-01", type="rejected")
    assert "deny" in copilot_call(project, EDITOR, {"command": "view", "path": f".decisions/{expired}.md"})
    assert "deny" not in copilot_call(project, EDITOR, {"command": "view", "path": "src/a.ts"})


@pytest.mark.parametrize(
    ("host", "name", "tool", "arguments"),
    [
        ("claude-code", "PreToolUse", "MultiEdit", {"file_path": "a", "edits": []}),
        ("claude-code", "PreToolUse", "Write", {"path": "a", "content": "x"}),
        ("claude-code", "PreToolUse", "Write", {"file_path": "a", "content": ["x"]}),
        ("claude-code", "PreToolUse", "Bash", {"cmd": "ls"}),
        ("codex", "PreToolUse", "Bash", {"command": ["bash", "-c", "ls"]}),
        ("codex", "PreToolUse", "apply_patch", {"command": "--- a/f\n+++ b/f\n"}),
        ("gemini", "BeforeTool", "put_file", {"filePath": "a", "text": "x"}),
        ("copilot", "PreToolUse", "create", '{"path": "a", "file_te'),
        ("copilot", "PreToolUse", EDITOR, {"command": "undo_edit", "path": "a"}),
        ("cursor", "preToolUse", "StrReplace", None),
    ],
)
def test_an_edit_in_a_shape_that_we_do_not_know_is_an_event_of_its_own(host, name, tool, arguments):
    event = parse_event(host, {"hook_event_name": name, "tool_name": tool, "tool_input": arguments}, "")
    assert (event.kind, event.name, event.may_write) == ("unknown", tool, True)


def test_so_is_a_payload_that_names_no_event_tool_or_prompt():
    for payload in ({"event": "PreToolUse"}, {"hook_event_name": "PreToolUse"}):
        assert parse_event("codex", payload, "").kind == "unknown"
    assert parse_event("codex", {"hook_event_name": "UserPromptSubmit", "text": "Hi."}, "").kind == "unknown"


def test_tools_that_edit_nothing_and_all_recorded_payloads_are_not():
    todo = {"hook_event_name": "PreToolUse", "tool_name": "TodoWrite", "tool_input": {"todos": []}}
    assert parse_event("claude-code", todo, "") is None
    assert [event for source in FILES for event in events(source) if event.kind == "unknown"] == []


def test_doctor_names_what_went_unchecked_even_after_the_hook_works_again(project):
    project.run("init", "--host", "copilot")
    project.run("doctor")
    assert copilot_call(project, "multi_edit", {"path": "src/a.ts", "edits": [IMPORT]}) == ""
    project.run("hook", "copilot", "sessionStart", stdin=json.dumps({"cwd": str(project.root)}))

    assert "Copilot CLI: ruledout did not understand a hook's payload (multi_edit," in " ".join(
        project.run("doctor", exits=1).stdout.split()
    )

    (project.state / "unknown-payloads").unlink()
    project.run("doctor")


def test_why_an_edit_went_unjudged_is_said_in_the_repositorys_language(project, monkeypatch):
    project.write("src/a.ts", b"\0")
    payload = {
        "cwd": str(project.root),
        "toolName": "create",
        "toolArgs": {"path": "src/a.ts", "file_text": ""},
    }
    (change,) = parse_event("copilot", payload, "preToolUse").changes
    monkeypatch.setattr("ruledout.hosts.edits.tr", lambda message, **_: message.upper())
    assert change.but(path="src/a.ts").loaded().unreadable.startswith("IT HOLDS A NUL")


def test_doctor_names_a_tool_that_the_users_own_matcher_leaves_out(project):
    project.run("init", "--host", "copilot")
    assert "not called for" not in project.run("doctor", exits=None).stdout
    file = ".github/hooks/ruledout.json"
    project.write(file, project.read(file).replace(f"{EDITOR}|", "").replace("|bash|", "|"))
    assert f"{file}: our hook is not called for bash, {EDITOR}." in project.run("doctor", exits=None).stdout
