"""A record means the same wherever it lies, and a slip in it is read as meant or named."""

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

IMPORT = 'import * as yup from "yup";\n'
RULE = "scope: [src/api]\nrejects: [yup]\n"
ADR = "# {title}\n\n## Status\n\n{status}\n\n## Context\n\nCarts grow.\n\n## Decision\n\n{title}.\n"
OURS = {
    "2026-02-20-accepted": f"---\ntitle: No yup\nstatus: accepted\ncreated: 2026-02-20\n{RULE}---\n## Why\nWeak.\n",
    "accepted": f"---\ntitle: No yup\nstatus: Accepted\ncreated: 2026-02-20\n{RULE}---\nWeak.\n",
    "heading": f"---\ncreated: 2026-02-20\n{RULE}---\n# No yup\n\n## Why\nWeak.\n",
    "2026-02-20-dated": f"---\n{RULE}---\n# No yup\n\n## Decision\nzod.\n\n## Why\nWeak.\n",
    "deprecated": f"---\ntitle: No yup\nstatus: deprecated\ncreated: 2026-02-20\n{RULE}---\nWeak.\n",
}
READ_AS_MEANT = {
    "scopes: [src/api, *.ts]": ("scope", ["src/api", "*.ts"]),
    "scope: src/api; src/web": ("scope", ["src/api", "src/web"]),
    "scope: [“src/**/*.{ts, tsx}”]": ("scope", ["src/**/*.{ts, tsx}"]),
    "expiry: 2026-04-01": ("expires_on", "2026-04-01"),
    "Expires-At: 2026-04-01": ("expires_on", "2026-04-01"),
    "reject: yup": ("rejects", ["yup"]),
    "enforcement: block": ("enforce", "block"),
    "rejects: joi; yup": ("rejects", ["joi", "yup"]),
    "rejects:\n  - joi, yup": ("rejects", ["joi", "yup"]),
    "rejects: [“yup”, ‘joi’]": ("rejects", ["yup", "joi"]),
    "rejects: `joi`、`yup`": ("rejects", ["joi", "yup"]),
    "rejects: ajv, joi and yup": ("rejects", ["ajv", "joi", "yup"]),
    "rejects: [drag and drop]": ("rejects", ["drag and drop"]),
    'rejects: ["Redis (self-hosted, one node)"]': ("rejects", ["Redis (self-hosted, one node)"]),
    "forbid:\n  - regex: a[*]b\n  - text: f(a, *b)": ("forbid", [{"regex": "a[*]b"}, {"text": "f(a, *b)"}]),
    "forbid:\n  - {command: git checkout -- *}": ("forbid", [{"command": "git checkout -- *"}]),
    "forbid:\n  - edit:\n    - *.a\n  - {edit: b,\n    unless: b/c, scope: *.d}": (
        "forbid",
        [{"edit": ["*.a"]}, {"edit": "b", "unless": "b/c", "scope": "*.d"}],
    ),
    'forbid:\n  - text: |-\n      a: *b\n\n      "\\c"\n    scope: *.d\n  - regex: "\\be"': (
        "forbid",
        [{"text": 'a: *b\n\n"\\c"', "scope": "*.d"}, {"regex": "\\be"}],
    ),
    r'scope: ["src\utils", "src\tests", "app\\new"]': ("scope", ["src/utils", "src/tests", "app/new"]),
    r'lapses_when: {path_exists: "src\tools"}': ("lapses_when", {"path_exists": "src/tools"}),
    "score: 3\nauthors: [a, b]\nowner: me\nproject: shop": ("scope", []),
}
NAMED = {
    "scpoe: src": "`scpoe` is ignored. Did you mean `scope`?",
    "rejcts: [yup]": "Did you mean `rejects`?",
    "expires_in: 30 days": "Did you mean `expires_on`?",
    "supercedes: x": "Did you mean `supersedes`?",
    "staus: retired": "Did you mean `status`?",
    "lapse_when: {path_exists: a}": "Did you mean `lapses_when`?",
    "rejects: [joi]\nreject: [yup]": "`reject` is ignored",
    "command: npm": "`command` is ignored. Did you mean `forbid`?",
    "expiry: soon": "expiry: `soon` is not a date",
}


def by_file(project):
    return {record["file"]: record for record in project.json("list", "--all")["records"]}


@pytest.fixture(scope="module")
def slips(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("slips"))
    for number, keys in enumerate([*READ_AS_MEANT, *NAMED]):
        project.write(f".decisions/{number}.md", f"---\ntitle: T\ncreated: 2026-02-20\n{keys}\n---\nWhy.\n")
    records = by_file(project)
    return {keys: records[f".decisions/{n}.md"] for n, keys in enumerate([*READ_AS_MEANT, *NAMED])}


