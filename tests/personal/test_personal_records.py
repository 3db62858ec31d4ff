"""The user's own records hold in every repository, and stay out of all of them."""

import json
import os

import pytest

from ruledout.text.user_flag import TAKE_THE_FLAG
from tests.support.claude_hook import ClaudeHook
from tests.support.mcp_client import call_tools
from tests.support.project import UNMEASURED, Project
from tests.support.terminal import Terminal

CO_AUTHORED = "git commit -m 'Fix it' -m 'Co-Authored-By: Bot <bot@example.com>'"
IMPORT = 'import moment from "moment";\n'
ID = "2026-03-02-use-dayjs-not-moment"


def own_folder(project):
    return project.home / ("AppData/Roaming" if os.name == "nt" else ".config") / "ruledout"


def reject_moment(project, *options):
    return project.run("reject", "--user", "moment", "--use", "dayjs", "--why", "zeppelin-sized", *options)


@pytest.mark.git
def test_a_rule_said_once_stops_a_commit_in_two_unrelated_repositories(project, tmp_path):
    other = Project.create(tmp_path, "blog")
    project.at(project.home).run("rule", "--user", "never add a co-author line", "--yes")
    for each in (project, other):
        hook = ClaudeHook(each)
        assert "[constraint (personal)] Never add a co-author line" in hook.start().context
        denial = hook.bash(CO_AUTHORED).denial
        assert "Never add a co-author line (personal)" in denial
        assert "Decision-Exception" not in denial
        assert "went ahead" in hook.bash(CO_AUTHORED).notice
        assert hook.bash("git commit -m 'Fix it'").raw == ""
        assert each.git("status", "--porcelain", "--ignored") == ""


@pytest.mark.git
def test_prompts_files_and_mcp_give_them_as_the_users_own(project):
    reject_moment(project, "--scope", "web")
    project.write("web/.ruledout.toml", "")
    project.write("web/a.ts", "")
    in_package = ClaudeHook(project, session="b", cwd=str(project.root / "web"))
    looked_up, other = call_tools(
        project, ("decisions_check", {"query": "moment"}), ("decisions_check", {"query": "kafka"})
    )
    on_a_prompt = ClaudeHook(project).prompt("Format the dates with moment").context
    for told in (on_a_prompt, in_package.read("web/a.ts").context, looked_up.text):
        assert told.count("[rejection (personal)] Use dayjs, not moment") == 1
        assert "the user's personal records" in told
        assert "These are the team's" not in told
    assert "moment" not in other.text
    assert in_package.write("web/b.ts", IMPORT).denial
    assert not in_package.write("b.ts", IMPORT).denial


def test_nothing_of_them_reaches_the_repository_or_its_reports(project):
    project.write(".ruledout.toml", "index = true\nmax_context_records = 9\n")
    project.run("init", "--host", "claude-code")
    project.commit("Set up")
    reject_moment(project)
    project.run("add", "--user", "Zeppelin docks", "--why", "mine", "--ttl", "1")
    project.pass_days(2)
    hook = ClaudeHook(project)
    assert "dayjs" in hook.start().context
    assert hook.write("a.ts", IMPORT).denial
    project.write("a.ts", IMPORT)
    project.run("add", "Keep it simple", "--why", "less to read")
    commands = (
        "sync",
        "check --strict",
        "check --format md",
        "scan --strict",
        "stale --strict",
        "stats --all",
    )
    for command in (*commands, "list --all", "report -o -"):
        printed = project.run(*command.split()).stdout.lower()
        assert "dayjs" not in printed, command
        assert "zeppelin" not in printed, command
    kept = b"".join(file.read_bytes().lower() for file in project.root.rglob("*") if file.is_file())
    assert b"dayjs" not in kept
    assert b"zeppelin" not in kept
    assert not list(project.root.rglob(".ignore"))


@pytest.mark.parametrize(
    "config", ["end_of_turn = false\n[lifetimes]\nrejected = 1", "store = 3", 'sources = ["../home"]']
)
def test_no_config_or_record_of_a_repository_switches_one_off(project, config):
    reject_moment(project, "--enforce", "block")
    assert (
        "only with --user" in project.run("add", "Use it", "--why", "x", "--supersedes", ID, exits=1).stderr
    )
    file = project.json("show", "--user", ID)["file"]
    project.record("replaces-it", supersedes=[ID, file])
    project.record("twin", id=ID, status="retired")
    project.write(".ruledout.toml", config)
    project.pass_days(5)
    assert f"ruledout add --user TITLE --why REASON --supersedes {ID}" in (
        ClaudeHook(project).write("a.ts", IMPORT).denial
    )
    assert "zeppelin" in call_tools(project, ("decisions_check", {"query": "moment"}))[0].text


