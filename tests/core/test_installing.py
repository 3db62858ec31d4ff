"""Installed outside the checkout, in each way that the README names, it works the same."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = [pytest.mark.tools, pytest.mark.skipif(os.name == "nt", reason="uses POSIX paths")]
ROOT = Path(__file__).parents[2]
LOCK = str(ROOT / "requirements.lock")


def run(*command, **env):
    subprocess.run([sys.executable, "-m", *map(str, command)], env=os.environ | env, check=True)


@pytest.fixture
def clone(project):
    """The files of this checkout, committed or not, in a repository of their own."""
    source = project.at(project.root.parent / "source")
    shutil.copytree(ROOT / "src", source.root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, source.root)
    source.git("init", "--quiet")
    source.commit("Release")
    return source.root


def with_pip(clone, folder):
    run("uv", "build", "--wheel", "--out-dir", folder, clone)
    run("venv", folder)
    run("pip", "--python", folder / "bin/python", "install", "-q", "-c", LOCK, *folder.glob("*.whl"))


def with_pipx(clone, folder):
    places = {
        f"PIPX_{name}": str(folder / part)
        for name, part in (("HOME", "home"), ("BIN_DIR", "bin"), ("MAN_DIR", "man"))
    }
    run("pipx", "install", f"git+{clone.as_uri()}", **places)


def with_uv(clone, folder):
    places = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    run("uv", "tool", "install", "--python", sys.executable, f"git+{clone.as_uri()}", **places)


@pytest.mark.parametrize("install", [with_pip, with_pipx, with_uv])
def test_an_installed_copy_works_the_same(project, clone, tmp_path, install):
    install(clone, tmp_path / "installed")
    shutil.rmtree(clone)
    installed = tmp_path / "installed/bin/ruledout"
    project.write("AGENTS.md", "- Never use jQuery.\n")
    project.write(
        "docs/adr/0001-use-zod.md", "# 1. Use zod\n\n## Status\n\nAccepted\n\n## Decision\n\nzod.\n"
    )
    for command in (["demo"], ["--version"], ["--help"], ["audit"], ["why", "zod"], ["mine", "--dry-run"]):
        assert project.call(installed, *command).stdout == project.run(*command).stdout
    project.call(installed, "report", "--output", "report.html")
    assert "Use zod" in project.read("report.html")
