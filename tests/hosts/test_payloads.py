"""The payloads recorded from each host, and damaged copies of them."""

import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruledout.hosts.dispatch import parse_event, render_reply
from ruledout.hosts.events import Reply
from tests.hosts.shop import BRIEFING
from tests.support.project import SAMPLES

FILES = {
    "claude-code": ("claude-code", "claude-code/hook-payloads.json"),
    "codex": ("codex", "codex/hook-payloads.jsonl"),
    "gemini": ("gemini", "gemini/hook-payloads.jsonl"),
    "copilot": ("copilot", "copilot/hook-payloads-native.json"),
    "cursor": ("cursor", "cursor/hook-payloads.composed.jsonl"),
    "opencode": ("opencode", "opencode/hook-payloads.jsonl"),
    "vscode": ("copilot", "vscode/hook-payloads.composed.jsonl"),
    "vscode as claude-code": ("claude-code", "vscode/hook-payloads.composed.jsonl"),
    "copilot as claude-code": ("claude-code", "copilot/hook-payloads-claude-style.json"),
    "cursor as claude-code": ("claude-code", "cursor/hook-payloads.composed.jsonl"),
}
# What each host was seen to accept. Codex discards an output with any other key.
KEYS = {
    "claude-code": {"hookSpecificOutput", "systemMessage"},
    "codex": {"hookSpecificOutput", "systemMessage"},
    "gemini": {"hookSpecificOutput", "systemMessage", "decision", "reason"},
    "copilot": {"additionalContext", "permissionDecision", "permissionDecisionReason", "type", "message"},
    "opencode": {"context", "denial", "send_back", "notice"},
    "vscode": {"hookSpecificOutput", "systemMessage"},
    "cursor": {"additional_context", "permission", "agent_message", "user_message"},
}


def samples(source, root="/home/dev/shop"):
    """Each payload, with the name that Copilot's command line would give its event."""
    text = (SAMPLES / FILES[source][1]).read_text(encoding="utf-8").replace("/home/dev/shop", root)
    if FILES[source][1].endswith(".jsonl"):
        return [("", json.loads(line)) for line in text.splitlines()]
    return [(key.partition(".")[0] * (source == "copilot"), value) for key, value in json.loads(text).items()]


def sample(source, key):
    return json.loads((SAMPLES / FILES[source][1]).read_text(encoding="utf-8"))[key]


def events(source):
    return [
        event for name, payload in samples(source) if (event := parse_event(FILES[source][0], payload, name))
    ]


@pytest.mark.parametrize("source", FILES)
def test_every_sample_through_the_installed_hook(project, source):
    project.record("no-redis", "## Why\nFailover took eight seconds.\n", rejects=["redis"], scope=["src/**"])
    project.write(".ruledout.toml", 'capture = "off"\n')
    outputs = []
    for name, payload in samples(source, project.root.as_posix()):
        done = project.run("hook", FILES[source][0], *name.split(), stdin=json.dumps(payload))
        assert done.stderr == ""
        outputs += map(json.loads, done.stdout.splitlines())
    assert {key for output in outputs for key in output} <= KEYS[source.split()[0]]
    assert "No redis" in json.dumps(outputs)
    assert "Failover took eight seconds." in json.dumps(outputs)
    assert not (project.state / "log").exists()


@pytest.mark.parametrize("source", FILES)
def test_the_sender_is_known_by_its_payload(source):
    assert {event.host for event in events(source)} == {source.split()[0]}


@pytest.mark.parametrize("source", FILES)
def test_only_what_the_user_typed_is_a_prompt(source):
    prompts = "\n".join(event.text for event in events(source) if event.kind == "prompt")
    assert "sessions" in prompts or "No Redis" in prompts
    for machine_made in ("<task-notification>", "<hook_context>", "[[PLAN]]", "CHILDTASK", "List the users"):
        assert machine_made not in prompts


def test_copilot_gives_both_of_its_hooks_the_same_event():
    own = {event.call: event.but(name="") for event in events("copilot")}
    shared = [event.but(name="") for event in events("copilot as claude-code") if event.call in own]
    assert len(own) == len(events("copilot"))
    assert {event.kind for event in shared} == {"start", "prompt", "plan", "before_tool", "stop", "end"}
    assert shared == [own[event.call] for event in shared]


