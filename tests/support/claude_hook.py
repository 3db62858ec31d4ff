"""Send Claude Code's payloads to the installed hook."""

import itertools
import json
from types import SimpleNamespace

_call_numbers = itertools.count(1)


class ClaudeHook:
    def __init__(self, project, session="session-1", **shared):
        self.project = project
        self.shared = {"session_id": session, "cwd": str(project.root), **shared}

    def send(self, event, **fields):
        payload = {**self.shared, "hook_event_name": event, **fields}
        done = self.project.run("hook", "claude-code", stdin=json.dumps(payload))
        assert done.stderr == ""
        output = json.loads(done.stdout or "{}")
        specific = output.get("hookSpecificOutput", {})
        decision = specific.get("permissionDecision")
        return SimpleNamespace(
            raw=done.stdout,
            context=specific.get("additionalContext", ""),
            denial=specific["permissionDecisionReason"] if decision == "deny" else "",
            question=specific["permissionDecisionReason"] if decision == "ask" else "",
            is_stopped=decision in ("deny", "ask"),
            send_back=output.get("reason", ""),
            notice=output.get("systemMessage", ""),
        )

    def start(self, source="startup"):
        return self.send("SessionStart", source=source)

    def prompt(self, text):
        return self.send("UserPromptSubmit", prompt=text)

    def stop(self, was_sent_back=False):
        return self.send("Stop", stop_hook_active=was_sent_back)

    def tool(self, name, event="PreToolUse", **arguments):
        return self.send(
            event, tool_name=name, tool_input=arguments, tool_use_id=f"call-{next(_call_numbers)}"
        )

    def read(self, path):
        return self.tool("Read", file_path=str(self.project.root / path))

    def write(self, path, content):
        return self.tool("Write", file_path=str(self.project.root / path), content=content)

    def edit(self, path, old, new):
        return self.tool("Edit", file_path=str(self.project.root / path), old_string=old, new_string=new)

    def bash(self, command):
        return self.tool("Bash", command=command)
