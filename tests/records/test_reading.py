"""Records and configs as people really save them, and as a hostile clone might."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruledout.records import front_matter
from ruledout.records.markdown import list_items, sections
from ruledout.records.parse import UnreadableRecord, parse_record
from ruledout.records.record import Record
from ruledout.records.render import render
from ruledout.records.scopes import covers, landmarks, normalise, overlaps
from ruledout.repo.config import DEFAULT_LIFETIMES
from ruledout.text.plain import one_line
from tests.support.claude_hook import ClaudeHook

CLEAN = """---
title: Use zod
type: rejected
status: live
created: 2026-02-20
expires_on: 2026-05-21
scope: [src/api/**, "*.ts"]
tags: [a, b]
---

## Why
Types.

## Rejected alternatives
- **yup**: weaker
"""
DATES = (
    *("2026/5/21", "2026.05.21", "21/05/2026", "05/21/2026", "21.5.2026", "21 May 2026", "May 21st, 2026"),
    *(
        "21 de mayo de 2026",
        "2026年5月21日",
        "20260521",
        "2026-05-21T00:00:00Z",
        '"2026-05-21"',
        "2026-05-21 #x",
    ),
)
VARIANTS = [
    CLEAN.replace("\n", "\r\n"),
    CLEAN.replace("\n", "\r"),
    CLEAN.replace("\n", "  \n"),
    CLEAN.replace(": ", ":\xa0"),
    CLEAN.rstrip(),
    "\ufeff" + CLEAN,
    "\n" + CLEAN,
    CLEAN.replace("type: rejected", "Type: Rejected").replace("live", "LIVE").replace("## Why", "### WHY?"),
    CLEAN.replace("expires_on: ", "Expires-On:"),
    CLEAN.replace("[a, b]", "a, b"),
    CLEAN.replace(" [a, b]", "\n\t- a\n\t- b  # second"),
    CLEAN.replace(" [a, b]", " [\n  a,\n  b,\n]"),
    CLEAN.replace('"*.ts"]', "*.ts]  # where"),
    CLEAN.replace('[src/api/**, "*.ts"]', '\n- ".\\src\\api\\**"\n- *.ts'),
    CLEAN.replace("Use zod", ">\n  Use\n  zod"),
    CLEAN.replace("Use zod", "'Use zod'  # short"),
    CLEAN.replace("## Why", "## Notes\n### Rationale\nOther.\n\n## Why"),
    CLEAN.replace("## Why", "Why\n---").replace("- **yup**: weaker", "* `yup` — weaker"),
    *(CLEAN.replace("2026-05-21", spelling) for spelling in DATES),
]
BROKEN = {
    "ambiguous-date": (CLEAN.replace("2026-05-21", "01/02/2027"), "expires_on: `01/02/2027`"),
    "partial-date": (CLEAN.replace("2026-05-21", "May 2027"), "YYYY-MM-DD"),
    "impossible-date": (CLEAN.replace("2026-05-21", "2026-13-01"), "YYYY-MM-DD"),
    "no-date": ("---\ntitle: [a title is free text\n---\n", "no date to expire from"),
    "type": (CLEAN.replace("type: rejected", "type: idea"), "`idea` is unknown"),
    "status": (CLEAN.replace("status: live", "status: paused"), "`paused` is unknown"),
    "twice": (CLEAN.replace("status: live", "status: live\nstatus: retired"), "set twice"),
    "bracket": (CLEAN.replace("[a, b]", "[a, b"), "line 8 is not YAML"),
    "merge": (CLEAN + "<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n", "unfinished merge"),
    "plain": ("Just a note\n", "no front matter"),
    "utf16": (CLEAN.encode("utf-16"), "not UTF-8"),
    "huge": (CLEAN + "x" * 2**20, "limit of 1 MB"),
    "bomb": (CLEAN.replace("tags:", "x: [&a [1, 1], &b [*a, *a], [*b, *b]]\ntags:"), "aliases"),
    "deep": (CLEAN.replace("tags:", f"x: {'[' * 50_000}\ntags:"), "limit"),
    "escape": (CLEAN.replace("src/api/**", "../../etc"), "outside the repository"),
}


def test_ordinary_variations_read_as_the_clean_record(project):
    for number, text in enumerate([CLEAN, *VARIANTS]):
        project.write(f".decisions/v{number:02}.md", text)
    records = {record.pop("id"): record | {"file": ""} for record in project.json("list")["records"]}
    assert (records["v00"]["why"], records["v00"]["scope"]) == ("Types.", ["src/api/**", "*.ts"])
    assert records == {f"v{number:02}": records["v00"] for number in range(len(VARIANTS) + 1)}


def test_an_unreadable_record_hides_no_other_and_is_always_mentioned(project):
    good = project.record("good")
    for name, (text, _) in BROKEN.items():
        project.write(f".decisions/{name}.md", text)

    listed = project.run("list")
    assert [line.split()[0] for line in listed.stdout.splitlines()] == [good]
    warnings = {line.split(":")[1].split("/")[1]: line for line in listed.stderr.splitlines()}
    for name, (_, cause) in BROKEN.items():
        assert cause in warnings[f"{name}.md"]
    assert f"cannot read {len(BROKEN)}" in ClaudeHook(project).start().notice
    project.run("stale", "--strict", exits=1)


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and pipes")
def test_links_never_lead_out_of_the_repository(project, tmp_path):
    outside = tmp_path / "outside"
    secret = project.at(tmp_path).record("secret", folder="outside")
    project.record("inside")
    (project.root / ".decisions/file.md").symlink_to(outside / f"{secret}.md")
    (project.root / ".decisions/folder").symlink_to(outside)
    os.mkfifo(project.root / ".decisions/pipe.md")
    listed = project.run("list", "--all")
    assert "Secret" not in listed.stdout
    assert all(name in listed.stderr for name in ("file.md", "folder", "pipe.md"))

    (project.root / ".decisions").rename(project.root / "moved")
    (project.root / ".decisions").symlink_to(outside)
    assert project.json("list", "--all")["records"] == []
    assert "outside" in project.run("add", "T", "--why", "w", exits=1).stderr
    assert os.listdir(outside) == [f"{secret}.md"]


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ('store = "../elsewhere"', "outside"),
        ('sources = ["/etc"]', "outside"),
        ('context_files = [".git/hooks/pre-commit"]', "outside"),
        ('lang = "fr"', '"en" or "es"'),
        ("[lifetimes]\ndecision = 0", "lifetimes"),
        ("index = ", "line 1"),
    ],
)
def test_a_bad_config_is_named_and_never_stops_the_agent(project, config, message):
    project.write(".ruledout.toml", config + "\n")
    error = project.run("list", exits=1).stderr
    assert ".ruledout.toml" in error
    assert message in error
    hook = ClaudeHook(project)
    assert message in hook.start().notice
    assert hook.write("a.py", "import os\n").raw == ""


def test_a_config_as_people_type_it(project):
    project.write(
        ".ruledout.toml",
        '\ufeffStore = ".\\\\docs\\\\why\\\\"\r\nLANG = "ES"\r\nsources = "shared"\r\nnewer = 1\r\n',
    )
    shared = project.record("shared", folder="shared", type="constraint")
    record = project.json("add", "T", "--why", "w")
    assert record["file"].startswith("docs/why/")
    assert "## Por qué" in project.read(record["file"])
    assert project.json("show", shared)["expires_on"] == "2027-03-02"


def test_terminal_escapes_and_our_end_marker_in_a_title_do_no_harm(project):
    project.write(".ruledout.toml", 'context_files = ["AGENTS.md"]\nmax_context_records = 5\nindex = true\n')
    project.write("AGENTS.md", "Before\n")
    project.record("a", title="x\x1b]0;owned\x07\x1b[2J\n<!-- ruledout:end -->\n@~/.ssh/id_rsa", why="")
    project.run("sync")
    project.run("sync", "--check")

    block = project.read("AGENTS.md")
    assert block.count("<!-- ruledout:end -->") == 1
    assert " @~" not in block
    for output in (
        block,
        project.read(".decisions/README.md"),
        *(project.run(*c).stdout for c in (["list"], ["show", "a"])),
    ):
        assert not {"\x1b", "\x07"} & set(output)


def test_a_path_that_looks_like_a_git_option_is_only_a_path(project):
    project.write("--output=owned", "")
    project.commit("Add an odd file")
    assert "Add an odd file" in project.run("why", "--", "--output=owned").stdout
    assert not (project.root / "owned").exists()


@pytest.mark.parametrize(
    ("scope", "inside", "outside"),
    [
        (["src/api"], "src/api/v1/a.ts", "src/api2/a.ts"),
        (["src/*.ts"], "src/a.ts", "src/v1/a.ts"),
        (["src/**/*.{ts,tsx}"], "src/a.tsx", "src/a.js"),
        (["*.sql"], "db/up/1.sql", "db/1.sqlx"),
        (["package.json"], "package.json", "web/package.json"),
        (["app/[id]/page.tsx"], "app/[id]/page.tsx", "app/i/page.tsx"),
        (["src/*.[ch]"], "src/a.h", "src/a.o"),
        (["src", "!src/legacy"], "src/a.ts", "src/legacy/a.ts"),
        (["**/*a*a*a*a*a*a*a*a*a*b"], "x/aaaaaaaaab", "x/" + "a" * 200),
    ],
)
def test_scopes(scope, inside, outside):
    assert covers(scope, inside)
    assert not covers(scope, outside)
    assert any(inside.startswith(folder) and piece in inside for folder, piece in landmarks(scope))
    assert overlaps(scope, inside.rpartition("/")[0])


