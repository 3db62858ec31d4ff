"""A backfill on `main` takes talk from a merged branch as said on `main`."""

import pytest

from ruledout.capture import mailbox
from ruledout.repo.root import find_repo
from tests.capture.findings import NO_REDIS, SESSIONS, capture, found
from tests.support.conversation import Conversation

DELETE = "branch --quiet -D sessions"
HISTORIES = {
    "merged and deleted": (["merge --no-ff --no-edit sessions", DELETE], "live"),
    "fast-forwarded and deleted": (["merge --ff-only sessions", DELETE], "live"),
    "squashed": (["merge --squash sessions", "commit --message Squash"], "live"),
    "rebased": (["commit --allow-empty --message Other", "cherry-pick main..sessions"], "live"),
    "not merged": ([], "proposed"),
    "given up": ([DELETE], "proposed"),
    "merged into another": (
        ["switch --create other", "merge --no-ff --no-edit sessions", "switch main"],
        "proposed",
    ),
    "never committed to": ([DELETE, "branch sessions"], "proposed"),
}


@pytest.mark.parametrize(("commands", "state"), HISTORIES.values(), ids=HISTORIES)
def test_only_a_branch_whose_work_is_here_counts(project, model, commands, state):
    project.git("switch", "--quiet", "--create", "sessions")
    for name in ("table", "index"):
        project.write(f"{name}.sql", f"create {name} sessions;\n")
        project.commit(f"Add the {name}")
    project.git("switch", "--quiet", "main")
    for command in commands:
        project.git(*command.split())

    model.queue(found(SESSIONS))
    (record,) = capture(project, Conversation(project, gitBranch="sessions").user(NO_REDIS))["records"]
    assert record["state"] == state


@pytest.mark.git
def test_the_placeholder_in_a_reftables_head_is_no_branch(project):
    project.write(".git/HEAD", "ref: refs/heads/.invalid\n")
    repo = find_repo(str(project.root))
    mailbox.post_stop(repo, "talk.jsonl", "session", is_mid_turn=False)
    assert [stop.branch for stop in mailbox.waiting_stops(repo)] == [""]


def test_what_is_committed_on_the_branch_of_the_talk_is_not_proposed_on_another(project, model):
    project.git("switch", "--quiet", "--create", "sessions")
    recorded = project.record("sessions", title=SESSIONS["title"], rejects=["redis"])
    project.commit("Record it")
    project.git("switch", "--quiet", "main")

    model.queue(found(SESSIONS))
    (dropped,) = capture(project, Conversation(project, gitBranch="sessions").user(NO_REDIS))["dropped"]
    assert dropped["reason"] == f"{recorded} says so already on the branch sessions"
