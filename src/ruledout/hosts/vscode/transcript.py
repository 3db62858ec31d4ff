"""The transcripts that VS Code writes while any hook is installed. They name no project: their folder does."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress

from ruledout.hosts.prompts import typed_words
from ruledout.hosts.transcript import (
    SIGNPOST,
    Message,
    Opening,
    Reader,
    Row,
    files_under,
    json_at,
    parse_row,
    rows_at,
    text_at,
)
from ruledout.hosts.vscode.subagents import briefs_in
from ruledout.hosts.vscode.wiring import users_file
from ruledout.repo.files import MEGABYTE, read_bytes
from ruledout.repo.uris import path_of

_EDITING_TOOLS = (
    "create_file",
    "replace_string_in_file",
    "multi_replace_string_in_file",
    "insert_edit_into_file",
)


def _opening(row: Row) -> Opening | None:
    if row.get("type") != "session.start" or not text_at(row, "data", "vscodeVersion"):
        return None
    return Opening(session=text_at(row, "data", "sessionId"), folder=text_at(row, "data", "context", "cwd"))


def _messages(rows: Iterable[Row]) -> Iterator[Message]:
    briefs: list[str] = []
    for row in rows:
        message = Message(
            id=text_at(row, "id"), time=text_at(row, "timestamp"), text=text_at(row, "data", "content")
        )
        if row.get("type") == "user.message" and message.text.strip() not in briefs:
            yield message.but(text=typed_words(message.text), by_user=True)
        elif row.get("type") == "assistant.message":
            if handed_out := briefs_in(row):
                briefs = handed_out
                yield SIGNPOST
            yield message.but(edited=tuple(_edited(row)))


def _edited(row: Row) -> Iterator[str]:
    for call in rows_at(row, "data", "toolRequests"):
        if call.get("name") in _EDITING_TOOLS:
            arguments = json_at(call, "arguments")
            yield from (
                text_at(edit, "filePath") for edit in rows_at(arguments, "replacements") or [arguments]
            )


def _candidates(folders: list[str]) -> Iterator[tuple[str, str]]:
    for workspace in files_under(users_file("workspaceStorage"), "*"):
        paths = files_under(workspace, "*[Cc]opilot-chat/transcripts/*.jsonl")
        if paths and (folder := _folder_of(workspace)):
            yield from ((path, folder) for path in paths)


def _folder_of(workspace: str) -> str:
    """Return the folder that the window had open. Empty for several, and for one on another machine."""
    with suppress(OSError, ValueError):
        uri = text_at(parse_row(read_bytes(os.path.join(workspace, "workspace.json"), MEGABYTE)), "folder")
        if uri.startswith("file:"):
            return path_of(uri)
    return ""


READER = Reader(opening=_opening, messages=_messages, candidates=_candidates)
