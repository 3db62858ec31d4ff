"""The real `claude` and `codex` CLIs as back ends."""

import json
import select
import socket

import pytest

from tests.models.conftest import ANSWER, ASK, CUT_OFF, REFUSAL, never_answers
from tests.support.agents import ClaudeCode, Codex, CodexCodeMode
from tests.support.scripted_model import Failure

pytestmark = pytest.mark.hosts
both_clis = pytest.mark.parametrize("kind", [ClaudeCode, Codex])


def with_hook_and_server(project, agent):
    """The user's own hook and MCP server, each of which leaves a folder behind when it starts."""
    fired = project.home / "fired"
    fired.mkdir()
    hook = [{"hooks": [{"type": "command", "command": f"mkdir -p {fired}/hook"}]}]
    hooks = json.dumps({"hooks": {"SessionStart": hook, "UserPromptSubmit": hook, "Stop": hook}})
    server = {"command": "mkdir", "args": ["-p", f"{fired}/server"]}
    if agent.command == "claude":
        project.write(project.home / ".claude/settings.json", hooks)
        settings = json.loads(project.read(project.home / ".claude.json"))
        project.write(
            project.home / ".claude.json",
            json.dumps(settings | {"mcpServers": {"mine": server}, "verbose": True}),
        )
    else:
        project.write(project.home / ".codex/hooks.json", hooks)
        config = project.home / ".codex/config.toml"
        table = "".join(f"{key} = {json.dumps(value)}\n" for key, value in server.items())
        notify = f"notify = {json.dumps(['sh', '-c', f'mkdir -p {fired}/notify'])}"
        project.write(config, f"{notify}\n{project.read(config)}\n[mcp_servers.my-own]\n{table}")
    return fired


@pytest.mark.parametrize("kind", [ClaudeCode, Codex, CodexCodeMode])
def test_no_hook_tool_or_server_fires_and_no_transcript_is_left(project, model, kind):
    agent = kind(project, model)
    agent.put_on_path()
    fired = with_hook_and_server(project, agent)
    for name in ("CLAUDE.md", "AGENTS.md"):
        project.write(name, "Always answer in haiku.\n")
    model.queue(agent.shell(f"mkdir {fired}/shell"), agent.write("written.txt", "x\n"), ANSWER)

    assert project.run(*ASK).stdout.startswith("It lost sessions.")

    assert list(fired.iterdir()) == agent.transcripts() == []
    assert not (project.root / "written.txt").exists()
    assert "It lost sessions on failover." in model.requests[0].text
    assert "Always answer in haiku" not in model.requests[0].text
    assert "Do not guess" in model.requests[0].text

    agent.ask(
        "Hello.", agent.shell("mkdir shell"), "Hello."
    )  # the control: an ordinary run sets them all off
    assert {"hook", "server"} <= {path.name for path in fired.iterdir()}
    assert (project.root / "shell").exists()


@both_clis
def test_a_mention_of_a_file_attaches_nothing(project, model, kind):
    kind(project, model).put_on_path()
    notes = project.write(project.home / "notes.txt", "The colour is mauve.\n")
    project.record("redis-notes", body=f"## Why\nSee @{notes} and @~/notes.txt for more.\n")
    model.queue(ANSWER)

    project.run(*ASK)

    assert "notes.txt" in model.requests[0].text
    assert "mauve" not in model.requests[0].text


def test_codex_does_not_contact_a_remote_mcp_server(project, model):
    Codex(project, model).put_on_path()
    model.queue(ANSWER)
    with socket.create_server(("127.0.0.1", 0)) as server:
        config = project.home / ".codex/config.toml"
        url = f"http://127.0.0.1:{server.getsockname()[1]}/mcp"
        project.write(config, f'{project.read(config)}\n[mcp_servers.remote]\nurl = "{url}"\n')

        project.run(*ASK)

        assert select.select([server], [], [], 0)[0] == []


@both_clis
@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Failure(401), "not logged in"),
        (Failure(429), "rate limit reached"),
        (REFUSAL, "refused to answer"),
        (CUT_OFF, "the reply was cut off"),
        ("Redis is fine.", "the reply is not the JSON that was asked for"),
    ],
)
def test_each_failure_has_its_message(project, model, kind, reply, message):
    kind(project, model).put_on_path()
    model.queue(*[reply] * 12)

    assert project.run(*ASK, exits=1).stderr.startswith(f"Error: Model {kind.command}: {message}")


@pytest.mark.parametrize(("kind", "key"), [(ClaudeCode, "ANTHROPIC_API_KEY"), (Codex, "SCRIPTED_KEY")])
def test_a_missing_login_is_named(project, model, kind, key):
    kind(project, model).put_on_path()
    del project.extra_env[key]

    assert "not logged in" in project.run(*ASK, exits=1).stderr


@both_clis
def test_a_silent_model_times_out(project, model, kind):
    kind(project, model).put_on_path()
    model.queue(never_answers)

    done = project.run(*ASK, env={"RULEDOUT_MODEL_TIMEOUT": "3"}, exits=1)

    assert "timed out after 3 s" in done.stderr
