"""Keep users' text plain, and within a size."""

from ruledout.text.late_regex import late

# Terminal escapes, other control characters, bidirectional overrides and lone surrogates.
_UNPRINTABLE = late(
    "\x1b\\[[0-?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"
)
_BETWEEN_COMMAS = late(r"(?:\{[^{}]*\}|[^,，])+")


def printable(text: str) -> str:
    """Remove what could move a terminal's cursor or reorder its text."""
    return text if text.replace("\n", "").isprintable() else _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def comma_separated(text: str) -> list[str]:
    """Split a text at its commas. One inside a glob's braces does not separate."""
    return [item for part in _BETWEEN_COMMAS.findall(text) if (item := part.strip())]


def runs_in(text: str, marks: str) -> list[str]:
    """Return each unbroken run of letters, digits and the marks."""
    gaps = {ord(each): " " for each in set(text) if not (each.isalnum() or each in marks)}
    return text.translate(gaps).split()


def size(text: str) -> int:
    """Return the length in bytes of UTF-8."""
    return len(text.encode(errors="replace"))


def clip(text: str, limit: int) -> str:
    """Cut a text to at most `limit` bytes, between words where there are any."""
    if size(text) <= limit:
        return text
    head = text.encode(errors="replace")[: max(limit - size("…"), 0)].decode(errors="ignore")
    whole_words = head.rpartition(" ")[0]
    if len(whole_words) > len(head) // 2:
        head = whole_words
    return head.rstrip() + "…"
