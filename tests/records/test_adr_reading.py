"""ADRs as teams write them, read through `list --all`."""

import pytest

from tests.support.claude_hook import ClaudeHook
from tests.support.project import Project

REST = "\n## Context\n\nOrders arrive in bursts.\n\n## Decision\n\nWe will queue them.\n"

STATUSES = {
    "**Status:** Evaluating": "proposed",
    "## Status\n\nAccepted": "live",
    "": "live",
    "## Status\n\n✅ ACCEPTED (proposed on 2020-01-02)": "live",
    "## Status\n\nAccepted, pending rollout": "live",
    "## Status\n\nPartly superseded": "live",
    "## Status\n\nAccepted. The naming rule is superseded by ADR-0900.": "live",
    "## Status\n\nPartially superseded by [ADR 900](0900-later.md)": "live",
    "## Status\n\nProposed 2020-01-02\n\nAccepted 2020-02-03": "live",
    "## Status\n\n~~Accepted~~ Deprecated": "retired",
    "## Status\n\nAccepted on 2020-01-02. Deprecated on 2023-04-05.": "retired",
    "## Status\n\n- [ ] Proposed\n- [ ] Accepted\n- [x] Deprecated": "retired",
    "## Status\n\nProposed | **Accepted** | Rejected": "live",
    "## Status: Proposed": "proposed",
    "Status\n------\n\nPending": "proposed",
    "## 1. Status <!-- optional -->\n\n<!-- accepted or rejected -->\nDraft": "proposed",
    "## Status\n\nImplemented. Superseded by [ADR-900](./0900-later.md).": "superseded",
    "## Status\n\nAccepted\n\nSuperceded by [900. Later](0900-later.md)": "superseded",
    "## Status\n\n⌛ Superseded [0900](0900-later.md)": "superseded",
    "* Status: proposed\n* Deciders: the team": "proposed",
    "- **Status:** Not accepted": "rejected",
    "**Status**: Rejected": "rejected",
    "> **Status:** Withdrawn": "retired",
    "**Date:** 2024-01-02 · **Status:** Proposed": "proposed",
    "| | |\n|---|---|\n| **Status** | Draft |\n| Superseded by | N/A |": "proposed",
    "| Status | Date |\n|---|---|\n| Deprecated | 2024-01-02 |": "retired",
    "| | |\n|---|---|\n| Status | Approved |\n| Superseded by: | ADR-900 |": "superseded",
    "```\nStatus: rejected\n```": "live",
    "**Estado:** Aceptada": "live",
    "- Estado: reemplazado por `0900`": "superseded",
    "## Estado\n\nRechazada": "rejected",
    "Status: Vorgeschlagen": "proposed",
    "## Status\n\nÜberholt": "retired",
    "**Status:** Ersetzt durch ADR-900": "superseded",
    "**Status:** Akzeptiert, ersetzt ADR-899": "live",
    "- 状态：已接受，待实现": "live",
    "- 状态：已被 ADR-0900 取代": "superseded",
    "- 状态：部分被 ADR-0900 取代": "live",
    "## 状态\n\n已废弃": "retired",
    "## 状态\n\n提议中": "proposed",
    "- ステータス: 不採用": "rejected",
    "## ステータス (Status)\n\n承認済み": "live",
    "- ステータス: 承認待ち": "proposed",
    "- ステータス: ADR-0900 により置換": "superseded",
}

FRONT_MATTER = {
    "status: accepted\nsuperseded_by: N/A": "live",
    "status: proposed\nrefs: [RFC 9110, issue #12]": "proposed",
    'status: "superseded by ADR-0900"': "superseded",
    "Status: Deprecated\ndate: some day": "retired",
    "superseded-by: [900]": "superseded",
    "estado: propuesta": "proposed",
}

