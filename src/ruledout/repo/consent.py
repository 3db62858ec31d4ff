"""What this user agreed to by running `init` in this clone. Nothing that is committed can set it."""

import os

from ruledout.repo.files import write_text
from ruledout.repo.root import Repo
from ruledout.repo.state import shared_dir

HOOKS = "hooks"
"""Hooks installed for the user may act here."""
SERVER = "server"
"""An MCP server installed for the user may read and add records here."""
CAPTURE = "capture"
"""Conversations may go to a model without asking each time."""
NO_CAPTURE = "no-capture"
"""The user said no, which a later plain `init` must not undo."""


def is_given(repo: Repo, subject: str) -> bool:
    return os.path.exists(_marker(repo, subject))


def give(repo: Repo, subject: str) -> None:
    if not is_given(repo, subject):
        write_text(_marker(repo, subject), "")


def withdraw(repo: Repo, subject: str) -> None:
    if is_given(repo, subject):
        os.remove(_marker(repo, subject))


def _marker(repo: Repo, subject: str) -> str:
    return os.path.join(shared_dir(repo), f"consent-{subject}")
