"""The real OpenCode. It takes seconds to start, so each run covers what several do for the other agents."""

import json

import pytest

from ruledout.hosts.conversations import Bookmark, Transcript
from tests.hosts import shop
from tests.hosts.test_checks import LOGS, LOGS_REASON, SEND_BACK, told_at
from tests.hosts.test_ways_to_install import assert_handled_once
from tests.setup.trees import tree
from tests.support.agents import OpenCode, OpenCodeWithPatches
from tests.support.scripted_model import Failure
from tests.support.wire_formats import Call

pytestmark = pytest.mark.hosts
YUP = 'import * as yup from "yup";\n'
SAID = "We are not going to use Kafka, because nobody here can operate it."


def test_a_turn_is_briefed_guarded_sent_back_and_captured(project, model):
    """With the plugin installed twice, and settings of the team's own that `uninstall` gives back."""
    agent = OpenCode(project, model)
    expired = shop.let_a_rejection_expire(project)
    shop.reject_yup(project)
    shop.decide_on_cents(project)
    project.record("no-console", f"## Why\n{LOGS_REASON}\n", forbid=[{"symbol": "console.log"}])
    project.record("private", forbid=[{"read": "prod.txt"}, {"edit": "api/**"}])
    project.run("forbid", "--user", "command", "npm link", "--why", "it confuses me")
    project.record("releases", forbid=[{"command": "npm publish"}], enforce="ask")
    project.write(project.bin / "npm", '#!/bin/sh\necho "$1" >> npm-ran\n').chmod(0o755)
    for path, text in {"api/client.js": "let a;\n", "form.js": "let a;\n", "prod.txt": "swordfish\n"}.items():
        project.write(path, text)
    project.write("codemod.sh", f"echo '{LOGS.strip()}' > \"$1.js\"\n")
    project.write(agent.servers_file, '{\r\n\t// ours\r\n\t"snapshot": false,\r\n}\r\n')
    project.commit("Decide")
    project.run("init", "--host", "opencode")
    project.run("init", "--host", "opencode", "--user")
    stopped = [
        agent.write("signup.js", YUP),
        agent.edit("form.js", "let a;", YUP),
        agent.shell("npm install yup"),
        agent.shell("npm link"),
        agent.shell("npm publish"),
        agent.edit("api/client.js", "let a;", "let b;"),
        agent.read("prod.txt"),
    ]
    the_rest = [
        agent.read("billing/total.py"),
        agent.read(expired),
        agent.search("mishandled", "."),
        Call("grep", {"pattern": "mishandled", "include": "*.md"}),
        agent.shell("cat .decisions/*.md"),
        agent.mcp("decisions_check", query="time zone"),
        agent.mcp("decisions_record", title="No Redis for sessions", why="slow", rejects=["redis"]),
        agent.shell("npm test && ls > seen && sh codemod.sh first"),
        agent.write("signup.js", YUP),
        "Finished.",
        agent.shell("sh codemod.sh second"),
        "It stays.",
    ]
    prompt = f"{SAID} Validate the time zone with yup."

    run = agent.ask(prompt, *stopped, *the_rest)

    assert len(run.requests) == len(stopped + the_rest)
    assert told_at(run, shop.BRIEFING) == [0]
    assert run.requests[0].text.count(shop.BRIEFING) == run.requests[0].text.count(shop.REASON) == 1
    assert told_at(run, shop.REASON)[:4] == [0, 1, 2, 3]
    assert told_at(run, "ruledout paused this call") == [1, 2, 3, 4, 5, 6, 7]
    assert "it confuses me" in run.requests[4].text
    assert told_at(run, shop.SCOPED_REASON) == [8]
    assert project.read("npm-ran") == "test\n"
    assert project.read("api/client.js") == project.read("form.js") == "let a;\n"
    assert "signup.js" not in project.read("seen")
    assert project.read("signup.js") == YUP
    assert "swordfish" not in run.sent
    assert "Zanzibar" not in run.sent
    assert "1 expired" in run.stderr

    assert told_at(run, SEND_BACK) == told_at(run, "first.js:1") == [len(run.requests) - 2]
    assert run.stdout.split() == ["Finished.", "It", "stays."]
    assert "second.js" in run.stderr

    (pointer,) = agent.transcripts()
    assert "Kafka" not in pointer.read_text()
    assert [each.text for each in Transcript(str(pointer)).messages(Bookmark()) if each.by_user] == [prompt]
    next_session = {"hook_event_name": "SessionStart", "session_id": "next", "cwd": str(project.root)}
    project.run("hook", "opencode", stdin=json.dumps(next_session))
    (proposal,) = shop.eventually(lambda: [i for i, state in project.states().items() if state == "proposed"])
    assert "kafka" in proposal
    assert any("redis" in record for record in project.states())

    project.run("uninstall")
    assert project.git("status", "--short", "--", ".opencode", "AGENTS.md") == ""


