"""Keep users' text plain, and within a size."""

import re

# Terminal escapes, other control characters, bidirectional overrides and lone surrogates.
_UNPRINTABLE = "\x1b\\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def printable(text: str) -> str:
    return text if text.replace("\n", "").isprintable() else re.sub(_UNPRINTABLE, "", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def comma_separated(text: str) -> list[str]:
    """A comma inside a glob's braces does not separate."""
    return [item for part in re.split(r"[,，](?![^{]*\})", text) if (item := part.strip())]


def size(text: str) -> int:
    return len(text.encode(errors="replace"))


def clip(text: str, limit: int) -> str:
    """At most `limit` bytes, cut between words where there are any."""
    if size(text) <= limit:
        return text
    head = text.encode(errors="replace")[: max(limit - size("…"), 0)].decode(errors="ignore")
    whole_words = head.rpartition(" ")[0]
    return (whole_words if len(whole_words) > len(head) // 2 else head).rstrip() + "…"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