SUCCESSORS = {
    "## Status\n\nAccepted\n\nSupersedes [{n}. Old]({n:04}-old.md)": True,
    "- Status: accepted; supersedes ADR-{n:04}": True,
    "- Status: accepted\n- Replaces: ADR {n}": True,
    "## Links\n\n- Supersedes [{n:04}-old]({n:04}-old.md)": True,
    "This ADR supersedes ADR-899 and ADR-{n}.": True,
    "- **Reemplaza a:** ADR-{n:03}": True,
    "Diese Entscheidung löst ADR-{n} ab.": True,
    "- 取代：ADR-{n:04}": True,
    "本 ADR は ADR-{n:04} を置き換える。": True,
    "- Status: proposed\n- Supersedes: ADR-{n}": False,
    "- Status: rejected\n- Supersedes: ADR-{n}": False,
    "This ADR in part supersedes [{n:04}]({n:04}-old.md).": False,
    "Supersedes ADR-{n}'s naming rule.": False,
    "- 取代：ADR {n:04} §4": False,
    "- Amends: ADR-{n}": False,
    "## Alternatives\n\n**Supersede ADR-{n} altogether.** Too much of it still holds.": False,
    "## Notes\n\nSee the queue design (which supersedes ADR-{n}).": False,
    "- Supersedes: https://example.com/other/adr/{n:04}-old.md": False,
}

MADR = """\
# ADR-0007: Send mail with `postbox`

* Status: accepted
* Date: 3 March 2021
* Tags: mail, backend

## Context and Problem Statement

Receipts must go out.

## Considered Options

* [Postbox](https://example.com/postbox)
* Mailer with a local relay
* sendit - what we used before

## Decision Outcome

Chosen option: "Postbox", because it retries by itself.

## Pros and Cons of the Options

### Postbox

* Good, because it retries

### Mailer with a local relay

* Good, because it is small
* Bad, because the relay needs running
"""

OPTIONS = {
    "## Decision\n\nUse a queue.\n\n## Alternatives considered\n\n- **Polling**: too slow.\n- Cron. It drifts.": {
        "Polling": "too slow.",
        "Cron": "It drifts.",
    },
    "## Options\n\n### Option A: Polling\n\nSlow.\n\n### Option B: Queue\n\nFast.\n\n## Decision\n\nOption B.": {
        "Polling": "Slow."
    },
    "## Alternativen\n\n### Alternative A: Kafka\n\n**Warum verworfen:**\nZu groß.\n\n### Redis (gewählt)": {
        "Kafka": "Zu groß."
    },
    "## 决策\n\n使用队列。\n\n## 备选方案\n\n| 方案 | 原因 |\n|---|---|\n| 轮询 | 太慢 |": {"轮询": "太慢"},
    "## Decision\n\nWe will use RDS instead of self-hosted MySQL.": {"self-hosted MySQL": ""},
    "## Considered Options\n\n- Kafka\n- NATS\n\n## Decision\n\nThe simpler of the two.": {},
    "## Considered Options\n\n- pino\n- pino with loki\n- bunyan\n\n## Decision\n\npino with loki": {
        "bunyan": ""
    },
    "## Decision\n\nUse a queue.\n\n## Alternatives\n\n- N/A": {},
    "## Opciones\n\n1. **Sondeo.** Lento.\n2. **Cola.** Rápida.\n\n## Decisión\n\nOpción 2.": {
        "Sondeo": "Lento."
    },
    "## 选项\n\n### A. 轮询\n\n太慢\n\n### B. 队列\n\n## 决策\n\n选择 **B**，理由如上。": {"轮询": "太慢"},
    "## 选项\n\n### 选项 A：队列\n\n### 选项 B：轮询\n\n**性能**：太慢\n\n**成本**：低\n\n## 决策\n\n选项 A": {
        "轮询": "性能：太慢 成本：低"
    },
    "## Context\n\n### 1. Poll\n\nSlow.\n\n### 2. Queue\n\n## Decision\n\nWe take option (2).": {
        "Poll": "Slow."
    },
    "## Context\n\n### 1. Bursts\n\n### 2. Queue length\n\n## Decision\n\nLimit the queue length.": {},
}

DATES = {
    "Date: 2021-03-04": "2021-03-04",
    "Datum: 04.03.2021": "2021-03-04",
    "- 日付: 2021年3月4日": "2021-03-04",
    "**Fecha:** 4 de marzo de 2021": "2021-03-04",
    "## Status\n\nAccepted (March 4th, 2021)": "2021-03-04",
    "Date: 04/03/2021": None,
    "Date: 2021-13-45": None,
    "Date: YYYY-MM-DD": None,
}

