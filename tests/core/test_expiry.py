"""An expired record is absent, title and id included, from all that an agent gets."""

import json

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.mcp_client import call_tools

TELLTALES = ("quokka", "marsupial")


def everything_an_agent_gets(project):
    hook = ClaudeHook(project, session=project.today)
    project.run("sync")
    channels = {
        "start": hook.start().raw,
        "subagent": ClaudeHook(project, agent_id=project.today).send("SubagentStart").raw,
        "prompt": hook.prompt("Change src/sessions/store.ts").raw,
        "read": ClaudeHook(project, session=f"read {project.today}").read("src/sessions/store.ts").raw,
        "why path": project.run("why", "src/sessions/store.ts").stdout,
        "why json": project.run("why", "sessions", "src/sessions", "--json").stdout,
        "check": project.run("check", "sessions").stdout,
        "list": project.run("list").stdout,
        "block": project.read("CLAUDE.md"),
        "index": project.read("decisions/README.md"),
    }
    tools = call_tools(
        project,
        ("decisions_check", {}),
        ("decisions_check", {"query": "sessions storage"}),
        ("decisions_check", {"path": "src/sessions/store.ts"}),
        ("decisions_check", {"tags": ["storage"], "type": "rejected"}),
        ("porque_why", {"query": "src/sessions"}),
        ("decisions_stale", {}),
        ("decisions_record", {"title": "Probe", "why": "w", "supersedes": "ban"}),
    )
    return channels | {f"tool {number}": result.text for number, result in enumerate(tools)}


@pytest.fixture
def shop(project):
    project.write(".porque.json", '{"lang": "en"}')
    project.write("src/sessions/store.ts", "")
    record_id = project.json(
        *("add", "--title", "Ban quokka for sessions", "--why", "marsupial failover"),
        *("--scope", "src/sessions", "--tags", "storage", "--ttl", "30"),
    )["id"]
    project.commit(f"Ban quokka for sessions ({record_id})")
    project.run("add", "Keep sessions short", "--why", f"see {record_id}.md", "--scope", "src/sessions")
    return project


def test_every_channel_has_a_live_record(shop):
    channels = everything_an_agent_gets(shop)
    assert [name for name, text in channels.items() if "quokka" not in text] == ["tool 5"]


def test_no_channel_has_an_expired_one(shop):
    shop.pass_days(30)
    channels = everything_an_agent_gets(shop)
    assert [name for name, text in channels.items() if any(word in text.lower() for word in TELLTALES)] == []
    assert "Keep sessions short" in channels["why path"]
    assert channels["tool 5"].startswith("1 expired")


def test_the_user_is_told_once_a_day_and_no_tracked_file_changes(shop):
    project = shop
    project.commit("Record")
    project.pass_days(30)
    first, second = (ClaudeHook(project, session=name).start().notice for name in "ab")
    assert "1 expired" in first
    assert "expired" not in second
    assert "CLAUDE.md still lists a record that has lapsed" in second
    assert project.git("status", "--porcelain") == ""
    project.pass_days(1)
    assert "1 expired" in ClaudeHook(project, session="c").start().notice


def test_ripgrep_is_told_to_skip_an_expired_file_until_it_is_renewed(project):
    record_id = project.record("odd [name]", expires_on=project.today)
    project.commit("Record")
    ClaudeHook(project).start()
    assert project.read(".decisions/.ignore").endswith("/2026-03-02-odd\\ \\[name\\].md\n")
    assert project.git("status", "--porcelain") == ""
    project.run("renew", record_id)
    assert not (project.root / ".decisions/.ignore").exists()


def manifest(**dependencies):
    return json.dumps({"dependencies": dependencies})


