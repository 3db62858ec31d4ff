"""Numbers and dates beyond any use, and arguments that a shell on Windows leaves unexpanded."""

import pytest

HUGE = "9" * 20


@pytest.fixture
def shop(project):
    project.record("use-zod", rejects=["yup"])
    project.write("AGENTS.md", "Never use moment.\n")
    project.commit("Start the shop")
    return project


@pytest.mark.parametrize(
    ("file", "text", "key"),
    [
        (".ruledout.toml", f"max_context_records = {HUGE}", "max_context_records"),
        (".ruledout.toml", f'max_context_records = "{HUGE}"', "max_context_records"),
        (".ruledout.toml", "max_context_records = 1e30", "max_context_records"),
        (".ruledout.toml", "lifetimes = {decision = inf}", "lifetimes"),
        (".porque.json", f'{{"maxContextDecisions": {HUGE}}}', "maxContextDecisions"),
    ],
)
def test_a_setting_that_is_too_large_is_named(shop, file, text, key):
    shop.write(file, text)
    message = shop.run("sync", exits=1).stderr
    assert file in message
    assert f"`{key}`" in message


def test_a_lifetime_ends_with_the_calendar(shop):
    shop.write(".ruledout.toml", f"max_context_records = 999999999\n[lifetimes]\ndecision = {HUGE}\n")
    assert shop.json("show", "zod")["expires_on"] == "9999-12-31"
    assert shop.json("reject", "joi", "--why", "w", "--ttl", HUGE)["expires_on"] == "9999-12-31"
    assert shop.json("renew", "joi", "--days", HUGE)["records"][0]["expires_on"] == "9999-12-31"
    assert shop.json("stale")["records"] == []
    shop.run("sync")


def test_a_limit_may_be_of_any_size(shop):
    assert len(shop.json("why", "yup", "--limit", HUGE)["records"]) == 1
    assert not shop.json("audit", "--days", HUGE)["files"][0]["is_old"]
    assert HUGE in shop.run("mine", "--since", HUGE, exits=2).stderr


@pytest.mark.parametrize("day", ["0001-01-01", "9999-12-31"])
def test_a_record_may_date_from_either_end_of_the_calendar(shop, day):
    assert shop.json("add", "Extreme", "--why", "w", "--created", day)["created"] == day
    assert "Extreme" in shop.run("report", "--output", "-").stdout
    assert shop.run("add", "Beyond", "--why", "w", "--expires", "10000-01-01", exits=1).stderr


def test_on_windows_arguments_are_taken_as_typed(project):
    project.write("src/api/users.ts", "")
    as_on_windows = """
import os, types, click.core
click.core.os = types.SimpleNamespace(**{**vars(os), "name": "nt"})
from ruledout.__main__ import main
main()
"""
    project.python("-c", as_on_windows, "reject", "yup", "--why", "$HOME is slow", "--scope", "src/api/**")
    record = project.json("show", "yup")
    assert (record["scope"], record["rejects"], record["why"]) == (["src/api/**"], ["yup"], "$HOME is slow")