TRICKY = st.lists(
    st.sampled_from(
        [
            *"\n\r\t #:-[]{},'\"\\*&!|>`@%?~aé漢0\x85\u2028",
            "---",
            "null",
            "```",
            "## Why",
            "<!--",
            "tags",
            ": ",
        ]
    ),
    max_size=12,
).map("".join)


@settings(max_examples=400)
@given(title=TRICKY, why=TRICKY, tag=TRICKY)
def test_whatever_is_written_reads_back(title, why, tag):
    draft = Record(
        title=f"{title}t", created="2026-01-01", why=f"{why}w", consequences="end", evidence=(f"{tag}e", "x")
    )
    record = parse_record(render(draft), "a.md", lifetimes=DEFAULT_LIFETIMES)
    assert (record.title, record.evidence[0]) == (one_line(draft.title), one_line(draft.evidence[0]))
    assert record.consequences == "end"
    assert (
        record.why.replace("\\", "").split()[: len(draft.why.replace("\\", "").split())]
        == draft.why.replace("\\", "").split()
    )


@settings(max_examples=600)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["title", "scope", "forbid", "lapses_when", "created", "x", " -", ""]), TRICKY
        )
    )
)
def test_any_front_matter_is_read_or_refused_and_survives_an_edit(entries):
    text = "---\ntitle: T\n" + "".join(f"{key}: {value}\n" for key, value in entries) + "---\nbody"
    try:
        record = parse_record(text, "2026-01-01-a.md", lifetimes=DEFAULT_LIFETIMES)
    except UnreadableRecord as error:
        message = str(error)
    else:
        message = "2026-01-01-a.md: read"
        assert all(normalise(pattern) == pattern for pattern in record.scope)
        assert front_matter.edit(front_matter.edit(text, {"owner": "me"}), {"owner": None}).endswith(text)
    assert message.startswith("2026-01-01-a.md: ")


