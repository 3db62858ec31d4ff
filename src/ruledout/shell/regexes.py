"""Turn the regular expressions of grep and sed into Python's."""

import re

_CLASSES = {"[:space:]": r"\s", "[:digit:]": r"\d", "[:alpha:]": "a-zA-Z", "[:alnum:]": r"a-zA-Z\d"}


def compiled(pattern: str) -> re.Pattern[str] | None:
    """None for a pattern that Python cannot read, or on which it could backtrack for ever."""
    for name, members in _CLASSES.items():
        pattern = pattern.replace(name, members)
    if re.search(r"[+*]\)[+*{]|\[\[", pattern):  # `(a+)+`, or a class that is not in _CLASSES
        return None
    try:
        return re.compile(pattern)
    except (re.error, RecursionError, OverflowError):
        return None


def from_basic_syntax(pattern: str) -> str:
    return re.sub(r"\\.|[|(){}+?]", _from_basic, pattern)


def _from_basic(found: re.Match[str]) -> str:
    """In grep's basic syntax, these signs are plain unless they are escaped."""
    sign = found[0][-1]
    if sign in "<>":
        return r"\b"
    if sign not in "|(){}+?":
        return found[0]
    return sign if len(found[0]) == 2 else f"\\{sign}"
