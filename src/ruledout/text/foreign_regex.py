"""Run a regular expression that somebody else wrote, with a bound on its time."""

from __future__ import annotations

import re
from functools import lru_cache

from ruledout.errors import UnjudgedError
from ruledout.locales.translation import tr

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any

    import regex

    Match = re.Match[str] | regex.Match[str]

_SECONDS = 0.2
_SECONDS_A_CHARACTER = 1e-7
_LONGEST = 2000
_MOST_REPEATS = 10_000
"""`regex` spells out a counted repeat as it compiles, in memory and time that its bound does not cover."""


class ForeignRegex:
    """`^` and `$` hold for each line."""

    def __init__(self, pattern: str, *, ignore_case: bool = False) -> None:
        """Raise ValueError, with the cause, for one that is not in Python's syntax."""
        self._pattern = pattern
        self._compiled = _compile(pattern, ignore_case)

    def matches(self, text: str) -> list[Match]:
        """Return each match. Raises UnjudgedError if that takes too long."""
        if isinstance(self._compiled, re.Pattern):
            return list(self._compiled.finditer(text))
        try:
            return list(self._compiled.finditer(text, timeout=_SECONDS + _SECONDS_A_CHARACTER * len(text)))
        except TimeoutError:
            raise UnjudgedError(
                tr("the regex `{regex}` takes too long on it", regex=self._pattern[:80])
            ) from None


def needed_pieces(pattern: str) -> list[str]:
    """Return texts, one of which every match holds. That is [""] where nothing more is known."""
    try:
        return _needed(vars(re)["_parser"].parse(pattern))  # the standard library has no public parser
    except (re.error, KeyError, RecursionError):
        return [""]


def _needed(sequence: Iterable[tuple[object, Any]]) -> list[str]:
    candidates, run = [], ""
    for operation, argument in sequence:
        name = str(operation)
        if name == "LITERAL" and chr(argument) not in "\r\n":
            run += chr(argument)
            continue
        candidates.append([run])
        run = ""
        if name == "SUBPATTERN":
            candidates.append(_needed(argument[-1]))
        elif name == "BRANCH":
            candidates.append([piece for choice in argument[1] for piece in _needed(choice)])
        elif name.endswith("_REPEAT") and argument[0] > 0:
            candidates.append(_needed(argument[2]))
    return max([*candidates, [run]], key=lambda pieces: min(map(len, pieces)))


@lru_cache(maxsize=1024)
def _compile(pattern: str, ignore_case: bool) -> re.Pattern[str] | regex.Pattern[str]:
    flags = re.MULTILINE | (re.IGNORECASE if ignore_case else 0)
    if len(pattern) > _LONGEST or ("{" in pattern and _repeats_in(pattern) > _MOST_REPEATS):
        raise ValueError(tr("it is too long, or repeats too often"))
    try:
        if not _may_backtrack(pattern):
            return re.compile(pattern, flags)
    except (re.error, RecursionError, OverflowError) as error:
        raise ValueError(str(error)) from None
    import regex

    try:
        return regex.compile(pattern, flags)
    except (regex.error, RecursionError, OverflowError) as error:
        raise ValueError(str(error)) from None


def _repeats_in(pattern: str) -> int:
    """Return at least as many as its counts spell out. Only that of a group can multiply another."""
    counts = [
        (bool(group), max(int(least), 1)) for group, least in re.findall(r"([)}\s])?\{(\d{1,9})", pattern)
    ]
    repeats = max(sum(least for is_of_a_group, least in counts if not is_of_a_group), 1)
    for is_of_a_group, least in counts:
        repeats *= least if is_of_a_group else 1
    return repeats


def _may_backtrack(pattern: str) -> bool:
    """Tell whether it repeats anything or has many choices. Only then is `regex` worth its import."""
    signs = re.sub(r"\\.|\(\?", "", pattern)
    return any(sign in signs for sign in "*+{[") or signs.count("?") + signs.count("(") > 6
