"""Every door that writes says when a live record already says the same, or the opposite."""

import re
import shlex

import pytest

from ruledout.lifecycle.overlaps import all_overlaps, overlaps_with
from ruledout.memory.memory import open_memory
from ruledout.repo.root import find_repo
from tests.human.test_edit import needs_a_terminal
from tests.human.test_review import editor
from tests.support.mcp_client import call_tools

ZOD = {"title": "Use zod, not yup", "rejects": ["yup"], "instead": "zod"}
YUP = {"title": "Use yup, not zod", "rejects": ["zod"], "instead": "yup"}
REJECT_ZOD = ("reject", "zod", "--use", "yup", "--why", "smaller")


def ban(kind, value, instead="", **keys):
    return {"title": f"Ban {len(value)}{len(keys)}", "forbid": [{kind: value, **keys}], "instead": instead}


SAME = [
    (ZOD, {"title": "Do not use yup", "rejects": ["yup"]}),
    (ZOD, {"title": "Use valibot, not yup", "rejects": ["yup"], "scope": ["src"]}),
    (
        {"title": "No Postgres", "rejects": ["postgres"]},
        {"title": "No PostgreSQL", "rejects": ["postgresql"]},
    ),
    ("Store money as integer cents", "Money is always stored in integer cents"),
    (ban("command", "git push --force"), ban("command", "git push -f")),
    (ban("command", "npm"), {"title": "Use pnpm", "rejects": ["npm"]}),
    (ban("edit", "src/gen/**"), ban("edit", "src/gen")),
]
OPPOSITE = [
    (ZOD, YUP),
    (ZOD, "Validate requests with yup"),
    (ZOD, {**YUP, "scope": ["legacy/**"]}),
    ({"title": "Keep sessions in Postgres", "rejects": ["redis"]}, "Keep sessions in Redis"),
    ("Indent with tabs, not spaces", "Indent with spaces instead of tabs"),
    ("Prefer REST over GraphQL", "Prefer GraphQL over REST"),
    ("Use tabs, not spaces", "Use spaces"),
    ("Squash commits", "Never squash commits"),
    (ban("command", "npm", "Use `pnpm install`."), ban("command", "pnpm i")),
    (ban("command", "git push -f", "git push --force-with-lease"), ban("command", "git push")),
    (ban("symbol", "print", "`logger.info`"), ban("symbol", "logger.info")),
]
UNRELATED = [
    ({**ZOD, "scope": ["api"]}, {**YUP, "scope": ["web"]}),
    ({**ZOD, "scope": ["**/*.ts"]}, {**YUP, "scope": ["**/*.py"]}),
    ({**ZOD, "scope": ["!legacy"]}, {**YUP, "scope": ["legacy"]}),
    (ZOD, {**ZOD, "scope": ["billing"], "enforce": "block"}),
    (ZOD, {**YUP, "expires_on": "2020-01-01"}),
    (ZOD, "Remove the dependency on Yup"),
    (ZOD, "Keep yup out of the bundle"),
    (
        {"title": "No Redis for sessions", "rejects": ["redis"]},
        {"title": "No Redis for queues", "rejects": ["redis"]},
    ),
    ({"title": "Use httpx", "rejects": ["requests"]}, "Put a trace id in requests"),
    ("Use tabs, not spaces", {"title": "Use spaces, not tabs", "scope": ["*.py"]}),
    ("Use Postgres, not Redis, for sessions", "Use Redis, not Postgres, for queues"),
    ("The ui must not import db", "The db must not import ui"),
    ("Support Node 20", "Support Node 22"),
    ("Use C++", "Use C#"),
    (
        ban("command", "git push -f", "git push --force-with-lease"),
        ban("command", "git push", on_branch="main"),
    ),
    (ban("command", "pytest", "`uv run pytest`", unless="uv run pytest"), ban("command", "pip")),
    (ban("symbol", "any", "make the type explicit"), ban("command", "make")),
    (ban("command", "npm", "`pnpm add left-pad`"), {"title": "Ask first", "rejects": ["*"]}),
]


