"""On a prompt: the right record, and otherwise nothing."""

import re

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

PLAN = "".join(f"{n}. Tidy screen number {n} and look at the result.\n" for n in range(1, 60))
TRACE = "".join(f"    at run (/app/node_modules/yup/lib/schema.js:{n}:9)\n" for n in range(3000))
LOG = "".join(f"2026-03-01T09:14:{n:02}Z INFO session stored in redis\n" for n in range(60))

PROMPTS = {
    "add a yup schema for the signup form": ["zod"],
    "npm install ioredis": ["sessions"],
    "make the Cart a default export": ["exports"],
    "format the date with moment.js": ["dates"],
    "use moment for the countdown": ["dates"],
    "给订单加一个分布式锁": ["locks"],
    f"{PLAN}60. Check the form with yup.\n{PLAN}": ["zod"],
    f"{TRACE}\nShould we keep sessions in Redis?": ["sessions"],
    "fix the failing test": [],
    "commit this": [],
    "wait a moment, that is the wrong file": [],
    "what is the default here?": [],
    "修复失败的测试": [],
    "": [],
    PLAN: [],
    f"why does this crash?\n{TRACE}": [],
    f"anything odd?\n{LOG}": [],
    "tidy this:\n```js\nimport yup from 'yup'\n```\n": [],
}


@pytest.fixture(scope="module", params=[0, 600], ids=["small", "large"])
def store(request, tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("prompts"))
    project.record("zod", title="Use zod", rejects=["yup"], body="## Why\nA failing test showed the types.\n")
    project.record("sessions", title="Keep sessions in Postgres", rejects=["redis"])
    project.record("exports", title="No default exports")
    project.record("dates", title="Use date-fns", rejects=["moment"])
    project.record("locks", title="不使用分布式锁", body="## 为什么\n测试失败太多。\n")
    project.record("ended", title="No yup or Redis", rejects=["yup", "redis"], expires_on="2026-01-01")
    for n in range(request.param):
        body = "## Why\nThe test of this file was failing after each commit.\n"
        project.record(f"other-{n}", title=f"Keep widget{n} apart", body=body)
    project.run("list")
    return project


@pytest.mark.parametrize(("n", "prompt"), list(enumerate(PROMPTS)), ids=[repr(p[-40:]) for p in PROMPTS])
def test_the_right_record_or_silence(store, n, prompt):
    context = ClaudeHook(store, f"session-{n}").prompt(prompt).context
    assert re.findall(r"File: \.decisions/[\d-]+(.+)\.md", context) == PROMPTS[prompt]


def test_a_topic_that_every_record_shares_still_counts(project):
    for part in ("brokers", "topics", "consumers"):
        project.record(part, title=f"Kafka {part} are managed by hand")
    assert ClaudeHook(project).prompt("upgrade kafka").context.count("File: ") == 3


def test_a_rejection_named_by_its_client_is_not_crowded_out(project):
    rejection = project.record("sessions", title="Keep sessions in Postgres", rejects=["redis"])
    for n in range(3):
        project.record(f"auth-{n}", title="Auth middleware")
    assert rejection in ClaudeHook(project).prompt("wire ioredis into the auth middleware").context


def test_a_word_says_more_in_a_short_title(project):
    project.record(
        "a", title="Kafka is one of the many things that the night shift has to look at on Mondays"
    )
    short = project.record("b", title="One Kafka broker")
    assert project.json("why", "kafka")["records"][0]["id"] == short


def test_a_chore_needs_a_stronger_match(project):
    project.record("builds", "## Why\nWe build with cargo, and cargo is pinned.\n", keywords=["cargo"])
    project.record("no-yup", rejects=["yup"])
    assert "Builds" in ClaudeHook(project, "change").prompt("stop pinning cargo").context
    assert ClaudeHook(project, "chore").prompt("cargo fmt and commit").context == ""
    assert "No yup" in ClaudeHook(project, "named").prompt("fix the form with yup").context


def test_a_word_counts_for_less_in_a_sentence_about_other_things_or_in_a_question(project):
    record = project.record("sitemap", "## Why\nThe sitemap is made at night, so that crawlers find one.\n")
    longer = (
        "put a blue banner with our phone number, address, opening hours and holiday notice above the sitemap"
    )
    assert record in ClaudeHook(project, "short").prompt("add a footer link to the sitemap").context
    assert ClaudeHook(project, "longer").prompt(longer).context == ""
    assert ClaudeHook(project, "question").prompt("where is the footer link to the sitemap").context == ""


def test_a_pasted_error_is_a_chore(project):
    project.record("builds", "## Why\nReleases must be repeatable.\n", title="Builds pin cargo")
    assert "Builds" in ClaudeHook(project, "change").prompt("upgrade cargo").context
    assert ClaudeHook(project, "error").prompt("TimeoutError from cargo").context == ""


def test_a_compiled_record_needs_a_stronger_match_unless_a_keyword_is_said_in_any_order(project):
    things = "job retry email worker task delayed order invoice payment refund".split()
    keywords = [f"{thing} {word}" for thing in things for word in ("queue", "broker", "out")]
    title, body = "Keep ledger entries in one Postgres table", "## Why\nIt is simple.\n"
    plain = project.record("plain", body, title=title)
    compiled = project.record("compiled", body, title=title, keywords=keywords)
    context = ClaudeHook(project, "first").prompt("show a total in the ledger").context
    assert (plain in context, compiled in context) == (True, False)
    assert compiled in ClaudeHook(project, "second").prompt("queue up the refunds tonight").context
    assert compiled in ClaudeHook(project, "third").prompt("take refunds out of the table").context
    assert ClaudeHook(project, "fourth").prompt("print the refunds tonight").context == ""
