"""The records that apply are those of the touched path, and the hook never goes quiet about a failure."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest

import ruledout
from tests.guard.batch import denied_commands
from tests.support.claude_hook import ClaudeHook

IMPORT = 'import * as yup from "yup";\n'


@pytest.fixture
def guarded(project):
    project.record("no-yup", rejects=["yup"], enforce="block")
    project.commit("Rule out yup")
    return project


def test_a_write_into_another_worktree_meets_that_worktrees_records(guarded):
    guarded.git("worktree", "add", "--quiet", ".claude/worktrees/x")
    guarded.git("worktree", "add", "--quiet", "../beside")
    agent = ClaudeHook(guarded)
    assert agent.write(".claude/worktrees/x/src/a.ts", IMPORT).denial.count("No yup") == 1
    assert "No yup" in agent.write("../beside/a.ts", IMPORT).denial
    assert "No yup" in agent.bash("cd .claude/worktrees/x && npm install yup").denial
    shutil.rmtree(guarded.root / ".claude/worktrees/x/.decisions")
    assert agent.write(".claude/worktrees/x/src/a.ts", IMPORT).denial == ""


@pytest.mark.parametrize("cwd", ["", "packages/web", "packages/api"])
def test_every_store_above_a_path_applies_from_any_folder(guarded, cwd):
    guarded.record("no-joi", folder="packages/web/.decisions", rejects=["joi"], enforce="block")
    guarded.write("packages/api/a.ts", "")
    agent = ClaudeHook(guarded, cwd=str(guarded.root / cwd))
    assert "No yup" in agent.write("packages/web/src/a.ts", IMPORT).denial
    assert "No joi" in agent.write("packages/web/src/a.ts", 'import "joi";').denial
    assert agent.write("packages/api/b.ts", 'import "joi";').denial == ""
    assert "No joi" in agent.bash(f"cd {guarded.root}/packages/web && npm i joi").denial


def test_an_agent_in_a_package_is_briefed_on_both_stores_within_one_budget(guarded):
    for number in range(120):
        guarded.record(f"a-long-title-for-the-root-that-fills-the-briefing-{number}")
        guarded.record(
            f"a-long-title-for-the-package-that-fills-the-briefing-{number}", folder="web/.decisions"
        )
    context = ClaudeHook(guarded, cwd=str(guarded.root / "web")).start().context
    assert "for the root" in context
    assert "for the package" in context
    assert len(context.encode()) <= 6002


@pytest.mark.parametrize("relocate", [shutil.move, shutil.copytree])
def test_a_moved_or_copied_clone_reads_its_own_config(guarded, relocate):
    time.sleep(0.05)  # so that the cache trusts what it has seen
    assert ClaudeHook(guarded).write("a.ts", IMPORT).denial
    moved = guarded.at(guarded.root.parent / "moved")
    relocate(guarded.root, moved.root)
    moved.record("no-joi", folder="shared", rejects=["joi"])
    moved.write(".ruledout.toml", 'sources = ["shared"]\n')
    assert "No joi" in ClaudeHook(moved).write("a.ts", 'import "joi";').denial


@pytest.mark.parametrize("line", ["supersedes: {}.md", "Supersedes: {}", "supersedes:\n  - .decisions/{}.md"])
def test_any_spelling_of_supersedes_pauses(guarded, line):
    text = f"---\ntitle: Use yup\ncreated: 2026-03-02\n{line.format('2026-03-02-no-yup')}\n---\n\n## Why\nWe like it.\n"
    assert "enforce: block" in ClaudeHook(guarded).write(".decisions/use-yup.md", text).denial


def test_conflict_markers_are_told_at_once_and_the_record_stays_hidden(guarded):
    agent = ClaudeHook(guarded)
    agent.start()
    file = ".decisions/2026-03-02-no-yup.md"
    clash = "<<<<<<< HEAD\nexpires_on: 2026-01-01\n=======\nexpires_on: 2026-02-01\n>>>>>>> other\nenforce:"
    guarded.write(file, guarded.read(file).replace("enforce:", clash))
    assert "cannot read 1 of the record files" in agent.write("a.ts", IMPORT).notice
    assert agent.write("b.ts", IMPORT).notice == ""
    assert "may have expired" in agent.read(file).denial
    assert "no-yup" in guarded.read(".decisions/.ignore")
    assert denied_commands(guarded, [f"cat {file}", "grep -r measured .", "ls .decisions"]) == [
        f"cat {file}",
        "grep -r measured .",
    ]


def test_a_broken_config_is_told_at_the_first_tool_call(guarded):
    agent = ClaudeHook(guarded)
    guarded.write(".ruledout.toml", "sources = [")
    assert ".ruledout.toml" in agent.write("a.ts", IMPORT).notice
    assert agent.write("a.ts", IMPORT).notice == ""


def test_a_file_that_cannot_be_judged_is_named_to_the_user(guarded):
    reply = ClaudeHook(guarded).write("package.json", '{"dependencies": {"yup" "1"')
    assert reply.denial or "could not check package.json" in reply.notice


def test_a_long_file_is_judged_too(guarded):
    assert "No yup" in ClaudeHook(guarded).write("a.ts", "let a = 1;\n" * 5000 + IMPORT).denial


def hook_with(project, patch, **arguments):
    script = f"import sys\n{patch}\nfrom ruledout.__main__ import main\nsys.argv[1:] = ['hook', 'claude-code']\nmain()"
    payload = {
        "session_id": "s",
        "cwd": str(project.root),
        "hook_event_name": "PreToolUse",
        "tool_name": "Write",
    }
    payload["tool_input"] = {"file_path": str(project.root / "a.ts"), **arguments}
    return json.loads(project.python("-c", script, stdin=json.dumps(payload)).stdout)["systemMessage"]


def test_a_bug_is_logged_and_told_and_costs_no_rebuild(guarded):
    ClaudeHook(guarded).start()
    (cache,) = guarded.state.glob("cache-*")
    os.link(cache, guarded.home / "the-same-cache")
    patch = "import ruledout.hook.verdict as verdict\nverdict.judge = lambda *_: None + 1"
    assert "ruledout failed" in hook_with(guarded, patch, content=IMPORT)
    assert "TypeError" in guarded.read(guarded.state / "log")
    assert cache.samefile(guarded.home / "the-same-cache")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no CPU timer")
@pytest.mark.parametrize("lines", [1, 5000])
def test_work_that_never_ends_is_cut_off_and_told(guarded, lines):
    patch = "import re, ruledout.hook.verdict as verdict\nverdict.judge = lambda *_: re.match('(a+)+$', 'a' * 99 + 'b')"
    assert "ran out of time" in hook_with(guarded, patch, content=IMPORT * lines)


def test_old_sessions_are_pruned_on_a_host_that_shows_no_notices(guarded):
    old = guarded.write(guarded.state / "sessions/old/claim", "").parent
    os.utime(old, (0, 0))
    payload = {
        "hook_event_name": "sessionStart",
        "conversation_id": "c",
        "cursor_version": "2",
        "workspace_roots": [str(guarded.root)],
    }
    assert "No yup" in guarded.run("hook", "cursor", stdin=json.dumps(payload)).stdout
    assert not old.exists()


@pytest.mark.parametrize(
    ("prompt", "is_about_it"),
    [
        ("yup, go ahead", False),
        ("Yup that works", False),
        ("ok yup. Now fix the webpack config", False),
        ("looks good, yup", False),
        ("yup or zod for this form?", True),
        ("yup, use yup here", True),
        ("zod, joi, yup", True),
        ("no yup please", True),
    ],
)
def test_a_reply_is_no_package(guarded, prompt, is_about_it):
    assert bool(ClaudeHook(guarded).prompt(prompt).context) == is_about_it


def test_an_expired_record_is_refused_through_git_and_pipes(project):
    project.record("indices", title="Índices parciales", expires_on="2026-01-01")
    project.commit("Add a record")
    refused = [
        "git -C . grep measured",
        "git log -p -- .decisions",
        "git --no-pager show HEAD:.decisions/2026-03-02-indices.md",
        "ruledout stale --json | python -m json.tool",
        "ruledout list --all | sort | head",
        "pandoc .decisions/2026-03-02-indices.md",
        r"grep -rnE '^(\w+ ?)+\.$' .",
    ]
    allowed = ["git log --stat -- .decisions", "ruledout stale | wc -l", "git grep -l measured"]
    assert denied_commands(project, refused + allowed) == refused
    for title in ("ÍNDICES PARCIALES", "I\u0301ndices parciales"):
        agent = ClaudeHook(project, session=title)
        agent.prompt(f"show me {title}")
        assert agent.read(".decisions/2026-03-02-indices.md").denial == ""


def test_installs_are_seen_through_other_shells_and_version_managers(guarded):
    commands = [
        'pwsh -c "npm install yup"',
        "mise exec node@20 -- npm i yup",
        "cmd /c npm i yup",
        "volta run --node 20 npm i yup",
        "fnm exec --using 20 npm i yup",
        "nix develop -c pnpm add yup",
    ]
    assert denied_commands(guarded, commands) == commands


def test_one_expired_record_is_singular_in_spanish(project):
    project.write(".ruledout.toml", 'lang = "es"\n')
    project.record("old", expires_on="2026-01-01")
    assert "1 caducado," in ClaudeHook(project).start().notice


def test_editing_the_aliases_rebuilds_the_cache(project, tmp_path):
    installed = shutil.copytree(Path(ruledout.__file__).parent, tmp_path / "installed/ruledout")
    project.extra_env["PYTHONPATH"] = str(installed.parent)
    project.record("no-zanzibar", rejects=["zanzibar"])
    project.run("list")  # whose import writes the folders of compiled files
    assert not ClaudeHook(project).write("a.py", "import quokka\n").denial

    aliases = installed / "ecosystems/aliases.txt"
    aliases.write_text(aliases.read_text(encoding="utf-8") + "Zanzibar = py: quokka\n", encoding="utf-8")

    assert ClaudeHook(project).write("a.py", "import quokka\n").denial
