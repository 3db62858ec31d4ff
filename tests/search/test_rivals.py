"""A prompt or an edit that names a rival of what a record chose brings that record, and stops nothing."""

import re

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

PROMPTS = {
    "set up Jest": ["vitest"],
    "is mocha any quicker?": ["vitest"],
    "port the docs to mkdocs": ["sphinx"],
    "let's use express for the webhook": ["fastify"],
    "switch to Poetry": ["uv"],
    "provision it with Cloud Formation": ["terraform"],
    "send the receipt through SendGrid": ["email"],
    "write the k8s manifests": ["kubernetes"],
    "express that more simply": [],
    "sendgrid was in the news": [],
    "add sequelize": [],
    "set up rabbitmq": [],
    "set up cypress": [],
}


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("rivals"))
    project.record("vitest", title="Use Vitest")
    project.record("fastify", title="Serve the API with Fastify")
    project.record("uv", title="Replace Pipenv with uv")
    project.record("sphinx", title="Manual", body="## Decision\nWe will use Sphinx.\n")
    project.record("terraform", title="Terraform owns the cloud")
    project.record("naming", title="Names", body="## Decision\nUse the names that Terraform gives.\n")
    project.record("email", title="How we send email")
    project.record("kubernetes", title="One Kubernetes cluster")
    project.record("no-prisma", title="Do not switch to Prisma")
    project.record("no-kafka", title="Kafka for orders", type="rejected", rejects=["kafka"])
    project.record("ended", title="Use Playwright", expires_on="2026-01-01")
    return project


@pytest.mark.parametrize(("n", "prompt"), list(enumerate(PROMPTS)), ids=list(PROMPTS))
def test_a_rival_brings_the_record_that_chose(store, n, prompt):
    context = ClaudeHook(store, f"session-{n}").prompt(prompt).context
    assert re.findall(r"File: \.decisions/[\d-]+(.+)\.md", context) == PROMPTS[prompt]


def test_a_rival_informs_and_never_stops(store):
    hook = ClaudeHook(store, "editing")
    assert not hook.bash("npm install --save-dev jest").is_stopped
    reply = hook.write("package.json", '{"devDependencies": {"jest": "^30"}}')
    assert not reply.is_stopped
    assert "Use Vitest" in reply.context


def test_a_subject_s_usual_words_bring_its_record(project):
    project.record("auth", title="Authentication stays in the gateway")
    project.record("passwords", title="Passwords are hashed by the gateway")
    assert "stays in" in ClaudeHook(project, "word").prompt("add SSO").context
    assert (
        "hashed"
        in ClaudeHook(project, "pair").prompt("let people ask for a lockout of their account").context
    )
    assert ClaudeHook(project, "half").prompt("show the account number").context == ""
    assert project.json("why", "account")["records"] == []


def test_a_title_has_a_subject_only_by_its_own_word(project):
    project.record("access", title="Access goes through the proxy")
    meant = project.record("accessibility", title="Accessibility comes first")
    assert [record["id"] for record in project.json("why", "WCAG")["records"]] == [meant]


def test_a_keyword_counts_when_it_is_said_and_not_for_one_of_its_words(project):
    project.record("warehouse", title="One warehouse", keywords=["nightly revenue rollup export"])
    assert "warehouse" in ClaudeHook(project, "a").prompt("fix the nightly revenue rollup").context
    assert not ClaudeHook(project, "b").prompt("the revenue label is cut off in the sidebar").context
