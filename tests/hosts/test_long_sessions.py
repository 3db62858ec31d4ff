"""Subagents, resumed sessions and compaction in the real agents other than Claude Code."""

import json

import pytest

from tests.hosts import shop
from tests.support.agents import Codex, Copilot, Gemini
from tests.support.wire_formats import Call

pytestmark = pytest.mark.hosts


def set_up(driver, project, model):
    agent = driver(project, model)
    project.run("init", "--host", agent.host)
    shop.reject_yup(project)
    return agent


@pytest.mark.parametrize("driver", [Codex, Gemini, Copilot])
def test_a_resumed_session_keeps_its_prompt_and_its_one_briefing(project, model, driver):
    agent = set_up(driver, project, model)
    agent.ask("The first prompt.")
    resumed = agent.ask("The second prompt.", resume=True).requests[-1].text
    assert "The first prompt." in resumed
    assert resumed.count(shop.BRIEFING) == 1


def test_a_copilot_subagent_is_briefed(project, model):
    task = {"name": "count", "description": "Count", "prompt": "Count the forms.", "agent_type": "explore"}
    run = set_up(Copilot, project, model).ask("Delegate it.", Call("task", task))
    subagents = [request for request in run.requests if "Delegate it." not in request.text]
    assert shop.BRIEFING in subagents[0].text


def test_codex_is_briefed_again_after_it_compacts(project, model):
    codex = set_up(Codex, project, model)
    codex.ask("The first prompt.")
    settings = project.read(".codex/config.toml")
    project.write(".codex/config.toml", f"model_auto_compact_token_limit = 110\n{settings}")
    last = codex.ask("The second prompt.", "We said hello.", resume=True).requests[-1].text
    assert shop.BRIEFING in last.partition("We said hello.")[2]


def test_gemini_is_briefed_again_after_it_compresses(project, model):
    gemini = set_up(Gemini, project, model)
    gemini.ask("The first prompt. " + "Many words. " * 20_000)
    gemini.ask("The second prompt.", resume=True)
    settings = json.loads(project.read(".gemini/settings.json"))
    project.write(
        ".gemini/settings.json", json.dumps({**settings, "model": {"compressionThreshold": 0.00001}})
    )
    snapshot = "<state_snapshot>We said hello.</state_snapshot>"
    gemini.ask("The third prompt.", snapshot, snapshot, resume=True)
    project.write(".gemini/settings.json", json.dumps(settings))
    last = gemini.ask("The fourth prompt.", resume=True).requests[-1].text
    assert "The first prompt." not in last
    assert shop.BRIEFING in last.partition("The fourth prompt.")[2]
