"""OpenCode's conversations. A pointer's one row is followed by a row for each message, made from the database."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime

from ruledout.errors import RuledoutError
from ruledout.hosts.opencode import database, pointers
from ruledout.hosts.opencode.payloads import typed_in
from ruledout.hosts.transcript import (
    Message,
    Opening,
    Provider,
    Reader,
    Row,
    answered,
    row_at,
    rows_at,
    text_at,
    value_at,
)
from ruledout.repo.root import real_path
from ruledout.repo.state import fingerprint

_EDITING_TOOLS = ("write", "edit", "apply_patch")
_VENDORS = {"opencode", "anthropic", "openai", "google", "github-copilot"}


def _opening(row: Row) -> Opening | None:
    if row.get("type") != pointers.ROW_TYPE:
        return None
    return Opening(
        session=text_at(row, "id"), folder=text_at(row, "directory"), kept_in=text_at(row, "database")
    )


def _fetch(opening: Opening) -> bytes:
    """Return the session as JSON Lines. It holds only what stays the same, so that a bookmark holds too."""
    lines = []
    for info, parts in database.messages_of(opening.kept_in, opening.session):
        is_a_summary = info.get("summary") is True
        is_finished = info.get("role") == "user" or value_at(info, "time", "completed")
        if is_finished and not is_a_summary:
            said = [kept for part in parts if (kept := _lasting(part))]
            row = {"role": info.get("role"), "created": value_at(info, "time", "created"), "parts": said}
            lines.append(json.dumps(row) + "\n")
    return "".join(lines).encode()


def _lasting(part: Row) -> Row:
    """Return what is needed of a part, which leaves out reasoning, attached files and the output of tools."""
    if part.get("type") == "text" and not part.get("synthetic"):
        return {key: part[key] for key in ("type", "text", "ignored", "metadata") if key in part}
    state = row_at(part, "state")
    if part.get("tool") == "question":
        questions = [text_at(each, "question") for each in rows_at(state, "input", "questions")]
        return {"type": "question", "questions": questions, "answers": value_at(state, "metadata", "answers")}
    if part.get("tool") in _EDITING_TOOLS and state.get("status") == "completed":
        files = rows_at(state, "metadata", "files") or [row_at(state, "input")]
        return {"type": "edit", "files": [{"path": text_at(file, "filePath")} for file in files]}
    return {}


def _messages(rows: Iterable[Row]) -> Iterator[Message]:
    for row in rows:
        parts = rows_at(row, "parts")
        # A fork gives its messages new ids, but keeps their times.
        message = Message(id=fingerprint(f"{row.get('role')} {row.get('created')}"), time=_time_of(row))
        if row.get("role") == "user":
            yield message.but(text=typed_in(parts), by_user=True)
        elif row.get("role") == "assistant":
            said = "\n\n".join(filter(None, (text_at(part, "text") for part in parts)))
            edited = (text_at(file, "path") for part in parts for file in rows_at(part, "files"))
            yield message.but(text=said, edited=tuple(edited))
            for part in parts:
                yield from _answers(part, message)


def _answers(part: Row, message: Message) -> Iterator[Message]:
    questions, answers = part.get("questions"), part.get("answers")
    if isinstance(questions, list) and isinstance(answers, list):
        for question, answer in zip(questions, answers, strict=False):
            yield from answered(message, str(question), answer)


def _time_of(row: Row) -> str:
    try:
        return datetime.fromtimestamp(row["created"] / 1000, UTC).isoformat()
    except (LookupError, TypeError, ValueError, OverflowError, OSError):
        return ""


def _provider(_rows: Iterable[Row], opening: Opening) -> Provider:
    """Take any provider but OpenCode's own and those of the other agents for one that the user keeps to."""
    used = database.providers_of(opening.kept_in, opening.session) if opening.kept_in else set()
    return Provider(is_the_vendor=used <= _VENDORS)


def _candidates(folders: list[str]) -> Iterator[tuple[str, str]]:
    if not os.path.isfile(pointers.database_path()):
        return
    tops = tuple(map(_as_prefix, folders))
    with suppress(RuledoutError, OSError):  # as with any host's file that is no transcript; a Stop reports it
        for session in database.main_sessions(pointers.database_path()):
            if _as_prefix(session.folder).startswith(tops):
                path = pointers.save(session.id, session.folder)
                os.utime(path, (session.saved_at, session.saved_at))
                yield path, ""


def _as_prefix(folder: str) -> str:
    return os.path.join(os.path.normcase(real_path(folder)), "")


READER = Reader(
    opening=_opening, messages=_messages, candidates=_candidates, fetch=_fetch, provider=_provider
)
