"""The commands that `init` writes, as each host's shell runs them, and the plugin's copy of them."""

import json
import os
import shutil
import tomllib
from pathlib import Path

import pytest

from tests.setup.trees import data, tree
from tests.support.mcp_client import with_server

CHECKOUT = Path(__file__).parents[2]
PROMPT = {"session_id": "s", "hook_event_name": "UserPromptSubmit", "prompt": "Cache the sessions in Redis."}
# A host's own hook for a prompt: its file, its event, and what it sends.
PROMPT_HOOKS = {
    "claude-code": (".claude/settings.json", "UserPromptSubmit", PROMPT),
    "codex": (".codex/hooks.json", "UserPromptSubmit", PROMPT),
    "gemini": (".gemini/settings.json", "BeforeAgent", {**PROMPT, "hook_event_name": "BeforeAgent"}),
    "copilot": (".github/hooks/ruledout.json", "userPromptSubmitted", {"prompt": PROMPT["prompt"]}),
    "cursor": (
        ".cursor/hooks.json",
        "beforeSubmitPrompt",
        {**PROMPT, "hook_event_name": "beforeSubmitPrompt"},
    ),
}
needs_sh = pytest.mark.skipif(os.name == "nt", reason="runs the POSIX commands")


def prompt_hook(project, host):
    path, event, payload = PROMPT_HOOKS[host]
    (entry,) = data(project, path)["hooks"][event]
    session = dict.fromkeys(("session_id", "sessionId", "conversation_id"), host)
    where = {"cwd": str(project.root), "workspace_roots": [str(project.root)]}
    return entry.get("hooks", [entry])[0], json.dumps({**payload, **session, **where})


@pytest.fixture
def wired(project):
    project.run("init", "--host", "all")
    project.record("no-redis", "## Why\nNobody can run it.\n", type="rejected", rejects=["redis"])
    return project


@needs_sh
def test_each_command_answers_in_sh_and_is_silent_without_ruledout(wired):
    for host in PROMPT_HOOKS:
        handler, payload = prompt_hook(wired, host)
        command = handler.get("bash") or handler["command"]
        if host == "cursor":
            command, payload = f"{command} <<'CURSOR_HOOK_EOF'\n{payload}\nCURSOR_HOOK_EOF", ""
        assert "Nobody can run it" in wired.call("sh", "-c", command, stdin=payload).stdout, host
        for shell in map(shutil.which, ("sh", "bash")):
            done = wired.call(shell, "-c", command, stdin=payload, env={"PATH": str(wired.home)}, exits=None)
            # Cursor blocks on 2 alone.
            assert (done.returncode, done.stdout, done.stderr) == (127 if host == "cursor" else 0, "", ""), (
                host
            )


@needs_sh
def test_claude_codes_command_does_no_harm_when_cursor_appends_its_payload(wired):
    """The heredoc goes to the line's last command, and Cursor then gives the shell an empty input."""
    command = prompt_hook(wired, "claude-code")[0]["command"]
    payload = json.dumps({"cursor_version": "3", "prompt": "Use Redis. $(mkdir ran) `mkdir ran`"})
    for shell in map(shutil.which, ("sh", "bash")):
        for path in (wired.bin, wired.home):
            done = wired.call(shell, "-c", f"{command} <<'EOF'\n{payload}\nEOF", env={"PATH": str(path)})
            assert (done.stdout, done.stderr) == ("", "")
    assert not (wired.root / "ran").exists()
    assert wired.json("doctor")["advice"] == []  # and no failure was logged


