"""Which model an automatic capture may call, and how often. A repository has no say in either."""

import os

from ruledout.errors import RuledoutError
from ruledout.hosts.registry import reader_of
from ruledout.models.choice import MODEL_VARIABLE, Model, parse_model
from ruledout.repo import clock, journal
from ruledout.repo.files import write_text
from ruledout.repo.state import user_dir

DAILY_CALLS = 50


def users_choice() -> str:
    return os.environ.get(MODEL_VARIABLE, "").strip()


def automatic_model(host: str) -> Model | None:
    if users_choice():
        return parse_model(users_choice(), MODEL_VARIABLE)
    backend = reader_of(host).backend
    model = Model(backend=backend) if backend else None
    return model if model and model.is_available() else None


def calls_today() -> int:
    return journal.read_lines(_path()).count(clock.today())


def spend_a_call() -> None:
    from filelock import FileLock

    os.makedirs(user_dir(), exist_ok=True)
    with FileLock(_path() + ".lock"):
        calls = calls_today()
        if calls >= DAILY_CALLS:
            raise RuledoutError(
                f"All {DAILY_CALLS} automatic model calls of {clock.today()} are used. "
                "The rest waits for tomorrow, or for `ruledout capture`."
            )
        write_text(_path(), f"{clock.today()}\n" * (calls + 1))


def _path() -> str:
    return os.path.join(user_dir(), "capture-calls")
