"""Read the name of a Codex transcript: `rollout-TIME-SESSION.jsonl`, and after each rewind a new one with `_PART`."""

import os

_ID_LENGTH = 36


def session_of(path: str) -> str:
    return _stem(path).partition("_")[0][-_ID_LENGTH:]


def part_of(path: str) -> str:
    """Return "" for a session's first file. A part's id begins with its time, and so sorts by it."""
    return _stem(path).partition("_")[2]


def _stem(path: str) -> str:
    name = os.path.basename(path)
    return name.removesuffix(".jsonl") if name.startswith("rollout-") else ""
