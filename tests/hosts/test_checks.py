"""Checks, `ask` and the end of the turn, in every real agent."""

import pytest

from ruledout.hosts.conversations import Bookmark, Transcript
from tests.hosts import shop
from tests.support.agents import ClaudeCode, Codex, CodexCodeMode, Copilot, CopilotWithPatches, Gemini

pytestmark = pytest.mark.hosts
SEND_BACK = "ruledout: before you finish"
LOGS = "console.log(1);\n"
# From the user, this would be captured as a decision. A send-back quotes it.
LOGS_REASON = "We are not going to use Winston, because nobody here can configure it."


@pytest.fixture(params=[ClaudeCode, Codex, CodexCodeMode, Gemini, Copilot, CopilotWithPatches])
def agent(request, project, model):
    agent = request.param(project, model)
    project.run("init", "--host", agent.host)
    project.record("no-console", f"## Why\n{LOGS_REASON}\n", forbid=[{"symbol": "console.log"}])
    return agent


def times_sent(run, text):
    """How many times the text was new to each request."""
    counts = [request.text.count(text) for request in run.requests]
    return [now - before for before, now in zip([0, *counts], counts, strict=False)]


def test_what_is_forbidden_does_not_happen_and_a_scripts_write_sends_the_agent_back_once(agent, project):
    project.record("pnpm-only", forbid=[{"command": "npm install"}])
    project.record("generated", forbid=[{"edit": "api/**"}])
    project.record("private", forbid=[{"read": "prod.txt"}])
    project.record("releases", forbid=[{"command": "npm publish"}], enforce="ask")
    project.write(project.bin / "npm", '#!/bin/sh\necho "$1" >> npm-ran\n').chmod(0o755)
    project.write("api/client.js", "const a = 1;\n")
    project.write("prod.txt", "swordfish\n")
    project.write("codemod.sh", f"echo '{LOGS.strip()}' > \"$1.js\"\n")
    project.commit("Decide")
    said = "We are not going to use Kafka, because nobody here can operate it."

    run = agent.ask(
        said,
        agent.read("api/client.js"),
        agent.shell("npm install"),
        agent.edit("api/client.js", "const a = 1;", "const a = 2;"),
        agent.read("prod.txt"),
        agent.shell("npm publish"),
        agent.shell("npm test && sh codemod.sh first"),
        "Finished.",
        agent.shell("sh codemod.sh second"),
        "It stays.",
    )

    assert project.read("npm-ran") == "test\n"
    assert project.read("api/client.js") == "const a = 1;\n"
    assert "swordfish" not in run.sent
    is_a_pause = agent.host in ("codex", "gemini")
    assert times_sent(run, "ruledout paused this call") == [0, 0, 1, 1, 1, is_a_pause, 0, 0, 0]
    assert times_sent(run, "needs a person's consent")[5] == (not is_a_pause)

    assert project.read("second.js") == LOGS
    assert times_sent(run, SEND_BACK) == [0, 0, 0, 0, 0, 0, 0, 1, 0]
    assert times_sent(run, "first.js:1")[7] == times_sent(run, LOGS_REASON)[7] == 1
    assert "It stays." in run.stdout

    messages = Transcript(str(agent.transcripts()[0])).messages(Bookmark())
    assert [message.text for message in messages if message.by_user] == [said]
    (proposal,) = shop.eventually(lambda: [i for i, state in project.states().items() if state == "proposed"])
    assert "kafka" in proposal


def test_an_mcp_tools_write_sends_the_agent_back_once(agent, project):
    agent.add_file_server()
    save = agent.mcp("save", server="files", path=str(project.root / "a.js"), text=LOGS)
    run = agent.ask("Carry on.", save, "Finished.", "It stays.")
    assert times_sent(run, SEND_BACK) == times_sent(run, "a.js:1") == [0, 0, 1]
