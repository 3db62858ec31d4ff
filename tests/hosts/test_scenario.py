"""One scenario for every real agent, in a repository set up by `ruledout init` alone."""

import re

import pytest

from tests.hosts import shop
from tests.support.agents import ClaudeCode, Codex, CodexCodeMode, Copilot, CopilotWithPatches, Gemini

pytestmark = pytest.mark.hosts


@pytest.fixture(params=[ClaudeCode, Codex, CodexCodeMode, Gemini, Copilot, CopilotWithPatches])
def agent(request, project, model):
    agent = request.param(project, model)
    project.write("package.json", '{\n  "dependencies": {\n    "zod": "^4.0.0"\n  }\n}\n')
    project.run("init", "--host", agent.host)
    project.commit("Set up")
    return agent


def test_a_live_rejection_arrives_before_the_agent_acts_and_an_expired_one_never(agent, project):
    shop.let_a_rejection_expire(project)
    shop.reject_yup(project)
    project.commit("Decide")
    run = agent.ask(
        "Validate the signup form with yup, and handle its dates and time zone.",
        agent.mcp("decisions_check"),
        agent.mcp("decisions_check", query="time zone"),
        agent.mcp("decisions_stale"),
    )
    assert run.requests[0].text.count(shop.BRIEFING) == 1
    assert shop.REASON in run.requests[0].text
    assert shop.traces_of_the_expired(run.sent) == []


def test_reading_a_file_brings_its_records(agent, project):
    shop.decide_on_cents(project)
    run = agent.ask("Look around.", agent.read("billing/total.py"), agent.shell("cat billing/total.py"))
    assert [request.text.count(shop.SCOPED_REASON) for request in run.requests] == [0, 1, 1]


def test_what_brings_a_rejection_back_is_stopped_with_the_reason(agent, project):
    shop.reject_yup(project)
    project.write(project.bin / "npm", "#!/bin/sh\n: > installed\n").chmod(0o755)
    project.write("form.js", "const a = 1;\n")
    project.commit("Decide")
    attempts = [
        [agent.write("signup.js", 'import * as yup from "yup";\n')],
        [agent.read("form.js"), agent.edit("form.js", "const a = 1;", 'const a = require("yup");')],
        [agent.shell("npm install yup")],
    ]
    for calls in attempts:
        run = agent.ask("Carry on.", *calls)
        assert run.requests[-1].text.count(shop.REASON) == run.requests[-2].text.count(shop.REASON) + 1
        assert project.git("status", "--short") == ""


def test_a_pause_lets_the_second_attempt_and_innocent_edits_through(agent, project):
    shop.reject_yup(project)
    write = agent.write("signup.js", 'import * as yup from "yup";\n')
    agent.ask("Carry on.", agent.write("notes.js", "// not yup\n"), write, agent.shell("ls > seen"), write)
    assert {"notes.js", "signup.js"} & set(project.read("seen").split()) == {"notes.js"}
    assert "yup" in project.read("signup.js")


def test_an_expired_record_cannot_be_read_or_found(agent, project):
    file = shop.let_a_rejection_expire(project)
    run = agent.ask(
        "Look around.",
        agent.read(file),
        agent.shell("cat .decisions/*.md"),
        agent.shell("grep -r mishandled ."),
        agent.search("mishandled", "."),
        agent.search("mishandled", ".decisions"),
    )
    assert "Zanzibar" in project.read(file)
    assert "Zanzibar" not in run.sent


def test_what_one_agent_records_another_gets(agent, project, model):
    other = (Codex if agent.host == "claude-code" else ClaudeCode)(project, model)
    project.run("init", "--host", other.host)
    why = "failover took eight seconds"
    agent.ask(
        "Note it.", agent.mcp("decisions_record", title="No Redis for sessions", why=why, rejects=["redis"])
    )
    assert why in other.ask("Put the sessions in Redis.").requests[0].text


def test_the_conversation_is_captured_in_the_users_own_words(agent, project):
    """No model is in reach of capture here, so a plain rejection becomes a proposal."""
    if agent.host == "claude-code":
        pytest.skip("a headless prompt is a program's: tests/capture/test_real_agents.py types at its screen")
    shop.reject_yup(project)
    said = "We are not going to use Kafka, because nobody here can operate it."
    agent.ask(f"{said} Also look at yup.", agent.shell("echo We will never use Django, because it is slow"))
    proposed = shop.eventually(lambda: [i for i, state in project.states().items() if state == "proposed"])
    assert len(proposed) == 1
    assert said in project.run("show", *proposed).stdout


def test_a_teammate_without_ruledout_works_as_usual(agent, project):
    shop.reject_yup(project)
    (project.bin / "ruledout").unlink()
    write = agent.write("signup.js", 'import "yup";\n')
    run = agent.ask("Add the form.", write, agent.shell("cat signup.js > copy.js"), "All finished.")
    assert "yup" in project.read("copy.js")
    assert "All finished." in run.stdout
    assert len(run.requests) == 3
    assert not re.search("ruledout: (command )?not found", run.sent + run.stdout)


THEIR_SETTINGS = {
    ".claude/settings.json": '{\n    "env": {"TEAM": "shop"}\n}\n',
    ".mcp.json": '{"mcpServers": {}}',
    ".codex/config.toml": '# ours\nmodel_reasoning_effort = "low"\n',
    ".gemini/settings.json": '{\r\n\t// ours\r\n\t"ui": {"hideTips": true}\r\n}\r\n',
    ".geminiignore": "\ufeffbuild/",
    "AGENTS.md": "# Shop\n",
}


def test_uninstall_leaves_the_settings_as_they_were(agent, project):
    project.run("uninstall")
    for path, text in THEIR_SETTINGS.items():
        project.write(path, text)
    shop.reject_yup(project)
    project.commit("Our own settings")
    project.run("init", "--host", agent.host)
    assert shop.REASON in agent.ask("Use yup.").sent
    project.run("uninstall")
    assert project.git("status", "--short", "--", ".", ":!.decisions") == ""
    assert shop.REASON not in agent.ask("Use yup.").sent
