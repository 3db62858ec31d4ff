"""`doctor` fails on what is broken, and only on that."""

import json
import os
import time

import pytest

from tests.setup.trees import data
from tests.support.claude_hook import ClaudeHook


def messages_about(report, kind, subject):
    return [message for message in report[kind] if subject in message]


def host(report, name):
    return next(status for status in report["hosts"] if status["host"] == name)


def test_a_sound_store_passes_even_before_init(project):
    project.write("src/api/users.ts", "")
    old = project.record("use-yup", status="superseded")
    project.record("use-zod", supersedes=old, scope=["src/**/*.ts"])
    project.write(".decisions/0001-x.md", "---\nid: 0001\ntitle: X\ncreated: 2020-01-01\n---\nWhy.\n")
    report = project.json("doctor")
    assert (report["ok"], report["problems"]) == (True, [])
    assert report["advice"] == ["No agent is connected here. Run `ruledout init`."]
    assert report["records"] == {"live": 1, "proposed": 0, "expired": 1, "retired": 0, "superseded": 1}


def test_each_fault_of_a_record_is_a_problem_that_names_its_file(project):
    project.write(".decisions/no-id.md", "---\ntitle: No id\ncreated: 2026-03-01\n---\nWhy.\n")
    project.write(".decisions/twin.md", project.read(f".decisions/{project.record('first')}.md"))
    project.write(".decisions/binary.md", b"\xff\xfe")
    project.record("odd-type", type="wish")
    project.record("undated", status="retired")
    project.record("dangling", supersedes="2020-01-01-gone")
    project.record("bad-pattern", forbid=[{"pattern": "parseFloat((", "language": "typescript"}])
    report = project.json("doctor", exits=1)
    causes = {
        "no-id.md": "missing id",
        "twin.md": "duplicate id",
        "binary.md": "UTF-8",
        "odd-type.md": "`wish` is unknown",
        "undated.md": "retired with no date",
        "dangling.md": "2020-01-01-gone",
        "bad-pattern.md": "does not parse",
    }
    for file, cause in causes.items():
        (message,) = messages_about(report, "problems", file)
        assert cause in message
    assert project.run("doctor", exits=1).stdout.endswith(f"{len(causes)} problems found.\n")


@pytest.mark.git
def test_advice_does_not_fail(project):
    project.run("init")
    project.record("moved", scope=["lib/**"])
    project.write(".ruledout.toml", "colour = true\n")
    project.write(".gitignore", ".decisions/\n")
    settings = data(project, ".claude/settings.json")
    del settings["hooks"]["Stop"]
    project.write(".claude/settings.json", json.dumps(settings))
    advice = "\n".join(project.json("doctor")["advice"])
    for words in ("(lib/**) matches no file", "`colour`", "ignored by git", "with none for Stop"):
        assert words in advice


def test_a_block_that_is_out_of_date_fails_until_sync(project):
    project.run("init")
    project.write("AGENTS.md", project.read("AGENTS.md").replace("Team decisions", "Edited"))
    assert "AGENTS.md: its block is out of date" in project.run("doctor", exits=1).stdout
    project.run("sync")
    project.run("doctor")


def test_it_shows_what_is_installed_and_why_no_hook_has_fired(project):
    (project.home / ".gemini").mkdir()
    project.run("init", "--host", "claude-code,codex")
    project.record("no-redis")
    ClaudeHook(project).start()
    report = project.json("doctor")
    assert [status["host"] for status in report["hosts"]] == ["claude-code", "codex", "gemini"]
    claude, codex = host(report, "claude-code"), host(report, "codex")
    assert (claude["hooks"], claude["mcp"]) == ([".claude/settings.json"], [".mcp.json"])
    assert (bool(claude["last_fired"]), claude["likely_cause"]) == (True, None)
    assert (codex["last_fired"], "not approved" in codex["likely_cause"]) == (None, True)
    assert "not set up: `ruledout init --host gemini`" in project.run("doctor").stdout

    report = project.json("doctor", env={"PATH": str(project.home)}, exits=1)
    assert messages_about(report, "problems", "not on PATH")
    assert host(report, "codex")["likely_cause"] == "ruledout is not on PATH"


def test_the_users_hooks_in_a_clone_that_never_ran_init(project):
    project.run("init", "--user", "--host", "codex", cwd=project.home)
    codex = host(project.json("doctor"), "codex")
    assert codex["hooks"] == ["~/.codex/hooks.json"]
    assert "only where you have run" in codex["likely_cause"]


def test_settings_that_are_broken_or_switch_us_off_are_problems(project):
    project.run("init", "--host", "claude-code,codex")
    project.write(
        ".claude/settings.local.json", '{"disableAllHooks": true, "disabledMcpjsonServers": ["ruledout"]}'
    )
    project.write(".codex/config.toml", project.read(".codex/config.toml") + "[oops\n")
    project.write(".ruledout.toml", 'lang = "fr"\n')
    report = project.json("doctor", exits=1)
    for subject in ("disableAllHooks", "disabledMcpjsonServers", ".codex/config.toml", ".ruledout.toml"):
        assert messages_about(report, "problems", subject)
    assert "disableAllHooks" in host(report, "claude-code")["likely_cause"]


