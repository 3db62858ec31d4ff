"""A real agent holds the conversation, and its own hooks have it captured."""

import json

import pytest

from tests.capture.findings import (
    NO_REDIS,
    SESSIONS,
    background_processes,
    found,
    state,
    wait_for_background,
    wait_until,
)
from tests.support.agents import ClaudeCode, Codex, CodexCodeMode, Copilot, Gemini
from tests.support.scripted_model import ScriptedModel
from tests.support.sittings import Sitting

pytestmark = pytest.mark.hosts


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


def capture_calls(model):
    return [request for request in model.requests if "You keep the decision log" in request.text]


@pytest.mark.parametrize("kind", [ClaudeCode, CodexCodeMode])
def test_several_turns_with_a_change_of_mind_leave_one_record_from_one_call(project, model, kind):
    agent = kind(project, model)
    agent.put_on_path()
    project.extra_env["RULEDOUT_CAPTURE_IDLE"] = ""
    project.run("init", "--host", agent.host)
    with Sitting(agent) as sitting:
        sitting.say("Where should sessions go?", "I suggest Redis.")
        sitting.say("Fine, always use Redis.", "They go in Redis, then.")
        sitting.say(NO_REDIS, "Sessions go in Postgres.")
        assert capture_calls(model) == []
        model.usual_reply = found(SESSIONS)
    wait_for_background(project)

    (call,) = capture_calls(model)
    assert "Fine, always use Redis." in call.text
    assert NO_REDIS in call.text
    assert list(project.states().values()) == ["live"]
    assert len(agent.transcripts()) == 1
    wait_until(lambda: not background_processes(project))
    assert not (state(project) / "failure").exists()
    assert project.json("capture")["model_calls"] == 0
    assert "Keep sessions in Postgres" in agent.ask("Add a logout button.", "Added.").sent


def test_what_a_program_tells_claude_code_is_not_taken_for_a_persons_words(project, model):
    claude = ClaudeCode(project, model)
    claude.put_on_path()
    project.run("init", "--host", "claude-code")
    claude.ask(NO_REDIS, "Sessions go in Postgres.")
    wait_for_background(project)
    assert (capture_calls(model), project.states()) == ([], {})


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
        project.extra_env["RULEDOUT_CAPTURE_IDLE"] = ""
        with Sitting(claude, answered_by=gateway) as sitting:
            sitting.say(NO_REDIS, "Sessions go in Postgres.")
            gateway.usual_reply = found(SESSIONS)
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


def test_a_rule_that_was_rewound_in_codex_is_not_recorded_and_those_around_it_are(project, model):
    agent = CodexCodeMode(project, model)
    project.extra_env["RULEDOUT_CAPTURE_IDLE"] = ""
    project.run("init", "--host", agent.host)
    with Sitting(agent) as sitting:
        sitting.say("Never use yup.", "I will keep yup out.")
        sitting.say("Never use Celery.", "A table it is.")
        sitting.rewind()
        sitting.say("Never use moment.", "I will keep moment out.")
    wait_for_background(project)

    records = project.json("list", "--all")["records"]
    assert sorted(name for record in records for name in record["rejects"]) == ["moment", "yup"]
