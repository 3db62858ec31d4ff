"""Put the context block into as few instruction files as reach every host, and take it out."""

import json
import os
import posixpath
import re
from contextlib import suppress

from ruledout.context.block import (
    PORQUE_END,
    PORQUE_START,
    has_block,
    instruction_files,
    with_block,
    without_block,
)
from ruledout.context.sync import synced
from ruledout.errors import RuledoutError
from ruledout.hosts.registry import wiring_of
from ruledout.hosts.wiring import AGENTS_FILE
from ruledout.locales.translation import phrase
from ruledout.memory.memory import Memory
from ruledout.repo.config import Config
from ruledout.setup.detect import readable_settings
from ruledout.setup.plan import File, Plan, blank_note, editing, unless_blank
from ruledout.setup.settings_file import read

_IMPORTS_AGENTS_FILE = re.compile(r"(?<![^\s\ufeff])@(?:\.\.?/)?AGENTS\.md\b")
_WITH_NO_HOST = ("CLAUDE.md", AGENTS_FILE)
_BLOCK = phrase("context block")
_PREFACE = "preface"
"""In the receipt of each file that got a block: what else we wrote to start the file."""


def add_blocks(plan: Plan, memory: Memory, hosts: list[str], *, replace: bool) -> None:
    for file in _files_for(plan, memory.config, hosts):
        text = file.text or ""
        if has_block(text, PORQUE_START) and not replace:
            continue  # `sync` keeps that one current, for teammates who still run Porque
        if has_block(text, PORQUE_START):
            with editing(file):
                if has_block(text):
                    text = without_block(text, PORQUE_START, PORQUE_END)
                text = with_block(text, memory)
        file.set(synced(memory, file.name, text), _BLOCK)
        if not has_block(file.before or ""):
            preface = "" if file.before else without_block(file.text or "")
            plan.note_had(file, {_PREFACE: preface} | blank_note(file.before))


def remove_blocks(plan: Plan, config: Config) -> None:
    for file in existing_files(plan, config):
        if file.text and has_block(file.text):
            had = plan.receipt.had.get(file.name, {})
            with editing(file):
                rest = without_block(file.text)
            if rest == had.get(_PREFACE):
                rest = ""
            file.set(unless_blank(rest, had), _BLOCK)


def existing_files(plan: Plan, config: Config) -> list[File]:
    """Return every readable instruction file that may hold a block."""
    files: dict[str, File] = {}
    once_configured = (name for name, had in plan.receipt.had.items() if _PREFACE in had)
    for name in (*config.context_files, *once_configured, *instruction_files(plan.repo)):
        with suppress(RuledoutError):
            file = plan.file(name)
            if file.text is not None:
                files[file.name] = file
    return list(files.values())


def _files_for(plan: Plan, config: Config, hosts: list[str]) -> list[File]:
    """Return the files that get the block: those configured, or those that have it and the fewest more."""
    if config.context_files:
        return [plan.file(name) for name in config.context_files]
    chosen = {
        file.name: file
        for file in existing_files(plan, config)
        if has_block(file.text or "") or has_block(file.text or "", PORQUE_START)
    }
    for host in sorted(hosts, key=lambda host: wiring_of(host).reads_every_file):
        wiring = wiring_of(host)
        names = wiring.instruction_files
        if _is_told_to_read_agents_file(plan, host):
            names = (AGENTS_FILE,)
        best = _first_existing(plan, names)
        read_by_host = names if wiring.reads_every_file else (best,)
        if chosen.keys().isdisjoint(map(plan.repo.relative, read_by_host)):
            file = _holder_for(plan, best)
            chosen[file.name] = file
    return list(chosen.values()) or [_holder_for(plan, _first_existing(plan, _WITH_NO_HOST))]


def _first_existing(plan: Plan, names: tuple[str, ...]) -> str:
    """Return the first name that exists, or else the last, which is the one to make."""
    return next((name for name in names if os.path.lexists(plan.repo.path(name))), names[-1])


def _holder_for(plan: Plan, name: str) -> File:
    """Return the file itself, or the one that it stands for."""
    file = plan.file(name)
    # Where git cannot make links, as often on Windows, it checks one out as a file that holds the target's
    # path. Text added to that would break the link for every teammate.
    target = posixpath.normpath(posixpath.join(posixpath.dirname(file.name), file.text or ""))
    if os.path.isfile(plan.repo.path(target)):
        return plan.file(target)
    is_imported = _IMPORTS_AGENTS_FILE.search(file.text or "") and os.path.exists(plan.repo.path(AGENTS_FILE))
    return plan.file(AGENTS_FILE) if is_imported else file


def _is_told_to_read_agents_file(plan: Plan, host: str) -> bool:
    """Tell whether the host's settings name AGENTS.md, as those of a team that shares that one file do."""
    key = wiring_of(host).instruction_setting
    return bool(key) and any(
        f'"{AGENTS_FILE}"' in json.dumps(read(settings, file.text).get(key))
        for owner, settings, file in readable_settings(plan)
        if owner == host
    )
