"""The guard's door. It runs on every tool call, so it looks for a reason before it imports anything."""

from __future__ import annotations

from ruledout.cache import queries
from ruledout.guard.rulebook import Rulebook
from ruledout.hook.session import Session
from ruledout.hosts.events import Event, Reply
from ruledout.memory.memory import Memory
from ruledout.records.record import stem

_PROMPT_CHARACTERS = 20_000
_SHORTEST_TELLING_NAME = 8
_SHORTEST_ID = 4
_DATE_CHARACTERS = len("2026-01-31-")


def on_prompt(event: Event, memory: Memory) -> None:
    """Remember which expired records, and which of our commands, the user has asked for."""
    prompt = event.text[:_PROMPT_CHARACTERS]
    verbs = (rest.lstrip(": ").split(maxsplit=1)[:1] for rest in prompt.lower().split("ruledout")[1:20])
    for name in (
        *_expired_files_named(memory, prompt),
        *(verb[0].strip("`'\".,;:?!)") for verb in verbs if verb),
    ):
        Session.of_the_user(memory.repo, event.session).claim(name)


def before_tool(event: Event, memory: Memory, session: Session) -> Reply:
    near_records = _is_near_records(event, memory)
    rulebook = Rulebook.of_memory(memory)
    if near_records or any(map(rulebook.woken_by_text, _new_texts(event))):
        from ruledout.hook.verdict import verdict_on

        return verdict_on(event, memory, session, rulebook, near_records=near_records)
    return Reply()


def _new_texts(event: Event) -> list[str]:
    # In `printf 'a\nb'`, the second word is not "nb".
    command = [f"{event.command} " + event.command.replace("\\n", " ")] if event.command else []
    return command + [change.after for change in event.changes if change.after]


def _is_near_records(event: Event, memory: Memory) -> bool:
    """Whether the call could print an expired record, or change what is in force."""
    folders = memory.folders()
    names = [folder.rpartition("/")[2] for folder in folders]
    paths = (
        *event.reads,
        *(path for change in event.changes for path in (change.path, change.moved_from or "")),
    )
    if any(name in text for name in names for text in (*paths, event.command, event.command and event.cwd)):
        return True
    if "ruledout" in event.command:
        return True
    # A search from above passes by the store's `.ignore` only if it is not ripgrep's, or has a glob.
    searches = "grep" in event.command or "rg " in event.command
    if not searches and not event.pattern:
        return False
    if searches or event.globs:
        return memory.count("expired") > 0
    return queries.has_expired_outside(memory.db, memory.config.store)


def _expired_files_named(memory: Memory, prompt: str) -> list[str]:
    """Find the expired records that a prompt names: by file, id or title, or by file less its date."""
    lowered = prompt.lower()
    named = []
    for _, record_id, file, title in queries.names(memory.db, ("expired",)):
        name = stem(file)
        undated = name[_DATE_CHARACTERS:] if name[4:_DATE_CHARACTERS:3] == "---" else ""
        if (
            name in prompt
            or (len(record_id) >= _SHORTEST_ID and record_id in prompt)
            or (len(title) >= _SHORTEST_TELLING_NAME and title.lower() in lowered)
            or (len(undated) >= _SHORTEST_TELLING_NAME and undated in prompt)
        ):
            named.append(file)
    return named
