"""Load the lists of words and phrases that ship with the package, by their path inside it."""

from __future__ import annotations

import os
import re
from functools import cache

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PACKAGE = os.path.dirname(os.path.dirname(__file__))


def lines(path: str) -> list[str]:
    """Return a plain list's lines, less blanks and `#` comments. An indented line continues the one above."""
    unwrapped = read(path).replace("\n    ", " ")
    return [line for line in unwrapped.split("\n") if line and not line.startswith("#")]


@cache
def tables(path: str) -> dict[str, Any]:
    """Return a TOML list's tables. Parsing one takes longer than a whole hook, so a hook reads `lines`."""
    import tomllib

    return tomllib.loads(read(path))


def any_of(lists: dict[str, list[str]], name: str) -> str:
    """Return a list of regular expressions as one. In them, `<name>` stands for the list of that name."""
    choices = re.sub(r"(?<!\?P)<([a-z_]+)>", lambda found: any_of(lists, found[1]), "|".join(lists[name]))
    return f"(?:{choices})"


def read(path: str) -> str:
    with open(os.path.join(_PACKAGE, path), encoding="utf-8") as file:
        return file.read()
