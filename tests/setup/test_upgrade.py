"""Hooks that are older than the program: `doctor` and the session's start say so, and `init` mends them.

The pinned release 0.1.0 holds what commit d2a8f94 wrote.
"""

import json
import re
import shutil
import sys
import time
from pathlib import Path

import pytest
import yaml

from tests.releases import snapshot
from tests.setup.trees import clone_of, data, touched, tree
from tests.support.claude_hook import ClaudeHook
from tests.support.project import UNMEASURED, Project

SCENES = Path(__file__).parents[1] / "releases/0.1.0"
OLDER = "its hooks are older than this ruledout"
CLAUDE = ".claude/settings.json"
CODEX = ".codex/hooks.json"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="the release's files hold Linux's paths")


def as_released(folder, name):
    """Return the project, and the user's files as they were before that release's `init`."""
    project = Project.create(folder, git=False)
    scene = snapshot.with_paths(yaml.safe_load((SCENES / f"{name}.yaml").read_bytes()), project)
    snapshot.unpack(scene["stored"], project)
    return project, next(step["files_are"] for step in scene["steps"] if "files_are" in step)


def advice_on(project, words):
    return [line for line in project.json("doctor", exits=None)["advice"] if words in line]


@needs_linux
def test_init_adds_it_beside_the_approved_hooks_and_uninstall_gives_every_byte_back(tmp_path):
    project, before = as_released(tmp_path, "init_user")
    approved = data(project, project.home / CODEX)["hooks"]["PreToolUse"]
    assert len(advice_on(project, OLDER)) == 5
    assert all(" --user --no-capture`" in line for line in advice_on(project, OLDER))

    assert "Hooks need review" in project.json("init", "--user", "--host", "all")["warnings"][0]
    assert advice_on(project, "not called for") == advice_on(project, OLDER) == []
    assert data(project, project.home / CODEX)["hooks"]["PreToolUse"][:-1] == approved
    assert project.json("init", "--user", "--host", "all")["warnings"] == []

    project.run("uninstall", "--user")
    assert snapshot.users_files(project) == before


@needs_linux
@pytest.mark.parametrize("is_a_teammate", [False, True])
def test_the_same_for_a_repository(tmp_path, is_a_teammate):
    project, before = as_released(tmp_path, "init")
    if is_a_teammate:
        shutil.rmtree(project.root / ".git/ruledout")
    released = project.read(CODEX)
    project.run("init")
    assert project.read(CODEX) != released
    assert advice_on(project, "MCP") == advice_on(project, OLDER) == []
    project.run("uninstall")
    after = snapshot.users_files(project)
    assert not [name for name, text in after.items() if "ruledout hook" in (text or "")]
    assert is_a_teammate or after == before


@needs_linux
def test_a_host_that_the_release_did_not_know_is_added_and_taken_out_with_the_rest(tmp_path):
    project, before = as_released(tmp_path, "init")
    settings = '{\r\n\t// Mine\r\n\t"snapshot": false,\r\n}'
    project.write(".opencode/opencode.json", settings)
    assert touched(project.json("init", "--host", "all"))[".opencode/opencode.json"] == "changed"
    project.run("uninstall")
    assert snapshot.users_files(project) == before | {"shop/.opencode/opencode.json": settings}


def test_the_users_own_matcher_is_theirs_to_mend(project):
    handler = {"type": "command", "command": "uv run ruledout hook codex"}
    hooks = {
        "PreToolUse": [{"matcher": "view|apply_patch|Bash", "hooks": [handler]}],
        "Stop": [{"hooks": [handler | {"async": True}]}],
    }
    project.write(CODEX, json.dumps({"hooks": hooks}))
    project.run("init", "--host", "codex")
    assert data(project, CODEX)["hooks"]["PreToolUse"] == hooks["PreToolUse"]
    assert advice_on(project, "not called for mcp__.*. Add each to its `matcher`")
    assert advice_on(project, "our hook for Stop is `async`")

    project.write(CODEX, project.read(CODEX).replace("|Bash", "|Bash|mcp__.*"))
    assert advice_on(project, "not called for") == []


def without_event(project, path, event):
    """Leave the file as a release that did not know the event would have written it."""
    settings = data(project, path)
    del settings["hooks"][event]
    project.write(path, json.dumps(settings, indent=2) + "\n")


def notice_at_start(project, session):
    return ClaudeHook(project, session=session).start().notice


def follow(project, message):
    return project.json(*re.search(r"`ruledout (init .*?)`", message)[1].split())


@needs_linux
@pytest.mark.parametrize("scene", ["init", "init_user"])
def test_a_session_tells_of_what_the_first_release_installed_until_its_advice_is_taken(tmp_path, scene):
    project, before = as_released(tmp_path, scene)
    notice = notice_at_start(project, "a")
    assert notice.count(CLAUDE) == 1
    assert list(touched(follow(project, notice))) == [CLAUDE if scene == "init" else f"~/{CLAUDE}"]
    project.pass_days(1)
    assert notice_at_start(project, "b") == ""
    project.run("uninstall", *(["--user"] if scene == "init_user" else []))
    assert snapshot.users_files(project) == before


