"""Adding records, their lifetimes and their states."""

import json
import os

import pytest

from tests.support.project import TODAY


def test_reject_is_the_shortest_way_in(project):
    project.run("reject", "yup", "--use", "zod", "--why", "weaker type inference", "--scope", "src/api/**")

    assert project.git("status", "--porcelain", "-uall") == f"?? .decisions/{TODAY}-use-zod-not-yup.md"
    (record,) = project.json("list")["records"]
    assert (
        record.items()
        >= {
            "id": f"{TODAY}-use-zod-not-yup",
            "title": "Use zod, not yup",
            "type": "rejected",
            "state": "live",
            "file": f".decisions/{TODAY}-use-zod-not-yup.md",
            "created": TODAY,
            "expires_on": "2026-05-31",
            "scope": ["src/api/**"],
            "rejects": ["yup"],
            "alternatives": [{"option": "yup", "reason": "weaker type inference"}],
            "why": "weaker type inference",
        }.items()
    )


def test_add_sets_every_field(project):
    old = project.record("floats-for-money")
    record = project.json(
        *(
            "add",
            "Money: integer cents #1",
            "--type",
            "constraint",
            "--why",
            "Floats round.\n\n## Not a section",
        ),
        *(
            "--decision",
            "Use `bigint`",
            "--consequences",
            "Format late",
            "--scope",
            "src/{a,b}/**,app/[id]/p.tsx",
        ),
        *("--rejects", "big.js", "--alternative", "decimal.js: 30 kB", "--alternative", "strings"),
        *("--forbid", "typescript:parseFloat($$$)", "--enforce", "off", "--revisit", "JS gets decimals"),
        *(
            "--lapses-when",
            "path_exists:docs/decimal.md",
            "--expires",
            "1 June 2027",
            "--supersedes",
            "floats",
        ),
        *("--evidence", "pr:412", "--evidence", "issue #7", "--tags", "a,b", "--keywords", "currency"),
        *("--created", "2026-02-01", "--author", "Dev", "--source", "manual", "--quote", "no floats"),
        *("--confidence", "high", "--id", "money"),
    )

    assert record == project.json("show", "money")
    assert record == {
        "flaws": [],
        "instead": None,
        "stated_in": None,
        "amends": None,
        "examples": {},
        "id": "money",
        "title": "Money: integer cents #1",
        "type": "constraint",
        "state": "live",
        "file": ".decisions/money.md",
        "origin": "ruledout",
        "kept_in": "repository",
        "created": "2026-02-01",
        "expires_on": "2027-06-01",
        "renewed_on": None,
        "retired_on": None,
        "tripped": None,
        "supersedes": [old],
        "superseded_by": [],
        "why": "Floats round.\n\n## Not a section",
        "decision": "Use `bigint`",
        "consequences": "Format late",
        "scope": ["src/{a,b}/**", "app/[id]/p.tsx"],
        "rejects": ["big.js"],
        "enforce": "off",
        "evidence": ["pr:412", "issue #7"],
        "tags": ["a", "b"],
        "keywords": ["currency"],
        "quote": "no floats",
        "author": "Dev",
        "source": "manual",
        "confidence": "high",
        "revisit_when": "JS gets decimals",
        "alternatives": [{"option": "decimal.js", "reason": "30 kB"}, {"option": "strings", "reason": ""}],
        "forbid": [{"pattern": "parseFloat($$$)", "language": "typescript"}],
        "lapses_when": {"path_exists": "docs/decimal.md"},
    }


@pytest.mark.parametrize(
    ("arguments", "exits", "message"),
    [
        (["--title", "T"], 2, "--why"),
        (["--why", "w"], 2, "title"),
        (["T", "--why", "w", "--ttl", "3", "--expires", "never"], 2, "not both"),
        (["T", "--why", "w", "--expires", "01/02/2027"], 1, "YYYY-MM-DD"),
        (["T", "--why", "w", "--supersedes", "nothing"], 1, "No record matches"),
        (["T", "--why", "w", "--scope", "../elsewhere"], 1, "outside the repository"),
        (["T", "--why", "w", "--forbid", "klingon:x($$$)"], 1, "klingon"),
    ],
)
def test_a_bad_add_says_why_and_writes_nothing(project, arguments, exits, message):
    assert message in project.run("add", *arguments, exits=exits).stderr
    assert project.git("status", "--porcelain") == ""


