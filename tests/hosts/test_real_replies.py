"""The real agents take a question and a send-back as `hosts` writes them."""

import json
import sys

import pytest

from ruledout.hosts.conversations import Bookmark, Transcript
from tests.support.agents import ClaudeCode, Codex, Copilot, Gemini

pytestmark = pytest.mark.hosts

# Stands in for `ruledout hook`: it questions every call that may write, and sends the agent back once.
HOOK = f"""#!{sys.executable}
import json, os, sys
from ruledout.hosts.dispatch import parse_event, render_reply
from ruledout.hosts.events import Reply

if sys.argv[1] == "hook" and (event := parse_event(sys.argv[2], json.load(sys.stdin), "".join(sys.argv[3:]))):
    with open(os.path.expanduser("~/events"), "a") as log:
        print(json.dumps([event.kind, event.by_person]), file=log)
    if event.kind == "before_tool" and event.may_write:
        print(render_reply(event, Reply(question="May it write?")))
    if event.kind == "stop" and not event.was_sent_back:
        print(render_reply(event, Reply(send_back="Undo the generated file.")))
"""


@pytest.mark.parametrize("kind", [ClaudeCode, Codex, Gemini, Copilot])
def test_headless_a_questioned_call_does_not_run_and_a_send_back_is_nobodys_words(project, model, kind):
    agent = kind(project, model)
    project.run("init", "--host", agent.host)
    (project.bin / "ruledout").unlink()
    project.write(project.bin / "ruledout", HOOK).chmod(0o755)

    run = agent.ask("Add a file.", agent.write("a.txt", "a\n"), "I could not.", "Undone.")

    assert not (project.root / "a.txt").exists()
    assert len(run.requests) == 3
    assert "May it write?" in run.requests[1].text
    assert "ruledout: Undo the generated file." in run.requests[2].text
    events = list(map(json.loads, project.read(project.home / "events").splitlines()))
    assert events.count(["prompt", True]) == 1
    assert events.count(["stop", False]) == 2
    messages = Transcript(str(agent.transcripts()[0])).messages(Bookmark())
    assert [message.text for message in messages if message.by_user] == ["Add a file."]
