"""Call the logged-in `claude` CLI, with no hook, tool, MCP server, instruction file or transcript."""

import json
import tempfile
from pathlib import Path
from typing import Any

import msgspec

from ruledout.locales.translation import phrase, tr
from ruledout.models import agent_cli
from ruledout.models.backend import ModelError, Request, cut_off, failed, not_logged_in, refused

_DEFAULT_MODEL = "sonnet"
_LOGIN_CURE = phrase("Run `claude` and log in, or set ANTHROPIC_API_KEY.")
# Not `--bare`, which also turns off a subscription's login.
_ISOLATION = ("--tools", "", "--strict-mcp-config", "--disable-slash-commands", "--no-session-persistence")
_ENV = {
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",  # or `@path` in a record or a diff would send that file
    "CLAUDE_CODE_DISABLE_CLAUDE_MDS": "1",
    "CLAUDE_CODE_MAX_RETRIES": "0",  # or a bad key and a rate limit both look like a time-out
}


class _Result(msgspec.Struct):
    is_error: bool = False
    result: str = ""
    structured_output: Any = None
    stop_reason: str | None = None
    api_error_status: int | None = None
    errors: list[str] = []


def is_available() -> bool:
    return agent_cli.is_installed("claude")


def complete(request: Request) -> str:
    with tempfile.TemporaryDirectory(prefix="ruledout-", ignore_cleanup_errors=True) as folder:
        Path(folder, "instructions.md").write_text(request.instructions, "utf-8", "replace")
        Path(folder, "settings.json").write_text('{"disableAllHooks": true}')
        command = [
            *("claude", "-p", "--model", request.name or _DEFAULT_MODEL, "--output-format", "json"),
            *("--json-schema", agent_cli.json_argument(request.schema)),
            *("--system-prompt-file", "instructions.md", "--settings", "settings.json", *_ISOLATION),
        ]
        done = agent_cli.run(command, request, folder, stdin=request.prompt, env=_ENV)
    try:
        result = msgspec.json.decode(done.stdout, type=_Result | list[Any])
        if isinstance(result, list):  # with `verbose` in the user's settings: every message, the result last
            result = msgspec.convert(result[-1], _Result)
    except (msgspec.DecodeError, IndexError):
        raise failed(done.stderr or done.stdout) from None
    if result.stop_reason == "refusal":
        raise refused()
    if result.is_error:
        raise _failure(result)
    if result.structured_output is None:
        return result.result
    return json.dumps(result.structured_output)


def _failure(result: _Result) -> ModelError:
    said = result.result or "; ".join(result.errors)
    if said.startswith("Not logged in"):
        return not_logged_in(tr(_LOGIN_CURE))
    if result.stop_reason == "max_tokens" or "output token maximum" in said:
        return cut_off()
    return failed(said, result.api_error_status, login_cure=tr(_LOGIN_CURE))
