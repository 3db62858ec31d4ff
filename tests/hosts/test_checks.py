"""Checks, `ask` and the end of the turn, in every real agent."""

import pytest

from ruledout.hosts.conversations import Bookmark, Transcript
from tests.hosts import shop
from tests.support.agents import ClaudeCode, Codex, CodexCodeMode, Copilot, Gemini

pytestmark = pytest.mark.hosts
SEND_BACK = "ruledout: before you finish"
LOGS = "console.log(1);\n"
# From the user, this would be captured as a decision. A send-back quotes it.
LOGS_REASON = "We are not going to use Winston, because nobody here can configure it."


@pytest.fixture(params=[ClaudeCode, Codex, CodexCodeMode, Gemini, Copilot])
def agent(request, project, model):
    agent = request.param(project, model)
    project.run("init", "--host", agent.host)
    project.record("no-console", f"## Why\n{LOGS_REASON}\n", forbid=[{"symbol": "console.log"}])
    return agent


def told_at(run, text):
    """The numbers of the requests that brought the text anew. Claude Code puts a send-back twice into one."""
    counts = [0, *(request.text.count(text) for request in run.requests)]
    return [number for number in range(len(run.requests)) if counts[number + 1] > counts[number]]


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
    asked = [5] if agent.host in ("claude-code", "copilot") else []
    assert told_at(run, "needs a person's consent") == asked
    assert told_at(run, "ruledout paused this call") + asked == [2, 3, 4, 5]

    assert project.read("second.js") == LOGS
    assert len(run.requests) == 9
    assert told_at(run, SEND_BACK) == told_at(run, "first.js:1") == [7]
    assert 7 in told_at(run, LOGS_REASON)
    assert "It stays." in run.stdout

    messages = Transcript(str(agent.transcripts()[0])).messages(Bookmark())
    typed = [] if agent.host == "claude-code" else [said]  # its headless prompt is a program's
    assert [message.text for message in messages if message.by_user] == typed
    if typed:
        (proposal,) = shop.eventually(
            lambda: [i for i, state in project.states().items() if state == "proposed"]
        )
        assert "kafka" in proposal


def test_an_mcp_tools_write_sends_the_agent_back_once(agent, project):
    agent.add_file_server()
    save = agent.mcp("save", server="files", path=str(project.root / "a.js"), text=LOGS)
    run = agent.ask("Carry on.", save, "Finished.", "It stays.")
    assert len(run.requests) == 3
    assert told_at(run, SEND_BACK) == told_at(run, "a.js:1") == [2]
