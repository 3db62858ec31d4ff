"""Codex's transcripts. Messages come from its events: `response_item` rows mix them with injected text."""

from collections.abc import Iterable, Iterator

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


def _saved_as(pattern: str) -> list[str]:
    return files_under(home("CODEX_HOME", "~/.codex"), f"*sessions/**/{pattern}")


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
    candidates=lambda _folders: ((path, "") for path in _saved_as("rollout-*.jsonl")),
    taken_back=lambda rows, path: rewound(rows, path, _saved_as("rollout-*_*.jsonl"), _is_a_prompt),
    backend="codex",
    provider=provider.provider_of,
    provider_marks=provider.MARKS,
)
