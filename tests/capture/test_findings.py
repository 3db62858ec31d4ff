"""What a model may say of a decision beyond its title: scope, checks, doubt, and what it changes."""

import pytest

from ruledout.capture.any_package import speaks_of_any_package
from tests.capture.findings import capture, forbidding, found, prompt_of, replacing_the_last, said, titles
from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation

NO_FORCE = "Never git push --force here, it lost a day of work."
FORCE = forbidding("command: git push --force", "git push --force origin main", ["git push origin main"])


def record_of(project, model, words, **fields):
    model.queue(found(said(words, **fields)))
    (record,) = capture(project, Conversation(project).turns(words, "Understood."), "--all")["records"]
    return record


def test_a_captured_check_stops_a_later_action(project, model):
    record = record_of(
        project, model, NO_FORCE, instead="Push a new commit.", keywords=["rewrite history"], **FORCE
    )
    assert (record["state"], record["enforce"], record["keywords"]) == ("live", "pause", ["rewrite history"])
    assert "Push a new commit." in ClaudeHook(project).bash("git push --force").denial
    assert not ClaudeHook(project).bash("git push").is_stopped


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (
            forbidding("command: git push", "git push --force", ["git push origin main"]),
            "git push origin main",
        ),
        (forbidding("command: git push --force", "git push origin main"), "it stops none of its examples"),
        (forbidding("command: terraform apply", "terraform apply"), "it does not rest on your own words"),
        (forbidding("comand: git push --force", "git push --force"), "comand"),
    ],
)
def test_a_check_that_fails_its_proof_is_left_out_and_the_record_kept(project, model, fields, cause):
    record = record_of(project, model, NO_FORCE, **fields)
    assert (record["state"], record["forbid"]) == ("live", [])
    assert cause in record["warnings"][0]


def test_a_check_cannot_rest_on_the_agents_words(project, model):
    model.queue(found(said(NO_FORCE, **FORCE)))
    (record,) = capture(project, Conversation(project).turns("Tidy up.", NO_FORCE))["records"]
    assert record["forbid"] == []


def test_a_check_that_already_matches_widely_goes_to_the_inbox(project, model):
    for number in range(11):
        project.write(f"src/{number}.js", "console.log(1);\n")
    check = forbidding("symbol: console.log", ("src/new.js", "console.log(2);"))
    record = record_of(project, model, "No console.log in this code.", **check)
    assert record["state"] == "proposed"
    assert record["reason"] == "its checks match 11 places in the repository already"


def test_a_version_range_is_kept_if_its_package_was_named(project, model):
    rejects = ["pydantic<2", "django<5", "pydantic<old"]
    record = record_of(project, model, "Use Pydantic 2, never 1.", chooses=["Pydantic"], rejects=rejects)
    assert record["rejects"] == ["pydantic<2"]


def test_a_tentative_choice_goes_to_the_inbox(project, model):
    record = record_of(project, model, "Let's try SQLite and see.", is_tentative=True)
    assert (record["state"], record["reason"]) == ("proposed", "the choice was tentative")


def test_a_standing_rule_lasts_as_long_as_a_constraint(project, model):
    record = record_of(project, model, "No card numbers in the logs, ever.", type="rejected")
    project.run("add", "By hand", "--why", "It is the law.", "--type", "constraint")
    assert record["type"] == "constraint"
    assert {each["expires_on"] for each in project.json("list")["records"]} == {record["expires_on"]}


def test_the_scope_of_a_folder_that_is_still_to_be_made_is_kept(project, model):
    words = "The new kiosk app must not use axios."
    record_of(project, model, words, type="constraint", rejects=["axios"], scope=["apps/kiosk/**"])
    hook = ClaudeHook(project)
    assert not hook.write("apps/web/api.js", 'import axios from "axios";').is_stopped
    assert hook.write("apps/kiosk/api.js", 'import axios from "axios";').is_stopped


@pytest.mark.parametrize("scope", ["apps/invented/**", "../outside"])
def test_a_scope_that_cannot_be_borne_out_is_never_widened(project, model, scope):
    record = record_of(
        project, model, "No axios over there.", type="constraint", rejects=["axios"], scope=[scope]
    )
    assert (record["state"], record["reason"]) == ("proposed", "its scope is not in the repository")
    project.run("accept", record["id"])
    assert not ClaudeHook(project).write("apps/web/api.js", 'import axios from "axios";').is_stopped


def test_a_rejection_agrees_with_an_adr_that_replaces_the_same_package(project, model):
    adr = "# Replace request with got\n\n## Status\nAccepted\n\n## Decision\nWe replace request with got.\n"
    project.write("docs/adr/0001-replace-request-with-got.md", adr)
    project.write("worker/main.js", "")
    record = record_of(
        project, model, "No request in the worker.", type="constraint", rejects=["request"], scope=["worker"]
    )
    assert (record["state"], record["reason"]) == ("live", None)