def test_the_notice_comes_once_a_day_to_the_user_alone_and_the_records_still_hold(project):
    project.run("init", "--host", "claude-code,codex")
    project.record("no-yup", rejects=["yup"])
    without_event(project, CODEX, "Stop")
    time.sleep(0.1)  # a file written this instant is judged again anyway
    assert notice_at_start(project, "another host's gap") == ""

    without_event(project, CLAUDE, "SubagentStart")
    hook = ClaudeHook(project)
    reply = hook.start()
    assert f"ruledout: {CLAUDE}: {OLDER}, with none for SubagentStart." in reply.notice
    assert "No yup" in reply.context
    assert OLDER not in reply.context
    assert hook.bash("npm install yup").denial
    assert notice_at_start(project, "later that day") == ""
    project.pass_days(1)
    assert OLDER in notice_at_start(project, "the next day")
    diagnosis = project.json("doctor")
    assert diagnosis["doubts"] == len(advice_on(project, OLDER)) == 2


def test_a_teammate_who_takes_the_advice_sets_up_no_other_host_and_sends_nothing_to_a_model(project):
    project.run("init", "--host", "claude-code")
    without_event(project, CLAUDE, "Stop")
    clone = clone_of(project)
    (clone.home / ".codex").mkdir()
    report = follow(clone, notice_at_start(clone, "a"))
    assert (touched(report), report["capture"]) == ({CLAUDE: "changed"}, False)


def test_a_packages_session_says_where_the_older_hooks_are(project):
    project.run("init", "--host", "claude-code")
    without_event(project, CLAUDE, "Stop")
    project.record("no-yup", folder="web/.decisions")
    notice = ClaudeHook(project, cwd=str(project.root / "web")).start().notice
    assert notice.startswith(f"ruledout: In {project.root}: {CLAUDE}: {OLDER}")


def test_what_is_left_out_on_purpose_or_cannot_be_read_brings_no_notice(project):
    project.run("init", "--host", "claude-code", "--no-hook")
    assert notice_at_start(project, "no hooks") == ""
    assert advice_on(project, CLAUDE) == []

    project.run("init", "--host", "claude-code")
    project.write(CLAUDE, project.read(CLAUDE).replace('"mcp__ruledout"', ""))
    assert notice_at_start(project, "no permission") == ""
    assert advice_on(project, "lacks a part of what this ruledout installs (permission for its tools)")
    assert project.json("doctor")["doubts"] == 0

    project.write(CLAUDE, project.read(CLAUDE) + "}")
    assert notice_at_start(project, "broken") == ""
    assert CLAUDE in project.json("doctor", exits=1)["problems"][0]


def test_a_warm_start_does_not_judge_the_settings_again(project):
    def imports():
        payload = {"hook_event_name": "SessionStart", "session_id": "s", "cwd": str(project.root)}
        env = {"PYTHONPROFILEIMPORTTIME": "1", **UNMEASURED}
        return project.run("hook", "claude-code", stdin=json.dumps(payload), env=env).stderr

    project.run("init", "--host", "claude-code")
    time.sleep(0.1)  # a file written this instant is not trusted to be unchanged
    assert "ruledout.setup" in imports()
    assert not re.search(r"ruledout\.setup|wiring|own_hooks", imports())


@pytest.mark.parametrize(
    ("host", "path", "event"),
    [
        ("claude-code", CLAUDE, "Stop"),
        ("codex", CODEX, "Stop"),
        ("gemini", ".gemini/settings.json", "AfterAgent"),
        ("copilot", ".github/hooks/ruledout.json", "agentStop"),
        ("cursor", ".cursor/hooks.json", "stop"),
    ],
)
def test_a_new_hook_gets_the_users_launcher_and_their_hooks_stay_as_they_are(project, host, path, event):
    project.run("init", "--host", host)
    launched = project.read(path).replace("ruledout hook", "uv run --quiet ruledout hook")
    wanted = json.loads(launched)["hooks"][event]
    project.write(path, launched.replace(": 15", ": 60"))
    without_event(project, path, event)
    theirs = data(project, path)["hooks"]

    follow(project, *advice_on(project, OLDER))
    assert data(project, path)["hooks"] == theirs | {event: wanted}
    assert advice_on(project, OLDER) == []
    project.run("uninstall")
    assert tree(project.root) == {}


@pytest.mark.parametrize(
    "line", ["notify; ruledout hook codex", "sh -c 'ruledout hook codex'", "(cd web && ruledout hook codex)"]
)
def test_only_a_simple_launcher_is_copied(project, line):
    project.write(CODEX, json.dumps({"hooks": {"Stop": [{"hooks": [{"type": "command", "command": line}]}]}}))
    project.run("init", "--host", "codex")
    assert data(project, CODEX)["hooks"]["SessionStart"][0]["hooks"][0]["command"].startswith("ruledout hook")


def test_a_hook_for_mcp_tools_goes_beside_the_users_own_and_alone_is_taken_out(project):
    handler = {"type": "command", "command": "uv run ruledout hook codex", "timeout": 60}
    own = {"matcher": "apply_patch|Bash", "hooks": [handler]}
    project.write(CODEX, json.dumps({"hooks": {"PreToolUse": [own]}}))
    before = tree(project.root)
    for _ in range(2):
        project.run("init", "--host", "codex")
    first, further = data(project, CODEX)["hooks"]["PreToolUse"]
    assert (first, further["matcher"]) == (own, "mcp__.*")
    assert further["hooks"][0]["command"].startswith("uv run ruledout hook codex")
    project.run("uninstall")
    assert tree(project.root) == before
