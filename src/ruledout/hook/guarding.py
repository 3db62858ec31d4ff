"""The guard's door. It runs on every tool call, so it looks for a reason before it imports anything."""

from __future__ import annotations

from ruledout.cache.rule_index import Rejections
from ruledout.hook.session import Session
from ruledout.hosts.events import Event, Reply
from ruledout.memory.memory import Memory

_PROMPT_CHARACTERS = 20_000
_SHORTEST_TELLING_NAME = 8
_DATE_CHARACTERS = len("2026-01-31-")


def on_prompt(event: Event, memory: Memory) -> None:
    """Remember which expired records, and which of our commands, the user has asked for."""
    prompt = event.text[:_PROMPT_CHARACTERS].encode(errors="replace").decode()
    named = memory.db.execute(
        "SELECT file FROM records WHERE state = 'expired' AND (instr(:text, stem)"
        " OR length(id) >= 4 AND instr(:text, id)"
        " OR length(title) >= :least AND instr(:lower, lower(title))"
        " OR length(stem) >= :least + :date AND stem GLOB '????-??-??-*'"
        " AND instr(:text, substr(stem, :date + 1)))",
        {"text": prompt, "lower": prompt.lower(), "least": _SHORTEST_TELLING_NAME, "date": _DATE_CHARACTERS},
    )
    verbs = (rest.lstrip(": ").split(maxsplit=1)[:1] for rest in prompt.lower().split("ruledout")[1:20])
    for name in (*(file for (file,) in named), *(verb[0].strip("`'\".,;:?!)") for verb in verbs if verb)):
        asked_for(event, memory).claim(name)


def asked_for(event: Event, memory: Memory) -> Session:
    """Files and verbs. What the user asks for holds for subagents too."""
    return Session.of(memory.repo, event.session, "\0the user")


def before_tool(event: Event, memory: Memory, session: Session) -> Reply:
    near_records = _is_near_records(event, memory)
    rejections = Rejections(memory.db, memory.load)
    if near_records or any(map(rejections.cued_by, _new_texts(event))):
        from ruledout.hook.stopping import judge

        return judge(event, memory, session, near_records=near_records)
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
    skipped = "\0" if searches or event.globs else f"{memory.config.store}/"
    query = "SELECT 1 FROM records WHERE state = 'expired' AND instr(file, ?) != 1"
    return memory.db.execute(query, (skipped,)).fetchone() is not None
