"""whynot's and Porque's stores, commands, flags and tools, with `ruledout` as the program name."""

import os

import pytest

from tests.support.mcp_client import call_tools
from tests.support.project import GIT, RULEDOUT, TODAY

WHYNOT = {
    "0010-drop-the-fix": "id: 0010\ntitle: Drop the cache fix from #412\ntype: rejected\ntags: cache\n"
    "evidence:\n  - pr:412\n  - https://example.com/a#b\ncreated: 2026-02-01\nrevisit_when: issue #9 lands\n"
    "---\n\n## Conclusion\nNo.\n\n## Why\nIt hid errors.",
    "0011-不用缓存": "id: 0011\ntitle: 不用本地缓存\ncreated: 2025-01-01\nrenewed_on: 2026-01-01\ntags: [缓存, perf]\n"
    "---\n\n## 结论\n不用\n\n## 为什么\n数据会过期",
    "0012-old": "id: 0012\ntitle: Old cache rule\ntype: constraint\ncreated: 2024-01-01\nrevisit_when: disks get fast\n"
    "---\n\n## 为什么\nSlow disks.",
    "0013-retired": "id: 0013\ntitle: Gone\nstatus: retired\nretired_on: 2026-01-05\ncreated: 2026-01-01\n"
    "expires_on: never\n---\n\n## Why\nx",
}
PORQUE = {
    "2025-01-10-usar-redis": "title: Usar Redis\nstatus: active\nsupersedes: null\nscope:\n  - src/sesiones\n"
    "---\n\n# Usar Redis\n\n## Decisión\n\nRedis.\n\n## Por qué\n\nEs rápido.\n\n## Alternativas descartadas\n\n-\n",
    "2025-06-01-usar-postgres": "title: `pg` para las sesiones\nstatus: active  # active | superseded\n"
    "supersedes: 2025-01-10-usar-redis\nsuperseded_by: null\nscope:\n  - **/*.sql\n  - src/sesiones\n"
    "author: @dev\ntags: [datos]\nconfidence: high\nsource: claude-code session a7f3c2d1\n"
    "---\n\n# pg\n\n## Decisión\n\nPostgres.\n\n## Por qué\n\nLa conmutación tardó 8 s.\n\n"
    "## Alternativas descartadas\n\n- **Redis**: conmutación lenta\n\n## Consecuencias\n\nUna tabla más.\n",
}
OLD, NEW = PORQUE


@pytest.fixture
def whynot(project):
    for name, text in WHYNOT.items():
        project.write(f".decisions/{name}.md", f"---\n{text}\n")
    return project


@pytest.fixture
def porque(project):
    project.write(".porque.json", '{"decisionsDir": "decisions", "minNewChars": 600}')
    project.write("decisions/README.md", "# Decisiones\n")
    project.write("CLAUDE.md", "# Notas\n\n<!-- porque:start -->\n- viejo\n<!-- porque:end -->\n\nFin\n")
    project.write("src/sesiones/almacen.ts", "")
    for name, text in PORQUE.items():
        project.write(f"decisions/{name}.md", f"---\nid: {name}\ndate: {name[:10]}\n{text}")
    project.commit("Guardar las sesiones")
    return project


def ids(project, *arguments):
    return [record["id"] for record in project.json(*arguments)["records"]]


def test_a_whynot_store_opens_in_place(whynot):
    assert whynot.states() == {"0010": "live", "0011": "live", "0012": "expired", "0013": "retired"}
    assert sorted(ids(whynot, "list")) == ["0010", "0011"]
    assert (
        whynot.json("show", "10").items()
        >= {
            "title": "Drop the cache fix from #412",
            "tags": ["cache"],
            "evidence": ["pr:412", "https://example.com/a#b"],
            "expires_on": "2026-05-02",
            "revisit_when": "issue #9 lands",
            "decision": "No.",
        }.items()
    )
    chinese = {"type": "decision", "expires_on": "2026-06-30", "decision": "不用", "why": "数据会过期"}
    assert whynot.json("show", "0011").items() >= chinese.items()


def test_a_whynot_store_is_found_by_walking_up_even_outside_git(whynot):
    if GIT:
        (whynot.root / ".git").rename(whynot.root / "no-git")
    whynot.write("a/b/c.txt", "")
    assert len(whynot.json("list", cwd="a/b")["records"]) == 2


def test_whynot_add(whynot):
    record = whynot.json(
        *("add", "--title", "No ORM", "--why", "w", "--revisit", "we grow", "--ttl", "30"),
        *("--evidence", "pr:1", "--evidence", "commit:a3f9c2", "--tags", "db,orm"),
    )
    expected = {"type": "rejected", "expires_on": "2026-04-01", "evidence": ["pr:1", "commit:a3f9c2"]}
    assert record.items() >= (expected | {"tags": ["db", "orm"], "revisit_when": "we grow"}).items()
    for expires in ("never", "2030-01-01"):
        record = whynot.json(
            "add", "--title", "T", "--why", "w", "--type", "constraint", "--expires", expires
        )
        assert (record["type"], record["expires_on"]) == ("constraint", expires)


