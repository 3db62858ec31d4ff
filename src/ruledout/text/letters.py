"""Reduce a text to what stays the same when it is copied."""

import re
import unicodedata

_WORD = re.compile(r"[^\W_]+")


def letters(text: str) -> str:
    """Return the text without case, accents, spacing or punctuation."""
    return "".join(_WORD.findall(unicodedata.normalize("NFKD", text))).casefold()
