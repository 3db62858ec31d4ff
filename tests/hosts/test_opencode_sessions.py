"""OpenCode's database and payloads, as they were recorded, where a headless run cannot reach."""

import json
import os
import sqlite3
from contextlib import closing

import pytest

from tests.capture.test_readers import ASKED, read
from tests.hosts import shop
from tests.hosts.test_payloads import samples
from tests.support.project import SAMPLES


@pytest.fixture
def database(project):
    path = project.home / "data/opencode/opencode.db"
    path.parent.mkdir(parents=True)
    project.extra_env |= {
        "XDG_DATA_HOME": str(project.home / "data"),
        "XDG_CACHE_HOME": str(project.home / "c"),
    }
    script = (SAMPLES / "opencode/database.sql").read_text("utf-8")
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script.replace("/home/dev/shop", project.root.as_posix()))
    return path


def send(project, name, **fields):
    recorded = (each for _, each in samples("opencode", project.root.as_posix()))
    payload = next(each for each in recorded if each["hook_event_name"] == name)
    return json.loads(project.run("hook", "opencode", stdin=json.dumps(payload | fields)).stdout or "{}")


def test_capture_finds_the_repositorys_session_and_copies_none_of_it(project, database):
    saved = database.read_bytes()
    assert 'Proposed "Do not use Redis"' in project.run("capture").stdout
    (pointer,) = project.home.glob("c/ruledout/opencode/*")
    assert "Redis" not in pointer.read_text("utf-8")
    assert read(pointer) == read(SAMPLES / "opencode/transcript.jsonl")
    assert database.read_bytes() == saved


def test_what_was_undone_is_not_read_though_the_database_still_has_it(project, database):
    with closing(sqlite3.connect(database)) as connection, connection:
        (rule,) = connection.execute("SELECT message_id FROM part WHERE data LIKE '%No Redis.%'").fetchone()
        connection.execute("UPDATE session SET revert = ?", [json.dumps({"messageID": rule})])
    assert project.json("capture")["records"] == []
    (pointer,) = project.home.glob("c/ruledout/opencode/*")
    assert [text for by_user, text in read(pointer) if by_user] == [ASKED + "?"]


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for `claude` is a shell script")
@pytest.mark.parametrize(("provider", "is_sent"), [("anthropic", True), ("ollama", False)])
def test_a_session_with_the_users_own_provider_goes_only_to_a_model_that_they_name(
    project, database, provider, is_sent
):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE message SET data = replace(data, 'scripted', ?)", [provider])
    answer = json.dumps({"structured_output": {"decisions": []}})
    project.write(project.bin / "claude", f"#!/bin/sh\ncat > ~/sent\necho '{answer}'\n").chmod(0o755)
    warnings = project.run("capture", "--yes").stderr
    assert (project.home / "sent").exists() == is_sent
    assert ("may not use" in warnings) != is_sent
    project.run("capture", "--yes", "--model", "claude")
    assert "Redis" in project.read(project.home / "sent")


def test_another_repositorys_session_is_left_alone(project, database):
    project.git("init", "--quiet", project.home / "other")
    project.run("capture", cwd=project.home / "other", exits=None)
    assert list(project.home.glob("c/ruledout/opencode/*")) == []


def test_a_database_that_cannot_be_read_is_named(project, database):
    shop.reject_yup(project)
    send(project, "Stop")
    database.write_bytes(b"Not SQLite. " * 20)
    (pointer,) = project.home.glob("c/ruledout/opencode/*")
    message = project.run("capture", "--transcript", pointer, exits=1).stderr
    assert f"{database}: cannot be read as OpenCode's database" in message


@pytest.mark.parametrize("interrupted", [False, True])
@pytest.mark.git
def test_a_teams_own_tool_sends_it_back_unless_the_turn_was_interrupted(project, interrupted):
    project.record("no-console", forbid=[{"symbol": "console.log"}])
    send(project, "UserPromptSubmit")
    send(project, "PreToolUse", tool_name="codemod", tool_input={})
    project.write("a.js", "console.log(1);\n")
    assert list(send(project, "Stop", interrupted=interrupted)) == ([] if interrupted else ["send_back"])


def test_a_session_that_is_resumed_after_a_compaction_is_briefed_once(project):
    shop.reject_yup(project)
    send(project, "SessionStart")
    send(project, "PreCompact")
    told = [send(project, "SessionStart", time=1), send(project, "UserPromptSubmit")]
    assert json.dumps(told).count(shop.BRIEFING) == 1


@pytest.mark.git
def test_a_cache_that_cannot_be_written_is_told_and_the_turn_is_still_judged(project):
    project.record("no-console", forbid=[{"symbol": "console.log"}])
    project.extra_env["XDG_CACHE_HOME"] = str(project.write(project.home / "a file", ""))
    send(project, "UserPromptSubmit")
    send(project, "PreToolUse", tool_name="bash", tool_input={"command": "node codemod.js"})
    project.write("a.js", "console.log(1);\n")
    answer = send(project, "Stop")
    assert "a.js:1" in answer["send_back"]
    assert "cannot be written" in answer["notice"]
