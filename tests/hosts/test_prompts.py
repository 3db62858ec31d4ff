"""Only what a person typed counts as the user's words, in a hook and in a transcript."""

import json

import pytest

from ruledout.hosts.dispatch import parse_event
from ruledout.hosts.prompts import typed_words
from tests.capture.test_readers import users_words
from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation

PROMPT_EVENTS = {
    "claude-code": "UserPromptSubmit",
    "codex": "UserPromptSubmit",
    "gemini": "BeforeAgent",
    "copilot": "UserPromptSubmit",
    "cursor": "beforeSubmitPrompt",
}
MACHINE_MADE = [
    '<agent-message from="a17f">\nRead NAME.\n</agent-message>',
    'Another Claude session sent a message:\n<agent-message from="a">Read NAME.</agent-message>\nReply.',
    "[SYSTEM NOTIFICATION - NOT USER INPUT]\nA task has read NAME.",
    "\n  <task-notification>done</task-notification> Read NAME. </task-notification>",
    "<system-reminder>A task ended.</system-reminder>\n[SYSTEM NOTIFICATION] Read NAME.",
    "<system-reminder>Read NAME.</system-reminder>",
    '<teammate-message teammate_id="bia">Read NAME.',
    "Stop hook feedback:\nRead NAME.",
    "PostToolUse:Edit hook blocking error from command: read NAME",
    '<hook_prompt hook_run_id="1">Read NAME.</hook_prompt>',
    "<system_notification>\nAgent finished: read NAME.\n</system_notification>",
    "<local-command-stdout>NAME</local-command-stdout>",
    '<notice-of-next-year kind="x">Read NAME.</notice-of-next-year>',
    "This session is being continued from a previous conversation. Read NAME.",
]


def prompt_event(host, prompt):
    return parse_event(host, {"hook_event_name": PROMPT_EVENTS[host], "prompt": prompt}, "")


@pytest.mark.parametrize("prompt", MACHINE_MADE)
def test_no_host_takes_a_machines_prompt_for_a_persons(prompt):
    for host in PROMPT_EVENTS:
        event = prompt_event(host, prompt)
        assert (event.kind, event.by_person, event.text) == ("prompt", False, ""), host


def test_nor_does_capture(project):
    talk = Conversation(project)
    for prompt in (*MACHINE_MADE, "No Redis."):
        talk.user(prompt)
    assert users_words(talk.path) == ["No Redis."]


@pytest.mark.parametrize(
    "prompt",
    [
        "<router-view> renders nothing. Why?",
        "<my-card>Hello</my-card> should be bold",
        "<div>Hello</div>",
        "What does <task-notification> mean in this log?",
        "[WIP] the pre-commit hook feedback: too noisy",
        '<pasted_content id="1">No Redis.</pasted_content>',
    ],
)
def test_a_persons_prompt_stays_whole(prompt):
    for host in PROMPT_EVENTS:
        event = prompt_event(host, prompt)
        assert (event.by_person, event.text) == (True, prompt), host


def test_what_a_host_adds_beside_a_persons_words_is_left_out():
    assert typed_words("<ide_opened_file>NAME</ide_opened_file>Fix it.") == "Fix it."
    assert typed_words("Fix it.\n<task-notification>NAME</task-notification>") == "Fix it."
    in_the_editor = "# Context from my IDE setup:\n\nNAME\n\n## My request for Codex:\nFix it."
    assert prompt_event("codex", in_the_editor).text == "Fix it."
    assert prompt_event("codex", "<hook_prompt>\n## My request:\nNAME</hook_prompt>").text == ""


def test_only_a_person_unlocks_an_expired_record(project):
    name = project.record("no-luxon", created="2020-01-01", type="rejected")
    hook = ClaudeHook(project)
    for prompt in MACHINE_MADE[:4]:
        hook.prompt(prompt.replace("NAME", name))
    assert hook.read(f".decisions/{name}.md").denial
    hook.prompt(f"Read {name}.")
    assert not hook.read(f".decisions/{name}.md").denial


def test_our_own_send_back_is_nobodys_words_where_the_host_does_not_mark_it(tmp_path):
    ours = "ruledout: No Redis."
    for host in ("gemini", "copilot", "cursor"):
        assert not prompt_event(host, ours).by_person

    def saved(text):
        return {
            "gemini": [{"projectHash": "h"}, {"id": "1", "type": "user", "content": text}],
            "copilot": [{"type": "session.start"}, {"type": "user.message", "data": {"content": text}}],
            "cursor": [{"role": "user", "message": {"content": f"<user_query>\n{text}\n</user_query>"}}],
        }

    for text, words in ((ours, []), ("No Redis.", ["No Redis."])):
        for host, rows in saved(text).items():
            (tmp_path / host).write_text("".join(json.dumps(row) + "\n" for row in rows))
            assert users_words(tmp_path / host) == words, host