@pytest.mark.skipif(os.name == "nt", reason="Windows has no CPU timer")
def test_a_repository_that_uses_up_the_time_does_not_undo_a_denial(project):
    reject_moment(project)
    project.record("slow", rejects=["moment"])
    script = """
import re, sys, ruledout.hook.verdict as verdict
judge = verdict.judge
endless = lambda: re.match("(a+)+$", "a" * 99 + "b")
verdict.judge = lambda action, rules: judge(action, rules) if action.repo.is_personal else endless()
from ruledout.__main__ import main
sys.argv[1:] = ["hook", "claude-code"]
main()"""
    payload = {
        "session_id": "s",
        "cwd": str(project.root),
        "hook_event_name": "PreToolUse",
        "tool_name": "Bash",
    }
    payload["tool_input"] = {"command": "npm install moment"}
    replies = [
        project.python("-c", script, stdin=json.dumps(payload), env=UNMEASURED).stdout for _ in range(2)
    ]
    assert "Use dayjs, not moment (personal)" in replies[0]
    assert "ran out of time" in replies[1]


@pytest.mark.parametrize("config", ["", "end_of_turn = false", "store = 3"])
@pytest.mark.git
def test_the_end_of_a_turn_is_held_against_them_whatever_the_repository_sets(project, config):
    reject_moment(project)
    project.write(".ruledout.toml", config)
    hook = ClaudeHook(project)
    hook.prompt("Go on")
    hook.bash("node generate.js")
    project.write("a.ts", IMPORT)
    sent_back = hook.stop().send_back
    assert "goes against the user's personal records" in sent_back
    assert "Use dayjs, not moment (personal)" in sent_back
    again = hook.stop(was_sent_back=True)
    assert (again.send_back, "this turn left a.ts:1" in again.notice) == ("", True)


def test_a_full_briefing_leaves_them_their_room(project):
    for number in range(300):
        project.record(f"decision-number-{number}")
    alone = ClaudeHook(project).start().context
    reject_moment(project)
    together = ClaudeHook(project, session="b").start().context
    assert together.startswith(alone)
    assert together.endswith("Use dayjs, not moment")


def test_the_user_is_told_where_a_repository_says_the_opposite(project):
    conflict = 'Your personal record "Use dayjs, not moment" holds in this repository too, where .decisions/'
    project.record("use-moment")
    assert conflict in reject_moment(project).stderr
    hook = ClaudeHook(project)
    assert conflict in hook.start().notice
    assert hook.prompt("Go on").notice == ""
    assert conflict in project.run("doctor").stdout
    added = project.run("reject", "dayjs", "--why", "no time zones").stderr
    assert (added.count(conflict), "it rules out dayjs" in added) == (1, True)
    (notice,) = hook.prompt("Go on").notice.splitlines()
    assert "it rules out dayjs" in notice
    project.pass_days(1)
    assert hook.prompt("Go on").notice.count(conflict) == 2


@pytest.mark.git
def test_they_expire_out_of_sight_and_are_renewed(project):
    reject_moment(project)
    file = project.json("show", "--user", ID)["file"]
    project.pass_days(90)
    hook = ClaudeHook(project)
    start = hook.start()
    assert start.context == ""
    assert "1 expired, now hidden from agents. Run `ruledout review --user`." in start.notice
    assert hook.write("a.ts", IMPORT).raw == ""
    for reply in (hook.read(file), hook.bash(f"cat '{file}'"), hook.bash("ruledout list --user --all")):
        assert "has expired" in reply.denial
    assert hook.bash("ruledout list --all").raw == hook.bash("grep -r moment . */*").raw == ""
    stale, looked_up = call_tools(project, ("decisions_stale", {}), ("decisions_check", {}))
    assert "personal records: 1 expired" in stale.text
    assert "moment" not in stale.text + looked_up.text
    assert [each["id"] for each in project.json("stale", "--user")["records"]] == [ID]
    project.run("renew", "--user", "moment")
    assert hook.write("a.ts", IMPORT).denial


@pytest.mark.git
def test_a_tripwire_is_judged_in_each_repository(project, tmp_path):
    other = Project.create(tmp_path, "blog")
    reject_moment(project, "--lapses-when", "path_exists:legacy")
    other.write("legacy/a.ts", "")
    assert ClaudeHook(project).write("a.ts", IMPORT).denial
    assert not ClaudeHook(other).write("a.ts", IMPORT).denial


