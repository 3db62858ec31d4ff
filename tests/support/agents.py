"""Drive the real agent CLIs, as `make test-hosts` installs them, against a scripted model.

claude = ClaudeCode(project, model)
run = claude.ask("Add sessions.", claude.write("src/a.py", "import redis\\n"), "Written.")
assert "reason" in run.requests[1].text
"""

import json
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from tests.support.wire_formats import Call

TOOLS = Path(__file__).parents[2] / ".tools"
KEY = "dummy-key"
FILE_SERVER = {"command": sys.executable, "args": [str(Path(__file__).with_name("file_server.py"))]}


@dataclass(frozen=True)
class Run:
    requests: list
    stdout: str
    stderr: str

    @property
    def sent(self):
        """All that the model was sent."""
        return "\n".join(request.text for request in self.requests)


class Agent:
    """`write`, `edit`, `read`, `search`, `shell` and `mcp` give the call that this agent's model would make."""

    host: str
    command: str
    program_glob: str
    transcripts_glob: str
    servers_file = ".mcp.json"

    def __init__(self, project, model):
        self.project, self.model = project, model
        self.program = next((TOOLS / "agents/node_modules").glob(self.program_glob), None)
        assert self.program, f"{self.command} is not in {TOOLS / 'agents'}: run `make test-hosts`"
        project.link_program(shutil.which("node"))
        self.prepare_home()

    def prepare_home(self):
        pass

    def put_on_path(self):
        """Let ruledout find this CLI, and reach the scripted model through it."""
        self.project.link_program(self.program, self.command)
        self.project.extra_env.update(self.env)

    def ask(self, prompt, *replies, cwd="", resume=False, flags=(), exits=0):
        """One headless turn, in which the model gives these replies."""
        already = len(self.model.requests)
        self.model.queue(*replies)
        done = self.project.call(
            self.program, *self.arguments(resume), *flags, stdin=prompt, cwd=cwd, env=self.env, exits=exits
        )
        assert not self.model.replies, f"{self.command} stopped early\n{done.stdout}\n{done.stderr}"
        return Run(self.model.requests[already:], done.stdout, done.stderr)

    def add_file_server(self):
        """Connect another MCP server, `files`, whose tool `save` writes a file. Call it after `init`."""
        settings = json.loads(self.project.read(self.servers_file))
        settings["mcpServers"]["files"] = settings["mcpServers"]["ruledout"] | FILE_SERVER
        self.project.write(self.servers_file, json.dumps(settings))

    def search(self, pattern, folder):
        return self.shell(f"grep -r {pattern} {folder}")

    def transcripts(self):
        return sorted(self.project.home.glob(self.transcripts_glob), key=lambda path: path.stat().st_mtime)

    def _path(self, path):
        return str(self.project.root / path)

    def _write_home(self, path, text):
        self.project.write(self.project.home / path, text)


class ClaudeCode(Agent):
    host, command = "claude-code", "claude"
    program_glob = "@anthropic-ai/claude-code-*/claude"
    transcripts_glob = ".claude/projects/*/*.jsonl"
    screen_arguments, ready_screen, quit_command = (), "shift+tab to cycle", "/exit"

    @property
    def env(self):
        return {
            "ANTHROPIC_BASE_URL": self.model.url,
            "ANTHROPIC_API_KEY": KEY,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "DISABLE_AUTOUPDATER": "1",
            "DISABLE_TELEMETRY": "1",
        }

    def prepare_home(self):
        trusted = {str(self.project.root): {"hasTrustDialogAccepted": True}}
        answered = {"hasCompletedOnboarding": True, "customApiKeyResponses": {"approved": [KEY]}}
        self._write_home(".claude.json", json.dumps(answered | {"projects": trusted}))

    def arguments(self, resume):
        allowed = "--allowedTools=Bash,mcp__files"
        return ["-p", "--permission-mode", "acceptEdits", allowed, *["--continue"] * resume]

    def write(self, path, text):
        return Call("Write", {"file_path": self._path(path), "content": text})

    def edit(self, path, old, new):
        return Call("Edit", {"file_path": self._path(path), "old_string": old, "new_string": new})

    def read(self, path):
        return Call("Read", {"file_path": self._path(path)})

    def shell(self, command):
        return Call("Bash", {"command": command})

    def mcp(self, tool, server="ruledout", **arguments):
        return Call(f"mcp__{server}__{tool}", arguments)


