"""Say what automatic capture does here, and why it is failing if it is."""

import os
from contextlib import suppress

from ruledout.capture import daily_limit, mailbox, providers
from ruledout.hosts.conversations import READERS
from ruledout.hosts.registry import wiring_of
from ruledout.locales.translation import tr
from ruledout.repo import journal
from ruledout.repo.config import Config
from ruledout.repo.files import write_text
from ruledout.repo.root import Repo
from ruledout.repo.state import fingerprint
from ruledout.text.plain import one_line


def describe(repo: Repo, config: Config) -> list[str]:
    """Return sentences for `init` and `doctor`: whether it is on, what goes where, and how to turn it off."""
    if config.capture == "off":
        return [tr('Capture is off: the config says `capture = "off"`.')]
    if not mailbox.is_automatic(repo, config):
        return [tr("Capture is off for you in this clone. `ruledout init --capture` turns it on.")]
    if config.capture == "review":
        opening = tr(
            "Capture is on: when a conversation pauses or ends, what was decided goes into the inbox, for review."
        )
    else:
        opening = tr(
            "Capture is on: when a conversation pauses or ends, what was decided goes into uncommitted records."
        )
    return [opening, _what_is_sent(), tr("Turn it off with `ruledout init --no-capture`.")]


def failure(repo: Repo) -> str:
    """Return why some turns are still not captured. Empty when all is well."""
    return " ".join(journal.read_lines(_path(repo)))


def note_failure(repo: Repo, message: str) -> None:
    """Keep a failure for `doctor`, and tell the user of it once, not at every prompt."""
    message = one_line(message)
    if message != failure(repo):
        mailbox.post_news(repo, tr("ruledout could not capture. {cause}", cause=message))
        write_text(_path(repo), message)


def tell_once(repo: Repo, news: str) -> None:
    """Tell the user something that stays true, once in this clone."""
    marker = mailbox.state_path(repo, f"told-{fingerprint(news)}")
    if not os.path.exists(marker):
        mailbox.post_news(repo, news)
        write_text(marker, "")


def clear_failure(repo: Repo) -> None:
    with suppress(FileNotFoundError):
        os.remove(_path(repo))


def _what_is_sent() -> str:
    choice = providers.users_choice()
    if choice.lower() == "none":
        return tr(
            "Nothing goes to a model (RULEDOUT_MODEL is none): only your plain rules are found, as proposals."
        )
    if choice:
        receiver = tr(
            "Your words and the agent's go, with secrets removed, to {model} (RULEDOUT_MODEL).",
            model=choice,
        )
    else:
        own_clis = [
            tr("`{program}` for {host}", program=reader.backend, host=wiring_of(host).title)
            for host, reader in READERS.items()
            if reader.backend
        ]
        receiver = tr(
            "Your words and the agent's go, with secrets removed, to {programs}, "
            "and to no model for other agents. They stay with the provider that held the conversation.",
            programs=", ".join(own_clis),
        )
    limit = tr(
        "Expect about one call, of some 5,000 tokens, for every three turns. "
        "At most {limit} calls a day; {number} so far today.",
        limit=daily_limit.DAILY_CALLS,
        number=daily_limit.calls_today(),
    )
    return f"{receiver} {limit}"


def _path(repo: Repo) -> str:
    return mailbox.state_path(repo, "failure")
