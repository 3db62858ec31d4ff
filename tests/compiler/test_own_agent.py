"""The user's own agent as the compiler: what it is asked, and what becomes of its proposals."""

import pytest

from tests.rules.trials import stopped_among
from tests.support.mcp_client import call_tools, with_server

RULE = {
    "title": "Use pnpm",
    "stated_in": "AGENTS.md",
    "quote": "Never use npm or yarn.",
    "examples": {"stop": ["yarn add a"]},
}


def test_the_prompt_names_the_files_and_the_live_records_that_are_not_compiled(project):
    project.write("web/AGENTS.md", "Never use npm.\n")
    waiting = project.record("plain")
    project.record("compiled", keywords=["queue"])
    project.record("old", expires_on="2026-01-01")

    async def conversation(_call, session):
        return (await session.get_prompt("compile")).messages[0].content.text

    prompt = with_server(project, conversation)
    assert f"Instruction files:\n- web/AGENTS.md\n\nRecords:\n- .decisions/{waiting}.md\n\n" in prompt
    assert project.run("compile", "--prompt").stdout.strip() == prompt.strip()


def test_a_rule_from_an_instruction_file_is_proved_and_waits_for_a_person(project):
    project.write("AGENTS.md", "- **Never** use npm\r\n  or yarn.\r\n")
    both = [{"command": ["npm", "yarn"]}]
    misquoted, failed, dry, _, again = call_tools(
        project,
        ("decisions_record", RULE | {"forbid": both, "quote": "Never use bun."}),
        ("decisions_record", RULE | {"forbid": [{"command": "npm"}]}),
        ("decisions_record", RULE | {"forbid": both, "title": "Only tried", "dry_run": True}),
        ("decisions_record", RULE | {"forbid": [{"command": "yarn"}]}),
        ("decisions_record", RULE | {"forbid": both}),
    )
    assert (misquoted.failed, "does not have the words" in misquoted.text) == (True, True)
    assert (failed.failed, "should be stopped" in failed.text) == (True, True)
    assert "Nothing was written. Stops running `npm`." in dry.text
    assert "ruledout review" in again.text
    assert list(project.states().values()) == ["proposed"]
    assert stopped_among(project, ["npm ci"]) == []

    project.run("accept", "use-pnpm")
    assert stopped_among(project, ["npm ci"]) == ["npm ci"]


def test_what_it_proposes_for_a_record_is_added_on_accepting(project):
    record = project.record("use-pnpm", keyword=["lockfile"])
    file = f".decisions/{record}.md"
    before = project.read(file)
    proposal = {"title": "Use pnpm", "amends": file, "forbid": [{"command": "npm"}], "keywords": ["yarn"]}
    call_tools(project, ("decisions_record", proposal))
    assert project.read(file) == before

    (waiting,) = (id_ for id_, state in project.states().items() if state == "proposed")
    assert project.run("accept", waiting).stdout.startswith(f"{record}: live")

    assert project.states() == {record: "live"}
    shown = project.json("show", record)
    assert (shown["keywords"], shown["flaws"]) == (["lockfile", "yarn"], [])
    assert stopped_among(project, ["npm ci"]) == ["npm ci"]


def propose(project, **fields):
    """Return the tool's answer, and the ids that now wait for a person."""
    (answer,) = call_tools(project, ("decisions_record", {"title": "Use pnpm", **fields}))
    return answer.text, [id_ for id_, state in project.states().items() if state == "proposed"]


def test_an_addition_that_was_turned_down_is_not_asked_for_again_and_bars_no_other(project):
    record = project.record("use-pnpm")
    _, waiting = propose(project, amends=record, forbid=[{"command": "npm"}])
    project.run("retire", *waiting)

    assert project.json("show", "use-pnpm")["id"] == record
    assert record not in project.run("compile", "--prompt").stdout
    assert propose(project, amends=record, forbid=[{"command": "npm"}], keywords=["yarn"]) == (
        "A person has settled this one already, so nothing was written.",
        [],
    )
    _, waiting = propose(project, amends=record, forbid=[{"command": "npm install"}])
    project.run("accept", *waiting)
    assert stopped_among(project, ["npm i", "npm view a"]) == ["npm i"]


def test_a_rule_that_was_turned_down_does_not_come_back_under_another_title(project):
    project.write("AGENTS.md", RULE["quote"])
    rule = RULE | {"forbid": [{"command": "yarn"}]}
    project.run("retire", *propose(project, **rule)[1])
    assert propose(project, **rule | {"title": "No yarn"})[1] == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [(["edit", "--forbid", "command:yarn"], "cannot take the checks"), (["retire"], "no longer holds")],
)
def test_an_addition_that_its_record_can_no_longer_take_is_refused_and_kept(project, change, cause):
    record = project.record("use-pnpm")
    _, (waiting,) = propose(project, amends=record, forbid=[{"command": "npm"}])
    project.run(*change, record)
    assert cause in project.run("accept", waiting, exits=1).stderr
    assert project.states()[waiting] == "proposed"


def test_rejects_that_accepting_would_drop_are_not_proposed(project):
    record = project.record("use-zod", rejects=["yup"])
    answer, waiting = propose(project, amends=record, rejects=["joi"], keywords=["schema"])
    assert ("cannot take `rejects`" in answer, waiting) == (True, [])
