"""`rule` and `compile`, with and without a model."""

import json

import pytest

from tests.capture.findings import MODEL, prompt_of
from tests.rules.trials import stopped_among
from tests.support.claude_hook import ClaudeHook
from tests.support.scripted_model import Failure
from tests.support.terminal import Terminal

SENTENCE = "Never use npm, because it rewrites the lockfile. Use `pnpm install`."
ADR = "\ufeff# 7. JSON\r\n\r\n## Status\r\n\r\nAccepted\r\n\r\n## Decision\r\n\r\nNever call `pickle.loads`.\r\n"


@pytest.fixture
def with_a_model(project, model):
    project.extra_env = {"OPENAI_BASE_URL": f"{model.url}/v1"}
    return project


def answer(check, stop, **fields):
    examples = [{"outcome": "stop", "command": stop}]
    return {"title": "Wait for the whole suite in CI", "checks": [check], "examples": examples, **fields}


def test_a_rule_is_shown_with_its_proof_and_holds_once_agreed_to(project):
    declined = project.run("rule", SENTENCE, exits=1)
    assert "Stops running `npm`." in declined.stdout
    assert "--yes" in declined.stderr
    assert project.states() == {}

    project.run("rule", SENTENCE, stdin="y\n")
    denial = ClaudeHook(project).bash("npm ci").denial
    assert "Why: It rewrites the lockfile." in denial
    assert "Instead: Use `pnpm install`." in denial


def test_ctrl_c_at_a_question_ends_compile_though_its_result_goes_to_a_pipe(project):
    project.record("never-use-npm")
    project.record("never-use-yarn")
    terminal = Terminal(project, "-c", "trap : INT; ruledout compile | (trap '' INT; cat)", program="sh")
    terminal.sees("Add this?")
    terminal.type("\x03")
    terminal.ends()
    assert terminal.text.count("Add this?") == 1
    assert "Aborted" in terminal.text


def test_a_rule_that_needs_judgement_only_informs_and_says_so(project):
    done = project.run("rule", "Never log secrets", "--why", "Logs are public", "--yes", "--json")
    record = json.loads(done.stdout)
    assert (record["title"], record["why"], record["forbid"]) == ("Never log secrets", "Logs are public", [])
    assert "nothing is stopped" in done.stderr


def test_a_model_that_was_not_named_is_announced_and_may_be_declined(with_a_model, model):
    with_a_model.write(".ruledout.toml", f'model = "{MODEL}"\n')
    done = with_a_model.run("rule", SENTENCE, stdin="n\ny\n")
    assert f"This uses the model {MODEL}" in done.stderr
    assert model.requests == []
    assert stopped_among(with_a_model, ["npm ci"]) == ["npm ci"]


def test_a_failed_proof_goes_back_to_the_model_once(with_a_model, model):
    with_a_model.write("tests/test_a.py", "SECRET = 1")
    mended = answer(
        "{command: pytest, unless: 'pytest *.py*'}", "pytest -x", keywords=["tox"], needs_consent=True
    )
    model.queue(answer("{command: py test}", "pytest -x"), mended)

    record = with_a_model.json("rule", "Leave the whole suite to CI", "--model", MODEL, "--yes")

    first, second = map(prompt_of, model.requests)
    assert first["repository"]["files"] == ["tests/test_a.py"]
    assert "SECRET" not in model.requests[0].text
    assert "`pytest -x` should be stopped, but passes" in second["failed"][0]
    assert (record["keywords"], record["enforce"], record["quote"]) == (
        ["tox"],
        "ask",
        "Leave the whole suite to CI",
    )
    assert stopped_among(with_a_model, ["pytest", "pytest a.py"]) == ["pytest"]


@pytest.mark.parametrize(
    "replies",
    [
        [answer("{command: yarn}", "npm ci")] * 2,
        [answer("{command: yarn}", "yarn", examples=[])] * 2,
        [answer("{command: [yarn", "yarn")] * 2,
        [Failure(400)],
    ],
)
def test_when_the_model_fails_the_user_is_told_and_the_plain_reading_stands(with_a_model, model, replies):
    model.queue(*replies)
    assert "Warning" in with_a_model.run("rule", SENTENCE, "--model", MODEL, "--yes").stderr
    assert stopped_among(with_a_model, ["npm ci", "yarn"]) == ["npm ci"]


def test_compile_adds_only_front_matter_to_an_adr(project):
    project.write("docs/adr/0007-pickle.md", ADR)
    before = project.json("show", "0007")
    assert "1 of 1 record would change" in project.run("compile", "0007", "pickle", "--dry-run").stdout
    assert project.read("docs/adr/0007-pickle.md") == ADR

    project.run("compile", "--yes")

    front_matter = "\ufeff---\r\nforbid:\r\n  - {symbol: pickle.loads}\r\n---\r\n\r\n"
    assert project.read("docs/adr/0007-pickle.md") == front_matter + ADR[1:]
    assert project.json("show", "0007") == before | {"forbid": [{"symbol": "pickle.loads"}]}
    assert "0 of 0 records changed" in project.run("compile", "--yes").stdout


def test_compile_keeps_a_records_scope_and_gives_a_blocking_one_no_check(with_a_model, model):
    blocking = with_a_model.record("a-blocking-one", rejects=["yup"], enforce="block")
    wide = with_a_model.record("a-wide-one")
    example = {"outcome": "stop", "path": "web/a.js", "text": "eval(a)"}
    compiled = answer("{symbol: eval}", "", examples=[example], scope=["web/**"], keywords=["sandbox"])
    model.queue(compiled, compiled)

    done = with_a_model.run("compile", blocking, wide, "--model", MODEL, "--yes", "--json")

    first, second = json.loads(done.stdout)["records"]
    assert (first["forbid"], first["keywords"]) == ([], ["sandbox"])
    assert "a compiled check never does" in done.stderr
    assert (second["scope"], second["forbid"]) == ([], [{"symbol": "eval", "scope": ["web/**"]}])


def test_one_failed_call_costs_only_its_own_record(with_a_model, model):
    ids = [with_a_model.record(slug) for slug in ("refused", "answered")]
    model.queue(Failure(400), {"title": "Answered", "keywords": ["queue"]})
    done = with_a_model.run("compile", *ids, "--model", MODEL, "--yes", exits=1)
    assert f"{ids[0]}: Model" in done.stderr
    assert with_a_model.json("show", ids[1])["keywords"] == ["queue"]


@pytest.mark.parametrize(
    ("sentence", "fields"),
    [
        ("Never use npm.", {}),
        (SENTENCE, {"why": "It rewrites the lockfile.", "instead": "`pnpm install`"}),
    ],
)
def test_a_sentence_that_the_model_kept_is_not_quoted_as_well(with_a_model, model, sentence, fields):
    model.queue(answer("{command: npm}", "npm ci", title="Never use npm", **fields))
    record = with_a_model.json("rule", sentence, "--model", MODEL, "--yes")
    assert with_a_model.read(record["file"]).count("Never use npm") == 1
