"""A record's whole life, and what only this host has, with the real Claude Code."""

import pytest

from tests.hosts import shop
from tests.support.agents import ClaudeCode
from tests.support.wire_formats import Call

pytestmark = pytest.mark.hosts


@pytest.fixture
def claude(project, model):
    claude = ClaudeCode(project, model)
    project.run("init", "--host", "claude-code")
    project.commit("Set up")
    return claude


def test_what_it_records_reaches_the_next_conversation_until_it_expires(claude, project):
    why = "it mishandled the time zone of Zanzibar"
    claude.ask("Note it.", claude.mcp("decisions_record", title="No Luxon", why=why, type="rejected"))
    project.commit("Decide")
    question = "Which library should handle the time zone?"
    before = claude.ask(question, claude.mcp("decisions_check", query="time zone"))
    assert "No Luxon" in before.requests[0].text
    assert why in before.requests[-1].text

    project.pass_days(90)
    after = claude.ask(
        question,
        claude.mcp("decisions_check", query="time zone"),
        claude.mcp("decisions_check"),
        claude.mcp("decisions_stale"),
        claude.shell("ruledout why time zone"),
    )
    assert shop.traces_of_the_expired(after.sent) == []


def test_a_block_holds_until_a_record_supersedes_it(claude, project):
    project.run("reject", "yup", "--why", shop.REASON, "--enforce", "block")
    write = claude.write("signup.js", 'import * as yup from "yup";\n')
    run = claude.ask("Carry on.", write, write)
    assert run.requests[2].text.count(shop.REASON) == run.requests[0].text.count(shop.REASON) + 2
    assert not (project.root / "signup.js").exists()

    project.run("add", "Validate with yup", "--why", "inference was mended", "--supersedes", "yup")
    claude.ask("Carry on.", write)
    assert "yup" in project.read("signup.js")


def test_a_resumed_session_is_briefed_again_only_after_compaction(claude, project):
    shop.reject_yup(project)
    claude.ask("Hello.")
    assert claude.ask("Again.", resume=True).sent.count(shop.BRIEFING) == 1
    claude.ask("/compact", "<summary>We said hello.</summary>", resume=True)
    after = claude.ask("Carry on.", resume=True).sent
    assert "We said hello." in after
    assert after.count(shop.BRIEFING) == 1


def test_a_subagent_is_briefed(claude, project):
    shop.reject_yup(project)
    task = {"description": "Look", "prompt": "Count the forms.", "run_in_background": False}
    run = claude.ask("Delegate it.", Call("Agent", {**task, "subagent_type": "general-purpose"}))
    subagents = [request for request in run.requests if "Delegate it." not in request.text]
    assert shop.BRIEFING in subagents[0].text


def test_a_notebook_cell_is_guarded(claude, project):
    project.run("reject", "pandas", "--why", "polars does it in a tenth of the memory")
    cell = '{"id": "a", "cell_type": "code", "metadata": {}, "source": "1", "outputs": []}'
    path = project.write(
        "n.ipynb", f'{{"cells": [{cell}], "metadata": {{}}, "nbformat": 4, "nbformat_minor": 5}}'
    )
    edit = Call("NotebookEdit", {"notebook_path": str(path), "cell_id": "a", "new_source": "import pandas"})
    claude.ask("Carry on.", claude.read("n.ipynb"), edit)
    assert "pandas" not in project.read("n.ipynb")
    claude.ask("Carry on.", claude.read("n.ipynb"), edit, edit)
    assert "pandas" in project.read("n.ipynb")
