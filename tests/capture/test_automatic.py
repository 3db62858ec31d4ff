"""Automatic capture: consent, vendor, the daily cap, failures and news."""

import os
import threading
import time

import pytest

from tests.capture.findings import (
    NO_REDIS,
    SESSIONS,
    found,
    said,
    state,
    titles,
    wait_for_background,
    wait_until,
)
from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation
from tests.support.project import SAMPLES
from tests.support.scripted_model import Failure


@pytest.fixture
def hook(project):
    project.run("init", "--host", "claude-code")
    return ClaudeHook(project)


def stop(hook, path):
    assert hook.send("Stop", transcript_path=str(path)).raw == ""


def stop_and_wait(hook, path):
    stop(hook, path)
    wait_for_background(hook.project)


def next_news(hook):
    wait_until((state(hook.project) / "news").exists)
    return hook.prompt("Hello.").notice


def test_a_stop_during_another_capture_is_not_lost_and_the_user_hears_once(project, model, hook):
    is_asked, may_answer = threading.Event(), threading.Event()
    model.queue(lambda _: (is_asked.set(), may_answer.wait(), found(SESSIONS))[-1])
    model.queue(found(said("Never use Flow.")), found(said("Never use Less.")))
    first = Conversation(project).user(NO_REDIS)
    stop(hook, first.path)
    assert is_asked.wait(120)

    stop(hook, Conversation(project, "second").user("Never use Flow.").path)
    stop(hook, Conversation(project, "third").user("Never use Less.").path)
    stop(hook, first.agent("The tests pass.").path)
    assert len(model.requests) == 1
    may_answer.set()
    wait_for_background(project)

    assert titles(project) == ["Keep sessions in Postgres", "Never use Flow", "Never use Less"]
    assert len(model.requests) == 3
    assert 'Recorded "Keep sessions in Postgres" in .decisions/' in next_news(hook)
    assert hook.prompt("Hello again.").notice == ""


def test_nothing_starts_without_this_users_consent(project, model, hook):
    talk = Conversation(project).user(NO_REDIS)
    project.write(".ruledout.toml", 'capture = "auto"\nmodel = "openai:scripted"\n')
    project.commit("Add ruledout")
    project.git("clone", "--quiet", ".", "../clone")
    clone = project.at(project.root.parent / "clone")
    clone.extra_env = project.extra_env
    stop(ClaudeHook(clone), talk.path)

    hook.send("Stop", transcript_path=str(talk.path), agent_id="a-subagent")
    project.write(".ruledout.toml", 'capture = "off"\n')
    stop(hook, talk.path)
    project.write(".ruledout.toml", "")
    project.run("init", "--host", "claude-code", "--no-capture")
    stop(hook, talk.path)

    assert not state(clone).exists()
    assert not state(project).exists()


def test_capture_can_be_turned_off_in_a_clone_that_has_moved(project, model, hook):
    time.sleep(0.05)  # so that the cache trusts what it sees
    hook.start()
    moved = project.at(project.root.rename(project.root.with_name("moved")))
    moved.extra_env = project.extra_env
    moved.write(".ruledout.toml", 'capture = "off"\n')

    stop(ClaudeHook(moved), Conversation(moved).user(NO_REDIS).path)

    assert not state(moved).exists()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for `claude` is a shell script")
def test_neither_the_config_nor_another_vendor_gets_a_conversation(project, model, hook):
    del project.extra_env["RULEDOUT_MODEL"]
    project.write(".ruledout.toml", 'model = "openai:scripted"\n')
    project.write(project.bin / "claude", f"#!/bin/sh\necho > '{project.home}/called'\n").chmod(0o755)
    for sample in ("gemini/transcript.jsonl", "codex/transcript.jsonl"):
        stop_and_wait(hook, SAMPLES / sample)
    assert model.requests == []
    assert not (project.home / "called").exists()
    assert list(project.states().values()) == ["proposed"]


def test_after_three_failures_those_turns_wait_for_a_manual_capture(project, model, hook):
    talk = Conversation(project).user(NO_REDIS)
    model.queue(*[Failure(401)] * 3)
    stop(hook, talk.path)
    assert "not logged in" in (news := next_news(hook))
    assert "will be tried again" in news
    other = Conversation(project, "other").agent("Hello.")
    stop(hook, other.path)
    wait_until(lambda: len(model.requests) == 2)
    stop_and_wait(hook, other.path)
    assert next_news(hook).endswith("After 3 failures, those turns wait for `ruledout capture`.")

    model.queue(found(said("Never use Flow.")))
    stop_and_wait(hook, talk.user("Never use Flow.").path)
    assert (len(model.requests), titles(project)) == (4, ["Never use Flow"])
    assert "not logged in" in project.run("doctor", exits=None).stdout

    model.queue(found(SESSIONS))
    project.run("capture", "--yes")
    assert titles(project) == ["Keep sessions in Postgres", "Never use Flow"]
    assert "not logged in" not in project.run("doctor", exits=None).stdout


@pytest.mark.git
def test_the_daily_cap_is_the_users_and_what_it_holds_back_is_read_the_next_day(project, model, hook):
    project.extra_env["XDG_CACHE_HOME"] = str(project.home / "cache")
    talk = Conversation(project).user("Never use Flow in this part of the system. " * 28_200)
    model.queue(*[found()] * 60)
    stop(hook, talk.path)
    assert "All 50 automatic model calls of 2026-03-02 are used" in next_news(hook)
    assert len(model.requests) == 50

    other = project.create(project.root.parent, "other")
    other.extra_env = project.extra_env
    assert "50 so far today" in other.run("init", "--host", "claude-code").stdout

    project.pass_days(1)
    stop_and_wait(hook, talk.path)
    assert len(model.requests) == 51


def test_a_turn_is_recorded_in_its_own_worktree(project, model, hook):
    project.commit("Add ruledout")
    project.git("worktree", "add", "--quiet", "../feature")
    worktree = project.at(project.root.parent / "feature")
    worktree.extra_env = project.extra_env
    model.queue(found(SESSIONS | {"quote": "Use a Postgres table."}))
    stop(ClaudeHook(worktree), SAMPLES / "codex/transcript.jsonl")  # it began on `main`
    wait_for_background(project)
    assert (list(worktree.states().values()), project.states()) == (["live"], {})
