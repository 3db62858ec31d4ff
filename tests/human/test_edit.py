"""`edit`: only the lines that must change do, and the result is proved."""

import os
import re
from pathlib import Path

import pytest

from ruledout.cli.edit import edit_command
from ruledout.guard.protection import own_commands
from tests.human.test_review import LONG_AGO, editor

FILE = ".decisions/zod.md"
BY_HAND = """\ufeff---
# agreed on Monday
title: "Use zod # for now" # short
created: 2026-03-01
owner: ana
revisit: yup infers types, see #412
scope:
  # the server
  - src/api  # all of it
  - src/web
rejects: [yup]   # see the thread
---

Some opening words.

## Reasons

It infers types.

```sh
## Consequences
```

## Notes

Ours.
"""
ADR = "# 7. Use Postgres\n\n## Status\n\nAccepted\n\n## Context\n\nWe need joins.\n\n## Decision\n\nWe use Postgres.\n"
needs_a_terminal = pytest.mark.skipif(os.name == "nt", reason="pexpect has no terminal on Windows")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_only_the_lines_that_must_change_do(project, newline):
    project.write(FILE, BY_HAND.replace("\n", newline))
    project.run(
        *("edit", "zod", "--title", "Use zod", "--revisit", "yup is typed", "--scope", "src/api,src/jobs"),
        *("--rejects", "yup,joi", "--why", "Types.\n\n## And speed", "--decision", "Zod.", "--tags", "api"),
        *("--consequences", "Forms move."),
    )
    expected = (
        BY_HAND.replace("zod # for now", "zod")
        .replace("yup infers types, see #412", "yup is typed")
        .replace("src/web", "src/jobs")
        .replace("[yup]   # see the thread\n", "[yup, joi]   # see the thread\ntags: [api]\n")
        .replace("## Reasons", "## Decision\n\nZod.\n\n## Reasons")
        .replace("It infers types.\n\n```sh\n## Consequences\n```", "Types.\n\n\\## And speed")
    ) + "\n## Consequences\n\nForms move.\n"
    assert project.read(FILE) == expected.replace("\n", newline)


def test_clearing_undoes_setting(project):
    project.write(FILE, BY_HAND)
    project.run(
        "edit", "zod", "--decision", "Zod.", "--quote", "zod it is", "--stop", "npm i yup", "--ttl", 9
    )
    project.run("edit", "zod", "--clear", "decision,quote", "--clear", "stop", "--clear", "expires")
    assert project.read(FILE) == BY_HAND
    assert project.json("edit", "zod", "--clear", "revisit")["revisit_when"] is None


def test_what_reject_repeats_stays_in_step(project):
    project.run("reject", "yup", "joi", "--use", "zod", "--why", "weak types")
    done = project.run("edit", "zod", "--rejects", "yup", "--why", "slow", "--title", "Use zod, not yup")
    assert "rejects: yup, joi → yup" in done.stdout
    record = project.json("show", "zod")
    assert (record["decision"], record["alternatives"]) == (
        record["title"],
        [{"option": "yup", "reason": "slow"}],
    )
    assert not project.json("try", "npm install joi", exits=None)["stopped"]


def test_a_note_without_headings_keeps_its_reason(project):
    project.record("zod", body="It infers types.")
    record = project.json("edit", "zod", "--consequences", "Forms move.", "--decision", "Zod.")
    assert [record[key] for key in ("decision", "why", "consequences")] == [
        "Zod.",
        "It infers types.",
        "Forms move.",
    ]


def test_what_add_would_refuse_changes_nothing(project):
    project.write(FILE, BY_HAND)
    refusals = {
        "should be stopped, but passes": ("--stop", "ls"),
        "no kind of check": ("--forbid", "{comand: ls}"),
        "can never block": ("--clear", "rejects", "--enforce", "block"),
        "holds already": ("--lapses-when", "path_missing:nowhere"),
        "needs a reason": ("--clear", "why", "--clear", "decision"),
        "expires_on": ("--expires", "someday"),
        "supersede itself": ("--supersedes", "zod"),
        "Did you mean `scope`": ("--clear", "scop"),
        "--clear FIELD": ("--why", ""),
        "`ruledout accept`": ("--status", "live"),
        "needs a terminal": (),
    }
    project.write(FILE, text := BY_HAND.replace("Some opening words.\n\n", "").partition("\n## Notes")[0])
    for cause, flags in refusals.items():
        done = project.run("edit", "zod", *flags, exits=None)
        assert (cause in done.stderr, done.returncode > 0, project.read(FILE)) == (True, True, text), (
            done.stderr
        )


