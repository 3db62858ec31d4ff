"""What automatic capture does here, and why it is failing if it is."""

import os
from contextlib import suppress

from ruledout.capture import allowance, mailbox
from ruledout.hosts.conversations import READERS
from ruledout.hosts.registry import wiring_of
from ruledout.repo import journal
from ruledout.repo.config import Config
from ruledout.repo.files import write_text
from ruledout.repo.root import Repo
from ruledout.text.plain import one_line


def describe(repo: Repo, config: Config) -> list[str]:
    """Sentences for `init` and `doctor`: whether it is on, what it sends where, and how to turn it off."""
    if config.capture == "off":
        return ['Capture is off: the config says `capture = "off"`.']
    if not mailbox.is_automatic(repo, config):
        return ["Capture is off for you in this clone. `ruledout init --capture` turns it on."]
    destination = "the inbox, for review" if config.capture == "review" else "uncommitted records"
    return [
        f"Capture is on: after each agent turn, what was decided goes into {destination}.",
        _what_is_sent(),
        "Turn it off with `ruledout init --no-capture`.",
    ]


def failure(repo: Repo) -> str:
    """Why some turns are still not captured. Empty when all is well."""
    return " ".join(journal.read_lines(_path(repo)))


def note_failure(repo: Repo, message: str) -> None:
    """The user hears of each failure once, not at every prompt."""
    message = one_line(message)
    if message != failure(repo):
        mailbox.post_news(repo, f"ruledout could not capture. {message}")
        write_text(_path(repo), message)


def clear_failure(repo: Repo) -> None:
    with suppress(FileNotFoundError):
        os.remove(_path(repo))


def _what_is_sent() -> str:
    choice = allowance.users_choice()
    if choice.lower() == "none":
        return "Nothing goes to a model (RULEDOUT_MODEL is none): your plain rejections become proposals."
    own = [
        f"`{reader.backend}` for {wiring_of(host).title}"
        for host, reader in READERS.items()
        if reader.backend
    ]
    receiver = (
        f"{choice} (RULEDOUT_MODEL)" if choice else f"{', '.join(own)}, and to no model for other agents"
    )
    return (
        f"The words of a turn that seems to decide something go, with secrets removed, to {receiver}. "
        f"At most {allowance.DAILY_CALLS} calls a day; {allowance.calls_today()} so far today."
    )


def _path(repo: Repo) -> str:
    return mailbox.state_path(repo, "failure")
