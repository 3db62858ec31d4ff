"""The files through which hooks and the background capture talk. On the hook path."""

import json
import os
import time

from ruledout.repo import consent, journal
from ruledout.repo.config import Config
from ruledout.repo.files import write_text
from ruledout.repo.root import Repo
from ruledout.repo.state import shared_dir
from ruledout.struct import Struct


class Stop(Struct):
    """An agent's turn has ended and awaits capture. Each has a file of its own, so that none is lost."""

    file: str
    transcript: str
    root: str
    branch: str
    time: float


def is_automatic(repo: Repo, config: Config) -> bool:
    return config.capture != "off" and consent.is_given(repo, consent.CAPTURE)


def state_path(repo: Repo, name: str) -> str:
    return os.path.join(shared_dir(repo), "capture", name)


def post_stop(repo: Repo, transcript: str, branch: str) -> None:
    fields = {"transcript": transcript, "root": repo.root, "branch": branch, "time": time.time()}
    write_text(os.path.join(state_path(repo, "stops"), f"{os.urandom(8).hex()}.json"), json.dumps(fields))


def waiting_stops(repo: Repo) -> list[Stop]:
    """Oldest first."""
    from pathlib import Path

    stops = []
    for file in Path(state_path(repo, "stops")).glob("*.json"):
        try:
            stops.append(Stop(file=str(file), **json.loads(file.read_bytes())))
        except (OSError, ValueError):
            continue
    return sorted(stops, key=lambda stop: stop.time)


def post_news(repo: Repo, line: str) -> None:
    journal.append(state_path(repo, "news"), line + "\n")


def take_news(repo: Repo) -> list[str]:
    path = state_path(repo, "news")
    taken = f"{path}.{os.getpid()}"
    try:
        os.replace(path, taken)  # of two hooks that fire at once, one gets it
    except OSError:
        return []
    lines = journal.read_lines(taken)
    os.remove(taken)
    return lines