class Codex(Agent):
    host = command = "codex"
    program_glob = ".bin/codex"
    transcripts_glob = ".codex/sessions/*/*/*/*.jsonl"
    model_setting = 'model = "gpt-5.5"'  # the one bundled model that calls tools directly

    @property
    def env(self):
        return {"SCRIPTED_KEY": KEY}

    def prepare_home(self):
        self._write_home(
            ".codex/config.toml",
            f"""{self.model_setting}
model_provider = "scripted"
check_for_update_on_startup = false
mcp_optional_startup_grace_ms = 60000  # a real model thinks for long enough; ours calls at once
analytics.enabled = false
feedback.enabled = false
features = {{ plugins = false, apps = false, daemon_auto_start = false, daemon_updates = false }}

[projects.'{self.project.root}']
trust_level = "trusted"

[model_providers.scripted]
name = "scripted"
base_url = "{self.model.url}/v1"
env_key = "SCRIPTED_KEY"
wire_api = "responses"
request_max_retries = 0
stream_max_retries = 0
""",
        )

    def add_file_server(self):
        fields = FILE_SERVER | {"omit_tools_from": ["deferred"], "default_tools_approval_mode": "approve"}
        table = "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items())
        file = ".codex/config.toml"
        self.project.write(file, f"{self.project.read(file)}\n[mcp_servers.files]\n{table}")

    def arguments(self, resume):
        # A person approves hooks on a screen that `exec` does not have.
        return [
            "exec",
            "--dangerously-bypass-hook-trust",
            "-s",
            "workspace-write",
            *["resume", "--last"] * resume,
            "-",
        ]

    def write(self, path, text):
        return self._call("apply_patch", _patch(f"*** Add File: {self._path(path)}", "", text))

    def edit(self, path, old, new):
        return self._call("apply_patch", _patch(f"*** Update File: {self._path(path)}\n@@", old, new))

    def read(self, path):
        return self.shell(f"cat {self._path(path)}")

    def shell(self, command):
        return self._call("exec_command", {"cmd": command, "login": False})

    def mcp(self, tool, server="ruledout", **arguments):
        return self._call(tool, arguments, f"mcp__{server}")

    def _call(self, tool, arguments, namespace=""):
        return Call(tool, arguments, namespace)


class CodexCodeMode(Codex):
    """What users get by default: the model writes JavaScript that calls the tools."""

    model_setting = ""
    screen_arguments, ready_screen, quit_command = ("--dangerously-bypass-hook-trust",), "/shop", "/quit"

    def _call(self, tool, arguments, namespace=""):
        name = f"{namespace}__{tool}" if namespace else tool
        return Call("exec", f"text(await tools.{name}({json.dumps(arguments)}))")


class Gemini(Agent):
    host = command = "gemini"
    program_glob = ".bin/gemini"
    transcripts_glob = ".gemini/tmp/*/chats/*.jsonl"
    servers_file = ".gemini/settings.json"

    @property
    def env(self):
        return {
            "GEMINI_API_KEY": KEY,
            "GOOGLE_GEMINI_BASE_URL": self.model.url,
            "GEMINI_CLI_TRUST_WORKSPACE": "true",
            "GEMINI_CLI_NO_RELAUNCH": "true",
        }

    def prepare_home(self):
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
        }
        self._write_home(".gemini/settings.json", json.dumps(settings))

    def arguments(self, resume):
        return ["-m", "gemini-2.5-pro", "--approval-mode", "yolo", "-o", "json", *["-r", "latest"] * resume]

    def write(self, path, text):
        return Call("write_file", {"file_path": self._path(path), "content": text})

    def edit(self, path, old, new):
        arguments = {"file_path": self._path(path), "old_string": old, "new_string": new}
        return Call("replace", {**arguments, "instruction": "Change it"})

    def read(self, path):
        return Call("read_file", {"file_path": self._path(path)})

    def search(self, pattern, folder):
        return Call("grep_search", {"pattern": pattern, "dir_path": folder})

    def shell(self, command):
        return Call("run_shell_command", {"command": command})

    def mcp(self, tool, server="ruledout", **arguments):
        return Call(f"mcp_{server}_{tool}", arguments)


