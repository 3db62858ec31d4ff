"""An organisation's records, from a folder that the user names."""

import json

import pytest

from tests.personal.test_personal_records import IMPORT, own_folder
from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project
from tests.support.terminal import Terminal

ID = "2026-03-02-no-moment"


@pytest.fixture
def org(tmp_path):
    org = Project.create(tmp_path, "org")
    org.record("no-moment", rejects=["moment"])
    org.commit("Rule out moment")
    return org


def name_sources(project, *folders):
    project.write(own_folder(project) / "config.toml", f"sources = {json.dumps(list(map(str, folders)))}")


def test_they_apply_while_the_users_config_names_them(project, org):
    project.write("web/.ruledout.toml", "")
    hook = ClaudeHook(project, cwd=str(project.root / "web"))
    assert hook.start().context == ""
    name_sources(project, "~/../org")
    assert hook.start("clear").context.count("[decision (shared)] No moment") == 1
    assert "No moment (shared)" in hook.write("web/a.ts", IMPORT).denial
    org.record("no-yup", rejects=["yup"])
    assert hook.bash("npm install yup").denial
    assert [each["kept_in"] for each in org.json("list")["records"]] == ["repository"] * 2
    assert project.json("list", env={"XDG_CONFIG_HOME": str(project.home / "another")}) == {"records": []}
    name_sources(project)
    assert hook.write("web/b.ts", IMPORT).raw == ""


def test_a_plain_folder_and_a_clones_own_store_are_read(project, org):
    org.write(".ruledout.toml", 'store = "rulings"\n')
    org.record("moved", folder="rulings")
    adr = "# 1. Use Postgres\n\n## Status\nAccepted\n\n## Decision\nWe will use Postgres.\n"
    project.write(project.home / "adr/0001-use-postgres.md", adr)
    name_sources(project, org.root, project.home / "adr")
    assert {each["title"] for each in project.json("list")["records"]} == {"Moved", "Use Postgres"}


@pytest.mark.parametrize("place", ["../org", ".org"])
def test_check_takes_a_source_for_that_run_alone(project, org, place):
    if place == ".org":
        project.git("clone", "--quiet", org.root, place)
    project.write("web/.ruledout.toml", "")
    project.write("web/a.ts", IMPORT)
    for cwd, source in (("", place), ("web", f"../{place}")):
        (found,) = project.json("check", "--strict", "--source", source, cwd=cwd, exits=1)["records"]
        assert (found["id"], found["verdict"]) == (ID, "contradicts")
        assert found["file"] == f"{source if place == '.org' else 'shared:org'}/.decisions/{ID}.md"
    assert project.json("check", "--strict")["records"] == []
    project.git("checkout", "--quiet", "-b", "topic")
    project.git("add", "web")
    project.git("commit", "--quiet", "-m", f"Add it\n\nDecision-Exception: {ID} a one-off")
    assert project.json("check", "--strict", "--source", place)["records"][0]["verdict"] == "excepted"


def test_what_others_read_does_not_tell_where_the_folder_is(project, org, tmp_path):
    twin = tmp_path / "elsewhere/org"
    project.record("no-moment", folder=twin, rejects=["moment"])
    org.record("flawed", f"See [the other]({ID}.md).", forbid=[{"text": "("}], expires_on="2026-03-05")
    org.write(".decisions/torn.md", "---\ntitle: [")
    old = org.record("old")
    name_sources(project, org.root, twin)
    project.record("new", supersedes=[old])
    project.write("a.ts", IMPORT)
    formats = (f"check --format {form}" for form in ("text", "md", "json", "github"))
    for command in (*formats, "scan --json", "stale --format md", "report -o -"):
        done = project.run(*command.split())
        assert "org/.decisions/" in done.stdout, command
        assert tmp_path.name not in done.stdout, command
        assert "file=shared" not in done.stdout
    assert f"shared:org-2/{ID}.md" in done.stdout
    assert '">the other</a>' in done.stdout
    assert tmp_path.name not in project.run("check").stderr
    assert project.json("show", old)["file"] == (org.root / f".decisions/{old}.md").as_posix()


