"""What every host's payloads become, and what every host's output is made from."""

from ruledout.rules.action import Change
from ruledout.struct import Struct

START = "start"
"""A session or subagent begins, or has just been compacted."""
COMPACTING = "compacting"
"""For hosts that send no START afterwards: the next prompt briefs again."""
PROMPT = "prompt"
PLAN = "plan"
BEFORE_TOOL = "before_tool"
AFTER_TOOL = "after_tool"
STOP = "stop"


class Event(Struct):
    host: str
    """Whose payload this is, which may differ from the host named on the command line."""
    kind: str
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
    """START: the agent's context is empty, as it is not on a resume."""
    can_inform: bool = True
    """False where the host would drop context."""
    can_notify: bool = True
    """False where the host has no way to tell the user, so that notices wait."""
    compaction: str = ""
    """PROMPT: tells the latest compaction from earlier ones, for a host that announces none."""
    text: str = ""
    """The user's own prompt, or the plan."""
    reads: tuple[str, ...] = ()
    """Absolute paths of files, or of folders to be searched."""
    pattern: str = ""
    """What a search tool looks for in `reads`."""
    globs: tuple[str, ...] = ()
    """The file names that the search is limited to, or after `!` leaves out."""
    changes: tuple[Change, ...] = ()
    """AFTER_TOOL has the paths alone."""
    command: str = ""
    transcript: str = ""


class Reply(Struct):
    context: str = ""
    """For the agent."""
    denial: str = ""
    """Stops the tool call, and tells the agent why."""
    notice: str = ""
    """For the user alone."""
