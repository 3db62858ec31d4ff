"""Claude Code's transcripts."""

from collections.abc import Iterable, Iterator

from ruledout.hosts.claude_code import provider
from ruledout.hosts.claude_code.rewinds import rewound
from ruledout.hosts.prompts import typed_words
from ruledout.hosts.transcript import (
    SIGNPOST,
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
_PLAN_OPENING = "Implement the following plan:"
_PLAN_CLOSING = "If you need specific details from before exiting plan mode"
_PLAN_FEEDBACK = "User feedback on this plan:"
_FIRST_WITH_ATTACHMENTS = (2, 1, 100)
_LONGEST_FOLDER_NAME = 200


def _opening(row: Row) -> Opening | None:
    if row.get("type") not in ("user", "assistant") or not row_at(row, "message"):
        return None
    return Opening(session=text_at(row, "sessionId"), folder=text_at(row, "cwd"))


def _messages(rows: Iterable[Row]) -> Iterator[Message]:
    queued: list[Message] = []
    last: Row = {}
    for row in rows:
        kind = row.get("type")
        message = Message(
            id=text_at(row, "uuid"), time=text_at(row, "timestamp"), branch=text_at(row, "gitBranch")
        )
        if kind == "queue-operation" and _saves_no_attachments(last):
            yield from _through_the_queue(row, message.but(branch=text_at(last, "gitBranch")), queued)
        if kind not in ("user", "assistant", "attachment") or any(map(row.get, _NOT_SAID)):
            continue
        last = row
        if kind == "assistant":
            yield message.but(text=words_at(row, "message", "content"), edited=_edited(row))
        elif kind == "user" and _is_human(row):
            yield from _choices(row, message)
            yield from _typed(row, message)
        elif _is_typed_mid_turn(row_at(row, "attachment")):
            yield message.but(text=typed_words(words_at(row, "attachment", "prompt")), by_user=True)


def _typed(row: Row, message: Message) -> Iterator[Message]:
    """A plan that is approved "with a clear context" opens a new conversation, as if it had been typed."""
    text = typed_words(words_at(row, "message", "content"))
    if "planContent" in row or (text.startswith(_PLAN_OPENING) and _PLAN_CLOSING in text):
        plan = text_at(row, "planContent") or text.removeprefix(_PLAN_OPENING).partition(_PLAN_CLOSING)[0]
        yield from approved(message, plan.strip())
        text = text.partition(_PLAN_CLOSING)[2].partition(_PLAN_FEEDBACK)[2].strip()
    yield message.but(text=text, by_user=True)


def _saves_no_attachments(row: Row) -> bool:
    """Tell whether the row is from a release in which a message typed mid-turn is only in the queue's log."""
    version = text_at(row, "version").split(".")
    return all(map(str.isdecimal, version)) and tuple(map(int, version)) < _FIRST_WITH_ATTACHMENTS


def _through_the_queue(row: Row, message: Message, queued: list[Message]) -> Iterator[Message]:
    """`remove` hands a message to the agent mid-turn. After `dequeue` it is a prompt, and `popAll` takes it back."""
    operation = row.get("operation")
    if operation == "enqueue":
        text = typed_words(words_at(row, "content"))
        queued.append(message.but(id=message.time, text="" if text.startswith("/") else text, by_user=True))
        yield SIGNPOST
    elif operation == "remove" and queued:
        yield queued.pop(0)
    else:
        del queued[: 1 if operation == "dequeue" else None]
    if not queued:
        yield SIGNPOST


def _is_a_prompt(row: Row) -> bool:
    is_the_users = row.get("type") == "user" and not any(map(row.get, _NOT_SAID)) and _is_human(row)
    return is_the_users and bool(typed_words(words_at(row, "message", "content")))


def _candidates(folders: list[str]) -> Iterable[tuple[str, str]]:
    claude = home("CLAUDE_CONFIG_DIR", "~/.claude")
    for folder in folders:
        for path in files_under(claude, f"projects/{dashed(folder)[:_LONGEST_FOLDER_NAME]}*/*.jsonl"):
            yield path, ""


def _is_human(row: Row) -> bool:
    """A prompt from a program, as under `claude -p`, has no origin. An editor that drives it gives one."""
    origin = text_at(row, "origin", "kind")
    return origin == "human" or (not origin and row.get("promptSource") != "sdk")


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
    # Before 2.1.100 there was no kind. A tool's own failure begins with its exit code or a tag.
    is_refused = text_at(row, "toolUseResult").startswith(f"Error: {_REFUSAL}")
    if row.get("toolDenialKind") == "user-rejected" or (is_refused and "toolDenialKind" not in row):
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
    taken_back=lambda rows, _path: rewound(rows, _is_a_prompt),
    backend="claude",
    provider=provider.provider_of,
    provider_marks=provider.MARKS,
)