class Copilot(Agent):
    host = command = "copilot"
    program_glob = "@github/copilot-*/copilot"
    transcripts_glob = ".copilot/session-state/*/events.jsonl"
    model_name, search_tool = "scripted", "grep"

    @property
    def env(self):
        return {
            "COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1",
            "COPILOT_PROVIDER_API_KEY": KEY,
            "COPILOT_MODEL": self.model_name,
            "COPILOT_OFFLINE": "true",
            "COPILOT_AUTO_UPDATE": "false",
            "COPILOT_ALLOW_ALL": "true",
            "COPILOT_PKG_CACHE_HOME": str(TOOLS / "copilot"),  # it unpacks 200 MB on its first run
        }

    def arguments(self, resume):
        return ["-s", *["--continue"] * resume]

    def write(self, path, text):
        return Call("create", {"path": self._path(path), "file_text": text})

    def edit(self, path, old, new):
        return Call("edit", {"path": self._path(path), "old_str": old, "new_str": new})

    def read(self, path):
        return Call("view", {"path": self._path(path)})

    def search(self, pattern, folder):
        return Call(self.search_tool, {"pattern": pattern, "paths": folder, "output_mode": "content"})

    def shell(self, command):
        return Call("bash", {"command": command, "description": "Run it"})

    def mcp(self, tool, server="ruledout", **arguments):
        return Call(f"{server}-{tool}", arguments)


class CopilotWithPatches(Copilot):
    """OpenAI's models edit by patch."""

    model_name, search_tool = "gpt-5.4", "rg"

    def write(self, path, text):
        return Call("apply_patch", _patch(f"*** Add File: {path}", "", text))

    def edit(self, path, old, new):
        return Call("apply_patch", _patch(f"*** Update File: {path}\n@@", old, new))


class OpenCode(Agent):
    host = command = "opencode"
    program_glob = "opencode-[ld]*/bin/opencode"  # the package's own link needs its install script
    transcripts_glob = ".cache/ruledout/opencode/*.jsonl"
    servers_file = ".opencode/opencode.json"
    model_name = "scripted"

    @property
    def env(self):
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model.url}/v1", "apiKey": KEY},
            "models": {self.model_name: {"limit": {"context": 100_000, "output": 1000}}},
        }
        settings = {
            "model": f"scripted/{self.model_name}",
            "provider": {"scripted": provider},
            "share": "disabled",
        }
        off = ("AUTOUPDATE", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "MODELS_FETCH")
        return {
            "OPENCODE_CONFIG_CONTENT": json.dumps(settings),
            "npm_config_offline": "true",  # it would fetch a package of types for plugins, which ours does not use
            **{f"OPENCODE_DISABLE_{name}": "1" for name in off},
        }

    def prepare_home(self):
        """Lend it the ripgrep that Codex ships, or it would download one."""
        self.project.link_program(next((TOOLS / "agents/node_modules").glob("@openai/*/vendor/*/*/rg")))

    def add_file_server(self):
        settings = json.loads(self.project.read(self.servers_file))
        settings["mcp"]["files"] = {
            "type": "local",
            "command": [FILE_SERVER["command"], *FILE_SERVER["args"]],
        }
        self.project.write(self.servers_file, json.dumps(settings))

    def arguments(self, resume):
        return ["run", "--title", "Untitled", *["--continue"] * resume]  # or it asks the model for a title

    def write(self, path, text):
        return Call("write", {"filePath": self._path(path), "content": text})

    def edit(self, path, old, new):
        return Call("edit", {"filePath": self._path(path), "oldString": old, "newString": new})

    def read(self, path):
        return Call("read", {"filePath": self._path(path)})

    def search(self, pattern, folder):
        return Call("grep", {"pattern": pattern, "path": folder})

    def shell(self, command):
        return Call("bash", {"command": command})

    def mcp(self, tool, server="ruledout", **arguments):
        return Call(f"{server}_{tool}", arguments)


class OpenCodeWithPatches(OpenCode):
    """OpenAI's models edit by patch."""

    model_name = "gpt-5.4"

    def write(self, path, text):
        return Call("apply_patch", {"patchText": _patch(f"*** Add File: {self._path(path)}", "", text)})


def _patch(header, old, new):
    lines = [*(f"-{line}" for line in old.splitlines()), *(f"+{line}" for line in new.splitlines())]
    return "\n".join(["*** Begin Patch", header, *lines, "*** End Patch", ""])