def test_whynot_check_matches_any_word_and_breaks_ties_by_type(whynot):
    assert ids(whynot, "check", "cache", "unrelated") == ["0010"]
    assert ids(whynot, "check", "缓存") == ["0011"]
    assert ids(whynot, "check", "cache", "缓存", "--tags", "perf,other") == ["0011"]
    tied = {
        kind: whynot.record(kind, title="Queue", type=kind) for kind in ("decision", "rejected", "constraint")
    }
    assert ids(whynot, "check", "queue") == [tied["rejected"], tied["constraint"], tied["decision"]]


def test_whynot_stale_renew_and_retire(whynot):
    assert "disks get fast" in whynot.run("stale").stdout
    whynot.run("renew", "0012", "--days", "7")
    whynot.run("renew", "0011")
    whynot.run("retire", "0010")

    renewed = WHYNOT["0012-old"].replace("---", f"renewed_on: {TODAY}\nexpires_on: 2026-03-09\n---")
    assert whynot.read(".decisions/0012-old.md") == f"---\n{renewed}\n"
    assert whynot.json("show", "0011")["expires_on"] == "2026-08-29"
    assert whynot.json("show", "0010")["retired_on"] == TODAY
    assert ids(whynot, "stale") == ["0012"]


def test_whynot_init_and_doctor(whynot):
    whynot.run("init", "--host", "none")
    assert whynot.git("check-attr", "eol", ".decisions/0012-old.md").endswith("eol: lf")
    whynot.run("doctor")
    whynot.write(
        ".decisions/0010-twin.md", "---\nid: 0010\ntitle: Twin\nstatus: retired\ncreated: 2026-01-01\n---\n"
    )
    assert "0010-twin.md" in whynot.run("doctor", exits=1).stdout


def test_whynot_tools(whynot):
    recorded = {
        "title": "No GraphQL",
        "why": "w",
        "revisit_when": "r",
        "ttl_days": 5,
        "evidence": ["pr:2"],
        "tags": ["api"],
    }
    index, found, by_type, _, by_tag, stale = call_tools(
        whynot,
        ("decisions_check", {}),
        ("decisions_check", {"query": "cache"}),
        ("decisions_check", {"type": "decision"}),
        ("decisions_record", recorded),
        ("decisions_check", {"tags": ["api"]}),
        ("decisions_stale", {}),
    )
    assert all(title in index.text for title in ("Drop the cache fix", "不用本地缓存"))
    assert "It hid errors" in found.text
    assert ("不用本地缓存" in by_type.text, "Drop" in by_type.text) == (True, False)
    assert ("No GraphQL" in by_tag.text, "Drop" in by_tag.text) == (True, False)
    assert stale.text.startswith("1 expired, 1 expiring")
    assert whynot.json("show", "graphql").items() >= {"type": "rejected", "expires_on": "2026-03-07"}.items()


def test_a_porque_store_opens_in_place_and_gets_no_expiry(porque):
    porque.pass_days(3000)
    assert porque.states() == {OLD: "superseded", NEW: "live"}
    assert (
        porque.json("show", NEW).items()
        >= {
            "title": "`pg` para las sesiones",
            "scope": ["**/*.sql", "src/sesiones"],
            "author": "@dev",
            "expires_on": None,
            "alternatives": [{"option": "Redis", "reason": "conmutación lenta"}],
            "consequences": "Una tabla más.",
        }.items()
    )
    assert porque.json("show", OLD).items() >= {"alternatives": [], "superseded_by": [NEW]}.items()
    assert porque.json("stale") == {"records": [], "proposed": 0, "never_reviewed": 1, "departed": []}
    assert porque.git("status", "--porcelain") == ""
    assert porque.json("renew", NEW, "--days", "1")["records"][0]["expires_on"] == "2034-05-20"


def test_a_porque_record_comes_back_with_porques_own_status(porque):
    porque.write(f"decisions/{NEW}.md", porque.read(f"decisions/{NEW}.md").replace(": active", ": retired"))
    porque.run("renew", NEW)
    assert "status: active " in porque.read(f"decisions/{NEW}.md")


def test_porque_why(porque):
    for question in (["src/sesiones/almacen.ts"], ["src"], ["conmutacion", "redis"]):
        assert ids(porque, "why", *question) == [NEW, OLD]
    assert ids(porque, "why", "db/001.sql") == [NEW]
    answer = porque.run("why", "src/sesiones").stdout
    assert f"Usar Redis  [reemplazado por {NEW}]" in answer
    assert "Guardar las sesiones" in answer
    assert "Es rápido" not in answer
    assert "Es rápido" in porque.run("why", "src/sesiones", "--all").stdout


