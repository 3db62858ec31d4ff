"""When talk is read: never turn by turn, and exactly once however the conversation ends."""

import json
import os
import signal
import sys
import time

import pytest

from tests.capture.findings import (
    NO_REDIS,
    SESSIONS,
    background_processes,
    found,
    prompt_of,
    said,
    state,
    titles,
    wait_for_background,
    wait_until,
)
from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation

ON_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="finds its processes in /proc")
TURNS = [("Put sessions in Redis.", "Done."), (NO_REDIS, "Moved."), ("Run the tests.", "They pass.")]


@pytest.fixture
def talk(project, model):
    project.extra_env["RULEDOUT_CAPTURE_IDLE"] = ""  # the ten minutes that users get
    project.run("init", "--host", "claude-code")
    model.queue(found(SESSIONS))
    yield Conversation(project)
    for process in background_processes(project):
        os.kill(process, signal.SIGKILL)


@pytest.fixture
def hook(project, talk):
    return ClaudeHook(project, transcript_path=str(talk.path))


def hold_the_conversation(hook, talk):
    for prompt, answer in TURNS:
        hook.prompt(prompt)
        talk.turns(prompt, answer)
        hook.stop()


def let_minutes_pass(project, talk, minutes):
    """Set back every time that capture goes by, as if the laptop had slept."""
    for file in state(project).glob("stops/*.json"):
        stop = json.loads(file.read_text())
        draft = project.write(
            file.with_suffix(".draft"), json.dumps(stop | {"time": stop["time"] - minutes * 60})
        )
        draft.replace(file)
    os.utime(talk.path, (time.time() - minutes * 60,) * 2)


def assert_read_once_as_a_whole(project, model):
    wait_for_background(project)
    wait_until(lambda: not background_processes(project))
    (request,) = model.requests
    assert [turn["user"] for turn in prompt_of(request)["conversation"] if "user" in turn] == [
        prompt for prompt, _ in TURNS
    ]
    assert titles(project) == ["Keep sessions in Postgres"]
    assert project.json("capture")["model_calls"] == 0


@pytest.mark.parametrize(
    ("session", "event", "fields"),
    [
        ("session-1", "SessionEnd", {"reason": "prompt_input_exit"}),
        ("session-1", "SessionStart", {"source": "compact"}),
        ("the-next", "SessionStart", {"source": "startup"}),
    ],
)
def test_it_is_read_at_its_end_its_compaction_or_the_next_start(
    project, model, talk, hook, session, event, fields
):
    hold_the_conversation(hook, talk)
    ClaudeHook(project, "another").send("SessionEnd", reason="other")
    assert model.requests == []
    ClaudeHook(project, session).send(event, **fields)
    assert_read_once_as_a_whole(project, model)


@ON_LINUX
def test_with_no_end_event_it_is_read_after_ten_idle_minutes(project, model, talk, hook):
    """So it is under the settings of release 0.1.0, which ask for none."""
    hold_the_conversation(hook, talk)
    let_minutes_pass(project, talk, 9)
    project.run("capture", "--background")  # it leaves the waiting to the process that has begun it
    assert model.requests == []
    assert background_processes(project)
    let_minutes_pass(project, talk, 11)
    assert_read_once_as_a_whole(project, model)


@ON_LINUX
def test_talk_whose_waiting_process_was_killed_is_read_at_the_next_start(project, model, talk, hook):
    hold_the_conversation(hook, talk)
    for process in background_processes(project):
        os.kill(process, signal.SIGKILL)
    wait_until(lambda: not background_processes(project))
    ClaudeHook(project, "the-next").start()
    assert_read_once_as_a_whole(project, model)


def test_an_agent_killed_in_its_first_turn_is_captured_at_the_next_start(project, model, talk, hook):
    hook.prompt(NO_REDIS)
    talk.user(NO_REDIS)
    ClaudeHook(project, "the-next").start()
    wait_for_background(project)
    assert (titles(project), len(model.requests)) == (["Keep sessions in Postgres"], 1)


def test_a_calls_worth_is_read_at_once_and_the_rest_waits(project, model, talk, hook):
    talk.turns(NO_REDIS, "A long account of the work. " * 900, "Never use Flow.", "Noted.")
    hook.stop()
    wait_until(lambda: titles(project))
    assert "Never use Flow." not in model.requests[0].text

    model.queue(found(said("Never use Flow.")))
    hook.send("SessionEnd")
    wait_for_background(project)
    assert (titles(project), len(model.requests)) == (["Keep sessions in Postgres", "Never use Flow"], 2)


def test_what_arrives_while_another_branch_is_checked_out_waits_in_the_inbox(project, model, talk, hook):
    project.git("switch", "--quiet", "--create", "sessions")
    talk.shared["gitBranch"] = "sessions"
    hold_the_conversation(hook, talk)
    project.git("switch", "--quiet", "main")
    hook.send("SessionEnd")
    wait_for_background(project)

    assert "it was said on the branch sessions" in hook.prompt("Hello.").notice
    project.git("switch", "--quiet", "sessions")
    project.run("accept", *project.states())
    assert list(project.states().values()) == ["live"]


def test_an_idle_time_that_is_no_number_is_told(project, talk, hook):
    project.extra_env["RULEDOUT_CAPTURE_IDLE"] = "10m"
    talk.user(NO_REDIS)
    hook.stop()
    wait_until((state(project) / "news").exists)
    assert "RULEDOUT_CAPTURE_IDLE is '10m'. Write whole seconds" in hook.prompt("Hello.").notice


def test_talk_that_waits_for_other_settings_is_told_of(project, model, talk, hook):
    project.extra_env["ANTHROPIC_BASE_URL"] = "https://gateway.example"
    hook.prompt(NO_REDIS)
    talk.user(NO_REDIS)
    del project.extra_env["ANTHROPIC_BASE_URL"]
    let_minutes_pass(project, talk, 9 * 60)
    ClaudeHook(project, "next").start()
    wait_until((state(project) / "news").exists)
    assert "ruledout capture --transcript" in project.read(state(project) / "news")
    assert model.requests == []


def test_talk_in_a_worktree_that_is_removed_meanwhile_is_still_captured(project, model, talk):
    project.commit("Set up")
    tree = project.root.parent / "tree"
    project.git("worktree", "add", "--quiet", tree)
    talk.turns(NO_REDIS, "Moved.")
    ClaudeHook(project, cwd=str(tree), transcript_path=str(talk.path)).stop()
    wait_until(lambda: list(state(project).glob("watch-*.lock")))
    project.git("worktree", "remove", "--force", tree)
    let_minutes_pass(project, talk, 11)
    wait_for_background(project)
    assert titles(project) == [SESSIONS["title"]]
    assert not (project.root / ".git/worktrees/tree").exists()
