"""List the hosts, and load each one's modules when they are first needed.

A host is a package beside this file, named as the host is, with `_` for `-`. It has up to three modules:

    wiring.py      WIRING: what `init` writes into the host's settings
    payloads.py    PAYLOADS: what its hooks are sent, and what they may answer
    transcript.py  READER: where it saves conversations, and how to read them
"""

from __future__ import annotations

from ruledout import lazy
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType

    from ruledout.hosts.payload import Json, Payloads
    from ruledout.hosts.transcript import Reader
    from ruledout.hosts.wiring import Wiring


class Host(Struct):
    has_hooks: bool = True
    has_transcripts: bool = True
    runs_hooks_of: tuple[str, ...] = ()
    """The other hosts whose hooks it runs too."""
    is_sender_of: Callable[[Json, str], bool] | None = None
    """Tells its payloads from those of `runs_hooks_of`. It also gets the event on the hook's command line."""


def _is_from_copilot(payload: Json, _event_name: str) -> bool:
    return "timestamp" in payload and "prompt_id" not in payload


def _is_from_cursor(payload: Json, _event_name: str) -> bool:
    return "cursor_version" in payload


def _is_from_vscode(payload: Json, event_name: str) -> bool:
    """Know it by where it keeps transcripts, or by the ending that it gives to the id of a call.

    It may send neither. Only Copilot's hooks name their event, and to those Copilot CLI sends the time as a number.
    """
    if event_name and isinstance(payload.get("timestamp"), str) and "toolName" not in payload:
        return "hook_event_name" in payload or "hookEventName" in payload
    transcript, call = str(payload.get("transcript_path")), str(payload.get("tool_use_id"))
    return "timestamp" in payload and ("workspaceStorage" in transcript or "__vscode" in call)


CLAUDE_CODE = "claude-code"
HOSTS = {
    CLAUDE_CODE: Host(),
    "codex": Host(),
    "gemini": Host(),
    "copilot": Host(runs_hooks_of=(CLAUDE_CODE,), is_sender_of=_is_from_copilot),
    "cursor": Host(runs_hooks_of=(CLAUDE_CODE,), is_sender_of=_is_from_cursor),
    "windsurf": Host(has_hooks=False, has_transcripts=False),
    "vscode": Host(runs_hooks_of=(CLAUDE_CODE, "copilot"), is_sender_of=_is_from_vscode),
    "opencode": Host(),
}


def hosts_with_hooks() -> list[str]:
    return [name for name, host in HOSTS.items() if host.has_hooks]


def hosts_with_transcripts() -> list[str]:
    return [name for name, host in HOSTS.items() if host.has_transcripts]


def wiring_of(host: str) -> Wiring:
    wiring: Wiring = _module(host, "wiring").WIRING
    return wiring


def payloads_of(host: str) -> Payloads:
    payloads: Payloads = _module(host, "payloads").PAYLOADS
    return payloads


def reader_of(host: str) -> Reader:
    reader: Reader = _module(host, "transcript").READER
    return reader


def _module(host: str, name: str) -> ModuleType:
    return lazy.module(f"hosts.{host.replace('-', '_')}.{name}")
