"""Pass finished turns from hooks to the background capture, and its news back. On the hook's path."""

from __future__ import annotations

import os
import time

from ruledout.repo import consent, journal
from ruledout.repo.config import Config
from ruledout.repo.files import MEGABYTE, read_bytes, remove_file
from ruledout.repo.root import Repo, checked_out_branch
from ruledout.repo.state import fingerprint, shared_dir
from ruledout.struct import Struct
from ruledout.text import quick_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

_MODEL_VARIABLES = ("RULEDOUT_MODEL", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "AWS_PROFILE", "AWS_REGION")
_MODEL_PREFIXES = ("ANTHROPIC_", "CLAUDE_CODE_USE_", "OPENAI_", "CLOUD_ML_")
_SECRET_WORDS = ("KEY", "TOKEN", "SECRET", "HEADERS")
_NAMES_A_MODEL = "_MODEL"


class Stop(Struct):
    """A conversation has talk that awaits capture. Each has a file of its own, so that none is lost."""

    file: str
    transcript: str
    root: str
    branch: str
    time: float
    environment: str = ""
    """What `environment()` gave in the session's hook. Empty in a Stop that release 0.1.0 left."""
    session: str = ""
    is_due: bool = True
    """Otherwise the conversation may go on, and is read once it has been idle."""
    is_mid_turn: bool = False


def is_automatic(repo: Repo, config: Config) -> bool:
    return config.capture != "off" and consent.is_given(repo, consent.CAPTURE)


def state_path(repo: Repo, name: str) -> str:
    return os.path.join(shared_dir(repo), "capture", name)


def environment() -> str:
    """Return a fingerprint of the variables that decide where a model call goes. Sessions differ in them."""
    return fingerprint(repr(sorted(item for item in os.environ.items() if _steers_a_call(item[0]))))


def _steers_a_call(name: str) -> bool:
    if name.startswith(_MODEL_PREFIXES):
        return not any(word in name for word in (*_SECRET_WORDS, _NAMES_A_MODEL))
    return name in _MODEL_VARIABLES


def post_stop(repo: Repo, transcript: str, session: str, *, is_mid_turn: bool) -> None:
    """Note that a turn has ended, and on which branch, or that one has begun."""
    fields = {
        "transcript": transcript,
        "root": repo.root,
        "session": session,
        "branch": "" if is_mid_turn else checked_out_branch(repo) or "",
        "time": time.time(),
        "environment": environment(),
        "is_due": False,
        "is_mid_turn": is_mid_turn,
    }
    _post(repo, fields)


def make_due(repo: Repo, session: str | None = None) -> bool:
    """Have the talk of one session, or of all, read now. Return whether any is waiting."""
    latest = {
        (stop.transcript, stop.environment): stop
        for stop in waiting_stops(repo)
        if session in (None, stop.session)
    }
    for stop in latest.values():
        if not stop.is_due:
            fields = vars(stop) | {"time": time.time(), "is_due": True, "branch": ""}
            _post(repo, {name: value for name, value in fields.items() if name != "file"})
    return bool(latest)


def _post(repo: Repo, fields: Mapping[str, object]) -> None:
    """Write without waiting for the disk, since a prompt waits for this."""
    file = os.path.join(state_path(repo, "stops"), f"{os.urandom(8).hex()}.json")
    os.makedirs(os.path.dirname(file), exist_ok=True)
    with open(f"{file}.new", "wb") as draft:
        draft.write(quick_json.dumps(fields).encode())
    os.replace(f"{file}.new", file)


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
    remove_file(taken)
    return lines
