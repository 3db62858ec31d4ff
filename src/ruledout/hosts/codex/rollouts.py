"""Find Codex's transcripts: `rollout-TIME-SESSION.jsonl`, and `rollout-TIME-SESSION_PART.jsonl` after each rewind."""

import os

from ruledout.hosts.transcript import files_under, home
from ruledout.text.late_regex import late

_NAME = late(r"rollout-.*-(?P<session>[0-9a-f-]{36})(?P<part>(?:_[0-9a-f-]{36})?)\.jsonl")


def all_rollouts() -> list[str]:
    return _named("rollout-*.jsonl")


def later_rollouts(path: str) -> list[str]:
    """Return the files that its session went on in. A part's id begins with its time, and so sorts by it."""
    own = _NAME.fullmatch(os.path.basename(path))
    if not own:
        return []
    parts = _named(f"rollout-*-{own['session']}_*.jsonl")
    return [
        file
        for file in parts
        if (name := _NAME.fullmatch(os.path.basename(file))) and name["part"] > own["part"]
    ]


def _named(pattern: str) -> list[str]:
    return files_under(home("CODEX_HOME", "~/.codex"), f"*sessions/**/{pattern}")
