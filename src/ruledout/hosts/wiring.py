"""Describe, as data, how a host is connected to ruledout. `setup` writes it into the host's files and takes it out.

A released hook definition must never change: Codex asks each user to approve it again. Further tools get
an entry of their own, after the released one.
"""

from __future__ import annotations

import os

from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ruledout.hosts.payload import Hooks

NAME = "ruledout"
"""Of the program, and of the MCP server in every host."""
TIMEOUT_SECONDS = 15
AGENTS_FILE = "AGENTS.md"
SHARED_SERVERS = ".mcp.json"
"""Read by several hosts, so it says nothing of which one is in use."""
OUR_HOOK = r"\bruledout(?:\.exe|@[\w.]+)?[\\\"']* hook\b"
"""Finds our command, also where the user has given it a path, a launcher or a version."""

HOOK = "hook"
"""An item of an event's list."""
MCP = "mcp"
"""A member of the object that holds the servers."""
PERMISSION = "permission"
"""An item of a list of names."""
VERSION = "version"
"""A member that the file needs, whoever's hooks or servers it holds."""


class Entry(Struct):
    kind: str
    keys: tuple[str, ...]
    """Leads to the list for an item, and to the value for a member."""
    value: object
    is_further: bool = False
    """A hook for tools that the event's first hook does not match."""


class Settings(Struct):
    path: str
    """From the root, or absolute for one of the user's own."""
    entries: tuple[Entry, ...]
    comments: bool = False
    trailing_commas: bool = False
    is_plugin: bool = False
    """The file is a program of ours. Its one entry is a HOOK, whose value is the text."""
    is_wanted: bool = True
    """False for a file that `init` would not choose today, though it may have once."""
    warning_if_created: str = ""
    """What creating this file, for any host, would switch off for this one."""
    warning_if_extended: str = ""
    """What the user must do when a file that held our hooks gains another."""


class OffSwitch(Struct):
    """A setting that keeps what we installed from working."""

    files: tuple[str, ...]
    """From the root, or from `~`."""
    keys: tuple[str, ...]
    value: object
    """The setting equals it, or is a list that holds it."""
    stops: str
    """HOOK or MCP."""


class Wiring(Struct):
    title: str
    for_repo: Callable[[str], list[Settings]]
    """Takes the root."""
    for_user: Callable[[], list[Settings]]
    borrows_its_hooks: bool = False
    """They are in another host's file. `doctor` checks it as that host's, and takes it for no sign of this one."""
    instruction_files: tuple[str, ...]
    """The host reads the first of these that exists. The last is made when none does."""
    reads_every_file: bool = False
    """It reads all of `instruction_files`, so one block among them is enough."""
    instruction_setting: str = ""
    """The key of its settings under which a team can tell it to read AGENTS_FILE."""
    instruction_limit: tuple[str, int] | None = None
    """The key of its TOML settings that says how many bytes of that file it reads, and the default."""
    ignore_file: str = ""
    """For a host that sends its model a tree of the project's files, which would name expired records."""
    repo_signs: tuple[str, ...]
    """Paths that show that the repository is used with this host."""
    user_signs: tuple[str, ...]
    program: str = ""
    still_to_do: str = ""
    why_silent: str = ""
    """The usual causes when an installed hook has never fired."""
    off_switches: tuple[OffSwitch, ...] = ()


def hooks(events: Hooks, further: Hooks, fields_for: Callable[[str], dict[str, object]]) -> tuple[Entry, ...]:
    """Return a hook for each event, then those for further tools. `fields_for` takes the event."""

    def hook(event: str, matched: tuple[str, ...]) -> Entry:
        matcher = {"matcher": "|".join(matched)} if matched else {}
        return Entry(kind=HOOK, keys=("hooks", event), value={**matcher, **fields_for(event)})

    return (
        *(hook(event, matched) for event, matched in events.items()),
        *(hook(event, matched).but(is_further=True) for event, matched in further.items()),
    )


def grouped_hooks(events: Hooks, further: Hooks, **handler: object) -> tuple[Entry, ...]:
    """Return hooks in the shape that Claude Code defined and other hosts adopted."""
    return hooks(events, further, lambda _event: {"hooks": [{"type": "command", **handler}]})


def server_arguments(*options: str, for_user: bool) -> list[str]:
    arguments = ["mcp", *options]
    if for_user:
        arguments.append("--user")
    return arguments


def server(*options: str, for_user: bool, table: str = "mcpServers", **fields: object) -> Entry:
    arguments = server_arguments(*options, for_user=for_user)
    return Entry(kind=MCP, keys=(table, NAME), value={"command": NAME, "args": arguments, **fields})


def mcp_config(*, for_user: bool) -> dict[str, object]:
    """Return our server in the shape that most MCP clients accept."""
    return {"mcpServers": {NAME: server(for_user=for_user).value}}


FORMAT_VERSION = Entry(kind=VERSION, keys=("version",), value=1)

# Several hosts block the agent when a hook's program is missing, so each form below says nothing and exits 0.


def in_sh(call: str) -> str:
    return f"{call} 2>/dev/null || true"


def in_powershell(call: str) -> str:
    return f"try {{ {call} 2>$null }} catch {{}}; exit 0"


def in_cmd_or_powershell(call: str) -> str:
    return f'cmd /d /c "{call} 2>nul || exit 0"'


def in_sh_or_powershell(call: str) -> str:
    """Return a line for either shell. PowerShell 5.1 has no `||`.

    sh exits before the `trap`, while PowerShell applies it to the whole line.
    """
    return f"{without_stderr(call)}; exit 0; trap {{continue}}"


def without_stderr(call: str) -> str:
    """Discard stderr. To sh the target is an unset variable's default, and to PowerShell a null variable."""
    return call + " 2>${null-/dev/null}"


def hook_call(*words: str, for_user: bool) -> str:
    call = " ".join((NAME, "hook", *words))
    return f"{call} user" if for_user else call


def user_path(default_folder: str, name: str, *, variable: str = "") -> str:
    """Return a file of the user's own, in the folder that `variable` names if it is set."""
    return os.path.abspath(os.path.join(os.environ.get(variable) or os.path.expanduser(default_folder), name))