@pytest.mark.parametrize(
    ("words", "rejects", "kept"),
    [
        ("Ask me before you pull in any other library.", ["*"], ["*"]),
        ("Nada de dependencias nuevas sin preguntar.", ["*"], ["*"]),
        ("No new dependencies, and never use moment.", ["*", "moment", "*"], ["*", "moment"]),
        ("Never use the moment package.", ["moment", "*"], ["moment"]),
        ("Never use the moment package.", ["*"], []),
        ("Keep this service as simple as it is.", ["*"], []),
    ],
)
def test_any_new_dependency_is_stopped_only_if_the_user_spoke_of_them_all(
    project, model, words, rejects, kept
):
    record = record_of(project, model, words, type="constraint", rejects=rejects)
    assert record["rejects"] == kept
    assert ("it stops no install" in (record["reason"] or "")) == (not kept)
    assert ClaudeHook(project).bash("npm install left-pad").is_stopped == ("*" in kept)


@pytest.mark.parametrize(
    ("words", "is_about_any"),
    [
        ("Don't add any new third-party modules.", True),
        ("No new frameworks or SDKs without asking me.", True),
        ("Don't npm install anything new.", True),
        ("Never add a runtime dependency.", True),
        ("Never edit package.json by hand.", False),
        ("Don't add another package.json.", False),
        ("Don't add any other date library.", False),
        ("No uses la librería moment.", False),
    ],
)
def test_words_about_one_package_or_one_kind_are_not_about_any(words, is_about_any):
    assert speaks_of_any_package(words) == is_about_any


def test_two_changes_of_mind_in_one_conversation_leave_one_file(project, model):
    talk = Conversation(project)
    model.queue(found(said("Queue mail in Redis.")))
    model.queue(*map(replacing_the_last, ("Queue mail in RabbitMQ.", "Queue mail in Postgres.")))
    for queue in ("Redis", "RabbitMQ", "Postgres"):
        capture(project, talk.turns(f"Queue mail in {queue}.", "Done."))
    assert [file.name for file in project.root.glob(".decisions/*.md")] == [
        "2026-03-02-queue-mail-in-postgres.md"
    ]


def test_a_record_that_is_committed_is_superseded_and_not_taken_back(project, model):
    talk = Conversation(project)
    model.queue(found(said("Queue mail in Redis.")), replacing_the_last("Queue mail in Postgres."))
    capture(project, talk.user("Queue mail in Redis."))
    project.commit("Decide")
    capture(project, talk.user("Queue mail in Postgres."))
    assert sorted(project.states().values()) == ["live", "superseded"]


@pytest.mark.parametrize("is_committed", [False, True])
def test_an_amendment_keeps_the_checks_and_changes_at_once_only_a_draft(project, model, is_committed):
    talk, amendment = Conversation(project), "Never git push --force, and tell the team if it seems needed."
    model.queue(found(said(NO_FORCE, **FORCE)), replacing_the_last(amendment, "amends"))
    (first,) = capture(project, talk.user(NO_FORCE))["records"]
    if is_committed:
        project.commit("Decide")
    (second,) = capture(project, talk.user(amendment))["records"]

    assert "git push --force" in str(prompt_of(model.requests[1])["recorded"])
    assert second["forbid"] == first["forbid"] != []
    assert second["state"] == ("proposed" if is_committed else "live")
    assert len(titles(project)) == 1 + is_committed


def test_a_correction_brings_a_reminder_and_what_the_agent_records_is_not_captured_again(project, model):
    project.run("init", "--host", "claude-code")
    hook = ClaudeHook(project)
    assert hook.prompt("Never mind, stop the server.").context == ""
    (reminder,) = hook.prompt(NO_FORCE).context.splitlines()
    assert "decisions_record" in reminder

    project.run("forbid", "command", "git push --force", "--why", "History was lost.")
    model.queue(found(said(NO_FORCE, "Keep the remote history whole", **FORCE)))
    report = capture(project, Conversation(project).turns(NO_FORCE, "Recorded."))
    assert (report["records"], len(titles(project))) == ([], 1)
    assert "says so already" in report["dropped"][0]["reason"]


@pytest.mark.parametrize(
    ("words", "is_kept"), [("Rename it to run_manifest.", True), ("Give it a better name.", False)]
)
def test_a_renaming_rests_on_the_users_words_when_they_give_the_new_name(project, model, words, is_kept):
    talk = Conversation(project).turns("Where do the rows go?", "Into index.jsonl.").turns(words, "Renamed.")
    check = forbidding(r"regex: '\bindex\.jsonl\b'", ("save.py", 'open("index.jsonl")\n'))
    model.queue(found(said(words, instead="Write run_manifest.jsonl.", **check)))
    (record,) = capture(project, talk)["records"]
    assert bool(record["forbid"]) is is_kept


def test_a_name_in_a_regex_is_known_behind_its_word_boundary(project, model):
    check = forbidding(r"regex: '\balias\b'", ("options.py", "alias = 1\n"))
    assert record_of(project, model, "We don't need an alias.", **check)["forbid"]
