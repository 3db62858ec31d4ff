"""Commands end in a result or a clear message, whatever the machine does to them."""

import os
import sqlite3
from contextlib import closing

import pytest

from tests.support.mcp_client import call_tools
from tests.support.project import RULEDOUT


def test_output_is_utf8_under_a_legacy_code_page(project):
    project.record("a", title="不用缓存")
    project.commit("Record it")
    legacy = {"PYTHONIOENCODING": "cp1252"}
    assert "↳ 不用缓存" in project.run("why", "缓存", env=legacy).stdout
    assert "`没有`" in project.run("show", "没有", env=legacy, exits=1).stderr


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_failure_of_the_system_is_a_message_and_a_closed_pipe_is_none(project):
    project.record("long", body="word " * 100_000)
    assert "No space left" in project.call("sh", "-c", f"{RULEDOUT} list >/dev/full", exits=None).stderr
    gone = f"mkdir gone; cd gone; rm -r ../gone; {RULEDOUT} list"
    assert "No such file" in project.call("sh", "-c", gone, exits=1).stderr
    assert project.call("sh", "-c", f"{RULEDOUT} show long | sed 1q").stderr == ""


def damage_the_table_of_contents(project):
    project.run("list")
    for cache in project.state.glob("*.sqlite"):
        with closing(sqlite3.connect(cache)) as db:
            (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'contents'").fetchone()
            (page_size,) = db.execute("PRAGMA page_size").fetchone()
        with cache.open("r+b") as file:
            file.seek((page - 1) * page_size)
            file.write(b"\xff" * page_size)


def test_damage_that_only_a_later_query_meets_does_not_last(project):
    record_id = project.record("kept")
    project.run("list")
    damage_the_table_of_contents(project)
    project.run("list", exits=None)
    assert record_id in project.run("list").stdout
    damage_the_table_of_contents(project)
    assert record_id in call_tools(project, ("decisions_check", {}))[0].text


def test_an_endless_path_or_query_is_answered_or_refused(project):
    project.record("kept")
    assert project.json("why", "a/" * 15_000)["records"] == []
    path, query = call_tools(
        project, ("decisions_check", {"path": "a/" * 500_000}), ("decisions_check", {"query": "a " * 500_000})
    )
    assert (path.failed, query.failed) == (True, True)
    assert "at most 20000 characters" in query.text


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_an_instruction_file_that_links_outside_stops_only_sync(project, tmp_path):
    project.write(".porque.json", "{}")
    record_id = project.record("kept", folder="decisions")
    (project.root / "CLAUDE.md").symlink_to(tmp_path / "dotfiles.md")
    assert record_id in project.run("list").stdout
    assert "CLAUDE.md: lleva fuera" in project.run("sync", exits=1).stderr
    assert not (tmp_path / "dotfiles.md").exists()