@pytest.mark.parametrize("settings_in", ["home/.config", "elsewhere"])
def test_nor_does_a_warning_about_a_source(project, org, tmp_path, settings_in):
    project.extra_env["XDG_CONFIG_HOME"] = str(tmp_path / settings_in)
    config = tmp_path / settings_in / "ruledout/config.toml"
    org.write(".ruledout.toml", "not toml")
    (tmp_path / "empty").mkdir()
    warnings = {
        'sources = ["~/gone/", "~/../org", "~/../empty"]': ("shared:gone", "shared:org", "shared:empty"),
        "sources = [": ("/ruledout/config.toml: cannot be parsed",),
    }
    for settings, names in warnings.items():
        project.write(config, settings)
        for command in ("check --format github", "stale --format md", "check --json"):
            printed = project.run(*command.split()).stdout
            assert tmp_path.name not in printed, command
        assert [name for name in names if name not in printed] == []


def test_a_source_that_gives_nothing_is_named(project, org):
    assert "nowhere is not a folder" in project.run("check", "--source", "nowhere", exits=2).stderr
    assert "holds no record" in project.run("check", "--source", project.home).stderr
    name_sources(project, org.root, "~/gone")
    start = ClaudeHook(project).start()
    assert "gone: `sources` in" in start.notice
    assert "No moment" in start.context
    assert "no such folder" in project.run("check", "--strict", exits=1).stderr


def test_no_clones_config_points_outside_itself(project, org):
    project.record("secret", folder=project.home / "secrets")
    outside = f"sources = [{json.dumps(str(project.home / 'secrets'))}]"
    org.write(".ruledout.toml", outside)
    name_sources(project, org.root)
    listed = project.run("list")
    assert (listed.stdout, "leads outside" in listed.stderr) == ("", True)
    project.write(".ruledout.toml", outside)
    assert "leads outside" in project.run("list", exits=1).stderr


def test_a_repository_supersedes_one_for_itself_and_never_lists_one(project, org):
    project.write(".ruledout.toml", "index = true\nmax_context_records = 9\n")
    project.run("init", "--host", "claude-code")
    project.run("sync")
    project.commit("Set up")
    name_sources(project, org.root)
    project.run("sync")
    assert project.git("status", "--porcelain") == ""
    project.run("add", "Use moment here", "--why", "time zones", "--supersedes", ID)
    assert not ClaudeHook(project).write("a.ts", IMPORT).denial
    assert "superseded: No moment" in project.run("check").stdout
    assert org.git("status", "--porcelain") == ""


def test_an_expired_one_cannot_be_read_and_does_not_stop_a_search_here(project, org):
    name_sources(project, org.root)
    project.pass_days(180)
    hook = ClaudeHook(project)
    assert "has expired" in hook.read(org.root / f".decisions/{ID}.md").denial
    assert hook.bash("grep -r moment .").raw == ""


@pytest.mark.parametrize("command", [["renew", "--days", "3"], ["retire"], ["edit", "--why", "it is large"]])
@pytest.mark.parametrize("through", ["config", "submodule"])
def test_changing_one_is_announced(project, org, command, through):
    if through == "config":
        name_sources(project, org.root)
    else:
        project.git("-c", "protocol.file.allow=always", "submodule", "--quiet", "add", org.root, "org")
        project.write(".ruledout.toml", 'sources = ["org/.decisions"]')
        org = project.at(project.root / "org")
    assert "shared" not in project.run(*command, project.record("our-own")).stderr
    assert f"{ID}.md is a shared record" in project.run(*command, ID).stderr
    assert org.git("status", "--porcelain") == f"M .decisions/{ID}.md"


@pytest.mark.parametrize("command", [["retire", ID], ["review"]])
def test_a_person_is_asked_first(project, org, command):
    name_sources(project, org.root)
    project.pass_days(170)
    terminal = Terminal(project, *command, columns=200)
    if command == ["review"]:
        terminal.sees("decision (shared)")
        terminal.press("x")
    terminal.sees("Change it?")
    terminal.type("n\n")
    terminal.sees("unchanged.")
    if command == ["review"]:
        terminal.sees("decision (shared)", times=2)
        terminal.press("q")
    terminal.ends()
    assert org.git("status", "--porcelain") == ""


def test_one_that_its_own_repository_states_in_an_instruction_file_is_told_here(project, org):
    org.record("no-yup", "## Quote\n> Never use yup.\n", rejects=["yup"], stated_in="CLAUDE.md")
    name_sources(project, org.root)
    assert "yup" in ClaudeHook(project).start().context
    assert "retire" not in project.run("doctor", exits=None).stdout


def test_an_agent_is_not_asked_to_compile_them(project, org):
    name_sources(project, org.root)
    assert ID not in project.run("compile", "--prompt").stdout
    assert ID in org.run("compile", "--prompt").stdout
