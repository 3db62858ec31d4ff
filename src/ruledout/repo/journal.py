"""Bounded, append-only local files. Writing to one never fails the caller."""

import os
import time

from ruledout.repo.root import Repo
from ruledout.repo.state import shared_dir

_ROTATE_AT_BYTES = 1024 * 1024


def append(path: str, text: str) -> None:
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "ab") as file:  # one appending write, so that writers need no lock
            file.write(text.encode(errors="replace"))
            is_full = file.tell() > _ROTATE_AT_BYTES
        if is_full and os.path.getsize(path) > _ROTATE_AT_BYTES:
            os.replace(path, path + ".old")
    except OSError:
        pass


def read_lines(path: str) -> list[str]:
    """Oldest first."""
    lines: list[str] = []
    for part in (path + ".old", path):
        if os.path.isfile(part):
            with open(part, encoding="utf-8", errors="replace") as file:
                lines += (line.rstrip("\n") for line in file)
    return lines


def log_path(repo: Repo) -> str:
    return os.path.join(shared_dir(repo), "log")


def log(repo: Repo, message: str) -> None:
    """Keep a failure that nobody is there to see."""
    append(log_path(repo), f"{timestamp(time.time())} {message.rstrip()}\n")


def timestamp(seconds: float) -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(seconds))
