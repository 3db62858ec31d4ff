"""The scenario for VS Code, which has no headless agent: sample payloads go to the commands that `init` wrote."""

import itertools
import json
import os
import sys

import pytest

from tests.hosts import shop
from tests.support.project import SAMPLES

pytestmark = pytest.mark.skipif(os.name == "nt", reason="runs the hook commands in sh")
COPILOT_NAMES = {
    "SessionStart": "sessionStart",
    "SubagentStart": "subagentStart",
    "UserPromptSubmit": "userPromptSubmitted",
    "PreToolUse": "preToolUse",
    "PreCompact": "preCompact",
    "Stop": "agentStop",
}
TRANSCRIPT = (SAMPLES / "vscode/transcript.composed.jsonl").read_text()
YUP = 'import "yup";\n'


class VSCode:
    """Runs every one of Copilot's hooks and Claude Code's, one after another, whatever their matchers."""

    def __init__(self, project):
        self.project, self.calls = project, itertools.count()
        lines = (SAMPLES / "vscode/hook-payloads.composed.jsonl").read_text().splitlines()
        self.samples = {sample["hook_event_name"]: sample for sample in map(json.loads, lines)}
        settings = "Library/Application Support" if sys.platform == "darwin" else ".config"
        self.storage = project.home / settings / "Code/User/workspaceStorage/4f1c9a7be2d0"
        self.transcript = self.storage / "GitHub.copilot-chat/transcripts/session.jsonl"

    def send(self, event, **fields):
        """Return what VS Code reads of each answer: the nested fields, and the message for the user."""
        place = {"cwd": str(self.project.root), "transcript_path": str(self.transcript)}
        stdin = json.dumps(self.samples[event] | place | fields)
        commands = [hook["bash"] for hook in self._hooks(".github/hooks/ruledout.json", COPILOT_NAMES[event])]
        commands += (group["hooks"][0]["command"] for group in self._hooks(".claude/settings.json", event))
        assert commands
        printed = (self.project.call("sh", "-c", command, stdin=stdin).stdout for command in commands)
        answers = [json.loads(text) for text in printed if text]
        nested = [answer.pop("hookSpecificOutput", {"hookEventName": event}) for answer in answers]
        assert all(fields["hookEventName"] == event for fields in nested)
        assert all(set(answer) <= {"systemMessage"} for answer in answers)
        return [fields | answer for fields, answer in zip(nested, answers, strict=True)]

    def tool(self, name, **arguments):
        call = f"call__vscode-{next(self.calls)}"
        return self.send("PreToolUse", tool_name=name, tool_input=arguments, tool_use_id=call)

    def decision(self, name, **arguments):
        return {answer.get("permissionDecision") for answer in self.tool(name, **arguments)} - {None}

    def _hooks(self, path, event):
        is_there = (self.project.root / path).exists()
        return json.loads(self.project.read(path))["hooks"].get(event, []) if is_there else []


def context_in(answers):
    return "\n".join(answer.get("additionalContext", "") for answer in answers)


@pytest.fixture
def vscode(project):
    project.run("init", "--host", "vscode")
    return VSCode(project)


@pytest.mark.parametrize("hosts", ["vscode", "copilot", "claude-code", "vscode,claude-code"])
def test_it_is_told_once_and_paused_once_whichever_hooks_it_finds(project, hosts):
    project.run("init", "--host", hosts)
    vscode = VSCode(project)
    expired = shop.let_a_rejection_expire(project)
    shop.reject_yup(project)
    shop.decide_on_cents(project)
    start = vscode.send("SessionStart")
    prompt = vscode.send("UserPromptSubmit", prompt="Validate the time zone with yup.")
    assert context_in(start).count(shop.BRIEFING) == 1
    assert "1 expired" in start[0]["systemMessage"]
    assert context_in(prompt).count(shop.REASON) == 1
    assert shop.traces_of_the_expired(context_in(start + prompt)) == []

    read = vscode.tool("read_file", filePath=str(project.root / "billing/total.py"))
    assert context_in(read).count(shop.SCOPED_REASON) == 1

    write = {"filePath": str(project.root / "form.js"), "content": YUP}
    refusal = vscode.tool("create_file", **write)[0]
    assert refusal["permissionDecision"] == "deny"
    assert shop.REASON in refusal["permissionDecisionReason"]
    assert vscode.decision("create_file", **write) == set()
    assert vscode.decision("read_file", filePath=str(project.root / expired)) == {"deny"}
    assert vscode.decision("grep_search", query="mishandled", includeIgnoredFiles=True) == {"deny"}


@pytest.mark.parametrize("keys", [("hook_event_name", "session_id"), ("hookEventName", "sessionId")])
def test_it_is_known_without_a_transcript_and_in_its_older_spelling(project, keys):
    def send(event, **fields):
        common = {"timestamp": "2026-03-02T10:00:00.120Z", "cwd": str(project.root)}
        stdin = json.dumps(common | dict(zip(keys, (event, "s"), strict=True)) | fields)
        printed = project.run("hook", "copilot", COPILOT_NAMES[event], stdin=stdin).stdout
        return json.loads(printed)["hookSpecificOutput"]

    shop.reject_yup(project)
    assert shop.BRIEFING in send("SessionStart", source="new")["additionalContext"]
    call = {"tool_name": "run_in_terminal", "tool_input": {"command": "npm i yup"}, "tool_use_id": "1"}
    assert send("PreToolUse", **call)["permissionDecision"] == "deny"


