"""Call the logged-in `codex` CLI, with no hook, shell, MCP server or session file.

Its patch tool cannot be removed, so the sandbox is read-only and the folder is a scratch one.
"""

import json
import re
import tempfile
from collections.abc import Iterable
from pathlib import Path

import msgspec

from ruledout.locales.translation import phrase, tr
from ruledout.models import agent_cli, codex_config
from ruledout.models.backend import ModelError, Request, cut_off, failed, not_logged_in, refused

_LOGIN_CURE = phrase("Run `codex login`.")
_UNWANTED_FEATURES = (
    *("hooks", "codex_hooks", "shell_tool", "multi_agent", "goals", "view_image", "apps", "plugins"),
    *("sleep_tool", "model_catalog_lookup", "unbounded_connection_retries"),
)
_ISOLATION = ('web_search="disabled"', 'approval_policy="never"', "project_doc_max_bytes=0", "notify=[]")
_THRIFT = (
    "agents.enabled=false",
    "skills.include_instructions=false",
    "include_environment_context=false",
    "include_permissions_instructions=false",
)


class _Problem(msgspec.Struct):
    message: str = ""


class _Event(msgspec.Struct):
    type: str = ""
    error: _Problem | None = None


def is_available() -> bool:
    return agent_cli.is_installed("codex")


def complete(request: Request) -> str:
    with tempfile.TemporaryDirectory(prefix="ruledout-", ignore_cleanup_errors=True) as folder:
        instructions, schema, answer = (Path(folder, name) for name in ("system.md", "schema.json", "answer"))
        instructions.write_text(request.instructions, "utf-8", "replace")
        schema.write_text(json.dumps(request.schema))
        command = [
            *("codex", "exec", "--ephemeral", "--skip-git-repo-check", "--sandbox", "read-only", "--json"),
            *("--output-schema", str(schema), "--output-last-message", str(answer)),
            *_model_options(request),
            *_each("--disable", _features_to_disable(request, folder)),
            *_each("-c", (f"mcp_servers.{name}.enabled=false" for name in codex_config.server_names())),
            *_each("-c", (*_ISOLATION, f"model_instructions_file={json.dumps(str(instructions))}")),
        ]
        done = agent_cli.run([*command, *_each("-c", _THRIFT), "-"], request, folder, stdin=request.prompt)
        if done.returncode and not done.stdout:  # a version that does not know one of those settings
            done = agent_cli.run([*command, "-"], request, folder, stdin=request.prompt)
        if done.returncode or not answer.is_file():
            raise _failure(_reason(done.stdout) or done.stderr)
        return answer.read_text("utf-8", "replace")


def _model_options(request: Request) -> list[str]:
    options = []
    if request.name:
        options += ["--model", request.name]
    if request.provider:
        options += ["-c", f"model_provider={json.dumps(request.provider)}"]
    return options


def _each(flag: str, values: Iterable[str]) -> list[str]:
    return [part for value in values for part in (flag, value)]


def _features_to_disable(request: Request, folder: str) -> list[str]:
    """Return those of the unwanted features that this version has: an unknown name is fatal."""
    done = agent_cli.run(["codex", "features", "list"], request, folder)
    if done.returncode:
        raise failed(done.stderr)
    return [feature for feature in _UNWANTED_FEATURES if feature in done.stdout.split()]


def _reason(events: str) -> str:
    for line in reversed(events.split("\n")):
        try:
            event = msgspec.json.decode(line, type=_Event)
        except msgspec.DecodeError:
            continue
        if event.type == "turn.failed" and event.error:
            return event.error.message
    return ""


def _failure(said: str) -> ModelError:
    if "max_output_tokens" in said:
        return cut_off()
    if "content_filter" in said:
        return refused()
    if said.startswith("Missing environment variable"):
        return not_logged_in(said)
    if "usage limit" in said:
        return failed(said, 429)
    status = re.search(r"status:? (\d{3})\b", said)
    return failed(said, int(status[1]) if status else None, login_cure=tr(_LOGIN_CURE))