def test_an_adr_takes_keys_and_a_title_and_keeps_its_prose(project):
    file = "docs/adr/0007-use-postgres.md"
    project.write(file, ADR)
    assert "cannot safely change `why`" in project.run("edit", "0007", "--why", "x", exits=1).stderr
    record = project.json("edit", "0007", "--rejects", "mongodb", "--title", "Keep Postgres")
    assert project.read(file) == "---\nrejects: [mongodb]\n---\n\n" + ADR.replace("7. Use", "7. Keep")
    assert (record["origin"], record["expires_on"]) == ("adr", None)


def test_it_can_supersede_and_says_nothing_that_has_expired(project):
    old, new = project.record("old"), project.record("new")
    project.run("edit", new, "--supersedes", "old")
    assert "status: superseded" in project.read(f".decisions/{old}.md")

    project.record("lapsed", created=LONG_AGO, rejects=["moment"])
    done = project.run("edit", "lapsed", "--why", "New.", "--rejects", "luxon")
    assert "why: changed" in done.stdout
    assert not re.search("measured|moment", done.stdout + done.stderr)


def test_the_guard_can_tell_the_id_from_every_flags_value():
    valued = {flag for option in edit_command.params for flag in option.opts if flag.startswith("--")}
    assert valued - set(own_commands._VALUED_OPTIONS.split()) == {"--json", "--user"}


@needs_a_terminal
def test_a_refused_edit_in_the_editor_is_kept_and_the_record_unchanged(project):
    from tests.support.terminal import Terminal

    project.write(FILE, before := BY_HAND.replace("\n", "\r\n"))

    def edit(script):
        env = editor(project, f'text=$(sed "{script}" "$1"); printf "%s\\n" "$text" > "$1"')
        return Terminal(project, "edit", "zod", env={**env, "TMPDIR": str(project.home)}, columns=300)

    terminal = edit("s/^rejects/rejcts/")
    terminal.sees("Did you mean `rejects`?")
    terminal.press("q")
    assert terminal.ends() == 1
    assert project.read(FILE) == before
    assert b"rejcts" in Path(re.search(r"What you wrote is in (.*)", terminal.text)[1]).read_bytes()

    assert edit("s/Ours/Mine/").ends() == 0
    assert project.read(FILE) == before.replace("Ours", "Mine")
    assert len(list(project.home.glob("ruledout-*"))) == 1


def test_another_tools_type_does_not_keep_an_adr_from_getting_a_rule(project):
    project.write("docs/adr/0007-use-postgres.md", f"---\ntype: adr\n---\n\n{ADR}")
    assert project.json("edit", "0007", "--rejects", "mongodb")["flaws"] == []


@needs_a_terminal
def test_the_editor_gets_a_name_that_no_shell_would_act_on(project):
    from tests.support.terminal import Terminal

    project.write(".decisions/zod `id` $HOME.md", BY_HAND)
    terminal = Terminal(project, "edit", "zod", env=editor(project, 'basename "$1" > "$HOME/name"'))
    assert terminal.ends() == 0
    assert project.read(project.home / "name") == "zod--id---HOME.md\n"


@needs_a_terminal
def test_a_suggested_command_runs_as_it_is_printed_though_the_id_has_spaces(project):
    project.record("use zod", status="proposed")
    project.record("zod", status="proposed")
    suggested = re.search("`(ruledout accept .*)`", project.run("renew", "use zod", exits=1).stderr)[1]
    project.call("sh", "-c", suggested)
    assert project.states() == {"2026-03-02-use zod": "live", "2026-03-02-zod": "proposed"}