@pytest.mark.parametrize(("pairs", "expected"), [(SAME, [False]), (OPPOSITE, [True]), (UNRELATED, [])])
def test_pairs_are_judged_alike_from_either_side_and_by_doctor(project, pairs, expected):
    verdicts = {}
    for pair in pairs:
        for name, keys in zip("ab", pair, strict=True):
            keys = {"title": keys} if isinstance(keys, str) else keys
            project.record(name, **{"expires_on": "never", **keys})
        memory = open_memory(find_repo(str(project.root)))
        found = [all_overlaps(memory, 5), *(overlaps_with(memory, each) for each in memory.records("live"))]
        verdicts[repr(pair)] = [[overlap.is_opposite for overlap in each] for each in found]
        memory.close()
    assert {pair: each for pair, each in verdicts.items() if each != [expected] * len(each)} == {}


def test_without_a_terminal_it_is_written_and_the_printed_command_settles_it(project):
    old = project.record("zod", **ZOD)
    done = project.run(*REJECT_ZOD)
    assert f'{old}.md ("Use zod, not yup") says the opposite' in done.stderr
    assert list(project.states().values()) == ["live", "live"]
    assert "says the opposite" in project.run("doctor", exits=None).stdout

    project.run(*shlex.split(re.search(r"To supersede it: +ruledout (.*)", done.stderr)[1]))
    assert project.states()[old] == "superseded"
    assert "says the opposite" not in project.run("doctor", exits=None).stdout


def test_the_other_commands_say_so_too(project):
    project.record("npm", **ban("command", "npm"))
    project.record("zod", **ZOD)
    proposal, plain = project.record("yup", **YUP, status="proposed"), project.record("plain")
    project.write("AGENTS.md", "- Never use `npm`.\n")
    for command in (
        ("audit", "--adopt", "--all", "--yes"),
        ("forbid", "command", "npm", "--why", "slow", "--json"),
        ("rule", "Never use npm", "--model", "none", "--yes"),
        ("accept", proposal),
        ("edit", plain, "--rejects", "zod"),
    ):
        assert "To supersede it" in project.run(*command).stderr, command
    assert "To supersede it" not in project.run("edit", plain, "--tags", "x").stderr


def test_what_it_supersedes_is_no_overlap(project):
    project.record("zod", **ZOD)
    assert "opposite" not in project.run(*REJECT_ZOD, "--supersedes", "zod").stderr


@needs_a_terminal
@pytest.mark.parametrize(
    ("key", "states", "old_has"),
    [
        ("r", ["live"], "renewed_on"),
        ("e", ["live"], "Edited."),
        ("s", ["live", "superseded"], "superseded_by"),
        ("k", ["live", "live"], "measured"),
        ("q", ["live"], "measured"),
    ],
)
def test_in_a_terminal_one_key_settles_it_before_anything_is_written(project, key, states, old_has):
    from tests.support.terminal import Terminal

    old = project.record("zod", **ZOD)
    terminal = Terminal(project, *REJECT_ZOD, env=editor(project, 'echo Edited. >> "$1"'))
    terminal.sees("keep both")
    terminal.press(key)
    assert terminal.ends() == (key == "q")
    assert sorted(project.states().values()) == states
    assert old_has in project.read(f".decisions/{old}.md")


@needs_a_terminal
def test_review_shows_it_on_the_card_and_offers_after_accepting(project):
    from tests.support.terminal import Terminal

    old = project.record("zod", **ZOD)
    new = project.json(*REJECT_ZOD, "--status", "proposed")["id"]
    terminal = Terminal(project, "review", columns=200)
    terminal.sees("quit")
    assert "Beside it" in terminal.text
    terminal.press("a")
    terminal.sees("keep both")
    terminal.press("s")
    assert terminal.ends() == 0
    assert project.states() == {old: "superseded", new: "live"}


def test_an_agent_is_told_and_its_record_is_still_written(project):
    old = project.record("zod", **ZOD)
    amendment, replacement, answer = call_tools(
        project,
        ("decisions_record", {"title": "x", "amends": old, "keywords": ["schema"], "dry_run": True}),
        ("decisions_record", {**YUP, "why": "smaller", "supersedes": ["zod"], "dry_run": True}),
        ("decisions_record", {**YUP, "why": "smaller"}),
    )
    for dry_run in (amendment, replacement):
        assert "passes its proof" in dry_run.text
        assert old not in dry_run.text
    assert f'{old}.md ("Use zod, not yup") says the opposite' in answer.text
    assert len(project.states()) == 2
