import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ruledout.audit.rules import find_rules, without

BEFORE = """\
# Guide

Start here. Never shout at the
reader. Keep pages short.

Never rush.

- Never use moment. It is too heavy.
  - See the bundle report
- Never whisper
- Keep functions small

## Never

- Global state
- Long names

When you touch billing:

- Never use lodash
"""
AFTER = """\
# Guide

Start here. Keep pages short.

- Never whisper
- Keep functions small

## Never

- Long names

When you touch billing:
"""


def by_title(project):
    return {record["title"]: record for record in project.json("list")["records"]}


@pytest.mark.parametrize(("bom", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_moves_exactly_the_picked_rules(project, bom, newline):
    project.write("AGENTS.md", bom + BEFORE.replace("\n", newline))
    commit = project.commit("Rules")

    done = project.run("audit", "--adopt", stdin="y\ny\ny\ny\nn\nYes\n\n")

    assert project.read("AGENTS.md") == bom + AFTER.replace("\n", newline)
    assert "Moved 5 rules." in done.stdout
    assert "ruledout init" in done.stderr
    records = by_title(project)
    moment = records["Never use moment"]
    assert (moment["type"], moment["rejects"], moment["expires_on"]) == ("rejected", ["moment"], "2026-05-31")
    assert (moment["decision"], moment["why"]) == ("It is too heavy.\n\n- See the bundle report", "")
    assert moment["evidence"] == [f"commit:{commit[:12]}"]
    assert records["Never: Global state"]["decision"] == ""
    assert records["Never shout at the reader"]["type"] == "constraint"
    assert records["When you touch billing: Never use lodash"]["rejects"] == []


def test_a_record_keeps_the_reach_of_its_file_and_a_copied_rule_makes_one(project):
    for path in ("AGENTS.md", "CLAUDE.md"):
        project.write(path, "Never shout.\n")
    project.write("web/AGENTS.md", "Never blink.\n")
    project.write(".cursor/rules/sql.mdc", "---\nglobs: *.sql,db/**\n---\nNever drop a column.\n")

    project.run("audit", "--adopt", stdin="y\n" * 4)

    assert sorted((r["title"], r["scope"]) for r in project.json("list")["records"]) == [
        ("Never blink", ["web/**"]),
        ("Never drop a column", ["*.sql", "db/**"]),
        ("Never shout", []),
    ]
    assert project.json("audit")["findings"] == []


def test_a_rule_takes_its_list_along_and_leaves_the_markup_whole(project):
    project.write(
        "AGENTS.md", "**Never shout. Be kind.**\n\nWe ship daily. Never run these:\n\n- a\n- b\n\nEnd.\n"
    )

    project.run("audit", "--adopt", stdin="y\ny\n")

    assert project.read("AGENTS.md") == "**Be kind.**\n\nWe ship daily.\n\nEnd.\n"
    assert by_title(project)["Never run these"]["decision"] == "- a\n- b"


def test_a_rule_that_says_it_is_shown_and_recorded_with_what_it_means(project):
    paragraphs = {
        "We copied zlib into the tree.": " Never edit it.",
        "El esquema es del proveedor.": " No lo edites.",
        "这是供应商的配置。": "不要修改它。",
    }
    kept = "\n\n".join(paragraphs)
    hygiene = "\n\n`app.yaml` holds secrets. Do not share it.\n"
    project.write("AGENTS.md", "\n\n".join(map("".join, paragraphs.items())) + hygiene)
    whole = [f"{before} {rule.strip()}" for before, rule in paragraphs.items()]

    assert [f["text"] for f in project.json("audit")["findings"] if f["kind"] != "hygiene"] == whole
    project.run("audit", "--adopt", stdin="y\n" * 3)

    assert sorted(by_title(project)) == sorted(text.rstrip(".。") for text in whole)
    assert project.read("AGENTS.md") == kept + hygiene


def test_a_ban_on_editing_this_file_names_it_and_is_shown_only_there(project):
    project.write("api/AGENTS.md", "`schema.ts` is generated. Never edit this file.\n")
    for name in ("schema.ts", "client.ts"):
        project.write(f"api/{name}", "")

    assert "It applies to api/schema.ts." in project.run("audit", "--adopt", stdin="y\n").stdout

    assert "`schema.ts` is generated. Never edit this file" in project.run("why", "api/schema.ts").stdout
    assert "Never edit" not in project.run("why", "api/client.ts").stdout


WHAT_IT_MEANS = {
    "## `a.ts`\n\n- Never edit this file.": ("`a.ts`: Never edit this file", ["a.ts"]),
    "- `a.ts`:\n  - Do not modify it": ("`a.ts`: Do not modify it", ["a.ts"]),
    "**a.ts** is generated.\n\nThis file must never be edited.": (
        "a.ts is generated. This file must never be edited",
        ["a.ts"],
    ),
    "`a.ts` and `b.ts` come from `gen/`. Never hand-edit these files.": (
        "`a.ts` and `b.ts` come from `gen/`. Never hand-edit these files",
        ["a.ts", "gen/b.ts"],
    ),
    "`gen/` holds stubs. It is rebuilt nightly. Do not change anything in this folder.": (
        "`gen/` holds stubs. It is rebuilt nightly. Do not change anything in this folder",
        ["gen/**"],
    ),
    "`a.ts` is generated, so never edit it.": ("`a.ts` is generated, so never edit it", ["a.ts"]),
    "`a.ts` es generado. No edites este archivo.": ("`a.ts` es generado. No edites este archivo", ["a.ts"]),
    "`a.ts` 是生成的。不要修改该文件。": ("`a.ts` 是生成的。 不要修改该文件", ["a.ts"]),
    # These are not surely about that file alone.
    "`a.ts` is old. Never import it.": ("`a.ts` is old. Never import it", ["**"]),
    "Run `a.ts` for the schema. Never edit it.": ("Run `a.ts` for the schema. Never edit it", ["**"]),
    "`gone.ts` is generated. Never edit it.": ("`gone.ts` is generated. Never edit it", ["**"]),
    "Never add tests in this folder.": ("Never add tests in this folder", ["**"]),
    "Never copy the key. Do not print it.": ("Never copy the key", ["**"]),
}


def test_a_rule_is_narrowed_only_to_the_files_that_it_surely_means(project):
    for number, text in enumerate(WHAT_IT_MEANS):
        project.write(f"p{number}/AGENTS.md", f"{text}\n")
        project.write(f"p{number}/a.ts", "")
        project.write(f"p{number}/gen/b.ts", "")

    project.run("audit", "--adopt", "--all", stdin="y\n" * len(WHAT_IT_MEANS))

    assert {title: record["scope"] for title, record in by_title(project).items()} == {
        title: [f"p{number}/{path}" for path in scope]
        for number, (title, scope) in enumerate(WHAT_IT_MEANS.values())
    }
    assert by_title(project)["Never copy the key"]["decision"] == "Do not print it."


def test_a_rule_whose_subject_is_not_named_stays_in_its_file(project):
    project.write("api/AGENTS.md", "# Notes\n\nNever edit this file.\n\nNever shout.\n")

    done = project.run("audit", "--adopt", stdin="y\ny\n")

    assert "could not tell what it refers to" in done.stdout
    assert list(by_title(project)) == ["Never shout"]
    assert project.read("api/AGENTS.md") == "# Notes\n\nNever edit this file.\n"


def test_the_file_is_untouched_unless_the_record_was_written(project):
    project.write("AGENTS.md", "Never shout.\n\nNever rush.\n")
    for answers in ("", "q\ny\n"):
        assert "Moved 0 rules." in project.run("audit", "--adopt", stdin=answers).stdout
    project.write(".decisions", "a file where the folder should be")

    project.run("audit", "--adopt", stdin="y\n", exits=1)

    assert project.read("AGENTS.md") == "Never shout.\n\nNever rush.\n"


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
def test_in_a_terminal_it_asks_for_the_reason_and_keeps_edits_made_meanwhile(project):
    from tests.support.terminal import Terminal

    project.write("AGENTS.md", "- Never shout\n- Never rush\n")
    session = Terminal(project, "audit", "--adopt", columns=200)
    for question, answer in (("Move it", "y"), ("Why", "Readers left"), ("again", "we write for children")):
        session.sees(question)
        project.write("AGENTS.md", "Typed meanwhile.\n\n- Never shout\n- Never rush\n")
        session.type(f"{answer}\n")
    session.sees("Move it", times=2)
    project.write("AGENTS.md", project.read("AGENTS.md").replace("rush", "rush\n  - Haste broke the release"))
    session.type("y\n\n\n")

    assert session.ends() == 1
    assert "edited meanwhile" in session.text
    assert project.read("AGENTS.md") == "Typed meanwhile.\n\n- Never rush\n  - Haste broke the release\n"
    record = by_title(project)["Never shout"]
    assert record["why"].startswith("Readers left")
    assert record["revisit_when"] == "we write for children"


BLOCK = "<!-- ruledout:start -->\nNever ours.\n<!-- ruledout:end -->\n"
PIECES = [
    *("Never use `x`. ", "Always do this:", "It is slow. ", "Keep it. ", "禁止使用 lodash。", "No usar eso", "Never:"),
    *("\n", "\n", "\n\n", "\r\n", "\r", "- ", "  - ", "1. ", "> ", "# ", "\t", "    ", "```", "`", "**", '"', "(", ")"),
    *("| a | b |\n|---|---|\n", "|", "---", "<!--", "-->", "<b>", "¤", "\0", "\ufeff", "\u2028", "\xa0", "İ"),
]  # fmt: skip


@settings(max_examples=400)
@given(*[st.lists(st.sampled_from(PIECES), max_size=15).map("".join)] * 2)
def test_whatever_leaves_a_file_is_in_the_rule_and_our_block_stays(head, tail):
    text = f"{head}\n{BLOCK}{tail}"
    for rule in find_rules(text):
        left = without(text, rule)
        assert rule.full_text.strip()
        assert BLOCK in left
        assert sorted("".join((left + rule.full_text).split())) == sorted("".join(text.split()))
