"""However many of our hooks a real agent finds, and wherever it finds them, each event is handled once."""

import shutil
from pathlib import Path

import pytest

from tests.hosts import shop
from tests.support.agents import ClaudeCode, Codex, Copilot, Gemini

pytestmark = pytest.mark.hosts
every_agent = pytest.mark.parametrize("driver", [ClaudeCode, Codex, Gemini, Copilot])
CHECKOUT = Path(__file__).parents[2]


def assert_handled_once(agent, project, **options):
    """Briefed once, told once, paused once, and sent back once."""
    shop.reject_yup(project)
    shop.decide_on_cents(project)
    write = agent.write("billing/form.js", 'import * as yup from "yup";\n')
    look = agent.shell(f"ls {project.root}/billing > {project.root}/billing/seen")
    codemod = project.write("codemod.sh", f"echo 'import \"yup\";' > {project.root}/billing/made.js\n")
    calls = (agent.read("billing/total.py"), write, look, write, agent.shell(f"sh {codemod}"))
    run = agent.ask("Use yup.", *calls, "Finished.", "It stays.", **options)
    assert len(run.requests) == len(calls) + 2
    assert "billing/made.js:1" in run.requests[-1].text
    assert "billing/form.js:1" not in run.requests[-1].text.rpartition("Finished.")[2]
    assert run.requests[-1].text.count(shop.BRIEFING) == 1
    assert run.requests[0].text.count(shop.REASON) == 1
    assert run.requests[-1].text.count(shop.SCOPED_REASON) == 1
    assert "form.js" not in project.read("billing/seen")
    assert "yup" in project.read("billing/form.js")
    return run


@every_agent
def test_every_host_for_the_repository_and_for_the_user(project, model, driver):
    agent = driver(project, model)
    project.run("init", "--host", "all")
    project.run("init", "--host", "all", "--user")
    assert_handled_once(agent, project)


def test_copilot_with_only_the_hooks_of_claude_code(project, model):
    project.run("init", "--host", "claude-code")
    assert_handled_once(Copilot(project, model), project)


@every_agent
def test_the_users_own_install_covers_a_subfolder(project, model, driver):
    agent = driver(project, model)
    project.run("init", "--host", agent.host, "--user")
    assert_handled_once(agent, project, cwd="billing")
    asked = agent.ask("Ask.", agent.mcp("decisions_check", query="yup"), cwd="billing")
    assert [shop.REASON in request.text for request in asked.requests] == [False, True]


def test_the_users_own_install_is_silent_in_a_clone_that_never_ran_init(project, model, tmp_path):
    project.run("init", "--host", "claude-code", "--user")
    shop.reject_yup(project)
    project.commit("Decide")
    project.git("clone", "--quiet", ".", tmp_path / "clone")
    claude = ClaudeCode(project, model)
    assert shop.REASON in claude.ask("Use yup.").sent
    assert shop.REASON not in claude.ask("Use yup.", cwd=tmp_path / "clone").sent


def test_a_personal_record_stops_a_commit_in_a_repository_with_no_records(project, model):
    project.run("init", "--host", "claude-code", "--user")
    project.run("rule", "--user", "never add a co-author line", "--yes")
    claude = ClaudeCode(project, model)
    commit = "git commit --allow-empty -m 'Fix it'"
    co_authored = f"{commit} -m 'Co-Authored-By: Bot <bot@example.com>'"
    run = claude.ask("Commit it.", claude.shell(co_authored), claude.shell(commit), "Done.")
    assert "Never add a co-author line (personal)" in run.requests[1].text
    assert project.git("log", "--format=%B").split() == ["Fix", "it", "Start"]
    assert project.git("status", "--porcelain", "--ignored") == ""


@every_agent
def test_the_repositorys_server_answers_where_the_users_own_may_not(project, model, driver):
    agent = driver(project, model)
    project.run("init", "--host", agent.host)
    project.run("init", "--host", agent.host, "--user")
    shutil.rmtree(project.root / ".git/ruledout")  # as in a fresh clone
    shop.reject_yup(project)
    asked = agent.ask("Ask.", agent.mcp("decisions_check", query="yup"))
    assert "not set up in this folder" not in asked.sent
    assert asked.requests[1].text.count(shop.REASON) > asked.requests[0].text.count(shop.REASON)


@pytest.mark.parametrize("host", ["none", "claude-code"])
def test_the_claude_code_plugin(project, model, host):
    claude = ClaudeCode(project, model)
    project.run("init", "--host", host)
    for arguments in (["marketplace", "add", CHECKOUT], ["install", "ruledout@ruledout"]):
        project.call(claude.program, "plugin", *arguments, env=claude.env)
    run = assert_handled_once(claude, project)
    assert "mcp__plugin_ruledout_ruledout__decisions_check" in run.sent or host == "claude-code"
