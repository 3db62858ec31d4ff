"""Crowds, kills at random points and a full disk. Linux only; exits 1 at the first fault.

python -m benchmarks.stress [--kills 40] [--seed 1]
"""

import argparse
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.capture.findings import MODEL, NO_REDIS, SESSIONS, found
from tests.core.test_many_writers import crowd
from tests.support.claude_hook import ClaudeHook
from tests.support.conversation import Conversation
from tests.support.project import RULEDOUT, Project
from tests.support.scripted_model import ScriptedModel

_DISK_KILOBYTES = 2048
_PAGE = 4096
COMMANDS = {
    "add": ["add", "New rule", "--why", "w"],
    "renew": ["renew", "old-rule"],
    "supersede": ["add", "New rule", "--why", "w", "--supersedes", "old-rule"],
    "sync": ["sync"],
    "init": ["init", "--host", "all"],
    "capture": ["capture", "--yes"],
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=40, help="for each command")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--small-disk", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ScriptedModel() as model:
        model.queue(*[found(SESSIONS)] * 100_000)
        if options.small_disk:
            return _full_disk(Path(scratch), model)
        informed = crowd(Project.create(Path(scratch), "crowd"), writers=20, hooks=20)
        print(
            f"20 writers and 20 hooks at once: 20 records, 20 ids, no error; {informed} hooks gave their record"
        )
        for name in COMMANDS:
            _kills(Trial(Path(scratch) / name, name, model), options.kills, random.Random(options.seed))
    return subprocess.call(
        [
            "unshare",
            "--user",
            "--map-root-user",
            "--mount",
            sys.executable,
            "-m",
            __spec__.name,
            "--small-disk",
        ]
    )


class Trial:
    """One command, run again and again from the same start, and held against an undisturbed run."""

    def __init__(self, folder, name, model, disk=None):
        self.name, self.command, self._start = name, COMMANDS[name], folder / "start"
        self.project = Project.create(folder)
        self.project.root = shutil.move(self.project.root, disk / "shop") if disk else self.project.root
        project = self.project
        project.extra_env = {"OPENAI_BASE_URL": f"{model.url}/v1", "RULEDOUT_MODEL": MODEL}
        project.record("old-rule", created="2026-01-01")
        project.write(
            ".ruledout.toml", 'index = true\nmax_context_records = 9\ncontext_files = ["AGENTS.md"]\n'
        )
        project.write("AGENTS.md", "# Our rules\n")
        project.write(".claude/settings.json", '{\n\t"model": "opus"\n}\n')
        Conversation(project).turns("Where do sessions go?", "I suggest Redis.", NO_REDIS, "Done.")
        shutil.copytree(project.root, self._start)
        self.before = self.files()
        started = time.perf_counter()
        project.run(*self.command)
        self.seconds = time.perf_counter() - started
        self.after, self.states = self.files(), project.states()

    def files(self):
        paths = (path for path in self.project.root.rglob("*") if path.is_file() and ".git" not in path.parts)
        return {path: path.read_bytes() for path in paths if path.suffix != ".tmp"}

    def reset(self):
        shutil.rmtree(self.project.root)
        shutil.copytree(self._start, self.project.root)

    def start(self):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "stdin": subprocess.DEVNULL}
        return subprocess.Popen(
            [RULEDOUT, *self.command], cwd=self.project.root, env=self.project.env, **quiet
        )

    def check_and_recover(self):
        """Returns how far the interrupted run had come."""
        now = self.files()
        assert now.keys() >= self.before.keys(), f"{self.name}: a file was lost"
        for path, content in now.items():
            assert content in (self.before.get(path), self.after.get(path)), f"{self.name}: {path} is torn"
        for draft in self.project.root.rglob("*.tmp"):
            os.utime(draft, (0, 0))  # as it will be a minute later
        if self.command[0] != "add" or self.project.states() != self.states:
            self.project.run(*self.command)
        if self.command[0] == "add":
            self.project.run("sync")
        assert self.project.states() == self.states, f"{self.name}: did not recover"
        # A successor's file alone supersedes, so the old file may lack its mark for good.
        assert self.name == "supersede" or self.files() == self.after, f"{self.name}: files differ"
        assert not list(self.project.root.rglob("*.tmp")), f"{self.name}: left a draft"
        return "untouched" if now == self.before else "done" if now == self.after else "midway"


def _kills(trial, count, chance):
    outcomes = Counter()
    for attempt in range(count):
        trial.reset()
        process = trial.start()
        if attempt % 2:  # most of a run is start-up, so half the kills follow its first write
            while process.poll() is None and not _has_written(trial):
                pass
            time.sleep(chance.uniform(0, 0.01))
        else:
            time.sleep(chance.uniform(0, trial.seconds))
        process.kill()
        process.wait()
        outcomes[trial.check_and_recover()] += 1
    print(f"{trial.name}: {count} kills, all recovered {dict(outcomes)}")


def _has_written(trial):
    folders = (trial.project.root, trial.project.root / ".decisions")
    return any(name.endswith(".tmp") for folder in folders for name in os.listdir(folder))


def _full_disk(scratch, model):
    disk = scratch / "disk"
    disk.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={_DISK_KILOBYTES}k", "tmpfs", disk], check=True)
    try:
        for name in COMMANDS:
            trial, outcomes = Trial(scratch / name, name, model, disk), Counter()
            for free_pages in (0, 1, 2, 3, 5, 8, 13, 40, 80):
                trial.reset()
                (disk / "filler").write_bytes(b"x" * (shutil.disk_usage(disk).free - free_pages * _PAGE))
                done = trial.project.run(*trial.command, exits=None)
                assert done.returncode == 0 or "free space" in done.stderr + done.stdout, done.stderr
                assert "Old rule" in ClaudeHook(trial.project).start().context or name == "supersede"
                (disk / "filler").unlink()
                outcomes[trial.check_and_recover()] += 1
            shutil.rmtree(trial.project.root)
            print(f"{name}: {outcomes.total()} full disks, all recovered {dict(outcomes)}")
    finally:
        subprocess.run(["umount", disk], check=True)


if __name__ == "__main__":
    sys.exit(main())
