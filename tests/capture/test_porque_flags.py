"""Porque's hook line, and its `--session`."""

import json

import pytest

from tests.capture.findings import NO_REDIS, SESSIONS, found, titles, wait_for_background
from tests.support.conversation import Conversation

HOOK_LINE = ("capture", "--hook", "--quiet")


def stop_event(project):
    talk = Conversation(project).user(NO_REDIS)
    event = {"hook_event_name": "Stop", "session_id": "session-1", "cwd": str(project.root)}
    return json.dumps(event | {"transcript_path": str(talk.path)})


def test_its_hook_line_captures_the_turn(project, model):
    project.run("init", "--host", "claude-code")
    model.queue(found(SESSIONS))
    done = project.run(*HOOK_LINE, stdin=stop_event(project))
    wait_for_background(project)
    assert done.stdout == done.stderr == ""
    assert titles(project) == ["Keep sessions in Postgres"]


def test_its_hook_line_is_not_consent(project, model):
    project.write(".porque.json", '{"lang": "en"}')
    assert "`ruledout init`" in project.run(*HOOK_LINE, stdin=stop_event(project)).stderr
    assert not list(project.state.glob("capture/stops/*"))
    assert model.requests == []


@pytest.mark.parametrize("event", ["", "{", '{"hook_event_name": "Stop", "transcript_path": "gone"}'])
def test_its_hook_line_exits_0_whatever_it_gets(project, event):
    project.write(".porque.json", "{broken")
    reply = json.loads(project.run(*HOOK_LINE, stdin=event).stdout or "{}")
    assert reply.keys() <= {"systemMessage"}  # the user hears of the config, and the agent of nothing


def test_session_picks_a_conversation_or_names_a_transcripts(project):
    Conversation(project, "aaaa1111").user("Do not use Redis.")
    other = Conversation(project, "bbbb2222").user("Do not use yup.")

    def sources(*flags):
        records = project.json("capture", "--model", "none", *flags)["records"]
        return {record["title"]: record["source"] for record in records}

    assert sources("--session", "aaaa") == {"Do not use Redis": "claude-code session aaaa1111"}
    assert sources("--session", "cccc", "--transcript", other.path) == {
        "Do not use yup": "claude-code session cccc"
    }
    assert "`dddd`" in project.run("capture", "--model", "none", "--session", "dddd", exits=1).stderr
