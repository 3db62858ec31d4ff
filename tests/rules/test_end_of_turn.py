"""What a turn changes unseen is held against the records when the agent stops."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.claude_hook import ClaudeHook

LOGS = "console.log(1);\n"


@pytest.fixture
def agent(project):
    project.record("no-console", "## Why\nLogs are structured.\n", forbid=[{"symbol": "console.log"}])
    project.write("src/a.ts", "export {};\n")
    project.commit("Record")
    return ClaudeHook(project)


def run_a_script(agent, command="node codemod.js"):
    agent.prompt("Go on")
    assert agent.bash(command).denial == ""


def test_a_scripts_write_sends_the_agent_back_once(project, agent):
    run_a_script(agent)
    project.write("src/a.ts", LOGS)

    told = agent.stop().send_back
    assert told.startswith("ruledout: before you finish")
    assert "src/a.ts:1 `console.log(1);`" in told
    assert "Logs are structured." in told

    last = agent.stop(was_sent_back=True)
    assert last.send_back == ""
    assert 'this turn left src/a.ts:1 `console.log(1);`, against "No console"' in last.notice
    run_a_script(agent)
    assert agent.stop().raw == ""


def test_what_the_agent_puts_right_is_not_mentioned_again(project, agent):
    run_a_script(agent)
    project.write("src/new.ts", LOGS)
    assert agent.stop().send_back
    project.write("src/new.ts", "")
    assert agent.stop(was_sent_back=True).raw == ""


def test_what_the_agent_has_committed_counts(project, agent):
    run_a_script(agent)
    project.write("src/a.ts", LOGS)
    project.commit("Log")
    assert "src/a.ts:1" in agent.stop().send_back


def test_the_users_earlier_edits_do_not_count(project, agent):
    project.write("src/a.ts", LOGS)
    project.write("src/b.ts", LOGS)
    run_a_script(agent)
    project.write("src/a.ts", LOGS + "export {};\n")
    project.commit("Save everything")
    assert agent.stop().raw == ""


def test_nor_do_edits_made_after_a_turn_was_cut_off(project, agent):
    run_a_script(agent)
    project.write("src/a.ts", LOGS)
    run_a_script(agent)
    assert agent.stop().raw == ""


@pytest.mark.parametrize(
    "command",
    ["switch theirs", "merge theirs", "rebase theirs", "checkout theirs -- src", "merge --squash theirs"],
)
def test_what_git_brings_in_does_not_count(project, agent, command):
    project.git("config", "core.autocrlf", "true")
    project.record("generated", forbid=[{"edit": "src/a.ts", "generated": False}])
    project.commit("Rule")
    project.git("switch", "--quiet", "--create", "theirs")
    project.write("src/a.ts", LOGS)
    project.commit("Log")
    project.git("switch", "--quiet", "main")
    project.commit("Diverge")
    run_a_script(agent, f"git {command}")
    project.git(*command.split())
    project.write("src/mine.ts", "\nconsole.log(2);\n")

    told = agent.stop().send_back
    assert "src/mine.ts:2" in told
    assert "src/a.ts" not in told


@pytest.mark.parametrize(
    ("path", "text"),
    [("lib/b.ts", "if (x)   console.log( 'a' )\n"), ("src/a.ts", 'if (x)\n  console.log("a");\n')],
)
def test_what_a_script_only_moves_or_formats_does_not_count(project, agent, path, text):
    old = project.write("src/a.ts", "if (x)   console.log( 'a' )\n")
    project.commit("Log")
    run_a_script(agent)
    old.unlink()
    project.write(path, text)
    assert agent.stop().raw == ""


def test_a_script_at_the_top_is_held_against_a_packages_own_records(project):
    project.record("no-console", folder="web/.decisions", forbid=[{"symbol": "console.log"}])
    project.write("web/a.ts", "")
    project.commit("Record")
    agent = ClaudeHook(project)
    agent.read("web/a.ts")
    run_a_script(agent)
    project.write("web/a.ts", LOGS)
    assert "a.ts:1" in agent.stop().send_back


def test_a_popped_stash_does_not_count(project, agent):
    project.write("src/a.ts", LOGS)
    project.git("stash", "--quiet")
    run_a_script(agent, "git stash pop")
    project.git("stash", "pop")
    assert agent.stop().raw == ""


def test_an_overridden_pause_does_not_count(project, agent):
    run_a_script(agent)
    assert agent.write("src/a.ts", LOGS).denial
    assert agent.write("src/a.ts", LOGS).denial == ""
    project.write("src/a.ts", LOGS)
    assert agent.stop().raw == ""


def test_a_question_is_not_taken_for_consent(project, agent):
    project.record("ask-first", rejects=["lodash"], enforce="ask")
    project.commit("Record")
    run_a_script(agent)
    assert agent.bash("npm install lodash").question
    project.write("package.json", '{"dependencies": {"lodash": "4"}}')

    told = agent.stop()
    assert (told.send_back, "this turn left package.json:1" in told.notice) == ("", True)

    run_a_script(agent)
    project.write("web/package.json", '{"dependencies": {"lodash": "4"}}')
    assert "web/package.json:1" in agent.stop().send_back


def test_an_mcp_tools_write_counts(project, agent):
    agent.prompt("Go on")
    agent.tool("mcp__files__write_file", path="src/a.ts")
    project.write("src/a.ts", LOGS)
    assert "src/a.ts:1" in agent.stop().send_back


def test_so_does_that_of_a_monitored_command_or_of_a_tool_that_we_cannot_read(project, agent):
    for name, tool, arguments in (
        ("monitor", "Monitor", {"command": "node watch.js"}),
        ("unknown", "MultiEdit", {"edits": []}),
        ("misfit", "Edit", {"file_path": "src/a.ts", "old_string": "not there", "new_string": "x"}),
    ):
        agent.prompt("Go on")
        agent.tool(tool, **arguments)
        project.write(f"src/{name}.ts", LOGS)
        assert f"src/{name}.ts:1" in agent.stop().send_back


def test_a_message_typed_while_the_agent_works_continues_the_turn(project, agent):
    agent.shared["prompt_id"] = "first"
    run_a_script(agent)
    project.write("src/a.ts", LOGS)
    agent.prompt("And be quick")
    assert "src/a.ts:1" in agent.stop().send_back

    project.write("src/b.ts", LOGS)  # the user cuts the turn off, and edits
    agent.shared["prompt_id"] = "second"
    run_a_script(agent)
    assert agent.stop().raw == ""


def test_a_background_subagents_work_is_judged_when_it_reports_back(project, agent):
    agent.prompt("Delegate it")
    assert agent.stop().raw == ""
    subagent = ClaudeHook(project, agent_id="a1")
    subagent.bash("node codemod.js")
    project.write("src/a.ts", LOGS)
    assert subagent.stop().raw == ""
    agent.prompt("<task-notification>\n<status>completed</status>\n</task-notification>")
    assert "src/a.ts:1" in agent.stop().send_back


def test_another_hooks_send_back_does_not_use_up_ours(project, agent):
    run_a_script(agent)
    project.write("src/a.ts", LOGS)
    assert agent.stop(was_sent_back=True).send_back
    project.write("src/b.ts", LOGS)
    assert agent.stop(was_sent_back=True).send_back == ""


@pytest.mark.parametrize("at_once", [1, 3])
def test_hooks_that_are_installed_several_times_answer_once(project, agent, at_once):
    run_a_script(agent)
    project.write("src/a.ts", LOGS)
    with ThreadPoolExecutor(at_once) as pool:
        (first,) = (reply for reply in pool.map(agent.stop, [False] * 3) if reply.raw)
        (last,) = (reply for reply in pool.map(agent.stop, [True] * 3) if reply.raw)
    assert first.send_back
    assert (last.send_back, "this turn left src/a.ts:1" in last.notice) == ("", True)


def test_a_session_whose_prompt_was_not_seen_is_judged(project, agent):
    agent.start()
    agent.bash("node codemod.js")
    project.write("src/a.ts", LOGS)
    assert agent.stop().send_back


def test_a_finding_that_comes_back_in_a_later_turn_goes_to_the_user(project, agent):
    for is_first in (True, False):
        project.write("src/a.ts", "")
        run_a_script(agent)
        project.write("src/a.ts", LOGS)
        reply = agent.stop()
        assert (bool(reply.send_back), bool(reply.notice)) == (is_first, not is_first)


def test_a_turn_that_only_looks_starts_no_git(project, agent):
    agent.start()
    (project.bin / "git").unlink(missing_ok=True)
    run_a_script(agent, "ls src && git status")
    agent.read("src/a.ts")
    agent.tool("mcp__ruledout__decisions_check")
    project.write("src/a.ts", LOGS)
    assert agent.stop().raw == ""


def test_it_can_be_turned_off(project, agent):
    project.write(".ruledout.toml", "end_of_turn = false\n")
    run_a_script(agent)
    project.write("src/a.ts", LOGS)
    assert agent.stop().raw == ""


def test_a_generator_may_write_a_protected_path_unless_the_check_says_not(project, agent):
    project.record("paths", forbid=[{"edit": "src/**"}, {"create": "/*.md", "generated": False}])
    run_a_script(agent)
    project.write("src/a.ts", "")
    project.write("SUMMARY.md", "")
    told = agent.stop().send_back
    assert "SUMMARY.md" in told
    assert "src/a.ts" not in told


def test_a_change_without_its_companion_is_found_after_plain_edits(project, agent):
    project.record("both", forbid=[{"change": "db/postgres/**", "without": "db/sqlite/**"}])
    agent.prompt("Add a migration")
    assert agent.write("db/postgres/1.sql", "").denial == ""
    project.write("db/postgres/1.sql", "")
    assert "changing `db/postgres/**` without `db/sqlite/**`" in agent.stop().send_back
    project.write("db/sqlite/1.sql", "")
    assert agent.stop(was_sent_back=True).raw == ""


def test_a_changed_file_that_cannot_be_read_is_named_to_the_user(project, agent):
    run_a_script(agent)
    project.write("src/a.ts", f"{LOGS}\0")
    project.write("src/harmless.ts", "\0")

    reply = agent.stop()

    assert reply.send_back == ""
    assert reply.notice == 'ruledout could not check src/a.ts against "No console": it holds a NUL byte.'


def test_in_a_large_tree_new_and_staged_files_are_seen_and_gits_own_index_is_left_alone(project, agent):
    for number in range(1200):
        project.write(f"fixtures/{number % 20}/{number}-{'long' * 45}.txt", "")
    project.commit("Grow")
    (project.root / "empty").mkdir()
    hook = project.write(".git/hooks/post-index-change", "#!/bin/sh\necho >> ran\n")
    hook.chmod(0o755)
    index = (project.root / ".git/index").read_bytes()
    run_a_script(agent)
    project.write("empty/a.ts", LOGS)
    assert "empty/a.ts:1" in agent.stop().send_back
    agent.stop(was_sent_back=True)
    assert (project.root / ".git/index").read_bytes() == index
    assert not (project.root / "ran").exists()

    hook.unlink()
    project.git("add", "--all")
    run_a_script(agent)
    project.write("fixtures/7/b.ts", LOGS)
    project.commit("Log")
    project.write("src/a.ts", LOGS)
    told = agent.stop().send_back
    assert ("fixtures/7/b.ts:1" in told, "src/a.ts:1" in told, "empty" in told) == (True, True, False)
    assert len(list(project.root.glob(".git/ruledout/index-*"))) == 1