@pytest.mark.skipif(not shutil.which("pwsh"), reason="needs PowerShell, which GitHub's runners have")
def test_each_command_answers_in_powershell_and_is_silent_without_ruledout(wired):
    runtime = {name: value for name, value in os.environ.items() if name.startswith("DOTNET_")}
    wired.extra_env = {**runtime, "POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    for host in ("claude-code", "gemini", "copilot", *(["codex"] if os.name == "nt" else []), "cursor"):
        handler, payload = prompt_hook(wired, host)
        command = handler.get("powershell") or handler.get("commandWindows") or handler["command"]
        if host == "cursor":
            command, payload = f"'{payload}' | & {{ $input | {command} }}", ""
        shell = (shutil.which("pwsh"), "-NoProfile", "-NonInteractive", "-Command", command)
        assert "Nobody can run it" in wired.call(*shell, stdin=payload).stdout, host
        system = Path(os.environ.get("COMSPEC", wired.home / "none")).parent
        done = wired.call(*shell, stdin=payload, env={"PATH": str(system)})
        assert done.stdout == "", host
        assert done.stderr == "" or host == "cursor", host  # there it goes to a log


def test_released_definitions_never_change(wired):
    """Codex would ask every user to approve them again, and `init` leaves those that it finds."""
    command = {host: prompt_hook(wired, host)[0] for host in PROMPT_HOOKS}
    assert command["codex"] == {
        "type": "command",
        "command": "ruledout hook codex 2>/dev/null || true",
        "commandWindows": 'cmd /d /c "ruledout hook codex 2>nul || exit 0"',
        "timeout": 15,
    }
    matchers = {
        event: group.get("matcher")
        for event, (group, *_) in data(wired, ".codex/hooks.json")["hooks"].items()
    }
    assert matchers == {
        **dict.fromkeys(("SessionStart", "SubagentStart", "UserPromptSubmit", "Stop", "SessionEnd")),
        "PreToolUse": "apply_patch|Bash",
    }
    assert command["gemini"]["timeout"] == 15_000  # it counts milliseconds
    assert command["copilot"]["powershell"] == (
        "try { ruledout hook copilot userPromptSubmitted 2>$null } catch {}; exit 0"
    )
    assert command["claude-code"]["command"] == (
        "ruledout hook claude-code 2>${null-/dev/null}; exit 0; trap {continue}"
    )


def test_claude_codes_hook_steps_aside_only_for_a_host_with_a_hook_of_its_own(project):
    project.record("no-redis", type="rejected", rejects=["redis"])

    def answers(session):
        payload = {
            **PROMPT,
            "session_id": session,
            "cwd": str(project.root),
            "timestamp": "2026-03-02T10:00:00Z",
        }
        return bool(project.run("hook", "claude-code", stdin=json.dumps(payload)).stdout)

    assert answers("no hooks of Copilot's")
    project.run("init", "--host", "copilot")
    assert not answers("the repository's")
    project.run("uninstall")
    project.run("init", "--host", "copilot", "--user")
    assert not answers("the user's")
    project.run("uninstall")
    assert answers("the user's, which no longer act in this clone")


def test_the_users_own_server_acts_only_in_a_clone_where_they_ran_init(project):
    project.record("no-redis", "## Why\nNobody can run it.\n", type="rejected", rejects=["redis"])
    report = project.json("init", "--user", "--host", "all", cwd=project.home)
    servers = [file["path"] for file in report["files"] if "MCP server" in file["what"]]
    assert len(servers) == len(report["hosts"])
    assert all('"--user"' in project.read(project.home / path.removeprefix("~/")) for path in servers)
    assert "MCP server is off in this clone" in project.json("doctor")["advice"][0]
    before = tree(project.root)

    async def conversation(call, _session):
        refused = [
            await call("decisions_check", query="redis"),
            await call("decisions_stale"),
            await call("decisions_record", title="No Kafka", why="Too much to run."),
        ]
        assert all(result.failed and "not set up" in result.text for result in refused)
        assert tree(project.root) == before
        project.run("init", "--user", "--no-hook")
        assert "Nobody can run it" in (await call("decisions_check", query="redis")).text
        assert "are now off in this clone" in project.run("uninstall").stdout
        assert (await call("decisions_check", query="redis")).failed

    entry = data(project, project.home / ".claude.json")["mcpServers"]["ruledout"]
    with_server(project, conversation, args=entry["args"])


def test_the_plugin_matches_what_init_writes(wired):
    def shipped(path):
        return json.loads((CHECKOUT / path).read_bytes())

    (listed,) = shipped(".claude-plugin/marketplace.json")["plugins"]
    folder = listed["source"]
    assert shipped(f"{folder}/hooks/hooks.json") == {"hooks": data(wired, ".claude/settings.json")["hooks"]}
    assert shipped(f"{folder}/.mcp.json") == data(wired, ".mcp.json")
    package = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    plugin = shipped(f"{folder}/.claude-plugin/plugin.json")
    assert (listed["name"], plugin["name"], plugin["version"]) == (
        package["name"],
        package["name"],
        package["version"],
    )


def test_any_other_client_gets_a_config_to_paste(project):
    printed = json.loads(project.run("mcp", "--print-config").stdout)
    assert printed["mcpServers"]["ruledout"]["command"] == "ruledout"
    assert printed["mcpServers"]["ruledout"]["args"][0] == "mcp"
