"""A rewind takes from the agent what it was told, so its next try is no second one."""

import json

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation

REASON = "It doubled the bundle."
YUP = 'import * as yup from "yup";\n'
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
