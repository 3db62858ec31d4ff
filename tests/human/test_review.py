"""`review`, driven in a real terminal."""

import os

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="pexpect has no terminal on Windows")
LONG_AGO = "2025-01-06"


@pytest.fixture
def review(project):
    from tests.support.terminal import Terminal

    def start(*flags, **options):
        terminal = Terminal(project, "review", *flags, **options)
        terminal.sees("quit")
        return terminal

    return start


def editor(project, command):
    file = project.write("../editor", f"#!/bin/sh\n{command}\n")
    file.chmod(0o755)
    return {"EDITOR": str(file)}


def test_one_key_settles_each_record_in_order(project, review):
    def propose(title):
        flags = ("--why", "It hoists.", "--quote", "drop yarn", "--status", "proposed")
        return project.json("add", title, *flags)["id"]

    accepted, turned_down = propose("A pnpm"), propose("B bun")
    renewed, retired, skipped = (project.record(slug, created=LONG_AGO) for slug in ("c", "d", "e"))
    expiring = project.record("f", expires_on="2026-03-09")
    project.record("needs-nobody")

    terminal = review()
    assert "6 records to review: 2 proposed, 3 expired, 1 expiring" in terminal.text
    assert "“drop yarn”" in terminal.text
    terminal.type("r")  # not a key for a proposal
    for number, key in enumerate("axRx ", start=2):
        terminal.press(key)
        terminal.sees("quit", times=number)
    assert "Expires in 7 days · 6 of 6" in terminal.text
    terminal.press("r")

    assert terminal.ends() == 0
    assert "1 accepted, 1 turned down, 2 renewed, 1 retired. 1 left for later." in terminal.text
    records = {record["id"]: record for record in project.json("list", "--all")["records"]}
    assert [records[each]["state"] for each in (accepted, turned_down, renewed, retired, skipped)] == [
        *("live", "retired", "live", "retired", "expired")
    ]
    assert records[accepted]["file"] == f".decisions/{accepted}.md"
    assert records[expiring]["expires_on"] == "2026-08-29"


def test_a_card_holds_what_is_needed_to_decide_and_users_text_stays_text(project, review):
    project.write("src/api/users.ts", "")
    project.write("legacy/old.ts", "")
    cited = project.commit("Drop [bold]yup")
    (project.root / "legacy/old.ts").unlink()
    zod = project.record(
        "zod",
        "## Why\nUse [red]zod[/oops] :smile: \x1b[2Jhere.\n",
        title="No [link=x]yup",
        revisit_when="yup infers types",
        scope=["src/api/**", "legacy/**"],
        evidence=[f"commit:{cited[:8]}", "commit:deadbeef"],
        lapses_when={"path_exists": "src/api"},
    )
    counts = {"shown": 9, "stopped": 2, "pushed_through": 2}
    project.write(
        ".git/ruledout/ledger.tsv", "".join(f"2026-03-01\t{k}\t{zod}\t{n}\n" for k, n in counts.items())
    )

    card = review().text
    for expected in (
        "Expired by a tripwire",
        "No [link=x]yup",
        "Use [red]zod[/oops] :smile: here.",
        "yup infers types",
        "path_exists: src/api holds now",
        f"{cited[:8]} 2026-03-02 Drop [bold]yup",
        "src/api/** (1 file), legacy/** (matches no file)",
        "shown 9 · stopped 2 · pushed through 2 · too broad?",
    ):
        assert expected in card


@pytest.mark.parametrize("key", ["q", "\x03", "\x04"])
def test_leaving_midway_keeps_what_was_done(project, review, key):
    first, second = (project.record(slug, created=LONG_AGO) for slug in "ab")
    terminal = review(columns=40)
    terminal.press("r")
    terminal.sees("quit", times=2)
    terminal.press(key)
    assert terminal.ends() == 0
    assert "1 renewed. 1 left for later." in terminal.text
    assert project.states() == {first: "live", second: "expired"}


def test_superseding_asks_for_the_replacement(project, review):
    old = project.record("no-redis", created=LONG_AGO, scope=["src/**"], rejects=["redis"])
    terminal = review()
    terminal.press("s")
    terminal.sees("Title:")
    terminal.type("\n")
    terminal.sees("quit", times=2)
    terminal.press("s")
    terminal.sees("Title:", times=2)
    terminal.type("Sessions in Redis\nFailover is quick now\nmemcached\n\n")
    assert terminal.ends() == 0

    (new,) = project.json("list")["records"]
    assert (new["title"], new["why"]) == ("Sessions in Redis", "Failover is quick now")
    assert (new["supersedes"], new["scope"], new["rejects"]) == ([old], ["src/**"], ["memcached"])


def test_an_edit_that_breaks_the_file_can_be_undone_or_fixed(project, review):
    zod = project.record("zod", created=LONG_AGO)
    before = project.read(f".decisions/{zod}.md")
    edits = '-e "s/someday/2025-01-07/;t" -e "/^created/s/2025-01-06/someday/" -e s/measured/edited/'
    breaks_then_mends = f'text=$(sed {edits} "$1")'
    terminal = review(env=editor(project, f'{breaks_then_mends}; echo "$text" > "$1"'))
    terminal.press("e")
    terminal.sees("undo the edit")
    assert f"✗ .decisions/{zod}.md: created:" in terminal.text
    terminal.press("u")
    terminal.sees("1 of 1", times=2)
    assert project.read(f".decisions/{zod}.md") == before

    terminal.press("e")
    terminal.sees("undo the edit", times=2)
    terminal.press("e")
    terminal.sees("It was edited.")
    terminal.press("r")
    assert terminal.ends() == 0
    assert project.states() == {zod: "live"}


def test_old_adrs_come_on_request_and_a_failing_editor_ends_nothing(project, review):
    project.write(
        "docs/adr/0001-use-postgres.md",
        "# 1. Use Postgres\n\nDate: 2019-05-01\n\n## Status\n\nAccepted\n\n## Decision\n\nPostgres.\n",
    )
    done = project.run("review")
    assert done.stdout == "Nothing needs review.\n"
    assert "--never-reviewed" in done.stderr

    terminal = review("--never-reviewed", env=editor(project, "exit 1"))
    assert "Never reviewed since 2019-05-01" in terminal.text
    terminal.press("e")
    terminal.sees("quit", times=2)
    assert "Editing failed" in terminal.text
    terminal.press("r")
    assert terminal.ends() == 0
    assert project.json("list")["records"][0]["expires_on"] == "2026-08-29"


def test_without_a_terminal_it_names_the_plain_commands_and_no_record(project):
    old = project.record("no-moment", created=LONG_AGO)
    shown = project.run("review", stdin="r").stdout
    assert all(f"ruledout {verb} ID..." in shown for verb in ("renew", "retire", "accept"))
    assert "moment" not in shown
    assert project.states() == {old: "expired"}


def test_a_card_says_each_sentence_once(project, review):
    body = "## Decision\nKeep handlers thin and pure.\n\n## Quote\nKeep handlers thin and pure.\n"
    project.record("a", body, title="Keep handlers thin…", stated_in="AGENTS.md", created=LONG_AGO)
    terminal = review()
    assert (terminal.text.count("Keep handlers"), "…and pure." in terminal.text) == (1, True)
    terminal.press("q")
    assert terminal.ends() == 0
