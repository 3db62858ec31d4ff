"""What the capture tests say, and what their model replies."""

import json
import sys
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from ruledout.capture.finding import Finding

MODEL = "openai:scripted"
NO_REDIS = "No Redis. We tried it and failover took 8 seconds. Use Postgres."
SESSIONS = {
    "quote": NO_REDIS,
    "title": "Keep sessions in Postgres",
    "why": "Redis failover took 8 seconds.",
    "alternatives": [{"option": "Redis", "reason": "slow failover"}],
    "chooses": ["Postgres"],
    "rejects": ["redis"],
    "confidence": "high",
}


def found(*findings):
    """With every field, as the schema demands."""
    return {"decisions": [msgspec.to_builtins(msgspec.convert(each, Finding)) for each in findings]}


def said(quote, title=None, **fields):
    return {"quote": quote, "title": title or quote.rstrip("."), "why": "It was measured.", **fields}


def prompt_of(request):
    return json.loads(request.body["messages"][-1]["content"])


def capture(project, conversation, *flags, **options):
    return project.json("capture", "--transcript", conversation.path, *flags, **options)


def titles(project):
    return sorted(record["title"] for record in project.json("list", "--all")["records"])


def wait_until(condition):
    give_up_at = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < give_up_at, "it never happened"
        time.sleep(0.05)


def state(project):
    return project.state / "capture"


def wait_for_background(project):
    wait_until(lambda: not list(state(project).glob("stops/*.json")))


def background_processes(project):
    """Those that work in the project. Only Linux shows them, so elsewhere there seem to be none."""
    working = []
    for process in Path("/proc").glob("[0-9]*") if sys.platform == "linux" else ():
        with suppress(OSError):
            is_ours = f"HOME={project.home}".encode() in (process / "environ").read_bytes().split(b"\0")
            if is_ours and b"--background" in (process / "cmdline").read_bytes():
                working.append(int(process.name))
    return working


def forbidding(check, stops, allows=()):
    """A finding's check with its examples: commands, or pairs of a path and a text."""

    def example(outcome, action):
        fields = {"command": action} if isinstance(action, str) else {"path": action[0], "text": action[1]}
        return {"outcome": outcome, **fields}

    examples = [example("stop", stops), *(example("allow", action) for action in allows)]
    return {"type": "constraint", "checks": [check], "examples": examples}


def replacing_the_last(words, key="supersedes", **fields):
    def reply(request):
        (last,) = prompt_of(request)["recorded"]
        return found(said(words, **{key: [last["id"]] if key == "supersedes" else last["id"]}, **fields))

    return reply