def test_porque_add_and_sync(porque):
    porque.run("sync", "--check", exits=1)
    record = porque.json(
        *(
            "add",
            "Usar colas",
            "--decision",
            "D",
            "--why",
            "W",
            "--consequences",
            "C",
            "--scope",
            "a,b",
            "--tags",
            "x,y",
        )
    )
    assert (
        record.items()
        >= {"type": "decision", "scope": ["a", "b"], "tags": ["x", "y"], "consequences": "C"}.items()
    )
    assert "## Por qué" in porque.read(f"decisions/{TODAY}-usar-colas.md")

    porque.run("sync", "--check")
    context = porque.read("CLAUDE.md")
    assert context.startswith("# Notas\n\n<!-- porque:start -->\n")
    assert context.endswith("<!-- porque:end -->\n\nFin\n")
    for listing in (context, porque.read("decisions/README.md")):
        assert ("Usar colas" in listing, "Usar Redis" in listing) == (True, False)
    assert "aún no tiene un motivo" in porque.run("add", "Solo un título").stderr


def test_porque_config_keys_and_ours_laid_over_them(porque):
    (porque.root / "decisions").rename(porque.root / "why")
    porque.write(
        ".porque.json",
        '{"decisionsDir": "why", "contextFiles": ["AGENTS.md"], "lang": "es", '
        '"maxContextDecisions": 1, "autoSync": false}',
    )
    porque.write(".ruledout.toml", 'lang = "en"\n')
    assert "## Why" in porque.read(porque.json("add", "Newest", "--why", "w")["file"])
    assert porque.json("sync") == {"files": ["AGENTS.md", "why/README.md"]}
    assert "Newest (`why/2026-03-02-newest.md`)\n- and 1 more" in porque.read("AGENTS.md")


@pytest.mark.skipif(os.name == "nt", reason="needs a terminal")
@pytest.mark.parametrize("variable", ["VISUAL", "EDITOR"])
def test_porque_add_opens_the_editor_in_a_terminal(porque, variable):
    import pexpect

    editor = porque.write(
        "edit.sh",
        '#!/bin/sh\nsed "s/^## Por qué$/&\\\\\nEscrito a mano./" "$1" > "$1.new"; cat "$1.new" > "$1"\n',
    )
    editor.chmod(0o755)
    env = porque.env | {variable: str(editor)}
    pexpect.spawn(RULEDOUT, ["add", "A mano"], cwd=porque.root, env=env, timeout=120).expect(r"a-mano\.md")
    assert porque.json("show", "a-mano")["why"] == "Escrito a mano."


@pytest.mark.skipif(os.name == "nt", reason="needs a terminal")
def test_nothing_that_is_written_in_the_editor_is_lost(project):
    import pexpect

    editor = project.write(
        "edit.sh", '#!/bin/sh\necho "$(sed "/^## /d" "$1")\n## Why\nBy hand.\n## Links\nA wiki." > "$1"\n'
    )
    editor.chmod(0o755)
    env = project.env | {"EDITOR": str(editor)}
    pexpect.spawn(RULEDOUT, ["add", "T"], cwd=project.root, env=env, timeout=120).expect("Recorded")
    assert project.read(f".decisions/{TODAY}-t.md").endswith("By hand.\n\n## Links\n\nA wiki.\n")
    refused = pexpect.spawn(
        RULEDOUT, ["add", "U", "--supersedes", "typo"], cwd=project.root, env=env, timeout=120
    )
    refused.expect("(?s)No record matches.*By hand")


def test_porque_add_takes_a_title_without_quotes(porque):
    assert (
        porque.json("add", "Usar", "SQLite", "--why", "w", "en", "local")["title"] == "Usar SQLite en local"
    )
    assert (
        "`src/b`"
        in porque.run("add", "Usar Redis", "--why", "w", "--scope", "src/a", "src/b", exits=2).stderr
    )


def test_porque_init(porque):
    porque.run("init", "--lang", "en", "--no-hook", "--host", "claude-code")
    assert "ruledout" in porque.read(".mcp.json")
    assert not any("ruledout hook" in file.read_text() for file in porque.root.glob(".claude/*.json"))
    assert "## Why" in porque.read(porque.json("add", "T", "--why", "w")["file"])


def test_porque_tools(porque):
    recorded = {
        "title": "Usar SQLite",
        "decision": "D",
        "why": "W",
        "scope": ["src/sesiones"],
        "consequences": "C",
    }
    recorded |= {
        "alternatives": [{"option": "Postgres", "reason": "pesado"}],
        "tags": ["t"],
        "supersedes": NEW,
    }
    before, _, after, index = call_tools(
        porque,
        ("porque_why", {"query": "src/sesiones"}),
        ("porque_record", recorded),
        ("porque_why", {"query": "src/sesiones"}),
        ("porque_why", {}),
    )
    assert "Por qué: La conmutación tardó 8 s." in before.text
    assert "Postgres (pesado)" in after.text
    assert "tardó" not in after.text
    assert "Usar SQLite" in index.text
    assert "status: superseded  # active | superseded\n" in porque.read(f"decisions/{NEW}.md")
