"""Gemini CLI's transcripts. They log changes to a history; what they remove is read, unless the user rewound it."""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256

from ruledout.errors import RuledoutError
from ruledout.hosts.gemini.payloads import request_in
from ruledout.hosts.gemini.rewinds import copies_follow, rewound
from ruledout.hosts.transcript import (
    SIGNPOST,
    Message,
    Opening,
    Reader,
    Row,
    answered,
    files_under,
    home,
    json_at,
    row_at,
    rows_at,
    text_at,
    words_at,
)
from ruledout.repo.files import read_text


def _opening(row: Row) -> Opening | None:
    if "projectHash" not in row:
        return None
    return Opening(session=text_at(row, "sessionId"), is_subagent=row.get("kind") == "subagent")


def _messages(rows: Iterable[Row]) -> Iterator[Message]:
    is_copy = False
    for row in _one_by_one(rows):
        if (follow := copies_follow(row)) is not None:
            is_copy = follow
            yield SIGNPOST
        if is_copy:
            continue
        kind = row.get("type")
        text = words_at(row, "displayContent") or words_at(row, "content")
        message = Message(id=text_at(row, "id"), time=text_at(row, "timestamp"))
        if kind == "user" and not any("functionResponse" in part for part in rows_at(row, "content")):
            yield message.but(text=request_in(text), by_user=True)
        elif kind == "gemini":
            yield message.but(text=text)
            for call in rows_at(row, "toolCalls"):
                yield from _done_through(call, message.but(id=text_at(call, "id")))


def _one_by_one(rows: Iterable[Row]) -> Iterator[Row]:
    """Older releases saved one document, with all the messages in it."""
    for row in rows:
        yield from rows_at(row, "messages") or [row]


def _candidates(folders: list[str]) -> Iterable[tuple[str, str]]:
    gemini = home("GEMINI_CLI_HOME", "~")
    for marker in files_under(gemini, ".gemini/tmp/*/.project_root"):
        with suppress(RuledoutError):
            yield from _chats_in(os.path.dirname(marker), read_text(marker).strip())
    for folder in folders:  # older releases named a project by a hash alone
        yield from _chats_in(
            os.path.join(gemini, ".gemini", "tmp", sha256(os.fsencode(folder)).hexdigest()), folder
        )


def _chats_in(project: str, folder: str) -> Iterator[tuple[str, str]]:
    for pattern in ("chats/*.jsonl", "chats/*.json"):
        yield from ((path, folder) for path in files_under(project, pattern))


def _done_through(call: Row, message: Message) -> Iterator[Message]:
    if call.get("name") in ("write_file", "replace"):
        yield message.but(edited=(text_at(call, "args", "file_path"),))
    elif call.get("name") == "ask_user":
        for part in rows_at(call, "result"):
            answers = row_at(json_at(part, "functionResponse", "response", "output"), "answers")
            for number, question in enumerate(rows_at(call, "args", "questions")):
                yield from answered(message, text_at(question, "question"), answers.get(str(number)))


READER = Reader(
    opening=_opening, messages=_messages, candidates=_candidates, taken_back=lambda rows, _path: rewound(rows)
)
