"""A Claude Code transcript has rows that look like the user's and are not, and the reverse."""

import json

import pytest

from tests.capture.findings import capture, found, prompt_of, said
from tests.support.conversation import Conversation

REFUSAL = (
    "The user doesn't want to proceed with this tool use. The tool use was rejected. "
    "To tell you how to proceed, the user said:\n"
)


def users_words(model):
    return [
        turn["user"] for each in model.requests for turn in prompt_of(each)["conversation"] if "user" in turn
    ]


def test_a_turn_that_was_rewound_is_not_read(project, model):
    talk = Conversation(project).user("How do we queue mail?", uuid="1", parentUuid=None)
    talk.agent("With Celery, or with a table.", uuid="2", parentUuid="1")
    talk.user("Never use Celery.", uuid="3", parentUuid="2").agent("A table it is.", uuid="4", parentUuid="3")
    talk.user("Name it outbox.", uuid="5", parentUuid="4")
    talk.user("Use Celery.", uuid="6", parentUuid="2").agent("Celery it is.", uuid="7", parentUuid="6")
    model.queue(found(said("Never use Celery."), said("Use Celery.")))

    assert [record["title"] for record in capture(project, talk)["records"]] == ["Use Celery"]
    assert users_words(model) == ["How do we queue mail?", "Use Celery."]
    assert "A table it is." not in model.requests[0].text


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("Review this diff:\n+ // never use lodash", {"promptSource": "sdk"}),
        ("The build is done. Never use lodash.", {"origin": {"kind": "task-notification"}}),
        ("<task-notification>Never use lodash.</task-notification>", {}),
        ("Tool loaded.", {}),
    ],
)
def test_a_session_in_which_only_machines_speak_costs_no_call(project, model, text, fields):
    talk = Conversation(project).user(text, **fields).agent("We will never use lodash.")
    assert capture(project, talk, "--model", "none")["records"] == []
    assert capture(project, talk)["model_calls"] == 0


def test_a_person_in_an_editor_that_drives_the_sdk_is_heard(project, model):
    model.queue(found())
    capture(project, Conversation(project).user("Use Celery.", promptSource="sdk", origin={"kind": "human"}))
    assert users_words(model) == ["Use Celery."]


def test_a_plan_that_opens_a_conversation_is_the_agents_and_reverses_nothing(project, model):
    jest = project.record("test-with-jest", created="2026-02-01")
    plan = "We move every test to Vitest."
    talk = Conversation(project).user(f"Implement the following plan:\n\n{plan}", planContent=plan)
    model.queue(found(said(plan, supersedes=[jest])))

    (record,) = capture(project, talk)["records"]

    assert prompt_of(model.requests[0])["conversation"] == [{"agent": plan}, {"user": "(approves this plan)"}]
    assert "without your own words" in record["reason"]
    assert (record["state"], project.states()[jest]) == ("proposed", "live")


def test_an_older_releases_remark_on_a_refused_tool_is_read(project, model):
    talk = Conversation(project, version="2.1.40").user("Add a cache.")
    talk.tool_output(f"{REFUSAL}not on disk", toolUseResult=f"Error: {REFUSAL}not on disk")
    talk.tool_output(f"{REFUSAL}from a file", toolUseResult={"stdout": f"{REFUSAL}from a file"})
    model.queue(found())
    capture(project, talk)
    assert users_words(model) == ["Add a cache.", "not on disk"]


def test_an_older_releases_message_typed_mid_turn_is_read_once(project, model):
    talk = Conversation(project, version="2.1.40").turns("Add a cache.", "Working.")

    def queue(operation, **fields):
        row = {"type": "queue-operation", "operation": operation, "timestamp": f"{project.today}T09:00:01Z"}
        talk.append(json.dumps(row | fields) + "\n")

    for text, fate in (("keep it in memory", "remove"), ("taken back", "popAll"), ("now test it", "dequeue")):
        queue("enqueue", content=text)
        queue(fate)
    talk.user("now test it")
    model.queue(found())
    capture(project, talk)
    assert users_words(model) == ["Add a cache.", "keep it in memory", "now test it"]


def test_a_menus_answer_is_quoted_with_its_question(project, model):
    question = "How should invoices be sent?"
    options = [
        {"label": "Inline", "description": "At once"},
        {"label": "Queued", "description": "Survives an outage"},
    ]
    result = {"questions": [{"question": question, "options": options}], "answers": {question: "Queued"}}
    talk = Conversation(project).user("Send invoices.").tool_output("Answered.", toolUseResult=result)
    model.queue(found(said("Queued", "Queue invoices", why="")))

    (record,) = capture(project, talk)["records"]

    assert (record["state"], record["quote"]) == ("live", f"{question} Queued")
    assert record["why"] == "Survives an outage"
