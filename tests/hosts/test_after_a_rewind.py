"""A rewind takes from the agent what it was told, so its next try is no second one."""

import json

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation

REASON = "It doubled the bundle."
YUP = 'import * as yup from "yup";\n'
LOG = "console.log(1);\n"
ROLLOUT = "rollout-2026-03-02T09-00-00-01a2cc6c-cf29-7d92-ba9a-d7f976f7de08"
TYPED = {"origin": {"kind": "human"}}


@pytest.fixture(autouse=True)
def _a_rejection(project):
    project.record("use-zod", rejects=["yup"], body=f"## Why\n{REASON}\n")


def test_in_claude_code_a_pause_holds_once_more_after_each_rewind_and_not_after_a_plain_prompt(project):
    talk = Conversation(project).agent("Hello.", uuid="1", parentUuid=None)
    hook = ClaudeHook(project, transcript_path=str(talk.path))

    def tries_after(prompt, parent):
        talk.user(prompt, uuid=prompt, parentUuid=parent, **TYPED)
        talk.agent("On it.", uuid=f"after {prompt}", parentUuid=prompt)
        return [hook.write("a.ts", YUP).is_stopped for _ in range(2)]

    assert tries_after("Validate it.", parent="1") == [True, False]
    assert tries_after("Go on.", parent="after Validate it.") == [False, False]
    assert tries_after("Check it.", parent="1") == [True, False]
    assert tries_after("Parse it.", parent="1") == [True, False]
    assert "what this team has decided" in hook.prompt("Go on.").context


@pytest.mark.git
def test_what_was_pushed_through_before_a_rewind_is_sent_back_after_it(project):
    project.record("no-console", forbid=[{"symbol": "console.log"}])
    project.commit("Record it")
    talk = Conversation(project).agent("Hello.", uuid="1", parentUuid=None)
    hook = ClaudeHook(project, transcript_path=str(talk.path))

    def is_a_generated_file_sent_back():
        hook.bash("node generate.js")
        file = project.write("a.ts", LOG)
        sent_back = hook.stop().send_back
        file.unlink()
        return bool(sent_back)

    hook.prompt("Log it.")
    talk.user("Log it.", uuid="2", parentUuid="1", **TYPED)
    assert [hook.write("a.ts", LOG).is_stopped for _ in range(2)] == [True, False]
    assert not is_a_generated_file_sent_back()
    hook.prompt("Trace it.")
    talk.user("Trace it.", uuid="3", parentUuid="1", **TYPED)
    assert is_a_generated_file_sent_back()


def send(project, host, transcript, event, **fields):
    shared = {"session_id": "s", "cwd": str(project.root), "transcript_path": str(transcript)}
    return project.run("hook", host, stdin=json.dumps({"hook_event_name": event, **shared, **fields})).stdout


def test_in_codex_a_new_part_of_the_transcript_brings_the_record_and_the_pause_back(project):
    patch = {"command": f"*** Begin Patch\n*** Add File: a.ts\n+{YUP}*** End Patch\n"}

    def turn(name):
        told = send(project, "codex", f"{name}.jsonl", "UserPromptSubmit", prompt="Validate with yup")
        tried = send(
            project, "codex", f"{name}.jsonl", "PreToolUse", tool_name="apply_patch", tool_input=patch
        )
        return REASON in told, "deny" in tried

    rewound = f"{ROLLOUT}_01a2cc6d-1b44-7e12-8438-f27bc7eece04"
    turns = [turn(name) for name in (ROLLOUT, ROLLOUT, rewound, rewound)]
    assert turns == [(True, True), (False, False), (True, True), (False, False)]


def test_in_gemini_a_logged_rewind_brings_the_record_and_the_briefing_back(project):
    chat = project.write(project.home / "chat.jsonl", '{"sessionId":"s"}\n')

    def told():
        return send(project, "gemini", chat, "BeforeAgent", prompt="Validate with yup")

    assert REASON in told()
    assert REASON not in told()
    project.write(chat, '{"sessionId":"s"}\n{"$rewindTo":"1"}\n')
    again = told()
    assert REASON in again
    assert "what this team has decided" in again
    assert REASON not in told()


def test_a_pause_holds_again_in_a_store_that_no_prompt_visits(project):
    project.record("no-joi", rejects=["joi"], folder="pkg/.decisions")
    chat = project.write(project.home / "chat.jsonl", '{"sessionId":"s"}\n')
    edit = {"file_path": str(project.root / "pkg/a.ts"), "content": YUP.replace("yup", "joi")}

    def is_stopped():
        return "deny" in send(project, "gemini", chat, "BeforeTool", tool_name="write_file", tool_input=edit)

    assert [is_stopped(), is_stopped()] == [True, False]
    project.write(chat, '{"sessionId":"s"}\n{"$rewindTo":"1"}\n')
    assert [is_stopped(), is_stopped()] == [True, False]
