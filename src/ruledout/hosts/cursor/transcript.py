"""Cursor's transcripts. Their rows have no ids and name no project, and the file may be rewritten."""

import os
import re
from collections.abc import Iterable, Iterator

from ruledout.hosts.events import OUR_MARK
from ruledout.hosts.prompts import typed_words
from ruledout.hosts.transcript import (
    Message,
    Opening,
    Reader,
    Row,
    dashed,
    files_under,
    rows_at,
    text_at,
    words_at,
)
from ruledout.repo.state import fingerprint


def _opening(row: Row) -> Opening | None:
    is_message = row.get("role") in ("user", "assistant") and "message" in row and "type" not in row
    return Opening() if is_message else None


def _messages(rows: Iterable[Row]) -> Iterator[Message]:
    prompt = Message(id="")
    for row in rows:
        text = words_at(row, "message", "content")
        if row.get("role") == "user" and "<user_query>" in text:
            # The text holds the time, so only the copy that compaction writes gets the same id.
            time = _inside(text, "timestamp").partition("(")[0]
            typed = typed_words(_inside(text, "user_query"), OUR_MARK)
            prompt = Message(id=fingerprint(text), time=time, text=typed, by_user=True)
            yield prompt
        elif row.get("role") == "assistant":
            said = text.rstrip().removesuffix("[REDACTED]")
            yield prompt.but(text=said, by_user=False, edited=_edited(row))


def _candidates(folders: list[str]) -> Iterable[tuple[str, str]]:
    projects = os.path.expanduser("~/.cursor/projects")
    for project in files_under(projects, "*"):
        for top in folders:
            if folder := _folder_named(_slug(os.path.basename(project)), top):
                yield from ((path, folder) for path in files_under(project, "agent-transcripts/*/*.jsonl"))


def _folder_named(slug: str, folder: str) -> str:
    """Return the folder or subfolder that has this slug, if any.

    `shop/api` and its neighbour `shop-api` have one slug, so a subfolder counts only when it exists.
    """
    if slug == _slug(folder):
        return folder
    if not slug.startswith(_slug(folder) + "-"):
        return ""
    children = (child for child in files_under(folder, "*") if _slug(child) != _slug(folder))
    return next(filter(None, (_folder_named(slug, child) for child in children)), "")


def _slug(folder: str) -> str:
    return re.sub("-+", "-", dashed(folder)).strip("-").lower()


def _inside(text: str, tag: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]


def _edited(row: Row) -> tuple[str, ...]:
    calls = (
        block for block in rows_at(row, "message", "content") if block.get("name") in ("Write", "StrReplace")
    )
    return tuple(text_at(call, "input", "path") for call in calls)


READER = Reader(opening=_opening, messages=_messages, candidates=_candidates)