def test_each_type_expires_on_its_day(project):
    ids = {
        days: project.record(kind, type=kind)
        for kind, days in (("rejected", 90), ("decision", 180), ("constraint", 365))
    }
    forever = project.record("forever", expires_on="never")
    for days, record_id in ids.items():
        project.today = TODAY
        project.pass_days(days - 1)
        assert project.states()[record_id] == "live"
        project.pass_days(1)
        assert project.states()[record_id] == "expired"
    assert project.states()[forever] == "live"


def test_lifetimes_come_from_the_config(project):
    record_id = project.record("short", type="rejected")
    assert project.json("show", record_id)["expires_on"] == "2026-05-31"
    project.write(".ruledout.toml", "[lifetimes]\nrejected = 10\n")
    assert project.json("show", record_id)["expires_on"] == "2026-03-12"


def test_a_chain_reads_from_both_ends_and_never_revives(project):
    first = project.json("add", "Sessions in files", "--why", "simple")["id"]
    second = project.json("add", "Sessions in Redis", "--why", "fast", "--supersedes", "files")["id"]
    third = project.json(
        "add", "Sessions in Postgres", "--why", "durable", "--supersedes", second, "--ttl", "5"
    )["id"]

    middle = project.json("show", second)
    assert (middle["supersedes"], middle["superseded_by"]) == ([first], [third])
    answer = project.run("why", "files").stdout
    assert f"Sessions in files  [superseded by {third}]" in answer
    assert "simple" not in answer

    project.pass_days(5)
    assert project.states() == {first: "superseded", second: "superseded", third: "expired"}
    assert project.json("why", "sessions")["records"] == []


def test_only_a_record_that_was_live_supersedes(project):
    old = project.record("old")
    turned_down = project.record("turned-down", status="proposed", supersedes=old)
    project.run("retire", turned_down)
    proposal = project.json("add", "New", "--why", "w", "--status", "proposed", "--supersedes", old)["id"]
    assert project.states() == {old: "live", turned_down: "retired", proposal: "proposed"}
    assert not (project.root / f".decisions/{proposal}.md").exists()

    project.pass_days(200)
    accepted = project.json("accept", "new")["records"][0]
    assert (accepted["file"], accepted["state"]) == (f".decisions/{proposal}.md", "live")
    project.run("retire", proposal)
    assert project.states()[old] == "superseded"


HAND_WRITTEN = (
    "\ufeff---\r\n# kept\r\ntitle: Keep it\r\nowner: {team: web}\r\nStatus:   live   # or retired\r\n"
    "expires_on: 2026-03-03  # soon\r\ncreated: 2026-01-01\r\n---\r\n\r\n## Why\r\nx\r\n\r\n## Notes\r\nstatus: live"
)


@pytest.mark.parametrize(
    ("command", "changed", "added"),
    [
        (["renew", "keep", "--days", "10"], ("2026-03-03  #", "2026-03-12  #"), f"renewed_on: {TODAY}"),
        (["retire", "keep"], ("live   #", "retired   #"), f"retired_on: {TODAY}"),
        (
            ["add", "N", "--why", "w", "--supersedes", "keep"],
            ("live   #", "superseded   #"),
            f"superseded_by: {TODAY}-n",
        ),
    ],
)
def test_a_change_touches_only_the_lines_that_it_must(project, command, changed, added):
    project.write(".decisions/team/keep.md", HAND_WRITTEN)
    project.run(*command)
    expected = HAND_WRITTEN.replace(*changed).replace("01-01\r\n", f"01-01\r\n{added}\r\n")
    assert project.read(".decisions/team/keep.md") == expected


