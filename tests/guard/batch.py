"""Many tool calls through the hook's entry point in one process, since each process costs 0.1 s."""

import itertools
import json

_session_numbers = itertools.count()
_RUN_HOOKS = """
import io, json, os, sys
from ruledout.__main__ import main

parent, leave = os.getpid(), os._exit
os._exit = lambda code: os.getpid() == parent or leave(code)
sys.argv[1:] = ["hook", "claude-code"]
for payload in json.load(sys.stdin):
    sys.stdin = io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode()))
    main()
    print(flush=True)
"""


def denials(project, calls):
    """For each (folder, tool, arguments), in a session of its own: the denial, or ""."""
    payloads = [
        {
            "session_id": f"batch-{next(_session_numbers)}",
            "cwd": str(folder),
            "hook_event_name": "PreToolUse",
            "tool_name": tool,
            "tool_input": arguments,
        }
        for folder, tool, arguments in calls
    ]
    done = project.python("-c", _RUN_HOOKS, stdin=json.dumps(payloads))
    assert done.stderr == ""
    logs = [log.read_text() for log in project.home.parent.glob("**/ruledout/**/log")]
    assert logs == [], logs[0]
    replies = (json.loads(line or "{}").get("hookSpecificOutput", {}) for line in done.stdout.splitlines())
    return [reply.get("permissionDecisionReason", "") for reply in replies]


def denied_commands(project, commands, cwd=""):
    calls = [(project.root / cwd, "Bash", {"command": command}) for command in commands]
    return [command for command, denial in zip(commands, denials(project, calls), strict=True) if denial]
