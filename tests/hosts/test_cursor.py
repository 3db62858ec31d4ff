"""The scenario for Cursor, which needs an account: sample payloads go to the commands that `init` wrote."""

import itertools
import json
import os
import re

import pytest

from tests.hosts import shop
from tests.support.project import SAMPLES

pytestmark = pytest.mark.skipif(os.name == "nt", reason="runs the hook commands in sh")
_CLAUDE_NAMES = {
    "sessionStart": "SessionStart",
    "beforeSubmitPrompt": "UserPromptSubmit",
    "preToolUse": "PreToolUse",
}


class Cursor:
    """Runs its own hooks and Claude Code's, as its documentation says."""

    def __init__(self, project):
        self.project, self.calls = project, itertools.count()
        lines = (SAMPLES / "cursor/hook-payloads.composed.jsonl").read_text().splitlines()
        self.samples = {sample["hook_event_name"]: sample for sample in map(json.loads, lines)}

    def send(self, event, **fields):
        payload = {**self.samples[event], "workspace_roots": [str(self.project.root)], **fields}
        commands = [
            hook["command"]
            for hook in self._hooks(".cursor/hooks.json", event)
            if re.fullmatch(hook.get("matcher", ".*"), fields.get("tool_name", ""))
        ]
        commands += (
            group["hooks"][0]["command"]
            for group in self._hooks(".claude/settings.json", _CLAUDE_NAMES.get(event))
            if re.fullmatch(group.get("matcher", ".*").replace("Bash", "Shell"), fields.get("tool_name", ""))
        )
        stdin = "\ufeff" + json.dumps(payload)  # as on Windows
        runs = [self.project.call("sh", "-c", command, stdin=stdin, exits=None) for command in commands]
        assert runs
        assert all(done.returncode != 2 and not done.stderr for done in runs)  # 2 would block
        return [json.loads(done.stdout) for done in runs if done.stdout]

    def tool(self, name, event="preToolUse", **arguments):
        return self.send(event, tool_name=name, tool_input=arguments, tool_use_id=f"call-{next(self.calls)}")

    def _hooks(self, path, event):
        is_there = (self.project.root / path).exists()
        return json.loads(self.project.read(path))["hooks"].get(event, []) if is_there else []


@pytest.fixture
def cursor(project):
    project.run("init", "--host", "cursor", "--host", "claude-code")
    return Cursor(project)


def test_it_is_told_once_and_paused_once(cursor, project):
    expired = shop.let_a_rejection_expire(project)
    shop.reject_yup(project)
    shop.decide_on_cents(project)
    (start,) = cursor.send("sessionStart")
    (prompt,) = cursor.send("beforeSubmitPrompt", prompt="Validate the time zone with yup.")
    assert shop.BRIEFING in start["additional_context"]
    assert shop.REASON in prompt["additional_context"]
    assert shop.traces_of_the_expired(f"{start}{prompt}") == []

    total = str(project.root / "billing/total.py")
    assert cursor.tool("Read", file_path=total) == []
    assert shop.SCOPED_REASON in cursor.tool("Read", "postToolUse", file_path=total)[0]["additional_context"]

    write = {"file_path": str(project.root / "form.js"), "content": 'import "yup";'}
    for (refusal,) in (cursor.tool("Write", **write), cursor.tool("Shell", command="npm install yup")):
        assert refusal["permission"] == "deny"
        assert shop.REASON in refusal["user_message"]
    assert cursor.tool("Write", **write) == []
    assert cursor.tool("Read", file_path=str(project.root / expired))[0]["permission"] == "deny"

    cursor.send("preCompact")
    assert shop.BRIEFING in cursor.send("beforeSubmitPrompt", prompt="Carry on.")[0]["additional_context"]


@pytest.mark.parametrize("tool", ["Shell", "MCP:save"])
def test_what_a_script_or_an_mcp_tool_writes_sends_it_back_once(cursor, project, tool):
    project.record("no-console", forbid=[{"symbol": "console.log"}])
    cursor.send("beforeSubmitPrompt", prompt="Go on.")
    assert cursor.tool(tool, command="node codemod.js") == []
    project.write("a.js", "console.log(1);\n")
    (reply,) = cursor.send("stop", transcript_path=None)
    assert "a.js:1" in reply["followup_message"]

    cursor.send("beforeSubmitPrompt", prompt=reply["followup_message"])
    cursor.tool(tool, command="node codemod.js")
    project.write("b.js", "console.log(2);\n")
    assert cursor.send("stop", transcript_path=None, loop_count=1) == []


def test_its_tools_meet_commands_paths_and_questions(cursor, project):
    project.record("private", forbid=[{"read": "secrets.env"}, {"edit": "secrets.env"}, {"command": "yarn"}])
    project.record("releases", forbid=[{"command": "npm publish"}], enforce="ask")
    file = str(project.write("secrets.env", "A=1\n"))
    project.commit("Decide")
    for (refusal,) in (
        cursor.tool("Read", file_path=file),
        cursor.tool("Write", file_path=file, content=""),
        cursor.tool("Shell", command="yarn"),
        cursor.tool("Shell", command="npm publish"),
    ):
        assert refusal["permission"] == "deny"


def test_the_hooks_of_claude_code_alone_still_guard_it(project):
    project.run("init", "--host", "claude-code")
    shop.reject_yup(project)
    (refusal,) = Cursor(project).tool("Shell", command="npm install yup")
    assert refusal["permission"] == "deny"


def test_a_window_with_several_folders(cursor, project):
    shop.reject_yup(project)
    write = {"file_path": str(project.root / "form.js"), "content": 'import "yup";'}
    roots = [str(project.home), str(project.root)]
    (refusal,) = cursor.send("preToolUse", workspace_roots=roots, tool_name="Write", tool_input=write)
    assert refusal["permission"] == "deny"


def test_its_conversation_is_captured_when_the_session_ends(cursor, project):
    cursor.send("sessionEnd", transcript_path=str(SAMPLES / "cursor/transcript.composed.jsonl"))
    (proposal,) = shop.eventually(lambda: project.json("list", "--all")["records"])
    assert (proposal["state"], "redis" in proposal["title"].lower()) == ("proposed", True)


def test_a_teammate_without_ruledout_is_not_stopped(cursor, project):
    shop.reject_yup(project)
    (project.bin / "ruledout").unlink()
    assert cursor.tool("Shell", command="npm install yup") == []
