"""The promises of docs/privacy.md that no other test holds us to."""

import json
import os
import shutil

import pytest

from ruledout.repo import journal
from ruledout.repo.files import MEGABYTE
from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation
from tests.support.mcp_client import call_tools
from tests.support.project import UNDER_WINE

ESCAPES = "\x1b]0;owned\x07\x1b[2J\u202e"
WATCH_THE_NETWORK = """import os, sys
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        open(os.path.expanduser("~/connections"), "a").close()
sys.addaudithook(watch)
"""
COMMANDS = (
    "list",
    "show no-yup",
    "why src/a.ts",
    "blame src/a.ts:1",
    "check --base main",
    "stale",
    "review",
    "audit",
    "mine",
    "stats",
    "report --output ../report.html",
    "doctor",
    "capture --yes",
)


def use_everything(project):
    """Run each command and door once, on text that is full of escapes, and return all that they print."""
    body = f"## Why\nIt is weak{ESCAPES}.\n"
    project.record("no-yup", body, title=f"No yup{ESCAPES}", rejects=["yup"], scope=["src/**"])
    project.write(
        ".decisions/broken.md", f"---\ntype: {json.dumps(ESCAPES)}\ncreated: 2026-01-01\ntitle: T\n---\n"
    )
    project.write("AGENTS.md", f"- Never use `left-pad`{ESCAPES} in `gone/away.ts`.\n")
    printed = [project.run("init", "--host", "claude-code")]
    project.commit("Decide")
    project.git("switch", "--quiet", "--create", "feature")
    project.write("src/a.ts", f'import "yup"; // {ESCAPES}\n')
    project.commit(f"Validate{ESCAPES}")
    Conversation(project).user(f"No Redis. It is slow{ESCAPES}.")
    printed += [project.run(*command.split(), exits=None) for command in COMMANDS]
    assert [done.args for done in printed if done.returncode == 2] == []
    hook = ClaudeHook(project)
    replies = (hook.start(), hook.prompt("Use yup."), hook.write("src/b.ts", f'import "yup"; // {ESCAPES}'))
    (answer,) = call_tools(project, ("decisions_check", {"query": "yup"}))
    return "\n".join(
        [
            *(done.stdout + done.stderr for done in printed),
            *(reply.context + reply.denial + reply.notice for reply in replies),
            answer.text,
        ]
    )


@pytest.mark.skipif(os.name == "nt", reason="asyncio wakes itself there through a loopback connection")
def test_only_a_model_call_opens_a_connection_and_no_control_character_is_printed(project, model):
    project.write(project.home / "watch/sitecustomize.py", WATCH_THE_NETWORK)
    project.extra_env["PYTHONPATH"] = str(project.home / "watch")

    printed = use_everything(project)

    assert "It is weak" in printed
    assert [line for line in printed.split("\n") if set(line) & set("\x1b\x07\u202e")] == []
    assert not (project.home / "connections").exists()
    project.run("why", "yup", "--ask", "--model", "openai:x", env={"OPENAI_BASE_URL": model.url}, exits=None)
    assert (project.home / "connections").exists()


def test_an_agents_record_is_written_without_its_secret(project):
    project.record("kept")
    arguments = {"title": "Use the staging database", "why": "db_password:\n  swordfish\nworks only there"}
    (result,) = call_tools(project, ("decisions_record", arguments))
    written = "".join(file.read_text() for file in project.root.glob(".decisions/*.md"))
    assert "[redacted]" in written, result.text
    assert "swordfish" not in written


def test_local_state_holds_no_prompt_code_or_command_and_can_be_deleted(project):
    record = project.record("no-yup", rejects=["yup"])
    project.commit("Decide")
    hook = ClaudeHook(project)
    hook.start()
    hook.prompt("Should we use yup, zanzibar?")
    assert hook.write("a.ts", 'import "yup"; // zanzibar\n').denial
    hook.bash("echo zanzibar && npm install yup")
    hook.tool("MultiEdit", file_path="a.ts", edits=["zanzibar"])
    talk = Conversation(project).turns("What time is it in zanzibar?", "Noon.")
    project.run("capture", "--transcript", talk.path)

    state = project.root / ".git/ruledout"
    files = [file for file in state.rglob("*") if file.is_file()]
    assert {"ledger.tsv", "progress.db", "unknown-payloads"} <= {file.name for file in files}
    assert [file for file in files if b"zanzibar" in file.read_bytes()] == []
    assert project.git("status", "--porcelain", "--ignored") == ""

    shutil.rmtree(state)
    assert project.states() == {record: "live"}
    assert hook.write("a.ts", 'import "yup";\n').denial


