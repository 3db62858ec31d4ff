"""Codex's transcripts. Messages come from its events: `response_item` rows mix them with injected text."""

import os
from collections.abc import Iterable, Iterator
from functools import lru_cache
from time import monotonic

from ruledout.hosts.codex import provider
from ruledout.hosts.codex.payloads import request_in
from ruledout.hosts.codex.rewinds import rewound
from ruledout.hosts.transcript import (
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
    value_at,
    words_at,
)


def _opening(row: Row) -> Opening | None:
    if row.get("type") != "session_meta":
        return None
    meta = row_at(row, "payload")
    return Opening(
        session=text_at(meta, "id"),
        folder=text_at(meta, "cwd"),
        branch=text_at(meta, "git", "branch"),
        is_subagent=meta.get("thread_source") == "subagent" or "subagent" in row_at(meta, "source"),
    )


def _messages(rows: Iterable[Row]) -> Iterator[Message]:
    questions: dict[str, list[Row]] = {}
    for row in rows:
        payload, time = row_at(row, "payload"), text_at(row, "timestamp")
        call = text_at(payload, "call_id")
        if row.get("type") == "event_msg":
            yield from _said(payload, time)
        elif payload.get("name") == "request_user_input":
            questions[call] = rows_at(json_at(payload, "arguments"), "questions")
        elif call in questions:
            answers = row_at(json_at(payload, "output"), "answers")
            for question in questions.pop(call):
                if not question.get("isSecret"):
                    answer = value_at(answers, text_at(question, "id"), "answers")
                    yield from answered(Message(id=call, time=time), text_at(question, "question"), answer)


def _home() -> str:
    return home("CODEX_HOME", "~/.codex")


def _parts_saved_with(path: str) -> list[str]:
    """Return the files that rewinds began, in the same Codex folder, which may be a copy from elsewhere."""
    above, is_in_sessions, _ = path.rpartition(f"sessions{os.sep}")
    return _parts_in(os.path.dirname(above) if is_in_sessions else _home(), int(monotonic()))


@lru_cache(maxsize=1)
def _parts_in(codex: str, _second: int) -> list[str]:
    """Search once a second at most, since a backfill asks for each of thousands of transcripts."""
    return files_under(codex, "*sessions/**/rollout-*_*.jsonl")


def _said(event: Row, time: str) -> Iterator[Message]:
    # Older files have the message on the event itself.
    item = row_at(event, "item") if event.get("type") == "item_completed" else event
    kind = item.get("type")
    message = Message(id=text_at(item, "id") or time, time=time)
    text = words_at(item, "content") or text_at(item, "message")
    if kind in ("UserMessage", "user_message"):
        yield message.but(text=request_in(text), by_user=True)
    elif kind in ("AgentMessage", "agent_message"):
        yield message.but(text=text)
    elif kind == "FileChange":
        yield message.but(edited=tuple(row_at(item, "changes")))


def _is_a_prompt(row: Row) -> bool:
    return row.get("type") == "event_msg" and any(each.by_user for each in _said(row_at(row, "payload"), ""))


READER = Reader(
    opening=_opening,
    messages=_messages,
    candidates=lambda _folders: ((path, "") for path in files_under(_home(), "*sessions/**/rollout-*.jsonl")),
    taken_back=lambda rows, path: rewound(rows, path, _parts_saved_with(path), _is_a_prompt),
    backend="codex",
    provider=provider.provider_of,
    provider_marks=provider.MARKS,
)
