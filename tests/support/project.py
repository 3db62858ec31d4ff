"""A scratch repository, driven through the installed command with its own HOME, PATH and date."""

import ctypes
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from datetime import date, timedelta
from functools import cache
from pathlib import Path

import pytest

from ruledout.repo.state import fingerprint

TODAY = "2026-03-02"
SAMPLES = Path(__file__).parent.parent / "samples"
RULEDOUT = shutil.which("ruledout", path=sysconfig.get_path("scripts"))
GIT = shutil.which("git")
"""None under Wine. A project is then a plain folder, and a test that runs git is skipped."""
UNDER_WINE = os.name == "nt" and hasattr(ctypes.windll.ntdll, "wine_get_version")
_COVERAGE = "COVERAGE_PROCESS_CONFIG"
"""Set by `make coverage`. Every Python that has it is measured."""
UNMEASURED = {_COVERAGE: ""}
"""The environment of a run whose imports, memory or CPU time a test looks at, since measuring changes them."""
_INHERITED = ("SYSTEMROOT", "PATHEXT", "COMSPEC", _COVERAGE)
_SHELL_TOOLS = (
    "git",
    "sh",
    "bash",
    "env",
    "cat",
    "grep",
    "sed",
    "ls",
    "rm",
    "mkdir",
    "dirname",
    "basename",
    "uname",
)
_PROGRAMS = (RULEDOUT, *map(shutil.which, _SHELL_TOOLS))
_WITHOUT_UPKEEP = ("-c", "maintenance.auto=false")
"""Otherwise each commit starts a second git."""


def skip_without_git():
    if not GIT:
        assert os.name == "nt", "git is not on PATH"
        pytest.skip("needs git")


class Project:
    def __init__(self, root, home, bin_dir):
        self.root, self.home, self.bin = root, home, bin_dir
        self.today = TODAY
        self.extra_env = {}
        self.wrapper = []

    @classmethod
    def create(cls, base, name="shop", git=True):
        project = cls(base.resolve() / name, base.resolve() / "home", base.resolve() / "bin")
        for folder in (project.root, project.home, project.bin):
            folder.mkdir(parents=True, exist_ok=True)
        if os.name != "nt":
            for program in _PROGRAMS:
                project.link_program(program)
        if git and GIT:
            for path, content in _new_repository().items():
                if content is None:
                    os.mkdir(os.path.join(project.root, path))
                else:
                    (project.root / path).write_bytes(content)
        return project

    def at(self, root):
        """The same user in another folder, such as a clone or a linked worktree."""
        other = Project(root, self.home, self.bin)
        other.today = self.today
        return other

    @property
    def state(self):
        """The folder of the cache, the ledger and the log."""
        if GIT:
            return self.root / ".git/ruledout"
        return self.home / "AppData/Local/ruledout/folders" / fingerprint(str(self.root))

    def link_program(self, path, name=None):
        link = self.bin / (name or Path(path).name)
        if not link.exists():
            link.symlink_to(path)

    @property
    def env(self):
        """Nothing of the machine's own agents, keys or settings is in reach."""
        path = [str(self.bin)]
        if os.name == "nt":
            path += [str(Path(program).parent) for program in (RULEDOUT, GIT) if program]
        inherited = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        identity = {
            f"GIT_{role}_{key}": value
            for role in ("AUTHOR", "COMMITTER")
            for key, value in (
                ("NAME", "Dev"),
                ("EMAIL", "dev@example.com"),
                ("DATE", f"{self.today}T12:00:00Z"),
            )
        }
        return {
            **inherited,
            **identity,
            "PATH": os.pathsep.join(path),
            "HOME": str(self.home),
            "USERPROFILE": str(self.home),
            "APPDATA": str(self.home / "AppData/Roaming"),
            "LOCALAPPDATA": str(self.home / "AppData/Local"),
            "LANG": "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM": "1",
            "RULEDOUT_TODAY": self.today,
            "RULEDOUT_CAPTURE_IDLE": "0",  # so that no capture is left waiting after a test
            **self.extra_env,
        }

    def pass_days(self, days):
        self.today = (date.fromisoformat(self.today) + timedelta(days)).isoformat()

    def call(self, program, *arguments, stdin="", cwd="", env=None, exits=0):
        """`exits=None` accepts any exit code."""
        if program == "sh" and os.name == "nt":
            pytest.skip("needs a POSIX shell")
        done = subprocess.run(
            [*self.wrapper, program, *map(str, arguments)],
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            cwd=self.root / cwd,
            env={**self.env, **(env or {})},
            capture_output=True,
            check=False,
            timeout=300,
        )
        done.stdout, done.stderr = (
            text.decode().replace(os.linesep, "\n") for text in (done.stdout, done.stderr)
        )
        assert "Traceback (most recent call last)" not in done.stderr, done.stderr
        assert exits in (None, done.returncode), f"exit {done.returncode}\n{done.stdout}\n{done.stderr}"
        return done

    def run(self, *arguments, **options):
        return self.call(RULEDOUT, *arguments, **options)

    def python(self, *arguments, **options):
        return self.call(sys.executable, *arguments, **options)

    def json(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options).stdout)

    def git(self, *arguments, **options):
        skip_without_git()
        return self.call(GIT, *arguments, **options).stdout.strip()

    def commit(self, message):
        self.git("add", "--all")
        self.git(*_WITHOUT_UPKEEP, "commit", "--quiet", "--allow-empty", "--message", message)
        return self.git("rev-parse", "HEAD")

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def read(self, path):
        return (self.root / path).read_bytes().decode()

    def record(self, slug, body="## Why\nIt was measured.\n", folder=".decisions", **front_matter):
        """Write a record by hand, which is quicker than `add`. Returns its id."""
        keys = {"created": self.today, **front_matter}
        keys = {"id": f"{keys['created']}-{slug}", "title": slug.replace("-", " ").capitalize(), **keys}
        lines = "".join(f"{key}: {json.dumps(value, ensure_ascii=False)}\n" for key, value in keys.items())
        self.write(f"{folder}/{keys['id']}.md", f"---\n{lines}---\n\n{body}")
        return keys["id"]

    def states(self):
        return {record["id"]: record["state"] for record in self.json("list", "--all")["records"]}


@cache
def _new_repository():
    """Path -> content, or None for a folder, of what git makes for a repository with one commit."""
    with tempfile.TemporaryDirectory() as scratch:
        project = Project.create(Path(scratch), git=False)
        project.git("init", "--quiet", "--initial-branch=main")
        project.commit("Start")
        return {
            str(path.relative_to(project.root)): None if path.is_dir() else path.read_bytes()
            for path in sorted(project.root.rglob("*"))
            if path.suffix != ".sample"
        }