def test_outside_git_local_state_is_in_the_users_cache_folder(project):
    folder = project.create(project.root.parent, "plain", git=False)
    record = folder.record("no-yup")
    folder.run("list", env={"XDG_CACHE_HOME": str(project.home / "cache")})
    folder.run("list", env={"XDG_CACHE_HOME": ".cache"})
    assert [file.name for file in folder.root.rglob("*") if file.is_file()] == [f"{record}.md"]
    assert any((project.home / "cache/ruledout").iterdir())


def test_the_ledger_and_the_log_keep_about_two_megabytes(tmp_path):
    for _ in range(500):
        journal.append(str(tmp_path / "log"), "x" * 10_000 + "\n")
    assert MEGABYTE < sum(file.stat().st_size for file in tmp_path.iterdir()) < 2.1 * MEGABYTE


def test_front_matter_past_its_limits_is_named(project):
    project.record("many", **{f"k{number}": 1 for number in range(2001)})
    project.record("wide", note="x" * 10_001)
    assert project.run("list").stderr.count("2000 entries or 10000 characters a line") == 2


@pytest.mark.skipif(UNDER_WINE, reason="Wine reads the whole folder for each new file")
def test_too_many_records_or_too_large_a_config_is_refused_and_said_at_the_start(project):
    hook = ClaudeHook(project)
    project.write(".ruledout.toml", "#" * (MEGABYTE + 1))
    assert "limit of 1 MB" in project.run("list", exits=1).stderr
    assert "limit of 1 MB" in hook.start().notice

    project.write(".ruledout.toml", "")
    first = project.write(".decisions/first.md", "")
    for number in range(50_000):
        first.with_name(f"{number}.md").touch()
    assert "limit of 50000 records" in project.run("list", exits=1).stderr
    assert "limit of 50000 records" in ClaudeHook(project, "another").start().notice
    shutil.rmtree(first.parent)


def test_too_large_a_settings_file_is_refused(project):
    os.truncate(project.write(".claude/settings.json", "{}"), 64 * MEGABYTE + 1)
    assert "limit of 64 MB" in project.run("init", "--host", "claude-code", exits=1).stderr


@pytest.mark.parametrize(
    ("rest", "cause"),
    [(b"// a\n" * MEGABYTE, "larger than 2 MB"), (b"\0", "NUL"), (b'f("' + b"a" * 100_001 + b'")', "")],
    ids=["large", "nul", "long line"],
)
def test_an_edit_that_the_guard_cannot_read_goes_through_and_the_user_is_told(project, rest, cause):
    project.record("no-yup", rejects=["yup"], enforce="block")
    project.write("a.ts", b"// top\n" + rest)
    reply = ClaudeHook(project).edit("a.ts", "// top", 'import "yup";')
    assert (reply.denial, "a.ts" in reply.notice, cause in reply.notice) == ("", True, True), reply.raw


def copies_of(project, text):
    files = (file for file in (project.root / ".git").rglob("*") if file.is_file())
    return [file for file in files if text.encode() in file.read_bytes()]


def begin_a_turn(project):
    hook = ClaudeHook(project)
    hook.prompt("Go on")
    hook.bash("node codemod.js")
    return hook


@pytest.mark.skipif(os.name == "nt", reason="needs links and permissions")
def test_a_baseline_copies_only_uncommitted_files_for_their_owner_until_the_turn_ends(project):
    project.record("no-yup", rejects=["yup"])
    project.write(".gitignore", ".env\n")
    project.write("draft.ts", "zanzibar")
    project.write(".env", "quokka")
    (project.root / "link").symlink_to(project.write(project.home / "private", "quokka"))
    for number in range(10):
        project.write(f"large/{number}.csv", "x" * (2 * MEGABYTE - 1))

    for ending in (ClaudeHook.stop, lambda hook: hook.prompt("Never mind")):
        hook = begin_a_turn(project)
        (baseline,) = copies_of(project, "zanzibar")
        assert baseline.stat().st_mode & 0o077 == 0
        assert 13 * MEGABYTE < baseline.stat().st_size < 16.1 * MEGABYTE
        assert copies_of(project, "quokka") == []
        ending(hook)
        assert copies_of(project, "zanzibar") == []


@pytest.mark.parametrize("folder", ["", "web", "../linked"])
def test_the_baseline_of_a_session_that_was_killed_goes_with_old_sessions(project, folder):
    project.record("no-yup", rejects=["yup"])
    project.record("no-joi", folder="web/.decisions", rejects=["joi"])
    project.commit("Decide")
    project.git("worktree", "add", "--quiet", "../linked")
    there = project.at((project.root / folder).resolve())
    there.write("draft.ts", "zanzibar")
    begin_a_turn(there)
    (baseline,) = copies_of(project, "zanzibar")
    os.utime(baseline.parent, (0, 0))

    ClaudeHook(there, "a month later").start()

    assert copies_of(project, "zanzibar") == []
