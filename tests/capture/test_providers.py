"""A conversation goes to the provider that held it, or to no model."""

import json
import os

import pytest

from ruledout.capture import mailbox
from ruledout.hosts.conversations import Transcript
from tests.capture.findings import NO_REDIS, state, wait_for_background, wait_until
from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-ins for the CLIs are shell scripts")

GATEWAY = {"ANTHROPIC_BASE_URL": "https://gateway.example"}
PRIVATE = '[model_providers.private]\nbase_url = "https://llm.example/v1"\n'
STAND_IN = """#!/bin/sh
[ "$1" = features ] && exit 0
echo "$ANTHROPIC_BASE_URL $*" >> "$HOME/calls"
for word; do [ "$last" = --output-last-message ] && echo '{"decisions": []}' > "$word"; last=$word; done
echo '{"structured_output": {"decisions": []}}'
"""


@pytest.fixture
def project(project, monkeypatch):
    for name in os.environ:
        if name.startswith(("ANTHROPIC_", "CLAUDE_", "CODEX_", "OPENAI_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(project.home))
    for program in ("claude", "codex"):
        project.write(project.bin / program, STAND_IN).chmod(0o755)
    return project


def calls(project):
    file = project.home / "calls"
    return file.read_text().splitlines() if file.exists() else []


def codex_talk(project, provider, resumed_with=None):
    rows = [
        ("session_meta", {"id": provider, "cwd": str(project.root), "model_provider": provider}),
        ("turn_context", {"model": "qwen3"}),
        ("event_msg", {"thread_settings": {"model_provider_id": resumed_with or provider}}),
        ("event_msg", {"type": "user_message", "message": f"{NO_REDIS} Says {provider}."}),
    ]
    lines = "".join(json.dumps({"type": kind, "payload": payload}) + "\n" for kind, payload in rows)
    return project.write(project.home / f".codex/sessions/rollout-{provider}.jsonl", lines)


def stop(project, path, **env):
    payload = {"hook_event_name": "Stop", "cwd": str(project.root), "transcript_path": str(path)}
    project.run("hook", "claude-code", stdin=json.dumps(payload), env=env)


def test_codex_is_held_to_the_conversations_provider_and_model(project):
    project.run("init", "--host", "none")
    project.write(
        project.home / ".codex/config.toml", f'{PRIVATE}[profiles.private]\nmodel_provider = "private"'
    )
    stop(project, codex_talk(project, "private"))
    wait_for_background(project)
    (call,) = calls(project)
    assert '--model qwen3 -c model_provider="private"' in call


def test_a_provider_that_only_a_profile_knows_gets_no_model_and_the_user_hears_why(project):
    project.run("init", "--host", "none")
    project.write(project.home / ".codex/private.config.toml", f'model_provider = "private"\n{PRIVATE}')
    stop(project, codex_talk(project, "private"))
    wait_for_background(project)
    assert calls(project) == []
    assert list(project.states().values()) == ["proposed"]
    assert "cannot be sure to reach" in ClaudeHook(project).prompt("Hello.").notice


@pytest.mark.parametrize(
    ("files", "providers", "reached"),
    [
        ({}, ["openai"], ("openai", "")),
        ({}, ["ollama"], ("ollama", "qwen3")),
        ({"config.toml": f'model_provider = "private"\n{PRIVATE}'}, ["private"], ("private", "")),
        ({"config.toml": f'model_provider = "private"\n{PRIVATE}'}, ["openai"], ("openai", "qwen3")),
        ({}, ["given-with-a-flag"], None),
        ({}, [""], None),
        ({"config.toml": PRIVATE}, ["openai", "private"], None),
        ({"work.config.toml": 'openai_base_url = "https://llm.example"'}, ["openai"], None),
        ({"config.toml": PRIVATE, "work.config.toml": PRIVATE.replace("llm", "other")}, ["private"], None),
    ],
)
def test_codexs_providers(project, files, providers, reached):
    for name, text in files.items():
        project.write(project.home / ".codex" / name, text)
    model = Transcript(str(codex_talk(project, *providers))).provider().model
    assert (model and (model.provider, model.name)) == reached


@pytest.mark.parametrize(
    ("inherited", "settings", "reply", "is_reached"),
    [
        ({}, {}, {"model": "claude-opus-5-6"}, True),
        (GATEWAY, {".claude/settings.local.json": GATEWAY}, {"model": "glm-5"}, True),
        ({}, {"~": GATEWAY}, {}, True),
        ({"CLAUDE_CODE_USE_BEDROCK": "1"}, {}, {"id": "msg_bdrk_01"}, True),
        ({}, {".claude/settings.json": GATEWAY}, {}, False),
        (GATEWAY, {"~": {"ANTHROPIC_BASE_URL": "https://other.example"}}, {}, False),
        ({"CLAUDE_CODE_USE_VERTEX": "1"}, {"~": {"CLAUDE_CODE_USE_VERTEX": "0"}}, {}, False),
        ({}, {}, {"id": "msg_vrtx_01"}, False),
        ({}, {}, {"model": "glm-5"}, False),
    ],
)
def test_claude_codes_gateways_and_clouds(project, monkeypatch, inherited, settings, reply, is_reached):
    for name, value in inherited.items():
        monkeypatch.setenv(name, value)
    for file, variables in settings.items():
        path = project.home / ".claude/settings.json" if file == "~" else file
        project.write(path, json.dumps({"env": variables}))
    talk = Conversation(project).user(NO_REDIS).agent("", message={"content": "Fine.", **reply})
    assert (Transcript(str(talk.path)).provider().model is not None) == is_reached


def test_a_waiting_turn_is_left_to_a_process_of_its_own_session(project):
    project.run("init", "--host", "none")
    project.write(project.bin / "claude", STAND_IN.replace("structured_output", "broken"))
    stop(project, Conversation(project, "private").user(NO_REDIS).path, **GATEWAY)
    wait_until((state(project) / "failure").exists)
    project.write(project.bin / "claude", STAND_IN)

    project.run("capture", "--background")
    assert len(calls(project)) == 1
    project.run("capture", "--background", env=GATEWAY)
    assert [call.split()[0] for call in calls(project)] == [GATEWAY["ANTHROPIC_BASE_URL"]] * 2
    wait_for_background(project)


def test_sessions_differ_by_their_choice_of_model_and_not_by_their_keys(monkeypatch):
    before = mailbox.environment()
    monkeypatch.setenv("ANTHROPIC_API_KEY", "another-dummy")
    assert mailbox.environment() == before
    monkeypatch.setenv("RULEDOUT_MODEL", "none")
    assert mailbox.environment() != before


def test_the_command_holds_such_a_conversation_back_until_the_user_names_a_model(project):
    project.write(".ruledout.toml", 'model = "codex"\n')
    project.write(project.home / ".codex/config.toml", PRIVATE)
    private, _ = codex_talk(project, "private"), codex_talk(project, "openai")

    done = project.run("capture", "--yes")
    assert "1 conversation was held with a provider that codex may not use" in done.stderr
    project.run("capture", "--transcript", private)
    assert len(calls(project)) == 1

    project.run("capture", "--yes", "--model", "codex")
    assert len(calls(project)) == 2