def test_a_hook_failure_is_a_problem_until_a_hook_succeeds(project):
    project.run("init")
    project.record("no-redis")
    project.run("hook", "claude-code", stdin='{"hook_event_name": ')
    assert "1 hook failure in the past week" in project.json("doctor", exits=1)["problems"][0]
    time.sleep(1)  # the log counts seconds
    ClaudeHook(project).start()
    assert messages_about(project.json("doctor"), "advice", "JSONDecodeError")


def test_failing_capture_is_a_problem(project):
    project.run("init")
    project.write(project.state / "capture/failure", "claude is not logged in.")
    assert project.json("doctor", exits=1)["problems"] == ["Capture is failing: claude is not logged in."]


@pytest.mark.parametrize(
    ("scope", "advice"),
    [
        (["edge/**"], "its scope (edge/**) matches no file"),
        (["src", "!src/*.ts"], "its scope (src, !src/*.ts) matches no file"),
        (["src/**", "Lib/**"], "a part of its scope (Lib/**) matches no file"),
        (["src/*.ts", "dist/**"], None),
    ],
)
def test_a_scope_that_names_no_file_is_never_no_problems(project, scope, advice):
    for file in ("src/a.ts", "lib/b.ts", "dist/a.js"):
        project.write(file, "")
    project.write(".gitignore", "dist/\n")
    project.record("no-yup", scope=scope, rejects=["yup"])
    said = project.run("doctor").stdout
    assert ("No problems found" in said) == (advice is None)
    assert (advice or "") in said


@pytest.mark.git
def test_stores_above_and_below_the_root_are_checked_too(project):
    project.record("top", type="wish")
    project.record("fine", folder="packages/web/.decisions")
    project.record("odd", folder="packages/web/.decisions", type="wish")
    project.write("packages/api/.ruledout.toml", "[oops\n")
    project.write("tests/fixtures/shop/.decisions/broken.md", b"\xff")
    report = project.json("doctor", exits=1)
    top, api, web = report["problems"]
    assert top.startswith(".decisions/")
    assert api.startswith("In packages/api: .ruledout.toml: ")
    assert web.startswith("In packages/web: .decisions/2026-03-02-odd.md")
    assert report["stores"]["packages/web"]["live"] >= 1
    _own, above = project.json("doctor", cwd="packages/web", exits=1)["problems"]
    assert above == f"In ../..: {top}"


def test_a_blocking_record_with_nothing_to_block_is_never_no_problems(project):
    project.record("no-yup", enforce="block")
    said = project.run("doctor").stdout
    assert "so it blocks no edit" in said
    assert "No problems found" not in said
    project.record("no-yup", enforce="block", rejects=["yup"])
    assert project.run("doctor").stdout.endswith("No problems found.\n")


@pytest.mark.parametrize(
    ("language", "scope", "doubts"),
    [("python", ["web"], 1), ("go", [], 1), ("python", [], 0), ("ts", ["web"], 0)],
)
def test_a_pattern_needs_a_file_of_its_language_in_scope(project, language, scope, doubts):
    project.write("web/page.tsx", "")
    project.write("api/main.py", "")
    project.record("no-eval", scope=scope, forbid=[{"pattern": "eval($A)", "language": language}])
    assert project.json("doctor")["doubts"] == doubts


@pytest.mark.git
def test_a_record_under_a_name_that_is_not_read_is_named(project):
    text = project.read(f".decisions/{project.record('first')}.md")
    for name in ("no-yup.txt", ".no-joi.md", "2026-03-02-first.md.orig"):
        project.write(f".decisions/{name}", text)
    project.write(".decisions/chart.svg", "<svg/>")
    doubted = messages_about(project.json("doctor"), "advice", "looks like a record")
    assert [message.partition(":")[0] for message in doubted] == [
        ".decisions/.no-joi.md",
        ".decisions/no-yup.txt",
    ]


def test_a_store_that_is_no_folder(project):
    project.write(".ruledout.toml", 'store = "docs/whi"\n')
    assert messages_about(project.json("doctor"), "advice", "docs/whi: the config names it as the store")
    project.write("docs/whi", "")
    assert messages_about(project.json("doctor", exits=1), "problems", "docs/whi: is not a folder")


@pytest.mark.skipif(os.name == "nt", reason="needs links")
def test_a_store_may_be_a_link_to_a_folder_inside(project):
    project.record("first", folder="notes")
    (project.root / ".decisions").symlink_to("notes")
    assert project.json("init")["warnings"] == []
    assert project.run("doctor").stdout.endswith("No problems found.\n")