def test_a_dependency_bump_ends_a_record_on_the_very_next_prompt(project):
    project.write("package.json", manifest(react="^18.2.0"))
    project.run(
        "reject",
        "enzyme",
        "--why",
        "no adapter",
        "--lapses-when",
        "dependency:react>=19",
        "--enforce",
        "block",
    )
    assert "no adapter" in ClaudeHook(project, session="a").prompt("Write the tests with enzyme").context
    assert ClaudeHook(project).bash("npm install enzyme").denial

    project.write("package.json", manifest(react="^19.0.0"))
    assert ClaudeHook(project, session="b").prompt("Write the tests with enzyme").raw == ""
    assert ClaudeHook(project).bash("npm install enzyme").raw == ""
    assert "dependency: react>=19 holds" in project.run("stale").stdout
    assert (
        "holds already"
        in project.run("add", "T", "--why", "w", "--lapses-when", "dependency:react>=19", exits=1).stderr
    )

    renewed = project.json("renew", "enzyme")["records"][0]
    assert (renewed["state"], renewed["lapses_when"]) == ("live", {})


def test_each_tripwire_looks_only_at_the_manifests_that_serve_its_scope(project):
    project.write("package.json", manifest(react="18.0.0", lodash="4.0.0"))
    project.write("apps/new/package.json", manifest(react=">=19.1 <20"))
    project.write("apps/broken/package.json", '{"dependencies": {')
    project.write("api/requirements.txt", "Django>=5.1\n")
    cases = {
        "all-must-allow": ([], {"dependency": "django>=6"}, "live"),
        "scoped": (["apps/new/src/**"], {"dependency": "react>=19"}, "expired"),
        "served-by-root": (["lib"], {"dependency": "react >= 19"}, "live"),
        "lowest-of-several": (["apps/new", "lib"], {"dependency": "react>=19"}, "live"),
        "python": (["api"], {"dependency": "django>=5"}, "expired"),
        "present": (["lib"], {"dependency": "lodash"}, "expired"),
        "still-there": (["lib"], {"dependency_missing": "lodash"}, "live"),
        "gone": (["lib"], {"dependency_missing": "moment"}, "expired"),
        "half-written": (["apps/broken"], {"dependency_missing": "moment"}, "live"),
        "any-one": ([], {"path_exists": "nowhere", "path_missing": "legacy/"}, "expired"),
        "not-yet": ([], {"path_exists": "api/v2"}, "live"),
    }
    ids = {
        name: project.record(name, scope=scope, lapses_when=when) for name, (scope, when, _) in cases.items()
    }
    assert project.states() == {ids[name]: state for name, (_, _, state) in cases.items()}
    project.write("api/v2/__init__.py", "")
    assert project.states()[ids["not-yet"]] == "expired"


def test_a_tripwire_finds_manifests_wherever_a_project_keeps_them(project):
    project.write("packages/ui/package.json", manifest(react="19.0.0"))
    project.write("requirements/base.txt", "Django>=5.1\n")
    project.write("gradle/libs.versions.toml", '[libraries]\nhttp = "com.squareup.okhttp3:okhttp:5.0.0"\n')
    project.write("app/build.gradle.kts", "dependencies { implementation(libs.http) }\n")
    project.write("compose.yaml", "services:\n  cache:\n    image: redis:7\n")
    project.write("app/Dockerfile", "FROM scratch\n")
    project.write("windows/requirements.txt", "celery\n".encode("utf-16"))
    cases = {
        "wildcard": ("packages/*/src/**", {"dependency": "react>=19"}, "expired"),
        "folder": ("shop/**", {"dependency": "django>=5"}, "expired"),
        "catalog": ("app/src/**", {"dependency": "okhttp>=5"}, "expired"),
        "compose": ("app/src/**", {"dependency_missing": "redis"}, "live"),
        "unreadable": ("windows/**", {"dependency_missing": "celery"}, "live"),
    }
    expected = {
        project.record(name, scope=[scope], lapses_when=when): state
        for name, (scope, when, state) in cases.items()
    }
    assert project.states() == expected


def test_a_timeless_reason_gets_a_nudge_and_no_more(project):
    assert "--revisit" in project.run("add", "A", "--why", "it is slow").stderr
    assert project.run("add", "B", "--why", "it is slow until v3").stderr == ""
