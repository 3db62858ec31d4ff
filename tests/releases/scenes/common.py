"""What several scenes do."""

import json
import shlex
import time

from tests.support.claude_hook import ClaudeHook
from tests.support.scripted_model import Failure

MODEL = "openai:scripted"
WITH_MODEL = {"RULEDOUT_MODEL": MODEL}
HOOK_PROSE = ["additionalContext", "additional_context", "systemMessage"]
HOOK_PROSE += ["permissionDecisionReason", "reason", "agent_message", "user_message"]


def run_all(project, *lines):
    for line in lines:
        project.run(*shlex.split(line))


def hook_step(project, event, fields, **step):
    """Return a step that sends Claude Code's hook one event of a new conversation."""
    payload = {"session_id": "after-upgrade", "cwd": str(project.root), "hook_event_name": event, **fields}
    return {"run": "hook claude-code", "stdin": payload, "prose": HOOK_PROSE, **step}


def json_lines(*rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


def claude_rows(project, session, turns, start=0):
    """Return turns as Claude Code saves them. The user has the even numbers."""
    shared = {"sessionId": session, "cwd": str(project.root), "timestamp": f"{project.today}T09:00:00Z"}
    rows = []
    for number, text in enumerate(turns, start):
        role = "assistant" if number % 2 else "user"
        rows.append({"type": role, "uuid": f"{session}-{number}", "message": {"content": text}, **shared})
    return json_lines(*rows)


def leave_a_stop_waiting(project, model, words):
    """End a turn while the model is down, so that its capture is left for later."""
    transcript = project.write(project.home / "waiting.jsonl", claude_rows(project, "waiting", [words]))
    model.queue(Failure(401))
    project.extra_env |= WITH_MODEL
    ClaudeHook(project).send("Stop", transcript_path=str(transcript))
    del project.extra_env["RULEDOUT_MODEL"]
    give_up_at = time.monotonic() + 60
    while not (project.root / ".git/ruledout/capture/failure").exists():
        assert time.monotonic() < give_up_at, "the background capture never noted its failure"
        time.sleep(0.05)
