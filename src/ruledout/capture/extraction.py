"""Ask a model what a passage decided."""

import json
from importlib import resources
from typing import Literal

import msgspec

from ruledout.capture.passages import Passage
from ruledout.hosts.transcript import Message
from ruledout.locales.translation import language_name
from ruledout.memory.memory import Memory
from ruledout.models.ask import ask
from ruledout.models.choice import Model
from ruledout.records.record import Record
from ruledout.search.matching import search

_MAX_RECORDS = 40
_RECORDS_PER_MESSAGE = 5
_MAX_FOLDERS = 60
_INSTRUCTIONS = resources.files(__package__).joinpath("instructions.txt").read_text("utf-8")


class Alternative(msgspec.Struct):
    option: str
    reason: str = ""


class Finding(msgspec.Struct):
    """What a model, or the search for plain rejections, claims was decided."""

    quote: str
    title: str
    type: Literal["decision", "rejected", "constraint"] = "decision"
    decision: str = ""
    why: str = ""
    consequences: str = ""
    alternatives: list[Alternative] = []
    chooses: list[str] = []
    rejects: list[str] = []
    scope: list[str] = []
    tags: list[str] = []
    keywords: list[str] = []
    revisit_when: str = ""
    supersedes: list[str] = []
    confidence: Literal["high", "medium", "low"] = "medium"


class _Reply(msgspec.Struct):
    decisions: list[Finding]


def extract(memory: Memory, model: Model, passage: Passage, files: list[str]) -> list[Finding]:
    prompt = {
        "folders": _main_folders(files),
        "edited": [path for path in map(memory.repo.relative, passage.edited) if path],
        "recorded": [{"id": r.id, "title": r.title, "rejects": r.rejects} for r in _related(memory, passage)],
        "earlier": [_turn(message) for message in passage.earlier],
        "conversation": [_turn(message) for message in passage.new.values()],
    }
    instructions = _INSTRUCTIONS.format(language=language_name())
    return ask(memory.repo, model, instructions, json.dumps(prompt, ensure_ascii=False), _Reply).decisions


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
    return memory.load(list(dict.fromkeys(hit.row for hit in hits))[:_MAX_RECORDS])
