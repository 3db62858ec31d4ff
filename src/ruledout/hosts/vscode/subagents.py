"""Tell a subagent's brief from a person's prompt. VS Code gives both to hooks, and logs both, as the user's."""

from __future__ import annotations

import os

from ruledout.hosts.payload import Json, decoded, fields_in, text_in
from ruledout.repo.files import MEGABYTE

_TOOL = "runSubagent"
_RECENT_BYTES = MEGABYTE


def briefs_in(row: Json) -> list[str]:
    """Return the briefs that one row of a transcript hands to subagents."""
    calls = fields_in(row, "data").get("toolRequests")
    if not isinstance(calls, list):
        return []
    delegations = (call for call in calls if isinstance(call, dict) and call.get("name") == _TOOL)
    return [text_in(fields_in(call, "arguments"), "prompt").strip() for call in delegations]


def is_a_brief(prompt: str, transcript: str) -> bool:
    """Tell whether the agent has lately given this very text to a subagent."""
    if not os.path.isfile(transcript):
        return False
    try:
        with open(transcript, "rb") as file:
            file.seek(max(os.path.getsize(transcript) - _RECENT_BYTES, 0))
            lines = file.read().decode(errors="replace").split("\n")
    except OSError:
        return False
    rows = (decoded(line) for line in lines if _TOOL in line)
    return any(prompt.strip() in briefs_in(row) for row in rows if isinstance(row, dict))
