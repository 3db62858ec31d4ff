"""After any sequence of commands, hand edits, branch switches and days, the cache equals a fresh read.

The commands run in this process, which makes hundreds of steps affordable; each opens the cache anew.
"""

import json
import os
import random
import re
import shutil

import pytest
from click.testing import CliRunner

from ruledout.cli.main import cli
from ruledout.hook.rounds import reply_from
from ruledout.hook.script import Script
from ruledout.hosts.dispatch import parse_event
from ruledout.repo.root import find_repo

STEPS = 40


class Team:
    def __init__(self, project, seed):
        self.project, self.chance, self.made = project, random.Random(seed), 0

    def run(self, *arguments, root=None):
        result = CliRunner().invoke(cli, [*arguments, "--root", str(root or self.project.root)])
        assert isinstance(result.exception, SystemExit | None), result.exception
        return result

    def records(self, root=None):
        return json.loads(self.run("list", "--all", "--json", root=root).stdout)["records"]

    def some_id(self):
        return self.chance.choice([record["id"] for record in self.records()] or ["none"])

    def some_file(self):
        return self.chance.choice(sorted(self.project.root.glob(".decisions/2*.md")) or [None])

    def add(self):
        self.made += 1
        extra = self.chance.choice(
            [[], [], ["--status", "proposed"], ["--lapses-when", "path_exists:flag"], ["--scope", "src"]]
        )
        extra += ["--supersedes", self.some_id()] if self.chance.random() < 0.3 else []
        name = f"topic{self.made}x"
        self.run(
            "add",
            f"Avoid {name}",
            "--why",
            "w",
            "--rejects",
            name,
            "--ttl",
            str(self.chance.randint(1, 12)),
            *extra,
        )

    def change(self):
        self.run(self.chance.choice(["renew", "retire", "accept"]), self.some_id())

    def edit_keeping_size_and_time(self):
        if file := self.some_file():
            before = file.stat()
            old, new = self.chance.choice(
                [("on: 2026", "on: 2025"), ("on: 2025", "on: 2026"), ("\nw\n", "\nv\n"), ("status", "statuz")]
            )
            file.write_bytes(file.read_bytes().replace(old.encode(), new.encode()))
            os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))

    def break_or_delete(self):
        if file := self.some_file():
            self.chance.choice([file.unlink, lambda: file.write_text("---\ntitle: [\n")])()

    def flip_the_tripwire(self):
        flag = self.project.root / "flag"
        (flag.unlink if flag.exists() else flag.touch)()

    def switch_branch(self):
        self.project.commit("Work")
        self.project.git("switch", "--quiet", self.chance.choice(["main", "other"]))

    def pass_days(self):
        self.project.pass_days(self.chance.randint(1, 15))

    def step(self):
        rare = [self.break_or_delete, self.flip_the_tripwire, self.switch_branch]
        self.chance.choice(
            [*rare, *[self.edit_keeping_size_and_time, self.change, self.pass_days] * 2, *[self.add] * 3]
        )()

    def told_to_an_agent(self, session):
        names = " ".join(f"topic{number}x" for number in range(1, self.made + 1))
        events = [
            {"hook_event_name": "SessionStart", "source": "startup"},
            {"hook_event_name": "UserPromptSubmit", "prompt": f"Use {names} in src/a.py"},
            {
                "hook_event_name": "PreToolUse",
                "tool_name": "Bash",
                "tool_input": {"command": f"npm i {names}"},
            },
        ]
        told = self.run("why", *names.split(), "src/a.py", "--limit", "99").stdout
        for fields in events:
            event = parse_event(
                "claude-code", {"session_id": session, "cwd": str(self.project.root), **fields}, ""
            )
            reply = reply_from([find_repo(event.cwd)], event, Script(event.command, event.cwd), "")
            told += reply.context + reply.denial
        return set(re.findall(r"(?<=Avoid )topic\d+x", told))


@pytest.mark.parametrize("seed", range(4))
def test_the_cache_is_right_and_only_live_records_reach_an_agent(project, tmp_path, monkeypatch, seed):
    project.write("src/a.py", "")
    project.commit("Add code")
    project.git("branch", "other")
    team, states_seen = Team(project, seed), set()
    for name, value in project.env.items():
        monkeypatch.setenv(name, value)
    for step in range(STEPS):
        team.step()
        monkeypatch.setenv("RULEDOUT_TODAY", project.today)
        told, cached = team.told_to_an_agent(f"session-{step}"), team.records()

        copy = tmp_path / f"copy-{step}"
        shutil.copytree(project.root, copy, ignore=shutil.ignore_patterns("cache-*", "hooks", "sessions"))
        assert cached == team.records(root=copy)
        named = {
            state: {r["title"].split()[1] for r in cached if r["state"] == state}
            for state in ("live", "superseded")
        }
        assert named["live"] <= told <= named["live"] | named["superseded"]
        states_seen |= {record["state"] for record in cached}
    assert {"live", "expired"} <= states_seen