def test_a_copilot_subagent_belongs_to_its_parents_session():
    (start,) = (event for event in events("copilot") if event.kind == "start" and event.agent)
    payload = {"sessionId": start.agent, "agentId": start.agent, "parentAgentId": start.session}
    read = parse_event("copilot", {**payload, "toolName": "view", "toolArgs": {"path": "a"}}, "preToolUse")
    assert (read.session, read.agent) == (start.session, start.agent)


EVERY_SAMPLE = [(FILES[source][0], *each) for source in FILES for each in samples(source)]
junk = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text("a/.~\\\x00\n\ud800é", max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["path", "command"]), inner),
    max_leaves=3,
)


@st.composite
def damaged(draw, value):
    """One field, at any depth, is dropped or holds something else."""
    if not (isinstance(value, dict) and value):
        return draw(junk)
    key = draw(st.sampled_from(list(value)))
    rest = {other: item for other, item in value.items() if other != key}
    return draw(st.just(rest) | (junk | damaged(value[key])).map(lambda item: {**rest, key: item}))


@settings(max_examples=600)
@given(
    st.sampled_from([each for each in EVERY_SAMPLE if parse_event(each[0], each[2], each[1])]),
    st.data(),
)
def test_a_damaged_payload_gives_a_sound_event_or_none(original, data):
    host, name, payload = original
    if event := parse_event(host, data.draw(damaged(payload)), name):
        assert all(map(os.path.isabs, [event.cwd, *event.reads, *(change.path for change in event.changes)]))
        assert all(isinstance(text, str) for text in (event.session, event.call, event.text, event.command))
        assert render_reply(event, Reply()) == ""
        assert "No." in render_reply(event, Reply(denial="No.\ud800"))


def test_a_plan_brings_its_records_in_each_host_that_has_plans(project):
    project.record("no-redis", "## Why\nThe cluster lost writes.\n", rejects=["redis"])
    project.write(project.home / "plan.md", "Keep the sessions in Redis.")
    plans = {
        "claude-code": sample("claude-code", "PreToolUse.ExitPlanMode"),
        "copilot": sample("copilot", "preToolUse.exit_plan_mode"),
        "gemini": {
            "hook_event_name": "AfterTool",
            "tool_name": "exit_plan_mode",
            "tool_input": {"plan_filename": "plan.md"},
        },
    }
    for host, payload in plans.items():
        stdin = json.dumps({**payload, "cwd": str(project.root)})
        done = project.run(
            "hook", host, "preToolUse", stdin=stdin, env={"GEMINI_PLANS_DIR": str(project.home)}
        )
        assert "The cluster lost writes." in done.stdout, host


@pytest.mark.parametrize("host", ["claude-code", "codex", "gemini", "copilot"])
def test_a_notice_is_for_the_user_alone_and_is_not_spent_on_cursor(project, host):
    project.record("no-redis", created="2020-01-01")
    start = {"cwd": str(project.root), "workspace_roots": [str(project.root)]}
    assert (
        project.run("hook", "cursor", stdin=json.dumps({**start, "hook_event_name": "sessionStart"})).stdout
        == ""
    )
    output = json.loads(
        project.run("hook", host, stdin=json.dumps({**start, "hook_event_name": "SessionStart"})).stdout
    )
    assert "1 expired" in output.pop("message" if host == "copilot" else "systemMessage")
    assert output == ({"type": "progress"} if host == "copilot" else {})


def test_copilot_after_compaction_and_a_codex_subagent_are_briefed(project):
    project.record("no-redis")
    for key in ("preCompact.manual", "userPromptSubmitted"):
        payload = {**sample("copilot", key), "cwd": str(project.root)}
        done = project.run("hook", "copilot", key.partition(".")[0], stdin=json.dumps(payload))
    assert BRIEFING in done.stdout
    (start,) = (
        p for _, p in samples("codex", project.root.as_posix()) if p["hook_event_name"] == "SubagentStart"
    )
    assert BRIEFING in project.run("hook", "codex", stdin=json.dumps(start)).stdout
