"""Turn the regular expressions of grep and sed into Python's."""

import re

_CLASSES = {"[:space:]": r"\s", "[:digit:]": r"\d", "[:alpha:]": "a-zA-Z", "[:alnum:]": r"a-zA-Z\d"}


def in_python(pattern: str, *, is_extended: bool) -> str:
    for name, members in _CLASSES.items():
        pattern = pattern.replace(name, members)
    return pattern if is_extended else re.sub(r"\\.|[|(){}+?]", _from_basic, pattern)


def _from_basic(found: re.Match[str]) -> str:
    """Swap the meanings of a sign and its escape: in the basic syntax, `(` is plain and `\\(` is a group."""
    sign = found[0][-1]
    if sign in "<>":
        return r"\b"
    if sign not in "|(){}+?":
        return found[0]
    return sign if len(found[0]) == 2 else f"\\{sign}"
