"""Ask a model what a passage decided."""

import json

import msgspec

from ruledout.capture.finding import Finding
from ruledout.capture.passages import Passage
from ruledout.hosts.transcript import Message
from ruledout.locales.translation import language_name
from ruledout.memory.memory import Memory
from ruledout.models.ask import ask
from ruledout.models.choice import Model
from ruledout.records.record import Record
from ruledout.search.matching import search
from ruledout.text import word_lists
from ruledout.text.plain import clip, one_line

_MAX_RECORDS = 40
_RECORDS_PER_MESSAGE = 5
_MAX_FOLDERS = 60
_BRIEF_BYTES, _MAX_LISTED = 240, 5


class _Reply(msgspec.Struct):
    decisions: list[Finding]


def extract(
    memory: Memory, model: Model, passage: Passage, files: list[str], drafts: list[Record]
) -> list[Finding]:
    """`drafts` are the records that this conversation has made."""
    related = {record.file: record for record in (*drafts, *_related(memory, passage))}
    prompt = {
        "folders": _main_folders(files),
        "edited": [path for path in map(memory.repo.relative, passage.edited) if path],
        "recorded": list(map(_in_brief, related.values())),
        "earlier": [_turn(message) for message in passage.earlier],
        "conversation": [_turn(message) for message in passage.new.values()],
    }
    task = word_lists.read("capture/instructions.txt").format(language=language_name())
    instructions = f"{task}\n{word_lists.read('compiler/syntax.txt')}"
    return ask(memory.repo, model, instructions, json.dumps(prompt, ensure_ascii=False), _Reply).decisions


def _in_brief(record: Record) -> dict[str, object]:
    """Say enough to tell a repeat from a reversal. A title alone may not say what was chosen."""
    parts = {
        "type": record.type,
        "decision": clip(one_line(record.decision), _BRIEF_BYTES),
        "why": clip(one_line(record.why), _BRIEF_BYTES),
        "turned_down": [option for option, _ in record.alternatives[:_MAX_LISTED]],
        "scope": record.scope[:_MAX_LISTED],
        "checks": record.forbid[:_MAX_LISTED],
        "is_tentative": record.state == "proposed",
    }
    named = {"id": record.id, "title": record.title, "rejects": record.rejects}
    return named | {name: value for name, value in parts.items() if value}


def _turn(message: Message) -> dict[str, str]:
    return {"user" if message.by_user else "agent": message.text}


def _main_folders(files: list[str]) -> list[str]:
    folders = {"/".join(file.split("/")[:-1][:2]) for file in files if not file.startswith(".")} - {""}
    return sorted(folders, key=lambda folder: (folder.count("/"), folder))[:_MAX_FOLDERS]


def _related(memory: Memory, passage: Passage) -> list[Record]:
    """Return the live records nearest to the passage. What the model writes reaches agents, so no others."""
    live = memory.records("live")
    if len(live) <= _MAX_RECORDS:
        return live
    user_first = sorted(passage.new.values(), key=lambda message: not message.by_user)[:_MAX_RECORDS]
    hits = (
        hit for message in user_first for hit in search(memory.db, message.text, limit=_RECORDS_PER_MESSAGE)
    )
    # The agent may have just recorded something from this very talk.
    newest = sorted(live, key=lambda record: record.created or "")[-_RECORDS_PER_MESSAGE:]
    return [*newest, *memory.load(list(dict.fromkeys(hit.row for hit in hits))[:_MAX_RECORDS])][:_MAX_RECORDS]
