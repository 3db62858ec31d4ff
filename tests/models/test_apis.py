"""Choosing a model, and the API back ends through their real SDKs."""

import json
import os
from contextlib import nullcontext

import pytest

from ruledout.models.ask import _decode
from ruledout.models.backend import ModelError, Request
from ruledout.models.cut_prompts import check_read_whole
from tests.models.conftest import ANSWER, ASK, CUT_OFF, REFUSAL, Amended, never_answers
from tests.support.scripted_model import Failure

CODE = "+    total = price_in_cents(order) * quantity\n" * 850  # 39 KB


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
    assert project.read(project.state / "ledger.tsv").count("\tmodel_call\t") == 4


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


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for `claude` is a shell script")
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


def with_content(content):
    return Amended({"choices": [{"message": {"content": content}, "finish_reason": "stop"}]})


def test_a_compatible_servers_parts_and_reasoning_are_read(project, model):
    thinking = {"type": "thinking", "thinking": [{"type": "text", "text": "Hm."}]}
    half = len(text := json.dumps(ANSWER)) // 2
    parts = [thinking, {"type": "text", "text": text[:half]}, {"type": "text", "text": text[half:]}]
    model.queue(with_content(parts), f'<think>\nMaybe {{"answer": 1}}.\n</think>\n\n```json\n{text}\n```')

    for _ in range(2):
        assert project.run(*ASK, "--model", "openai:x").stdout.startswith("It lost sessions.")


@pytest.mark.parametrize(
    ("reply", "answer"),
    [
        ('Its tag was in the template.</think>{"answer": "Yes"}', "Yes"),
        ('{"answer": "Strip </think> tags"}', "Strip </think> tags"),
    ],
)
def test_only_leading_reasoning_is_dropped(reply, answer):
    assert _decode(reply, dict) == {"answer": answer}


@pytest.mark.parametrize(
    ("backend", "reply", "message"),
    [
        ("anthropic", Amended({"stop_reason": "schema_enforcement_failed"}), "(schema_enforcement_failed)"),
        ("openai", "<think>And on it went", "the reply was cut off"),
        ("openai", Amended({"choices": [{"finish_reason": "stop"}]}), "did not answer as OpenAI's API does"),
        ("openai", Amended({"usage": {"prompt_tokens": 300}}), "the server read only 300 tokens"),
        ("anthropic", Amended({"usage": {"input_tokens": 300}}), "the server read only 300 tokens"),
    ],
)
def test_a_reply_that_only_looks_whole_is_a_failure(project, model, backend, reply, message):
    model.queue(reply)

    done = project.run(*ASK[:-1], "Why not? " * 500, "--model", f"{backend}:x", exits=1)

    assert message in done.stderr
    assert done.stdout == ""


@pytest.mark.parametrize(
    ("prompt", "tokens", "is_ollama", "is_cut"),
    [
        (CODE, 2050, False, True),
        (CODE, 4096, False, True),
        (CODE, len(CODE) // 4, True, False),
        (CODE[:18_000], 4095, True, True),
        (CODE[:16_000], 4095, False, False),
        ("会话不要用缓存。" * 2000, 2050, False, True),
        (CODE, None, False, False),
        (CODE, 0, False, False),
    ],
    ids=range(8),
)
def test_a_cut_prompt_is_known_by_the_servers_count(prompt, tokens, is_ollama, is_cut):
    with pytest.raises(ModelError, match="OLLAMA_CONTEXT_LENGTH") if is_cut else nullcontext():
        check_read_whole(Request(instructions="", prompt=prompt), tokens, is_ollama=is_ollama)


def test_a_reply_that_breaks_the_schema_is_refused(project, model):
    model.queue({**ANSWER, "sources": "all of them"})

    assert "Expected `array`, got `str`" in project.run(*ASK, "--model", "openai:x", exits=1).stderr


def test_a_silent_server_times_out(project, model):
    model.queue(*[never_answers] * 2)

    done = project.run(*ASK, "--model", "openai:x", env={"RULEDOUT_MODEL_TIMEOUT": "1"}, exits=1)

    assert "timed out after 1 s" in done.stderr