@pytest.mark.parametrize("keys", READ_AS_MEANT)
def test_a_slip_with_one_meaning_is_read_as_meant(slips, keys):
    field, value = READ_AS_MEANT[keys]
    assert (slips[keys][field], slips[keys]["flaws"]) == (value, [])


@pytest.mark.parametrize("keys", NAMED)
def test_any_other_slip_is_named(slips, keys):
    assert NAMED[keys] in " ".join(slips[keys]["flaws"])


def test_doctor_names_a_misspelt_key(project):
    record_id = project.record("no-yup", rejcts=["yup"])
    assert f"{record_id}.md: `rejcts` is ignored" in project.run("doctor", exits=1).stdout


def test_a_record_reads_alike_in_any_store(project):
    project.write(".ruledout.toml", 'store = "docs/decisions"\nsources = ["shared"]\n')
    for name, text in OURS.items():
        for folder in (".decisions", "docs/decisions", "shared"):
            project.write(f"{folder}/{name}.md", text)
    records = {file: record | {"file": ""} for file, record in by_file(project).items()}
    for name in OURS:
        assert records[f"docs/decisions/{name}.md"] == records[f".decisions/{name}.md"]
        assert records[f"shared/{name}.md"]["scope"] == ["src/api"]
    assert records["shared/heading.md"] == records[".decisions/heading.md"]
    hook = ClaudeHook(project)
    assert hook.write("src/api/a.ts", IMPORT).denial
    assert not hook.write("src/web/a.ts", IMPORT).denial


def test_an_adr_in_the_store_gets_no_expiry_and_a_rule_never_vanishes(project):
    project.write(".ruledout.toml", 'store = "docs/decisions"\n')
    adr = ADR.format(title="Keep carts", status="Accepted")
    project.write("docs/decisions/carts.md", f"---\nstatus: accepted\ncreated: 2020-01-02\n---\n{adr}")
    project.write("docs/decisions/bare.md", "---\nrejects: [yup]\n---\n# No yup\n")
    assert by_file(project)["docs/decisions/carts.md"]["expires_on"] is None
    assert "bare.md: it has no date" in project.run("list").stderr


@pytest.mark.git
def test_our_keys_work_in_an_adr_and_another_tools_use_of_them_does_no_harm(project):
    adr = ADR.format(title="Use zod", status="Accepted")
    project.write(
        "docs/adr/0001-a.md", f"---\n{RULE}type: constraint\nevidence: [pr:4]\nexpiry: never\n---\n{adr}"
    )
    project.write("docs/adr/0002-b.md", f"---\ntype: adr\nscope: All services\nauthor: [a, b]\n---\n{adr}")
    ours, theirs = (by_file(project)[f"docs/adr/{name}.md"] for name in ("0001-a", "0002-b"))
    expected = {"scope": ["src/api"], "type": "constraint", "evidence": ["pr:4"], "expires_on": "never"}
    assert ours.items() >= expected.items()
    assert (theirs["scope"], theirs["type"], theirs["flaws"]) == ([], "decision", [])
    hook = ClaudeHook(project)
    assert hook.write("src/api/a.ts", IMPORT).denial
    assert not hook.write("src/web/a.ts", IMPORT).denial


@pytest.mark.parametrize("why", ["<!-- --> is kept by the minifier", "<!-- legacy -->\nmarks old pages"])
def test_a_reason_that_starts_with_a_comment_is_kept(project, why):
    assert project.json("add", "Strip comments", "--why", why)["why"] == why


def test_adrs_in_other_markups_and_in_folders_of_their_own(project):
    adr = ADR.format(title="Keep carts in Redis", status="Accepted")
    rst = ".. _carts:\n\n=====\nKeep carts in Redis\n=====\n\n"
    rst += ":Status: Deprecated\n\nDecision\n~~~~~~~~\nUse ``redis``.\n"
    project.write("docs/adr/0001-carts.mdx", f'import Tabs from "@theme/Tabs";\n\n{adr}')
    project.write("docs/adr/0002-carts.adoc", adr.replace("#", "=") + "\n----\n== Status\nRejected\n----\n")
    project.write("docs/adr/0003-carts/index.md", adr)
    project.write("docs/adr/0004-carts/README.md", adr.replace("Accepted", "Accepted. Supersedes ADR-3."))
    project.write("docs/adr/0005-carts.rst", rst)
    project.write("docs/adr/2026/index.md", adr)
    records = {record["id"]: record for record in by_file(project).values()}
    assert {record["title"] for record in records.values()} == {"Keep carts in Redis"}
    assert [records[name]["state"] for name in sorted(records)] == [
        "live",
        "live",
        "superseded",
        "live",
        "retired",
    ]
    assert records["0002-carts"]["decision"] == "Keep carts in Redis."
    assert records["0005-carts"]["decision"] == "Use `redis`."
    assert "by hand" in project.run("retire", "0002", exits=1).stderr