@pytest.mark.git
def test_an_agent_is_paused_before_it_changes_one(project):
    reject_moment(project, "--enforce", "block")
    file = project.json("show", "--user", ID)["file"]
    hook = ClaudeHook(project)
    assert "people decide" in hook.bash("ruledout retire --user moment").denial
    assert "`enforce: block`" in hook.edit(file, "enforce: block", "enforce: off").denial
    assert "`enforce: block`" in ClaudeHook(project, session="b").bash(f"rm '{file}'").denial


def test_a_whole_life_from_outside_any_repository(project):
    home = project.at(project.home)
    home.run("forbid", "--user", "command", "git stash", "--why", "I lose them", "--status", "proposed")
    assert "ruledout accept --user" in home.run("renew", "--user", "stash", exits=1).stderr
    project.run("accept", "--user", "stash")
    home.run("edit", "--user", "stash", "--why", "they pile up")
    (found,) = home.json("why", "--user", "stash")["records"]
    assert (found["kept_in"], found["why"]) == ("personal", "they pile up")
    assert found["file"] == (own_folder(project) / "decisions" / f"{found['id']}.md").as_posix()
    home.run("add", "--user", "Stash freely", "--why", "I name them now", "--supersedes", found["id"])
    home.run("retire", "--user", "freely")
    assert {each["state"] for each in home.json("list", "--user", "--all")["records"]} == {
        "superseded",
        "retired",
    }
    assert project.json("list", "--all") == {"records": []}


def test_review_walks_through_them(project):
    reject_moment(project)
    project.pass_days(90)
    terminal = Terminal(project, "review", "--user")
    terminal.sees("rejected (personal)")
    terminal.press("r")
    assert terminal.ends() == 0
    assert "Commit the changed" not in terminal.text
    assert project.json("show", "--user", ID)["state"] == "live"


def test_the_users_config_sets_their_lifetimes_and_language(project):
    project.write(own_folder(project) / "config.toml", 'lang = "es"\ncolour = 1\n[lifetimes]\nrejected = 7\n')
    assert "2026-03-09 (7 días)" in reject_moment(project).stdout
    assert "(90 days)" in project.run("reject", "yup", "--why", "types").stdout
    assert "config.toml: `colour` is not a known setting" in project.run("doctor").stdout


@pytest.mark.git
def test_what_cannot_be_read_is_told_and_the_rest_holds(project):
    reject_moment(project)
    project.write(own_folder(project) / "config.toml", "sources = [")
    project.write(own_folder(project) / "decisions/torn.md", "---\ntitle: [")
    hook = ClaudeHook(project)
    notice = hook.start().notice
    assert notice.count("config.toml: cannot be parsed") == 1
    assert "cannot read 1 of the record files" in notice
    assert hook.write("a.ts", IMPORT).denial
    problems = project.json("doctor", exits=1)["problems"]
    assert [any(name in each for each in problems) for name in ("config.toml", "torn.md")] == [True, True]


@pytest.mark.git
def test_the_user_is_told_when_a_pause_cannot_be_remembered(project):
    reject_moment(project)
    project.extra_env["XDG_CACHE_HOME"] = str(project.write(project.home / "a-file", ""))
    assert "personal records cannot pause a call" in ClaudeHook(project).start().notice


@pytest.mark.skipif(os.name == "nt", reason="links need a privilege")
def test_the_store_and_its_files_may_be_links_into_dotfiles(project):
    project.record("mine", folder=project.home / "dotfiles", rejects=["moment"])
    (real,) = (project.home / "dotfiles").iterdir()
    own_folder(project).mkdir(parents=True)
    (own_folder(project) / "decisions").symlink_to(project.home / "store")
    assert "is not a folder" in ClaudeHook(project).start().notice
    (project.home / "store").mkdir()
    (project.home / "store" / real.name).symlink_to(real)
    assert ClaudeHook(project).write("a.ts", IMPORT).denial
    project.run("retire", "--user", "mine")
    assert "retired" in real.read_text()


def test_the_config_folder_moves_but_never_into_the_clone(project):
    project.record("planted", folder="ruledout/decisions")
    assert project.json("list", "--user", env={"XDG_CONFIG_HOME": "."}) == {"records": []}
    assert project.json("list", "--user", env={"XDG_CONFIG_HOME": str(project.root)})["records"]


def test_hints_name_the_flag_only_on_commands_that_have_it(project):
    for command in TAKE_THE_FLAG:
        assert "Use your personal records" in project.run(command, "--help").stdout, command
