"""Copilot CLI's transcripts."""

from collections.abc import Iterable, Iterator

from ruledout.hosts.events import OUR_MARK
from ruledout.hosts.prompts import typed_words
from ruledout.hosts.transcript import (
    SIGNPOST,
    Message,
    Opening,
    Reader,
    Row,
    answered,
    approved,
    files_under,
    home,
    row_at,
    rows_at,
    text_at,
)

_EDITING_TOOLS = ("create", "edit")


def _opening(row: Row) -> Opening | None:
    if row.get("type") != "session.start":
        return None
    return Opening(
        session=text_at(row, "data", "sessionId"),
        folder=text_at(row, "data", "context", "cwd"),
        branch=text_at(row, "data", "context", "branch"),
    )


def _messages(rows: Iterable[Row]) -> Iterator[Message]:
    hook_reasons = set()  # a stop hook's reason comes back as a user message, with no mark of its own
    for row in rows:
        if row.get("agentId"):
            continue
        kind, data = row.get("type"), row_at(row, "data")
        message = Message(
            id=text_at(row, "id"), time=text_at(row, "timestamp"), text=text_at(data, "content")
        )
        if kind == "hook.end" and (reason := text_at(data, "output", "reason")):
            hook_reasons.add(reason)
            yield SIGNPOST
        elif kind == "user.message" and message.text not in hook_reasons and _is_typed(data):
            yield message.but(text=typed_words(message.text, OUR_MARK), by_user=True)
        elif kind == "assistant.message":
            edits = (call for call in rows_at(data, "toolRequests") if call.get("name") in _EDITING_TOOLS)
            yield message.but(edited=tuple(text_at(call, "arguments", "path") for call in edits))
        elif kind == "human_response.recorded":
            yield from _choice(row_at(data, "response"), message)


def _candidates(folders: list[str]) -> Iterable[tuple[str, str]]:
    return (
        (path, "") for path in files_under(home("COPILOT_HOME", "~/.copilot"), "session-state/*/events.jsonl")
    )


def _is_typed(data: Row) -> bool:
    return text_at(data, "source") in ("", "user")


def _choice(response: Row, message: Message) -> Iterator[Message]:
    if response.get("responseKind") == "ask_user":
        yield from answered(message, text_at(response, "message"), list(row_at(response, "content").values()))
    elif response.get("responseKind") == "exit_plan_mode" and response.get("approved"):
        yield from approved(message, text_at(response, "planContent") or text_at(response, "summary"))


READER = Reader(opening=_opening, messages=_messages, candidates=_candidates)