def test_the_users_own_install_and_launcher_cover_a_subfolder_and_patches(project, model):
    agent = OpenCodeWithPatches(project, model)
    project.run("init", "--host", "opencode", "--user")
    launcher = 'sent=$(cat); printf "%s\\n" "$sent" >> ~/sent; printf %s "$sent" | "$@"\n'
    project.write(project.bin / "launch", f"#!/bin/sh\n{launcher}").chmod(0o755)
    plugin = project.home / ".config/opencode/plugins/ruledout.js"
    project.write(plugin, project.read(plugin).replace('"ruledout hook', '"launch ruledout hook'))
    assert "ruledout_decisions_check" in assert_handled_once(agent, project, cwd="billing").sent
    sent = project.read(project.home / "sent").splitlines()
    events = [json.loads(line)["hook_event_name"] for line in sent]
    assert events[-2:] == ["Stop", "SessionEnd"]
    assert events.count("SessionEnd") == 1


def test_a_subagent_a_resumed_session_and_a_compacted_one_are_each_briefed_once(project, model):
    agent = OpenCode(project, model)
    project.run("init", "--host", "opencode")
    shop.reject_yup(project)
    project.record("no-console", forbid=[{"symbol": "console.log"}])
    agent.add_file_server()
    project.write(".opencode/commands/go.md", f"{LOGS_REASON} Do this: $ARGUMENTS\n")
    brief = "Count the forms. We will never use Django."
    task = Call("task", {"description": "Count", "prompt": brief, "subagent_type": "general"})
    project.write("codemod.sh", f"echo '{LOGS.strip()}' > made.js\n")
    delegated = (agent.write("a.js", YUP), agent.shell("sh codemod.sh"), "None.")
    first = agent.ask("Delegate it.", task, *delegated, "Finished.", "It stays.", flags=["--command", "go"])
    assert told_at(first, "made.js:1") == [5]
    assert "Delegate it." in first.requests[5].text
    assert first.requests[1].text.count(shop.BRIEFING) == 1
    assert "Delegate it." not in first.requests[1].text
    assert not (project.root / "a.js").exists()

    too_long = Failure(400, "prompt is too long: 200000 tokens > 100000 maximum")
    save = agent.mcp("save", server="files", path=str(project.root / "b.js"), text=LOGS)
    outside = agent.read(project.home / "notes.txt")  # OpenCode would ask, and by then nobody can answer
    replies = (too_long, "We said hello.", save, "Finished.", outside)
    second = agent.ask("Go on.", *replies, resume=True, exits=1)  # for the error that made it compact
    assert second.requests[0].text.count(shop.BRIEFING) == 1
    assert shop.BRIEFING in second.requests[3].text.partition("We said hello.")[2]
    assert told_at(second, "b.js:1") == [4]
    assert len(second.requests) == 5

    for pointer in agent.transcripts():
        pointer.unlink()
    project.run("capture", "--dry-run")
    (pointer,) = agent.transcripts()
    messages = list(Transcript(str(pointer)).messages(Bookmark()))
    assert {each.text for each in messages if each.by_user} == {"Delegate it.", "Go on."}
    assert "We said hello." not in [each.text for each in messages]


def test_a_teammate_without_ruledout_works_as_usual(project, model):
    agent = OpenCode(project, model)
    project.run("init", "--host", "opencode")
    shop.reject_yup(project)
    ours = tree(project.root / ".opencode")
    (project.bin / "ruledout").unlink()
    run = agent.ask("Add the form.", agent.write("signup.js", YUP), "All finished.")
    assert project.read("signup.js") == YUP
    assert run.stdout.strip() == "All finished."
    assert "ruledout" not in run.stderr
    assert tree(project.root / ".opencode").items() >= ours.items()
