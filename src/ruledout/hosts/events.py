"""What every host's payloads become, and what every host's output is made from."""

from ruledout.repo.change import Change
from ruledout.struct import Literal, Struct

EventKind = Literal[
    "start", "compacting", "prompt", "plan", "before_tool", "after_tool", "stop", "end", "unknown"
]
"""`start`: a session or subagent begins, or has just been compacted. `compacting` is for hosts that send no
`start` afterwards: the next prompt briefs again. `end`: the session is over. `unknown`: a payload,
or a call of an editing tool, that we do not understand."""

OUR_MARK = "ruledout: "
"""Begins what we tell an agent, in every language. Hosts pass a send-back on as if the user had typed it."""


class Event(Struct):
    host: str
    """Whose payload this is, which may differ from the host named on the command line."""
    kind: EventKind
    name: str = ""
    """The host's own name for the event, which its reply may have to repeat. If unknown, the tool's."""
    session: str
    agent: str = ""
    """Empty for the main agent."""
    call: str = ""
    """The same for two hooks fired by one event, and different for a retry. Empty if the host gives none."""
    turn: str = ""
    """The same for a prompt and for a message that is typed while the agent works on it. Empty if not given."""
    cwd: str
    project: str = ""
    """The launch folder or workspace, where the host names one."""
    transcript: str = ""

    can_inform: bool = True
    """False where the host would drop context."""
    can_notify: bool = True
    """False where the host has no way to tell the user, so that notices wait."""
    can_ask: bool = False
    """Before a tool: the host would put the call to a person, and refuse it if nobody is there."""
    can_send_back: bool = False
    """At a stop: the host can make the main agent carry on."""

    is_fresh: bool = True
    """At a start: the agent's context is empty, as it is not on a resume."""
    is_after_compaction: bool = False
    """At a start: it is the same session going on."""
    was_sent_back: bool = False
    """At a stop: some hook, not always ours, has already sent the agent back in this turn."""
    ends_session: bool = False
    """At a stop: no turn will follow."""
    compaction: str = ""
    """On a prompt: tells the latest compaction from earlier ones, for a host that announces none."""
    by_person: bool = False
    """On a prompt: a person typed it. It is no notification, other agent's message or hook's feedback."""
    text: str = ""
    """The plan, or a person's own words. Empty on a prompt that a machine wrote."""

    reads: tuple[str, ...] = ()
    """Absolute paths of files, or of folders to be searched."""
    pattern: str = ""
    """What a search tool looks for in `reads`."""
    globs: tuple[str, ...] = ()
    """The file names that the search is limited to, or after `!` leaves out."""
    changes: tuple[Change, ...] = ()
    """After a tool, the paths alone."""
    command: str = ""
    may_write: bool = False
    """The tool can change files. Of one that we do not model, such as an MCP server's, that is all we know."""


class Reply(Struct):
    context: str = ""
    """For the agent."""
    denial: str = ""
    """Stops the tool call, and tells the agent why."""
    question: str = ""
    """Puts the tool call to a person, in the host's own prompt. A denial unless `Event.can_ask`."""
    send_back: str = ""
    """Makes the agent carry on, and tells it why. Begins with OUR_MARK. Dropped unless `Event.can_send_back`."""
    notice: str = ""
    """For the user alone."""
