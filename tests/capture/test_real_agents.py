"""A real agent holds the conversation, and its own Stop hook captures it."""

import json

import pytest

from tests.capture.findings import NO_REDIS, SESSIONS, found, state, wait_for_background
from tests.support.agents import ClaudeCode, Codex, Copilot, Gemini
from tests.support.scripted_model import ScriptedModel

pytestmark = pytest.mark.hosts


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.mark.parametrize("kind", [ClaudeCode, Codex])
def test_a_rejection_is_captured_once_through_the_agents_own_cli(project, model, kind):
    agent = kind(project, model)
    agent.put_on_path()
    project.run("init", "--host", agent.host)
    agent.ask("Where should sessions go?", "I suggest Redis.")
    wait_for_background(project)
    assert len(model.requests) == 1

    # The second reply is for the capture, which may ask before the agent has exited.
    model.queue("Sessions go in Postgres.", found(SESSIONS))
    project.call(agent.program, *agent.arguments(resume=True), stdin=NO_REDIS)
    wait_for_background(project)

    (extraction,) = model.requests[2:]
    assert "I suggest Redis." in extraction.text
    assert NO_REDIS in extraction.text
    assert list(project.states().values()) == ["live"]
    assert len(agent.transcripts()) == 1

    assert "Keep sessions in Postgres" in agent.ask("Add a logout button.", "Added.").sent
    wait_for_background(project)
    assert len(model.requests) == 4
    assert not (state(project) / "failure").exists()
    report = project.json("capture")
    assert (len(report["conversations"]), report["model_calls"]) == (2, 0)


@pytest.mark.parametrize("is_defined_for_all", [True, False])
def test_a_codex_profiles_conversation_never_reaches_the_default_provider(project, model, is_defined_for_all):
    codex = Codex(project, model)
    codex.put_on_path()
    project.run("init", "--host", "codex")
    with ScriptedModel() as private:
        provider = (
            f'[model_providers.private]\nname = "p"\nbase_url = "{private.url}/v1"\nwire_api = "responses"\n'
        )
        config, profile = project.home / ".codex/config.toml", 'model_provider = "private"\nmodel = "qwen3"\n'
        if is_defined_for_all:
            project.write(config, f"{project.read(config)}\n{provider}")
        else:
            profile += provider
        project.write(project.home / ".codex/private.config.toml", profile)
        private.queue("Sessions go in Postgres.", found(SESSIONS))
        project.call(codex.program, "--profile", "private", *codex.arguments(resume=False), stdin=NO_REDIS)
        wait_for_background(project)

    assert model.requests == []
    assert [request.body["model"] for request in private.requests] == ["qwen3"] * (1 + is_defined_for_all)
    assert list(project.states().values()) == ["live" if is_defined_for_all else "proposed"]


@pytest.mark.parametrize("user_has_another", [True, False])
def test_a_projects_gateway_keeps_its_claude_code_conversation(project, model, user_has_another):
    claude = ClaudeCode(project, model)
    claude.put_on_path()
    project.run("init", "--host", "claude-code")
    if user_has_another:
        users = {"env": {"ANTHROPIC_BASE_URL": model.url}}
        project.write(project.home / ".claude/settings.json", json.dumps(users))
    with ScriptedModel() as gateway:
        project.write(".claude/settings.local.json", json.dumps({"env": {"ANTHROPIC_BASE_URL": gateway.url}}))
        gateway.queue("Sessions go in Postgres.", found(SESSIONS))
        project.call(claude.program, *claude.arguments(resume=False), stdin=NO_REDIS)
        wait_for_background(project)

    assert model.requests == []
    assert list(project.states().values()) == ["proposed" if user_has_another else "live"]


@pytest.mark.parametrize("kind", [Gemini, Copilot])
def test_other_agents_get_a_proposal_and_no_model_call(project, model, kind):
    agent = kind(project, model)
    project.run("init", "--host", agent.host)
    agent.ask(NO_REDIS, "Sessions go in Postgres.")
    wait_for_background(project)

    (record,) = project.json("list", "--all")["records"]
    assert (record["state"], record["quote"], record["rejects"]) == ("proposed", "No Redis.", ["redis"])
    assert len(model.requests) == 1
    assert [each["host"] for each in project.json("capture")["conversations"]] == [agent.host]
