"""`requires` tells a teammate with an older ruledout to upgrade, and stops neither them nor their agent."""

from importlib.metadata import version

import pytest

from tests.support.claude_hook import ClaudeHook

INSTALLED = version("ruledout")
UPGRADE = (
    f".ruledout.toml asks for ruledout >=99.1 and this is {INSTALLED}, so some records may not take effect."
)


def require(project, value, more=""):
    project.write(".ruledout.toml", f"requires = {value}\n{more}")


@pytest.mark.parametrize("value", ['">=0.2"', '"0.2"', '" >= 0.1, <99 "', f'"=={INSTALLED}"'])
def test_a_version_that_fits_hears_nothing(project, value):
    require(project, value)
    assert project.run("list", "--json").stderr == ""
    assert ClaudeHook(project).start().notice == ""
    assert "requires" not in project.run("doctor").stdout


def test_the_agent_carries_on_under_the_same_records_and_only_the_user_is_told(project):
    project.record("no-yup", rejects=["yup"])
    require(project, '">=99.1"')
    for session in ("a", "b"):
        hook = ClaudeHook(project, session=session)
        reply = hook.start()
        assert reply.notice == f"ruledout: {UPGRADE} Upgrade ruledout."
        assert "No yup" in reply.context
        assert "99.1" not in reply.context
    assert hook.prompt("Fix the typo").raw == hook.write("a.py", "x = 1\n").raw == hook.stop().raw == ""
    assert "No yup" in hook.bash("npm install yup").denial


@pytest.mark.parametrize(
    "command",
    [
        ["list"],
        ["reject", "yup", "--why", "slow"],
        pytest.param(["check", "--strict"], marks=pytest.mark.git),
        ["scan"],
        ["init"],
    ],
)
def test_a_command_warns_once_and_does_its_work(project, command):
    require(project, '"99.1"')
    assert project.run(*command).stderr.count(UPGRADE) == 1


def test_doctor_counts_it_as_a_problem(project):
    require(project, '">=99.1"')
    assert project.json("doctor", exits=1)["problems"] == [f"{UPGRADE} Upgrade ruledout."]


def test_a_version_that_is_too_new_is_not_told_to_upgrade(project):
    require(project, '"<0.2"')
    assert "Install a version that fits" in project.run("list").stderr


def test_a_value_that_only_the_newer_release_knows_is_put_down_to_the_version(project):
    require(project, '">=99.1"', 'capture = "telepathy"\n')
    assert UPGRADE in project.run("list", exits=1).stderr
    hook = ClaudeHook(project)
    assert UPGRADE in hook.start().notice
    assert not hook.bash("npm install yup").is_stopped


@pytest.mark.parametrize("value", ['"newest"', "0.2", '""', '["0.2"]', '"===run-this"', '"~=1"', '">=0.2.*"'])
def test_a_wrong_value_is_told_and_leaves_the_records_in_force(project, value):
    project.record("no-yup", rejects=["yup"])
    require(project, value)
    hook = ClaudeHook(project)
    assert hook.start().notice.startswith("ruledout: .ruledout.toml: `requires` is wrong, so it is ignored.")
    assert hook.bash("npm install yup").denial
