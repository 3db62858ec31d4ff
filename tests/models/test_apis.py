"""Choosing a model, and the API back ends through their real SDKs."""

import json

import pytest

from tests.models.conftest import ANSWER, ASK, CUT_OFF, REFUSAL, never_answers
from tests.support.scripted_model import Failure


@pytest.fixture
def project(project, model):
    project.extra_env |= {
        "OPENAI_BASE_URL": f"{model.url}/v1",
        "ANTHROPIC_BASE_URL": model.url,
        "ANTHROPIC_API_KEY": "dummy-key",
    }
    return project


def test_the_flag_wins_then_the_variable_then_the_config_then_what_is_there(project, model):
    model.queue(ANSWER, f"```json\n{json.dumps(ANSWER)}\n```", ANSWER, ANSWER)
    variable = {"RULEDOUT_MODEL": "OpenAI:qwen3:8b"}

    project.run(*ASK)
    project.write(".ruledout.toml", 'model = "haiku"')
    project.run(*ASK)
    project.run(*ASK, env=variable)
    project.run(*ASK, "--model", "openai:flag", env=variable)

    default, configured, from_variable, flagged = (request.body for request in model.requests)
    assert default["model"].startswith("claude-sonnet")
    assert configured["model"].startswith("claude-haiku")
    assert (from_variable["model"], flagged["model"]) == ("qwen3:8b", "flag")
    schema = default["output_config"]["format"]["schema"]
    assert (schema["required"], schema["additionalProperties"]) == (list(ANSWER), False)
    assert flagged["response_format"]["json_schema"] == {"name": "reply", "schema": schema, "strict": True}
    assert project.read(".git/ruledout/ledger.tsv").count("\tmodel_call\t") == 4


@pytest.mark.parametrize(
    "name", ["--dangerously-skip-permissions", "codex:-c", "claude:a&calc", "openai", "sh:id"]
)
def test_a_clones_config_names_a_model_and_nothing_else(project, name):
    project.write(".ruledout.toml", f'model = "{name}"')

    assert "which names no model" in project.run(*ASK, exits=1).stderr


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("", "--ask needs a model"),
        ("none", "--ask needs a model"),
        ("codex", "`codex` is not on PATH"),
        ("anthropic", "Set ANTHROPIC_API_KEY"),
    ],
)
def test_a_model_that_is_not_there_names_the_cure(project, name, message):
    del project.extra_env["ANTHROPIC_API_KEY"]

    assert message in project.run(*ASK, "--model", name, exits=1).stderr


def test_a_cli_runs_outside_the_repository_with_our_hooks_silenced(project):
    broken_cli = '#!/bin/sh\necho "nested=$RULEDOUT_NESTED in $PWD" >&2\nexit 1\n'
    project.write(project.bin / "claude", broken_cli).chmod(0o755)

    message = project.run(*ASK, exits=1).stderr

    assert message.startswith("Error: Model claude: the call failed (nested=1 in /")
    assert str(project.root) not in message


@pytest.mark.parametrize("backend", ["anthropic", "openai"])
def test_a_missing_extra_is_named(project, backend):
    project.write(project.home / f"{backend}.py", "raise ImportError")

    done = project.run(*ASK, "--model", f"{backend}:x", env={"PYTHONPATH": str(project.home)}, exits=1)

    assert f"ruledout[{backend}]" in done.stderr


@pytest.mark.parametrize(
    ("backend", "reply", "message"),
    [
        ("anthropic", Failure(401), "not logged in"),
        ("openai", Failure(429), "rate limit reached"),
        ("anthropic", REFUSAL, "refused to answer"),
        ("openai", REFUSAL, "refused to answer"),
        ("anthropic", CUT_OFF, "the reply was cut off"),
        ("openai", CUT_OFF, "the reply was cut off"),
    ],
)
def test_each_failure_has_its_message(project, model, backend, reply, message):
    model.queue(reply, reply)

    done = project.run(*ASK, "--model", f"{backend}:x", exits=1)

    assert done.stderr.startswith(f"Error: Model {backend}:x: {message}")
    assert done.stdout == ""


def test_a_reply_that_breaks_the_schema_is_refused(project, model):
    model.queue({**ANSWER, "sources": "all of them"})

    assert "Expected `array`, got `str`" in project.run(*ASK, "--model", "openai:x", exits=1).stderr


def test_a_silent_server_times_out(project, model):
    model.queue(*[never_answers] * 2)

    done = project.run(*ASK, "--model", "openai:x", env={"RULEDOUT_MODEL_TIMEOUT": "1"}, exits=1)

    assert "timed out after 1 s" in done.stderr
