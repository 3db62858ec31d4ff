"""Write a command for a person to copy. Double quotes hold in sh, PowerShell and cmd; single ones not in cmd."""

import re
import shlex

_NEEDS_NONE = re.compile(r"[\w@+=:./-]+")
_ACTS_IN_DOUBLE_QUOTES = re.compile(r'["$`\\!]')


def quoted(word: str) -> str:
    if _NEEDS_NONE.fullmatch(word):
        return word
    return shlex.quote(word) if _ACTS_IN_DOUBLE_QUOTES.search(word) else f'"{word}"'


def split_by_cmd(arguments: list[str]) -> str:
    """Return a text in single quotes that has arrived as several arguments, as cmd passes it, or ""."""
    opening = None
    for position, argument in enumerate(arguments):
        if " " in argument:  # so the shell has kept a quotation whole
            opening = None
        elif opening is not None and argument.endswith("'"):
            return " ".join(arguments[opening : position + 1])
        elif re.fullmatch(r"(--[\w-]+=)?'[^']+", argument):
            opening = position
    return ""
