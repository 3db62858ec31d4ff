"""What the first release installed lacks the hook for MCP tools: `doctor` says so, and `init` adds it."""

import json
import shutil
import sys
from pathlib import Path

import pytest
import yaml

from tests.releases import snapshot
from tests.setup.trees import data
from tests.support.project import Project

SCENES = Path(__file__).parents[1] / "releases/0.1.0"
UNSEEN = "is not called for MCP tools"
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
    assert len(advice_on(project, UNSEEN)) == 5
    assert all("`ruledout init --user`" in line for line in advice_on(project, UNSEEN))

    assert "Hooks need review" in project.json("init", "--user", "--host", "all")["warnings"][0]
    assert advice_on(project, "not called for") == []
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
    assert advice_on(project, "MCP") == []
    project.run("uninstall")
    after = snapshot.users_files(project)
    assert not [name for name, text in after.items() if "ruledout hook" in (text or "")]
    assert is_a_teammate or after == before


def test_the_users_own_form_of_our_hook_is_theirs_to_mend(project):
    handler = {"type": "command", "command": "uv run ruledout hook codex"}
    hooks = {
        "PreToolUse": [{"matcher": "apply_patch|Bash", "hooks": [handler]}],
        "Stop": [{"hooks": [handler | {"async": True}]}],
    }
    project.write(CODEX, json.dumps({"hooks": hooks}))
    project.run("init", "--host", "codex")
    assert data(project, CODEX)["hooks"]["PreToolUse"] == hooks["PreToolUse"]
    assert advice_on(project, "not called for mcp__.*. Add each to its `matcher`")
    assert advice_on(project, "our hook for Stop is `async`")

    project.write(CODEX, project.read(CODEX).replace("|Bash", "|Bash|mcp__.*"))
    assert advice_on(project, "not called for") == []