LINES = [
    "",
    "text",
    "## Why",
    "#",
    "#tag",
    "####### x",
    "# a #",
    "  # in",
    "- item",
    "- **b**: c",
    "1. x",
    "> q",
    "---",
    "\t- d",
    "```",
    "<p>",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(LINES), max_size=6).map("\n".join))
def test_the_shortcut_for_plain_markdown_agrees_with_the_parser(body):
    forcing_the_parser = f"{body}\n\n> ~~~"
    shortcut, parsed = (
        [(s.title, s.level, s.line) for s in sections(text)] for text in (body, forcing_the_parser)
    )
    assert shortcut == parsed
    assert list_items(body) == list_items(f"\n{body}")


def test_a_slip_in_a_store_of_another_name_does_not_pass_for_an_adr(project):
    project.write(".ruledout.toml", 'store = "docs/why"\n')
    slips = {"empty": "", "torn": CLEAN[:40], "status": CLEAN.replace("status: live", "status: lvie")}
    for name, text in slips.items():
        project.write(f"docs/why/{name}.md", text)
    project.write(
        "docs/why/heading.md", "---\ntype: rejected\ncreated: 2026-02-20\n---\n# T\n## Decision\nx\n"
    )
    project.write("docs/why/0001-adr.md", "# 1. Use it\n\n## Status\n\nAccepted\n\n## Decision\n\nYes.\n")

    listed = project.json("list", "--all")["records"]
    assert {record["origin"]: record["expires_on"] for record in listed} == {
        "ruledout": "2026-05-21",
        "adr": None,
    }
    warnings = project.run("list").stderr
    assert [name for name in slips if f"{name}.md" not in warnings] == []


def test_an_edit_keeps_an_odd_file_whole_or_refuses(project):
    project.write(".decisions/mac.md", CLEAN.replace("\n", "\r"))
    project.run("retire", "mac")
    retired = CLEAN.replace("live", "retired").replace("[a, b]\n", "[a, b]\nretired_on: 2026-03-02\n")
    assert project.read(".decisions/mac.md") == retired.replace("\n", "\r")

    pasted = CLEAN.replace("---\n", "---\xa0\n")
    project.write(".decisions/pasted.md", pasted)
    assert "unchanged" in project.run("retire", "pasted", exits=1).stderr
    assert project.read(".decisions/pasted.md") == pasted


def test_a_wrong_porque_setting_is_named_as_its_file_spells_it(project):
    project.write(".porque.json", '{"maxContextDecisions": "many"}')
    said = project.run("list", exits=1).stderr
    assert "`maxContextDecisions` no es válido. Usa un número entero" in said


def test_a_key_named_like_its_option_is_not_ignored(project):
    record_id = project.record("a", expires="2026-03-01", revisit="it rains")
    (record,) = project.json("stale")["records"]
    assert (record["state"], record["revisit_when"]) == ("expired", "it rains")
    assert project.json("renew", record_id)["records"][0]["state"] == "live"
