"""What an agent and its user are told when a check matches."""

import json

from tests.support.claude_hook import ClaudeHook

LONG_BODY = (
    "## Decision\nAlways take a lease.\n\n## Why\nIt loses commits.\n\n## Consequences\n" + "More. " * 200
)


def lease_record(project, **keys):
    check = {"command": "git push --force"}
    return project.record(
        "push-with-a-lease", LONG_BODY, forbid=[check], instead="git push --force-with-lease", **keys
    )


def test_a_denial_is_the_rule_its_reason_the_match_and_what_to_do(project):
    record = lease_record(project)
    denial = ClaudeHook(project).bash("git fetch && git push -f").denial
    assert denial.split("\n\n")[1].splitlines() == [
        "Push with a lease",
        "  Why: It loses commits.",
        "  Matched running `git push --force`: `git push -f`",
        "  Instead: git push --force-with-lease",
        f"  File: .decisions/{record}.md",
    ]
    assert len(denial) < 500


def test_a_pause_on_a_command_holds_again_after_the_next_prompt(project):
    lease_record(project)
    agent = ClaudeHook(project)
    assert agent.bash("git push -f").denial
    assert "went ahead" in agent.bash("git push -f").notice
    agent.prompt("Now fix the tests")
    assert agent.bash("git push -f").denial


def test_ask_puts_every_such_call_to_the_person(project):
    lease_record(project, enforce="ask")
    agent = ClaudeHook(project)
    for _ in range(2):
        reply = agent.bash("git push -f")
        assert (reply.denial, "It loses commits." in reply.question) == ("", True)


def test_a_denial_by_another_record_comes_before_a_question(project):
    lease_record(project, enforce="ask")
    project.record("no-npm", forbid=[{"command": "npm"}], enforce="block")
    assert "blocked" in ClaudeHook(project).bash("npm test && git push -f").denial


def test_ask_is_a_pause_where_the_host_cannot_ask(project):
    lease_record(project, enforce="ask")
    call = {"tool_name": "Bash", "tool_input": {"command": "git push -f"}}
    payload = json.dumps(
        {"session_id": "s", "cwd": str(project.root), "hook_event_name": "PreToolUse", **call}
    )
    first, second = (project.run("hook", "codex", stdin=payload).stdout for _ in range(2))
    assert '"permissionDecision": "deny"' in first
    assert "needs the user's consent" in first
    assert "permissionDecision" not in second
