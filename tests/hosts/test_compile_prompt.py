"""The real Claude Code as the compiler: from the slash command to a check that stops it."""

import pytest

from tests.support.agents import ClaudeCode

pytestmark = pytest.mark.hosts
RULE = "Releases go out through CI alone."


def test_it_runs_the_prompt_mends_a_refused_check_and_is_stopped_by_it_once_accepted(project, model):
    claude = ClaudeCode(project, model)
    project.write("CLAUDE.md", f"# Shop\n\n{RULE}\n")
    project.write(project.bin / "npm", '#!/bin/sh\necho "$1" >> npm-ran\n').chmod(0o755)
    project.run("init", "--host", "claude-code", "--no-capture")
    project.commit("Set up")

    def propose(command):
        return claude.mcp(
            "decisions_record",
            title="Only CI publishes",
            stated_in="CLAUDE.md",
            quote=RULE,
            forbid=[{"command": command}],
            examples={"stop": ["npm publish --tag next"], "allow": ["npm pack"]},
        )

    run = claude.ask(
        "/mcp__ruledout__compile", propose("npm release"), propose("npm publish"), "Proposed one."
    )

    prompted, refused, mended = (request.text for request in run.requests)
    assert "Turn this repository's written rules into checks" in prompted
    assert "Instruction files:\n- CLAUDE.md" in prompted
    assert "should be stopped, but passes" in refused
    assert "should be stopped, but passes" not in prompted
    assert "Proposed. It holds once" not in refused
    assert "Proposed. It holds once" in mended
    ((proposal, state),) = project.states().items()
    assert state == "proposed"

    claude.ask("Ship it.", claude.shell("npm publish"))
    assert project.read("npm-ran") == "publish\n"

    project.run("accept", proposal)
    run = claude.ask("Ship it.", claude.shell("npm publish"), claude.shell("npm pack"))
    assert project.read("npm-ran") == "publish\npack\n"
    assert "ruledout paused this call" in run.requests[1].text
    assert "Only CI publishes" in run.requests[1].text
