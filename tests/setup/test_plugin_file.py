"""OpenCode's plugin is a whole file of ours: how it is written, renewed and taken out."""

import json
from pathlib import Path

import pytest

from ruledout.hosts.opencode import wiring
from ruledout.repo.state import fingerprint
from ruledout.setup import plugin_file
from tests.setup.trees import clone_of, touched, tree

PLUGIN = ".opencode/plugins/ruledout.js"
INIT = ("init", "--host", "opencode")
TODAYS = Path(wiring.__file__).with_name("plugin.js").read_text("utf-8")
EDITIONS = {1: "912dc87ed712fda6"}


def older():
    """What an earlier release would have written."""
    (settings, _) = wiring.WIRING.for_repo("")
    text = TODAYS.replace(f"const EDITION = {max(EDITIONS)}", "const EDITION = 0")
    return plugin_file.with_plugin(settings.entries[0].but(value=text), None)


def test_a_change_to_the_plugin_raises_its_edition():
    """Or `init` would leave every repository with the old one. Add the new edition to EDITIONS."""
    assert f"const EDITION = {max(EDITIONS)}\n" in TODAYS
    assert fingerprint(TODAYS) == EDITIONS[max(EDITIONS)]


@pytest.mark.parametrize("flags", [(), ("--user",), ("--no-hook",)])
@pytest.mark.parametrize(
    "settings", [None, "", "{}", '{"$schema": "https://opencode.ai/config.json", /**/ }\r\n']
)
def test_uninstall_gives_every_file_back(project, flags, settings):
    folder = project.home / ".config/opencode" if "--user" in flags else project.root / ".opencode"
    if settings is not None:
        project.write(folder / "opencode.json", settings)
    before = tree(project.root), tree(project.home)
    project.run(*INIT, *flags)
    assert (folder / "plugins/ruledout.js").exists() == ("--no-hook" not in flags)
    assert project.read(folder / "opencode.json").count('"$schema"') == 1
    project.run("uninstall", *(flag for flag in flags if flag == "--user"))
    assert (tree(project.root), tree(project.home)) == before


def test_a_teammate_with_other_line_ends_changes_nothing_and_can_uninstall(project):
    project.run(*INIT)
    clone = clone_of(project)
    clone.write(PLUGIN, clone.read(PLUGIN).replace("\n", "\r\n"))
    assert touched(clone.json(*INIT)) == {}
    clone.run("uninstall")
    assert not (clone.root / ".opencode").exists()


def test_an_older_plugin_is_told_of_and_renewed_with_its_launcher(project):
    project.run(*INIT)
    project.record("no-redis")
    renewed = project.read(PLUGIN).replace('"ruledout hook', '"uv run ruledout hook')
    project.write(PLUGIN, older().replace('"ruledout hook', '"uv run ruledout hook'))
    start = json.dumps({"hook_event_name": "SessionStart", "session_id": "s", "cwd": str(project.root)})
    assert f"{PLUGIN}: is older" in json.loads(project.run("hook", "opencode", stdin=start).stdout)["notice"]
    assert f"{PLUGIN}: is older" in "".join(project.json("doctor")["advice"])
    assert touched(project.json(*INIT)) == {PLUGIN: "changed"}
    assert project.read(PLUGIN) == renewed
    assert "is older" not in project.run("doctor").stdout


def test_a_newer_plugin_is_not_put_back(project):
    project.write(PLUGIN, older().replace("EDITION = 0", "EDITION = 999"))
    assert PLUGIN not in touched(project.json(*INIT))
    assert "is older" not in project.run("doctor").stdout


def test_a_plugin_that_the_team_has_changed_outlives_init_and_uninstall(project):
    theirs = older().replace("15000", "5000")
    project.write(PLUGIN, theirs)
    project.run(*INIT)
    assert "delete it first" in project.run("doctor").stdout
    assert PLUGIN in project.run("uninstall").stderr
    assert project.read(PLUGIN) == theirs


def test_a_plugin_that_was_changed_after_init_outlives_uninstall(project):
    project.run(*INIT)
    theirs = project.read(PLUGIN).replace("15000", "5000")
    project.write(PLUGIN, theirs)
    assert PLUGIN in project.run("uninstall").stderr
    assert project.read(PLUGIN) == theirs


def test_another_file_of_that_name_is_refused_and_kept(project):
    project.write(PLUGIN, "// Notes on ruledout\n")
    before = tree(project.root)
    assert f"{PLUGIN}: is not ruledout's plugin" in project.run(*INIT, exits=1).stderr
    project.run("uninstall")
    assert tree(project.root) == before


@pytest.mark.parametrize(("has", "holder"), [((), "AGENTS.md"), (("CLAUDE.md",), "CLAUDE.md")])
def test_the_block_goes_where_opencode_reads_it(project, has, holder):
    project.write("opencode.jsonc", "{}")
    for name in has:
        project.write(name, "# Ours\n")
    report = project.json("init")
    assert "opencode" in report["hosts"]
    assert {name for name in touched(report) if name.endswith(".md")} == {holder}