FILES = {
    "README.md": ("# Decisions\n\n## Status\n\nAccepted\n" + REST, False),
    "adr-template.md": ("# Pick a name\n" + REST, False),
    "madr-template.md": (
        "---\nstatus: {accepted | superseded by [ADR-5](5.md)}\n---\n# Name\n" + REST,
        False,
    ),
    "0000-our-template.md": ("# Pick a name\n" + REST, False),
    "0001-new.md": ("# {short title of the problem}\n" + REST, False),
    "0002-copy-me.md": ("# ADR-XXXX: Title\n" + REST, False),
    "ddr-blank.md": ("# DDR-NNNN: Title\n\nStatus: Proposed\n" + REST, False),
    "PLANTILLA.md": ("# Algo\n" + REST, False),
    "how-we-work.md": ("# How we work\n\nWrite one when it matters.\n", False),
    "0003-empty.md": ("", False),
    "0004-email-template.md": ("# Email template\n" + REST, True),
    "0005-changelog.md": ("# Changelog\n" + REST, True),
    "0006-record-architecture-decisions.md": ("# 6. Record architecture decisions\n" + REST, True),
    "0007-tiny.md": ("# One queue\n\nA second one was never used.\n", True),
    "0008-overlined.rst": ("---------\nOne queue\n---------\n\nA second one was never used.\n", True),
    "queue-orders.md": ("# Queue orders\n" + REST, True),
}


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("adrs"))
    for n, header in enumerate(STATUSES, 1):
        project.write(f"docs/adr/status/{n:04}-case.md", f"# {n}. Queue orders\n\n{header}\n{REST}")
    for n, keys in enumerate(FRONT_MATTER, 1):
        project.write(f"docs/adr/keys/{n:04}-case.md", f"---\n{keys}\n---\n# Queue orders\n{REST}")
    for n, claim in enumerate(SUCCESSORS, 1):
        project.write(f"docs/adr/chain/{n:04}-old.md", f"# Old\n{REST}")
        project.write(f"docs/adr/chain/{n + 100:04}-new.md", f"# New\n\n{claim.format(n=n)}\n{REST}")
    for n, body in enumerate(OPTIONS, 1):
        project.write(f"docs/adr/options/{n:04}-case.md", f"# Handle orders\n\n{body}\n")
    for n, line in enumerate(DATES, 1):
        project.write(f"docs/adr/dates/{n:04}-case.md", f"# Queue orders\n\n{line}\n{REST}")
    for name, (text, _) in FILES.items():
        project.write(f"docs/adr/files/{name}", text)
    project.write("docs/adr/0007-mail.md", MADR)
    project.write("docs/adr/0008-mail.md", "\ufeff" + MADR.replace("\n", "\r\n"))
    project.write("docs/adr/0009-mail.md", MADR.replace("it retries by itself", "comes out best (see below)"))
    listed = project.run("list", "--all")
    assert "docs/adr" not in listed.stderr
    return {r["file"].removeprefix("docs/adr/"): r for r in project.json("list", "--all")["records"]}


def standing(record):
    return "rejected" if (record["state"], record["type"]) == ("live", "rejected") else record["state"]


@pytest.mark.parametrize(("n", "header"), list(enumerate(STATUSES, 1)))
def test_status_wherever_and_however_it_is_written(records, n, header):
    assert standing(records[f"status/{n:04}-case.md"]) == STATUSES[header]


@pytest.mark.parametrize(("n", "keys"), list(enumerate(FRONT_MATTER, 1)))
def test_status_in_front_matter(records, n, keys):
    assert standing(records[f"keys/{n:04}-case.md"]) == FRONT_MATTER[keys]


@pytest.mark.parametrize(("n", "claim"), list(enumerate(SUCCESSORS, 1)))
def test_the_successor_alone_can_end_a_record_but_only_by_replacing_all_of_it(records, n, claim):
    old = records[f"chain/{n:04}-old.md"]
    expected = ("superseded", [f"{n + 100:04}-new"]) if SUCCESSORS[claim] else ("live", [])
    assert (old["state"], old["superseded_by"]) == expected


