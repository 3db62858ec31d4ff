"""Match a clause against grammar.toml, which says how a ban is worded."""

import re
from functools import cache
from typing import Any

from ruledout.text import word_lists
from ruledout.text.foreign_regex import needed_pieces

_FILE = "compiler/grammar.toml"
_LONG_LISTS = ("things", "items", "verbs", "opening")


class UnsureError(Exception):
    """Some words may change what the rule means. They are its message."""


def table(name: str) -> dict[str, Any]:
    found: dict[str, Any] = word_lists.tables(_FILE)[name]
    return found


@cache
def pattern(expression: str) -> re.Pattern[str]:
    """Compile an expression in which `<name>` stands for one of the grammar's lists. Letter case is ignored."""
    return re.compile(word_lists.any_of(table("lists") | {"": [expression]}, ""), re.IGNORECASE)


def could_match(frame: str, clause: str) -> bool:
    """Tell whether the clause has the words that a frame needs. Most frames are so spared their slow compiling."""
    lowered = clause.lower()
    return any(piece in lowered for piece in _needed_by(frame))


@cache
def _needed_by(frame: str) -> list[str]:
    lists = table("lists") | {name: [".*"] for name in _LONG_LISTS} | {"": [frame]}
    return [piece.lower() for piece in needed_pieces(word_lists.any_of(lists, ""))]


@cache
def words() -> frozenset[str]:
    """Return the words that the grammar uses. Some are also the names of packages, such as `request`."""
    return frozenset(re.findall("[a-z]{3,}", repr(word_lists.tables(_FILE))))


def is_a(name: str, text: str) -> bool:
    return pattern(f"<{name}>").fullmatch(text) is not None


def opens_with(name: str, text: str) -> bool:
    return pattern(f"<{name}>").match(text) is not None


def has(name: str, text: str) -> bool:
    return pattern(rf"(?<!\w)<{name}>(?!\w)").search(text) is not None
