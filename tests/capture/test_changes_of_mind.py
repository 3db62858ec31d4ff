"""A later finding beside the conversation's own earlier record, the team's and the user's."""

import shutil

from tests.capture.findings import capture, forbidding, found, replacing_the_last, said, titles
from tests.personal.test_shared_records import name_sources
from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation

NO_PRINT = "Never call print anywhere."
PRINT = forbidding("symbol: print", ("src/a.py", "print(1)\n"))
REDIS = said("Use Redis for sessions.", chooses=["redis"])


def hold(project, *stretches):
    talk = Conversation(project)
    return [capture(project, talk.user(words)) for words in stretches][-1]


def is_stopped(project, path):
    return ClaudeHook(project, path).write(path, "print(1)\n").is_stopped


def test_a_decision_that_only_seems_opposed_deletes_nothing(project, model):
    second = "No Redis for the job queue."
    model.queue(found(REDIS), found(said(second, type="rejected", rejects=["redis"])))
    hold(project, REDIS["quote"], second)
    assert sorted(project.states().values()) == ["live", "proposed"]


def test_an_amendment_may_repeat_a_check_without_the_user_naming_it_again(project, model):
    words = "The same goes for superagent."
    model.queue(found(said(NO_PRINT, **PRINT)))
    model.queue(replacing_the_last(words, "amends", rejects=["superagent"], **PRINT))
    hold(project, NO_PRINT, words)
    assert titles(project) == ["The same goes for superagent"]
    assert is_stopped(project, "src/b.py")


def test_an_exception_holds(project, model):
    words = "Actually scripts are exempt from that rule."
    narrower = forbidding("{symbol: print, scope: ['!scripts/**']}", ("src/a.py", "print(1)\n"))
    model.queue(found(said(NO_PRINT, **PRINT)), replacing_the_last(words, "amends", **narrower))
    hold(project, NO_PRINT, words)
    assert (is_stopped(project, "src/b.py"), is_stopped(project, "scripts/b.py")) == (True, False)


def test_an_amendment_that_says_nothing_of_the_scope_keeps_it(project, model):
    project.write("src/a.py", "")
    words = "And explain it in a comment."
    model.queue(found(said(NO_PRINT, scope=["src/**"], **PRINT)), replacing_the_last(words, "amends"))
    hold(project, NO_PRINT, words)
    assert (is_stopped(project, "src/b.py"), is_stopped(project, "scripts/b.py")) == (True, False)


def test_an_amendment_whose_check_fails_waits_for_a_person(project, model):
    words = "Nor pprint, for that matter."
    failing = forbidding("symbol: pprint", ("src/a.py", "log(1)\n"))
    model.queue(found(said(NO_PRINT, **PRINT)), replacing_the_last(words, "amends", **failing))
    hold(project, NO_PRINT, words)
    assert sorted(project.states().values()) == ["live", "proposed"]


def test_a_change_of_mind_that_the_agent_has_recorded_still_takes_the_earlier_record_back(project, model):
    talk, words = Conversation(project), "Never keep sessions in Redis."
    model.queue(found(REDIS))
    (first,) = capture(project, talk.user(REDIS["quote"]))["records"]
    project.record("no-redis", title="Never keep sessions in Redis", rejects=["redis"])
    model.queue(found(said(words, rejects=["redis"], supersedes=[first["id"]])))
    capture(project, talk.user(words))
    assert titles(project) == ["Never keep sessions in Redis"]


def test_the_last_choice_gives_the_name_and_supersedes_what_the_first_did(project, model):
    old = project.record("moment", title="Use moment for dates")
    project.commit("Decide")
    choices = ("Use dayjs for dates.", "Use luxon for dates.")
    model.queue(*map(replacing_the_last, choices))
    hold(project, *choices)
    assert project.states() == {old: "superseded", "2026-03-02-use-luxon-for-dates": "live"}
    assert "dayjs" not in project.read(f".decisions/{old}.md")


def test_it_can_supersede_a_record_whose_id_a_shared_one_has_too(project, model):
    old, words = project.record("moment", title="Use moment for dates"), "Use dayjs for dates."
    name_sources(project, shutil.copytree(project.root / ".decisions", project.home / "org"))
    model.queue(found(said(words, supersedes=[old])))
    assert [record["state"] for record in hold(project, words)["records"]] == ["live"]


def test_a_personal_rule_that_is_said_again_stays_personal(project, model):
    project.run("forbid", "--user", "symbol", "print", "--why", "It is noise.")
    model.queue(found(said(NO_PRINT, **PRINT)))
    assert hold(project, NO_PRINT)["records"] == []
    assert "It is noise" not in model.requests[0].text
