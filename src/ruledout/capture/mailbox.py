"""Pass finished turns from hooks to the background capture, and its news back. On the hook's path."""

import os
import time

from ruledout.repo import consent, journal
from ruledout.repo.config import Config
from ruledout.repo.files import MEGABYTE, read_bytes, write_text
from ruledout.repo.root import Repo
from ruledout.repo.state import fingerprint, shared_dir
from ruledout.struct import Struct
from ruledout.text import quick_json

_MODEL_VARIABLES = ("RULEDOUT_MODEL", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "AWS_PROFILE", "AWS_REGION")
_MODEL_PREFIXES = ("ANTHROPIC_", "CLAUDE_CODE_USE_", "OPENAI_", "CLOUD_ML_")
_SECRET_WORDS = ("KEY", "TOKEN", "SECRET", "HEADERS")


class Stop(Struct):
    """An agent's turn has ended and awaits capture. Each has a file of its own, so that none is lost."""

    file: str
    transcript: str
    root: str
    branch: str
    time: float
    environment: str = ""
    """What `environment()` gave in the session's hook. Empty in a Stop that release 0.1.0 left."""


def is_automatic(repo: Repo, config: Config) -> bool:
    return config.capture != "off" and consent.is_given(repo, consent.CAPTURE)


def state_path(repo: Repo, name: str) -> str:
    return os.path.join(shared_dir(repo), "capture", name)


def environment() -> str:
    """Return a fingerprint of the variables that decide where a model call goes. Sessions differ in them."""
    return fingerprint(repr(sorted(item for item in os.environ.items() if _steers_a_call(item[0]))))


def _steers_a_call(name: str) -> bool:
    if name.startswith(_MODEL_PREFIXES):
        return not any(word in name for word in _SECRET_WORDS)
    return name in _MODEL_VARIABLES


def post_stop(repo: Repo, transcript: str, branch: str) -> None:
    fields = {
        "transcript": transcript,
        "root": repo.root,
        "branch": branch,
        "time": time.time(),
        "environment": environment(),
    }
    write_text(
        os.path.join(state_path(repo, "stops"), f"{os.urandom(8).hex()}.json"), quick_json.dumps(fields)
    )


def waiting_stops(repo: Repo) -> list[Stop]:
    """Return the turns that await capture, oldest first."""
    folder = state_path(repo, "stops")
    names = os.listdir(folder) if os.path.isdir(folder) else []
    stops = []
    for file in (os.path.join(folder, name) for name in names if name.endswith(".json")):
        try:
            stops.append(Stop(file=file, **quick_json.loads(read_bytes(file, MEGABYTE).decode())))
        except (OSError, ValueError):  # another process has just captured it
            continue
    return sorted(stops, key=lambda stop: stop.time)


def post_news(repo: Repo, line: str) -> None:
    journal.append(state_path(repo, "news"), line + "\n")


def take_news(repo: Repo) -> list[str]:
    """Return the lines that the user has not heard yet, and forget them."""
    path = state_path(repo, "news")
    taken = f"{path}.{os.getpid()}"
    try:
        os.replace(path, taken)  # of two hooks that fire at once, one gets it
    except OSError:
        return []
    lines = journal.read_lines(taken)
    os.remove(taken)
    return lines
