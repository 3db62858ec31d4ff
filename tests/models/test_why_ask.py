"""`why --ask`, against a scripted model."""

import pytest

from tests.models.conftest import ANSWER, ASK, RECORD


@pytest.fixture
def project(project, model):
    project.extra_env |= {"OPENAI_BASE_URL": f"{model.url}/v1", "RULEDOUT_MODEL": "openai:scripted"}
    return project


def test_it_answers_from_live_records_and_history_and_cites_only_those(project, model):
    expired = project.record("keep-memcached-around", scope=["src"], expires_on=project.today)
    project.record("older-session-plan", scope=["src"], superseded_by=RECORD)
    project.write("src/sessions.py", "")
    commit = project.commit(
        f"Move sessions\n\nPostgres was already there.\nDB_PASSWORD=swordfish\nSee {expired}"
    )
    reply = {**ANSWER, "sources": [RECORD, commit[:12], "2026-01-01-invented", "abcdef1234"]}
    model.queue(reply, reply)

    text = project.run("why", "src/sessions.py", "--all", "--ask").stdout
    answer = project.json("why", "--ask", "Why is src/sessions.py so odd?")

    assert text == (
        f"It lost sessions.\n\nSources\n  No redis for sessions (.decisions/{RECORD}.md)\n"
        f"  Move sessions ({commit[:8]}, 2026-03-02)\n\nNot recorded\n  Who decided\n"
    )
    assert (answer["cited_records"], answer["cited_commits"]) == ([RECORD], [commit])
    for request in model.requests:
        assert "It lost sessions on failover." in request.text
        assert "Postgres was already there." in request.text
        assert not any(word in request.text.lower() for word in ("memcached", "session plan", "swordfish"))


def test_an_answer_that_cites_nothing_real_is_withheld(project, model):
    model.queue({**ANSWER, "sources": ["2026-01-01-invented"]})

    text = project.run(*ASK).stdout

    assert text.startswith("The live records and the history do not answer this.")
    assert "It lost sessions." not in text


def test_with_nothing_to_go_on_no_call_is_made(project, model):
    project.write(".ruledout.toml", 'lang = "es"')

    assert "No está registrado\n  ¿Por qué kafka es como es?" in project.run("why", "kafka", "--ask").stdout
    assert model.requests == []


def test_the_model_gets_an_adrs_whole_decision_with_its_tables_and_code(project, model):
    decision = (
        "Use Postgres. " + "It has joins. " * 300 + "\n\n| Pool | 20 |\n\n```sql\nSET lock_timeout = 5;\n```"
    )
    project.write(
        "docs/adr/0001-orders.md", f"# Order database\n\n## Decision\n\n{decision}\n\n## Notes\n\nzebra\n"
    )
    model.queue({**ANSWER, "sources": ["0001-orders"]})

    project.run("why", "order", "database", "--ask")

    (request,) = model.requests
    assert "| Pool | 20 |" in request.text
    assert "SET lock_timeout = 5;" in request.text
    assert "zebra" not in request.text