@pytest.mark.parametrize(("n", "body"), list(enumerate(OPTIONS, 1)))
def test_options_that_lost_never_include_a_possible_winner(records, n, body):
    found = records[f"options/{n:04}-case.md"]["alternatives"]
    assert {each["option"]: each["reason"] for each in found} == OPTIONS[body]


@pytest.mark.parametrize(("n", "line"), list(enumerate(DATES, 1)))
def test_a_date_is_read_or_left_out_but_never_guessed(records, n, line):
    assert records[f"dates/{n:04}-case.md"]["created"] == DATES[line]


@pytest.mark.parametrize("name", FILES)
def test_templates_and_indexes_are_not_records(records, name):
    assert (f"files/{name}" in records) == FILES[name][1]


@pytest.mark.parametrize("file", ["0007-mail.md", "0008-mail.md"])
def test_madr_in_full_whatever_its_line_ends(records, file):
    expected = {
        "title": "Send mail with `postbox`",
        "created": "2021-03-03",
        "expires_on": None,
        "tags": ["mail", "backend"],
        "decision": "Postbox",
        "why": "it retries by itself.",
        "alternatives": [
            {"option": "Mailer with a local relay", "reason": "the relay needs running"},
            {"option": "sendit", "reason": "what we used before"},
        ],
    }
    assert {key: records[file][key] for key in expected} == expected


def test_see_below_is_replaced_by_what_is_below(records):
    assert records["0009-mail.md"]["why"] == "it retries"


def test_a_rejected_adr_does_not_read_as_advice(records):
    n = list(STATUSES).index("**Status**: Rejected") + 1
    assert records[f"status/{n:04}-case.md"]["decision"] == "Rejected: We will queue them."


@pytest.mark.git
def test_a_long_adr_reaches_the_agent_as_an_extract_and_stays_unchanged(project):
    text = MADR.replace("Receipts must go out.", "Receipts must go out. " * 500) + "\n## Appendix\n\nzebra\n"
    project.write("docs/adr/0007-mail.md", text)
    context = ClaudeHook(project).prompt("switch the receipts back to sendit").context
    assert "it retries by itself" in context
    assert "docs/adr/0007-mail.md" in context
    assert "zebra" not in context
    assert len(context) < 1000
    assert project.read("docs/adr/0007-mail.md") == text


@pytest.mark.parametrize(
    "header", ["---\nstatus: rejected\n---\n# Use Kafka\n", "# Use Kafka\n\nStatus: Rejected\n"]
)
def test_a_rejected_adr_comes_back_from_retirement_as_a_rejection(project, header):
    project.write("docs/adr/0001-kafka.md", header + REST)
    project.run("retire", "kafka")
    assert project.states() == {"0001-kafka": "retired"}
    project.run("renew", "kafka")
    assert list(map(standing, project.json("list")["records"])) == ["rejected"]


def test_an_adr_is_accepted_in_the_word_that_adr_tools_know(project):
    project.write("docs/adr/0001-kafka.md", f"---\nstatus: proposed\n---\n# Use Kafka\n{REST}")
    project.run("accept", "kafka")
    assert project.read("docs/adr/0001-kafka.md").startswith("---\nstatus: accepted\n")
    assert project.states() == {"0001-kafka": "live"}


def test_an_adr_with_no_heading_is_named_after_its_file(project):
    project.write("docs/adr/1144-queue-orders.md", REST)
    assert [record["title"] for record in project.json("list")["records"]] == ["queue orders"]


def test_an_adr_number_means_an_adr_of_the_same_folder(project):
    project.record("keep-this", id="0001")
    project.write("packages/web/docs/adr/0001-old.md", f"# Old\n{REST}")
    project.write("docs/adr/0001-old.md", f"# Old\n{REST}")
    project.write("docs/adr/0002-new.md", f"# New\n\nSupersedes ADR-0001.\n{REST}")
    ended = [r["file"] for r in project.json("list", "--all")["records"] if r["state"] != "live"]
    assert ended == ["docs/adr/0001-old.md"]
