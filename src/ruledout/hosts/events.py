"""What every host's payloads become, and what every host's output is made from."""

from ruledout.repo.change import Change
from ruledout.struct import Literal, Struct

EventKind = Literal["start", "compacting", "prompt", "plan", "before_tool", "after_tool", "stop"]
"""`start`: a session or subagent begins, or has just been compacted. `compacting` is for hosts that send no
`start` afterwards: the next prompt briefs again."""


class Event(Struct):
    host: str
    """Whose payload this is, which may differ from the host named on the command line."""
    kind: EventKind
    name: str = ""
    """The host's own name for the event, which its reply may have to repeat."""
    session: str
    agent: str = ""
    """Empty for the main agent."""
    call: str = ""
    """The same for two hooks fired by one event, and different for a retry. Empty if the host gives none."""
    cwd: str
    project: str = ""
    """The launch folder or workspace, where the host names one."""
    is_fresh: bool = True
    """At a start: the agent's context is empty, as it is not on a resume."""
    can_inform: bool = True
    """False where the host would drop context."""
    can_notify: bool = True
    """False where the host has no way to tell the user, so that notices wait."""
    compaction: str = ""
    """On a prompt: tells the latest compaction from earlier ones, for a host that announces none."""
    text: str = ""
    """The user's own prompt, or the plan."""
    reads: tuple[str, ...] = ()
    """Absolute paths of files, or of folders to be searched."""
    pattern: str = ""
    """What a search tool looks for in `reads`."""
    globs: tuple[str, ...] = ()
    """The file names that the search is limited to, or after `!` leaves out."""
    changes: tuple[Change, ...] = ()
    """After a tool, the paths alone."""
    command: str = ""
    transcript: str = ""


class Reply(Struct):
    context: str = ""
    """For the agent."""
    denial: str = ""
    """Stops the tool call, and tells the agent why."""
    notice: str = ""
    """For the user alone."""
