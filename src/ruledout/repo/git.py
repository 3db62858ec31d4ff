"""Run git, with output that does not depend on the user's settings."""

import os
import subprocess

from ruledout.errors import RuledoutError
from ruledout.repo.root import Repo

_SETTINGS = (
    "core.quotePath=false",
    "color.ui=false",
    "log.showSignature=false",
    "i18n.logOutputEncoding=UTF-8",
    "core.fsmonitor=false",
)


class GitError(RuledoutError):
    pass


def command(repo: Repo, *arguments: str) -> list[str]:
    """For callers that stream. Put `--end-of-options` before a ref from outside, and `--` before paths."""
    settings = [part for setting in _SETTINGS for part in ("-c", setting)]
    return ["git", "-C", repo.root, "--literal-pathspecs", "--no-optional-locks", *settings, *arguments]


def run_bytes(repo: Repo, *arguments: str, stdin: bytes = b"") -> bytes:
    try:
        done = subprocess.run(command(repo, *arguments), input=stdin, capture_output=True, check=False)
    except FileNotFoundError:
        raise GitError("git is not on PATH. Install it and try again.") from None
    if done.returncode:
        raise GitError(f"git {arguments[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def run(repo: Repo, *arguments: str) -> str:
    return run_bytes(repo, *arguments).decode(errors="replace")


def ask(repo: Repo, *arguments: str) -> str:
    """For questions that may have no answer: empty outside git, before the first commit, and the like."""
    try:
        return run(repo, *arguments).rstrip("\n")
    except GitError:
        return ""


def current_branch(repo: Repo) -> str:
    """Empty on a detached HEAD."""
    return ask(repo, "branch", "--show-current")


def list_files(repo: Repo) -> list[str]:
    """Every file from the root that git tracks or does not ignore; outside git, every visible one."""
    if repo.git_dir:
        listed = ask(repo, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
        return sorted({name for name in listed.split("\0") if name})
    found: list[str] = []
    for folder, children, names in os.walk(repo.root):
        children[:] = [child for child in children if not child.startswith(".") and child != "node_modules"]
        prefix = folder[len(repo.root) + 1 :].replace(os.sep, "/")
        found += (f"{prefix}/{name}" if prefix else name for name in names)
    return sorted(found)