def test_links_stay_in_their_own_adr_folder(project):
    folders = {"docs/adr": "Postgres", "packages/web/docs/adr": "IndexedDB"}
    for folder, database in folders.items():
        old = ADR.format(title=f"Flat files before {database}", status="Superseded by [2](0002-database.md)")
        project.write(f"{folder}/0001-database.md", old)
        project.write(f"{folder}/0002-database.md", ADR.format(title=f"Use {database}", status="Accepted"))
    for folder in folders:
        shown = project.json("show", f"{folder}/0001-database.md")
        assert (shown["id"], shown["superseded_by"]) == ("0001-database", [f"{folder}/0002-database.md"])
    answer = project.run("why", "flat", "files").stdout
    for folder, database in folders.items():
        assert f"Flat files before {database}  [superseded by {folder}/0002-database.md]" in answer
    project.run("report", "--output", "report.html")
    assert "which is no record" not in project.run("doctor", exits=None).stdout


def test_a_link_to_another_adr_folder_is_followed_and_a_bare_name_is_not(project):
    for folder in ("docs/adr", "api/docs/adr"):
        project.write(f"{folder}/0001-database.md", ADR.format(title="Old", status="Accepted"))
    project.write("docs/adr/0005-queue.md", ADR.format(title="Queue", status="Accepted"))
    status = "Supersedes [the root's](../../../docs/adr/0001-database.md). Supersedes 0005-queue."
    project.write("api/docs/adr/0002-new.md", ADR.format(title="New", status=status))
    assert [file for file, r in by_file(project).items() if r["state"] != "live"] == [
        "docs/adr/0001-database.md"
    ]


def test_a_conflict_anywhere_makes_a_record_unreadable(project):
    conflict = "<<<<<<< HEAD\nrenewed_on: 2026-03-01\n=======\nrenewed_on: 2026-03-02\n>>>>>>> other\n"
    head = "---\ntitle: T\ncreated: 2026-02-20\n"
    files = {
        ".decisions/keys.md": (f"{head}{conflict}---\nWhy.\n", 4),
        ".decisions/top.md": (f"{conflict}{head}---\nWhy.\n", 1),
        ".decisions/fenced.md": (f"{head}---\n```\n{conflict}```\n", 6),
        ".decisions/half.md": (f"{head}---\nWhy.\n>>>>>>> other\n", 6),
        ".decisions/long.md": (f"{head}---\n" + conflict.replace("<<", "<<<").replace(">>", ">>>"), 5),
        ".decisions/windows.md": (f"{head}{conflict}---\n".replace("\n", "\r\n"), 4),
        "docs/adr/0001-a.md": (f"# A\n\n{conflict}", 3),
    }
    for file, (text, _) in files.items():
        project.write(file, text)
    underlined = project.record("underlined", body="Why now\n=======\n\nIt was measured.\n")
    warnings = project.run("list").stderr
    for file, (_, line) in files.items():
        assert f"{file}: line {line} has the conflict marker of an unfinished merge. Keep" in warnings
    assert project.states() == {underlined: "live"}


def test_a_record_past_a_limit_is_refused_with_that_limit(project):
    limits = {
        "tags": ("tags: " + "\n  ".join(["a," * 1500] * 100), "limit of 50000 characters"),
        "rejects": ("rejects: " + "a," * 2000, "rejects: it passes the limit of 1000 items"),
        "scope": ("scope:" + f"\n  - {'{a,b}/' * 7}" * 9, "scope: it passes the limit of 1000 items"),
    }
    for name, (keys, _) in limits.items():
        project.write(f".decisions/{name}.md", f"---\ntitle: T\ncreated: 2026-02-20\n{keys}\n---\nWhy.\n")
    long = project.record("long", body="## Log\n" + "line\n" * 3000 + "## Why\nLate.\n")
    warnings = {line.split(":")[1].split("/")[1]: line for line in project.run("list").stderr.splitlines()}
    assert [name for name, (_, limit) in limits.items() if limit not in warnings[f"{name}.md"]] == []
    assert "`Why` starts past the limit of 3000 lines" in project.json("show", long)["flaws"][0]
