"""What every host's transcript becomes, and what a host's reader must provide.

Rows are other programs' private formats, so readers reach into them with `text_at`, `rows_at` and `value_at`,
which give nothing rather than fail when a row has an unexpected shape.
"""

import glob
import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from ruledout.models.choice import Model
from ruledout.repo.files import MEGABYTE
from ruledout.struct import Struct

Row = dict[str, Any]
MAX_LINE_BYTES = 8 * MEGABYTE
APPROVAL = "(approves this plan)"
"""Stands for the user's answer to a plan. It is none of their own words."""


class Message(Struct):
    id: str
    """The same in every copy of the message, such as a fork's."""
    text: str = ""
    by_user: bool = False
    is_answer: bool = False
    """The user picked an option or approved a plan."""
    time: str = ""
    branch: str = ""
    edited: tuple[str, ...] = ()
    is_earlier: bool = False
    """It lies before the bookmark, and is given again as context."""


SIGNPOST = Message(id="")
"""A reader yields this for a row that changes how it reads later ones. Resuming starts with the last such row."""


class Opening(Struct):
    """What the first rows say about the whole conversation."""

    session: str = ""
    folder: str = ""
    branch: str = ""
    is_subagent: bool = False
    """Its "user" is another agent."""
    kept_in: str = ""
    """The database that holds the rows, if the file only points to it."""


class Provider(Struct):
    """Who held a conversation. The defaults say: a gateway, cloud or server that we cannot be sure to reach."""

    is_the_vendor: bool = False
    """As far as can be told, the agent's own vendor."""
    is_the_default: bool = False
    """The agent's CLI reaches it with no flags."""
    model: Model | None = None
    """A model of that same provider."""


class Reader(Struct):
    """What a host's `transcript` module provides."""

    opening: Callable[[Row], Opening | None]
    """Gives None unless the row marks a transcript of this host."""
    messages: Callable[[Iterable[Row]], Iterator[Message]]
    """Yields the user's and the agent's own words, each before it takes the next row."""
    candidates: Callable[[list[str]], Iterable[tuple[str, str]]]
    """Gives the transcripts that may have begun in or under these folders, each with its folder if known."""
    fetch: Callable[[Opening], bytes] | None = None
    """For an opening with `kept_in`: gives the rows, as JSON Lines."""
    taken_back: Callable[[Iterable[Row], str], set[int]] | None = None
    """For a host that keeps the turns that the user rewound: from a file's rows and its path, gives their positions."""
    backend: str = ""
    """The model back end that is this host's own CLI, if we have one."""
    provider: Callable[[Iterable[Row], Opening], Provider] | None = None
    """Says who held a conversation, from the rows that have a `provider_marks`. A `backend` needs it."""
    provider_marks: tuple[str, ...] = ()


def parse_row(line: bytes) -> Row:
    """Parse a line, giving an empty row for whatever is not a JSON object."""
    try:
        try:
            return row_at(msgspec.json.decode(line))
        except msgspec.DecodeError:
            # Slower, but takes a BOM, and the half of an emoji that JavaScript leaves when it cuts a string.
            return row_at(json.loads(line))
    except (ValueError, RecursionError):
        return {}


def value_at(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def text_at(value: object, *keys: str) -> str:
    found = value_at(value, *keys)
    return found if isinstance(found, str) else ""


def row_at(value: object, *keys: str) -> Row:
    found = value_at(value, *keys)
    return found if isinstance(found, dict) else {}


def rows_at(value: object, *keys: str) -> list[Row]:
    found = value_at(value, *keys)
    if not isinstance(found, list):
        return []
    return [item for item in found if isinstance(item, dict)]


def json_at(value: object, *keys: str) -> Row:
    """Return an object that a row holds as a string."""
    return parse_row(text_at(value, *keys).encode(errors="replace"))


def words_at(value: object, *keys: str) -> str:
    """Return content that is either a string or a list of blocks, some with text."""
    blocks = (text_at(block, "text") for block in rows_at(value, *keys) if not block.get("thought"))
    return text_at(value, *keys) or "\n\n".join(filter(None, blocks))


def answered(message: Message, question: str, answer: object) -> Iterator[Message]:
    """Yield a question put through a tool, as the two messages that it amounts to."""
    choices = answer if isinstance(answer, list) else [answer]
    text = ", ".join(str(choice) for choice in choices if choice is not None)
    if text:
        yield message.but(text=question, by_user=False)
        yield message.but(id=message.id + question, text=text, by_user=True, is_answer=True)


def approved(message: Message, plan: str) -> Iterator[Message]:
    return answered(message, plan, APPROVAL)


def dashed(folder: str) -> str:
    """Return the name that hosts give to the folder of a project's transcripts. It cannot be reversed."""
    return re.sub(r"[^A-Za-z0-9]", "-", folder)


def files_under(folder: str, pattern: str) -> list[str]:
    return glob.glob(os.path.join(glob.escape(folder), pattern), recursive=True)


def home(variable: str, default: str) -> str:
    return os.environ.get(variable) or os.path.expanduser(default)