def test_each_tool_that_can_bring_a_rejection_back_is_stopped(vscode, project):
    project.record("no-yup", rejects=["yup"], enforce="block")
    project.record("no-redis", rejects=["redis"], enforce="block")
    file, other = (str(project.write(name, "let a;\n")) for name in ("form.js", "other.js"))
    notebook = project.write("load.ipynb", '{"cells": [], "metadata": {}, "nbformat": 4}')
    steps = [
        {"filePath": other, "oldString": "a;", "newString": "b;"},
        {"filePath": file, "oldString": "let a;", "newString": 'import "NAME";'},
        {"filePath": file, "oldString": "NAME", "newString": "yup"},
    ]
    calls = {
        "replace_string_in_file": {"filePath": file, "oldString": "let a;\n", "newString": YUP},
        "multi_replace_string_in_file": {"replacements": steps},
        "insert_edit_into_file": {"filePath": str(project.root / "new.js"), "code": YUP},
        "apply_patch": {"input": f"*** Begin Patch\n*** Update File: {file}\n@@\n+{YUP}*** End Patch"},
        "edit_notebook_file": {"filePath": str(notebook), "editType": "insert", "newCode": ["import redis"]},
        "run_in_terminal": {"command": "npm install yup"},
        "send_to_terminal": {"id": "1", "command": "npm install yup"},
        "create_and_run_task": {"task": {"command": "npm", "args": ["install", "yup"]}},
    }
    assert [tool for tool, arguments in calls.items() if vscode.decision(tool, **arguments) != {"deny"}] == []
    assert vscode.decision("multi_replace_string_in_file", replacements=steps[:2]) == set()


def test_its_tools_meet_commands_paths_and_questions(vscode, project):
    project.record("private", forbid=[{"read": "secrets.env"}, {"edit": "secrets.env"}, {"command": "yarn"}])
    project.record("releases", forbid=[{"command": "npm publish"}], enforce="ask")
    file = str(project.write("secrets.env", "A=1\n"))
    project.commit("Decide")
    assert vscode.decision("read_file", filePath=file) == {"deny"}
    assert vscode.decision("insert_edit_into_file", filePath=file, code="B=2") == {"deny"}
    assert vscode.decision("run_in_terminal", command="yarn") == {"deny"}
    assert vscode.decision("run_in_terminal", command="npm publish") == {"ask"}


@pytest.mark.parametrize("tool", ["run_in_terminal", "mcp_files_save", "run_task", "insert_edit_into_file"])
def test_what_is_written_unseen_sends_it_back_once(vscode, project, tool):
    project.record("no-console", forbid=[{"symbol": "console.log"}])
    arguments = {"command": "node codemod.js", "filePath": str(project.write("a.js", "let a;\n")), "code": ""}
    vscode.send("UserPromptSubmit", prompt="Go on.")
    assert vscode.decision(tool, **arguments) == set()
    project.write("a.js", "console.log(1);\n")
    (reply,) = vscode.send("Stop")
    assert reply["decision"] == "block"
    assert "a.js:1" in reply["reason"]
    assert not any("decision" in answer for answer in vscode.send("Stop", stop_hook_active=True))


def test_a_plan_a_subagent_and_a_compacted_session_are_told(vscode, project):
    shop.reject_yup(project)
    assert shop.REASON in context_in(vscode.tool("vscode_reviewPlan", content="Validate it with yup."))
    assert shop.BRIEFING in context_in(vscode.send("SubagentStart"))
    vscode.send("PreCompact")
    assert shop.BRIEFING in context_in(vscode.send("UserPromptSubmit", prompt="Carry on."))


def test_a_subagents_brief_is_not_the_users_prompt(vscode, project):
    project.record("no-django", rejects=["django"])
    project.write(vscode.transcript, TRANSCRIPT)
    assert vscode.send("UserPromptSubmit", prompt="List the users of STORE. We will never use Django.") == []
    assert "No django" in context_in(vscode.send("UserPromptSubmit", prompt="Let us use Django."))


def test_its_conversation_is_found_by_its_workspace(vscode, project):
    project.write(vscode.transcript, TRANSCRIPT)
    for folder, titles in ((project.home, []), (project.root, ["Do not use Redis"])):
        project.write(vscode.storage / "workspace.json", json.dumps({"folder": folder.as_uri()}))
        project.run("capture", exits=None)
        assert [record["title"] for record in project.json("list", "--all")["records"]] == titles


def test_its_conversation_is_captured_after_a_stop(vscode, project):
    project.write(vscode.transcript, TRANSCRIPT)
    vscode.send("Stop")
    vscode.send("SessionStart", session_id="next", transcript_path=str(vscode.transcript.with_stem("next")))
    (proposal,) = shop.eventually(lambda: project.json("list", "--all")["records"])
    assert (proposal["state"], proposal["title"]) == ("proposed", "Do not use Redis")


def test_doctor_names_only_an_editing_tool_that_it_does_not_know(vscode, project):
    shop.reject_yup(project)
    vscode.tool("memory", command="create", path="/memories/plan.md", file_text="Forms first.")
    vscode.tool("create_directory", dirPath=str(project.root / "forms"))
    vscode.tool("rewrite_file", filePath="a.js", content=YUP)
    (problem,) = project.json("doctor", exits=1)["problems"]
    assert "VS Code" in problem
    assert "rewrite_file" in problem


def test_doctor_shows_it_beside_copilot_only_once_it_has_fired(project):
    project.run("init", "--host", "copilot")
    shop.reject_yup(project)
    assert "vscode" not in [status["host"] for status in project.json("doctor")["hosts"]]
    VSCode(project).send("SessionStart")
    assert [status["host"] for status in project.json("doctor")["hosts"] if status["last_fired"]] == [
        "vscode"
    ]


def test_a_teammate_without_ruledout_is_not_stopped(vscode, project):
    shop.reject_yup(project)
    (project.bin / "ruledout").unlink()
    assert vscode.tool("run_in_terminal", command="npm install yup") == []
