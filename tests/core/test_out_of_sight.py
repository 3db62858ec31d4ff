"""What agents may and may not learn of records that are not live."""

import json
import os

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.mcp_client import call_tools
from tests.support.project import TODAY

PAST = "2026-01-01"


def test_a_question_in_a_superseded_records_words_gets_its_successor_in_full(project):
    old = project.record("dates-with-moment", body="## Why\nIt is familiar.\n")
    middle = project.record("dates-with-luxon", supersedes=old)
    new = project.record("temporal-everywhere", body="## Why\nIt is immutable.\n", supersedes=middle)

    answer = [(record["id"], record["matched"]) for record in project.json("why", "moment")["records"]]
    assert answer == [(new, [f"supersedes: {old}"]), (old, ["title: moment"])]
    assert [record["id"] for record in project.json("why", "dates")["records"]].count(new) == 1
    asked, of_another_type = call_tools(
        project,
        ("decisions_check", {"query": "moment"}),
        ("decisions_check", {"query": "moment", "type": "rejected"}),
    )
    for text in (asked.text, project.run("why", "moment").stdout, project.run("check", "moment").stdout):
        assert ("immutable" in text, "familiar" in text) == (True, False)
    assert "immutable" not in of_another_type.text


def test_a_chain_that_ends_in_an_expired_record_leaves_no_trace_in_history(project):
    project.write("src/a.ts", "")
    old = project.record("keep-the-quokka-cache")
    project.commit(f"Keep the quokka cache ({old})")
    project.record("successor", supersedes=old, expires_on="2026-03-03")
    assert project.run("why", "src").stdout.count("quokka") > 1
    project.pass_days(1)
    assert "quokka" not in project.run("why", "src").stdout


def test_an_expired_id_is_left_out_however_it_is_written(project):
    chinese = project.record("不用缓存", expires_on=PAST)
    plain = project.record("quokka", expires_on=PAST)
    project.record("sessions", body=f"## Why\nSee {chinese}, and\n{plain}, or _{plain}_.\n")
    (record,) = project.json("why", "sessions")["records"]
    assert record["why"] == "See […], and\n[…], or […]."


def test_superseding_a_proposal_neither_shows_it_nor_puts_it_in_force(project):
    live = project.record("live")
    proposal = project.record("quokka-cache", status="proposed", supersedes=live)
    project.run("add", "Other cache", "--why", "w", "--supersedes", proposal)
    assert project.states()[live] == "live"
    assert "quokka" not in json.dumps([r["title"] for r in project.json("why", "cache")["records"]]).lower()


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_clone_cannot_make_the_inbox_live_by_linking_its_store_there(project):
    proposal = project.json("add", "T", "--why", "w", "--status", "proposed")
    (project.root / ".decisions").symlink_to(os.path.dirname(proposal["file"]))
    assert project.json("list")["records"] == []


def test_accepting_supersedes_only_the_named_one_of_two_records_with_an_id(project):
    project.write(".ruledout.toml", 'sources = ["shared"]\n')
    project.record("ours", id="0003")
    project.record("theirs", id="0003", folder="shared")
    project.run("add", "New", "--why", "w", "--status", "proposed", "--supersedes", "shared/0003.md")
    project.run("accept", "new")
    assert [record["title"] for record in project.json("list")["records"]] == ["New", "Ours"]


def test_the_user_is_told_when_the_index_lists_a_lapsed_record_and_only_then(project):
    project.write(".ruledout.toml", "index = true\n")
    project.record("cache", id="cache", expires_on=PAST)
    project.record("no-cache", expires_on="2026-04-01")
    project.run("sync")
    assert "still lists" not in ClaudeHook(project).start().notice
    project.pass_days(30)
    assert ".decisions/README.md still lists" in ClaudeHook(project, session=TODAY).start().notice
