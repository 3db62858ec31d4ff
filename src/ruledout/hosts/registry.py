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
    is_sender_of: Callable[[Json], bool] | None = None
    """For a host that runs Claude Code's hooks too: tells its payloads from Claude Code's own."""


CLAUDE_CODE = "claude-code"
HOSTS = {
    CLAUDE_CODE: Host(),
    "codex": Host(),
    "gemini": Host(),
    "copilot": Host(is_sender_of=lambda payload: "timestamp" in payload and "prompt_id" not in payload),
    "cursor": Host(is_sender_of=lambda payload: "cursor_version" in payload),
    "windsurf": Host(has_hooks=False, has_transcripts=False),
    "vscode": Host(has_hooks=False, has_transcripts=False),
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