def test_lifecycle_commands_take_several_ids_and_a_mistyped_one_changes_nothing(project):
    one, two = project.record("cache-one"), project.record("cache-two")
    assert "matches 2 records" in project.run("retire", "cache", exits=1).stderr
    project.run("retire", "one", "three", exits=1)
    assert set(project.states().values()) == {"live"}
    project.run("retire", "one", "two")
    project.run("renew", "one")
    assert project.states() == {one: "live", two: "retired"}
    assert "nothing to accept" in project.run("accept", "one", exits=1).stderr


def test_two_branches_that_each_add_a_record_merge_cleanly(project):
    project.run("init", "--host", "none")
    project.commit("Set up")
    for branch in ("left", "right"):
        project.git("switch", "-qc", branch, "main")
        project.run("add", f"Go {branch}", "--why", "w")
        project.commit(branch)
    project.git("merge", "-q", "--no-edit", "left")
    assert sorted(project.states()) == [f"{TODAY}-go-left", f"{TODAY}-go-right"]


def test_the_same_title_gets_a_new_id_and_other_scripts_keep_theirs(project):
    ids = [
        project.json("add", title, "--why", "w")["id"]
        for title in ("Año C++", "Año C++", "不用 Redis", "???")
    ]
    assert [each.removeprefix(f"{TODAY}-") for each in ids] == [
        "ano-cpp",
        "ano-cpp-2",
        "不用-redis",
        "record",
    ]


def test_commands_work_from_a_subfolder_a_worktree_and_with_root(project, tmp_path):
    project.write("src/api/users.ts", "")
    project.run("add", "API rule", "--why", "w", "--scope", ".", cwd="src/api")
    project.commit("Add the users endpoint")
    project.git("worktree", "add", "-q", tmp_path / "linked")
    linked = project.at(tmp_path / "linked")
    proposal = project.json("add", "Shared inbox", "--why", "w", "--status", "proposed")["id"]

    answer = linked.json("why", "users.ts", cwd="src/api")
    assert [record["matched"] for record in answer["records"]] == [["scope: src/api"]]
    assert [commit["subject"] for commit in answer["history"]] == ["Add the users endpoint"]
    linked.run("accept", proposal)
    assert (linked.root / f".decisions/{proposal}.md").exists()
    for arguments in (("--root", linked.root, "list"), ("list", "--root", linked.root)):
        assert len(project.json(*arguments, cwd="..")["records"]) == 2


@pytest.mark.skipif(os.name == "nt", reason="needs bash")
def test_completion_offers_commands_and_ids(project):
    record_id = project.record("no-redis")

    def complete(line):
        env = {"_RULEDOUT_COMPLETE": "bash_complete", "COMP_WORDS": line, "COMP_CWORD": str(line.count(" "))}
        return project.run(env=env).stdout.split()

    assert complete("ruledout rene") == ["plain,renew"]
    assert complete("ruledout renew 2026") == [f"plain,{record_id}"]


def test_stale_lists_expired_then_expiring_and_serves_a_scheduled_job(project):
    project.record("far", expires_on="2026-03-17")
    project.run("stale", "--strict")
    soon = project.record("soon", expires_on="2026-03-16", revisit_when="ask @team | <b>now</b>")
    gone = project.record("gone", expires_on=TODAY)

    assert [record["id"] for record in project.json("stale")["records"]] == [gone, soon]
    assert "Revisit when: ask @team" in project.run("stale").stdout
    table = project.run("stale", "--format", "md", "--strict", exits=1).stdout
    assert "expires on 2026-03-16" in table
    assert not any(markup in table for markup in ("@team", "<b>", "team |"))
    assert json.loads(project.run("stale", "--format", "json").stdout) == project.json("stale")


def test_an_id_never_takes_a_file_name_that_is_not_read(project):
    assert project.json("add", "T", "--why", "w", "--id", "README")["file"] == ".decisions/readme-2.md"
