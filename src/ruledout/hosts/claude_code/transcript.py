"""Claude Code's transcripts."""

from collections.abc import Iterable, Iterator

from ruledout.hosts.claude_code import provider
from ruledout.hosts.prompts import typed_words
from ruledout.hosts.transcript import (
    Message,
    Opening,
    Reader,
    Row,
    answered,
    approved,
    dashed,
    files_under,
    home,
    row_at,
    rows_at,
    text_at,
    words_at,
)

_NOT_SAID = ("isSidechain", "isMeta", "isCompactSummary", "isApiErrorMessage")
_REFUSAL = "The user doesn't want to proceed with this tool use."
_FEEDBACK = "To tell you how to proceed, the user said:"
_LONGEST_FOLDER_NAME = 200


def _opening(row: Row) -> Opening | None:
    if row.get("type") not in ("user", "assistant") or not row_at(row, "message"):
        return None
    return Opening(session=text_at(row, "sessionId"), folder=text_at(row, "cwd"))


def _messages(rows: Iterable[Row]) -> Iterator[Message]:
    for row in rows:
        kind = row.get("type")
        if kind not in ("user", "assistant", "attachment") or any(map(row.get, _NOT_SAID)):
            continue
        message = Message(
            id=text_at(row, "uuid"), time=text_at(row, "timestamp"), branch=text_at(row, "gitBranch")
        )
        if kind == "assistant":
            yield message.but(text=words_at(row, "message", "content"), edited=_edited(row))
        elif kind == "user" and _is_human(row):
            yield from _choices(row, message)
            yield message.but(text=typed_words(words_at(row, "message", "content")), by_user=True)
        elif _is_typed_mid_turn(row_at(row, "attachment")):
            yield message.but(text=typed_words(words_at(row, "attachment", "prompt")), by_user=True)


def _candidates(folders: list[str]) -> Iterable[tuple[str, str]]:
    claude = home("CLAUDE_CONFIG_DIR", "~/.claude")
    for folder in folders:
        for path in files_under(claude, f"projects/{dashed(folder)[:_LONGEST_FOLDER_NAME]}*/*.jsonl"):
            yield path, ""


def _is_human(row: Row) -> bool:
    return text_at(row, "origin", "kind") in ("", "human")


def _is_typed_mid_turn(attachment: Row) -> bool:
    is_prompt = attachment.get("type") == "queued_command" and not attachment.get("isMeta")
    return is_prompt and _is_human(attachment)


def _choices(row: Row, message: Message) -> Iterator[Message]:
    """Yield what the user said through a tool. Only fields that the host sets count: a tool can print anything."""
    result = row_at(row, "toolUseResult")
    for question in rows_at(result, "questions"):
        asked = text_at(question, "question")
        options = [
            f"- {text_at(o, 'label')}: {text_at(o, 'description')}" for o in rows_at(question, "options")
        ]
        yield from answered(message, "\n".join([asked, *options]), row_at(result, "answers").get(asked))
    if text_at(result, "plan") and result.get("isAgent") is False:
        yield from approved(message, result["plan"])
    if row.get("toolDenialKind") == "user-rejected":
        for block in rows_at(row, "message", "content"):
            refusal = words_at(block, "content")
            if refusal.startswith(_REFUSAL):
                feedback = refusal.partition(_FEEDBACK)[2].partition("\n\nNote: The user")[0]
                yield message.but(text=feedback, by_user=True)


def _edited(row: Row) -> tuple[str, ...]:
    calls = (block for block in rows_at(row, "message", "content") if block.get("name") in ("Edit", "Write"))
    return tuple(text_at(call, "input", "file_path") for call in calls)


READER = Reader(
    opening=_opening,
    messages=_messages,
    candidates=_candidates,
    backend="claude",
    provider=provider.provider_of,
    provider_marks=provider.MARKS,
)
