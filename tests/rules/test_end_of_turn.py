"""What a turn changes unseen is held against the records when the agent stops."""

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


def test_an_mcp_tools_write_counts(project, agent):
    agent.prompt("Go on")
    agent.tool("mcp__files__write_file", path="src/a.ts")
    project.write("src/a.ts", LOGS)
    assert "src/a.ts:1" in agent.stop().send_back


def test_a_turn_that_only_looks_starts_no_git(project, agent):
    agent.start()
    (project.bin / "git").unlink(missing_ok=True)
    run_a_script(agent, "ls src && git status")
    agent.read("src/a.ts")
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
