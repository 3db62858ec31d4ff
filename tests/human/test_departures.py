"""`stale` and `review` raise the records whose scope or named paths have left the repository."""

import pytest

from tests.human.test_edit import needs_a_terminal

_FILES = (
    *(f"x/bridge/part{number}.go" for number in range(5)),
    *(f"x/cache/part{number}.go" for number in range(5)),
    *("x/bank/send.go", "old/util.go", "dist/app.js", "tools/gen.sh", "past/thing.go"),
)


def adr(project, number, title, decision="We do so.", context="It came up."):
    text = f"# {title}\n\n## Status\n\nAccepted\n\n## Context\n\n{context}\n\n## Decision\n\n{decision}\n"
    project.write(f"docs/adr/{number}.md", text)
    return number


@pytest.fixture
def delete(project):
    for file in _FILES:
        project.write(file, f"// {file.split('/')[0]}\n")
    project.write("x/bank/send.go", "// uses a cache\n")
    project.commit("Code")
    project.git("rm", "-rq", "past")
    project.commit("Long ago")
    project.pass_days(1)

    def delete():
        project.commit("Records")
        project.pass_days(1)
        project.git("rm", "-rq", "x/bridge", "x/cache", "dist", "tools")
        project.git("mv", "old", "new")
        project.write(".gitignore", "dist/\n")
        project.commit("Tidy")

    return delete


def test_only_what_history_shows_to_be_gone_is_raised_until_it_is_renewed(project, delete):
    raised = {
        project.record("scoped", scope=["x/bridge/**", "x/bank"]): ["x/bridge/**"],
        project.record("named", body="## Why\nRun `tools/gen.sh` first.\n"): ["tools/gen.sh"],
        adr(project, "0001-a", "Bridge security"): ["x/bridge"],
        adr(project, "0002-b", "Relaying", "It lives in x/bridge/."): ["x/bridge"],
    }
    project.record("to-come", scope=["x/future/**"])
    project.record("built", scope=["dist/**"])
    project.record("kept-out", scope=["tools"], forbid=[{"create": "tools/**"}])
    project.record("moved", body="## Why\nSee old/util.go.\n")
    project.record("history", body="## Why\nIt went wrong in past/thing.go.\n")
    project.record("retired", scope=["x/bridge"], status="retired")
    adr(project, "0003-c", "Cache keys")
    adr(project, "0004-d", "Remove the bridge")
    adr(project, "0005-e", "One module", "We delete x/bridge/ and x/cache/.")
    adr(project, "0006-f", "Fees", context="As in tools/gen.sh.")
    delete()

    departed = project.json("stale", "--strict")["departed"]
    assert {each["id"]: each["gone"] for each in departed} == raised
    assert f"its scope x/bridge/** has matched no file since {project.today}" in project.run("stale").stdout
    assert "Bridge security" in project.run("stale", "--format", "md").stdout
    assert "4 whose paths are gone" in project.run("review").stdout

    project.run("renew", *raised)
    assert project.json("stale")["departed"] == []


def test_a_shallow_clone_says_that_it_cannot_tell(project, delete):
    project.record("scoped", scope=["x/bridge/**"])
    delete()
    project.git("clone", "--quiet", "--depth=1", project.root.as_uri(), "../clone")
    assert "shallow" in project.at(project.root.parent / "clone").run("stale").stderr


@needs_a_terminal
def test_review_says_what_is_gone(project, delete):
    from tests.support.terminal import Terminal

    name = adr(project, "0001-a", "Bridge security")
    delete()
    terminal = Terminal(project, "review")
    terminal.sees("quit")
    assert "its title names the folder x/bridge" in terminal.text
    terminal.press("x")
    assert terminal.ends() == 0
    assert project.states() == {name: "retired"}
