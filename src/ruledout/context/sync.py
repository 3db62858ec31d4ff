"""Keep the generated files in step with the records: the context blocks and the store's index."""

import os
import re
from urllib.parse import quote, unquote

from ruledout.cache import queries
from ruledout.context import block
from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.memory.memory import Memory
from ruledout.repo.files import read_text, write_text

_INDEX_MARK = "<!-- Written by `ruledout sync`. Edit the records, not this file. -->"
_LISTED_STEM = r"[/(`]([^/(`\n]+)\.md"
"""The name of a Markdown file in a path or a link."""


def outdated(memory: Memory) -> dict[str, str]:
    """Return file -> the text that it should have, for each generated file that differs."""
    wanted = {file: synced(memory, file, text) for file, text in context_texts(memory).items()}
    if memory.config.index:
        wanted[_index_file(memory)] = _index(memory)
    return {file: text for file, text in wanted.items() if text != _read(memory, file)}


def sync(memory: Memory) -> list[str]:
    """Rewrite the outdated files, and return their paths from the root."""
    changes = outdated(memory)
    for file, text in changes.items():
        write_text(memory.repo.inside(file), text)
    return list(changes)


def sync_after_change(memory: Memory) -> None:
    """Sync, if a list or an index depends on the records. Otherwise adding a record changes one file."""
    config = memory.config
    if config.auto_sync and (config.max_context_records or config.index):
        try:
            sync(memory)
        except RuledoutError as error:
            raise RuledoutError(
                tr("The record was saved, but `ruledout sync` failed: {cause}", cause=error)
            ) from None


def context_texts(memory: Memory) -> dict[str, str]:
    """Return file -> text for `context_files`, or else for the instruction files that hold our block."""
    repo = memory.repo
    if files := memory.config.context_files:
        return {repo.relative(file) or file: _read(memory, file) for file in files}
    present = (
        repo.relative(file) for file in block.instruction_files(repo) if os.path.isfile(repo.path(file))
    )
    texts = {file: _read(memory, file) for file in present if file}
    return {file: text for file, text in texts.items() if block.has_block(text)}


def _read(memory: Memory, file: str) -> str:
    path = memory.repo.inside(file)
    return read_text(path) if os.path.exists(path) else ""


def synced(memory: Memory, file: str, text: str) -> str:
    """Return an instruction file's text with a current block."""
    if not file.lower().endswith((".md", ".mdc", "rules", ".txt")):
        raise RuledoutError(
            tr("{file}: is not an instruction file. Take it out of `context_files`.", file=file)
        )
    try:
        if block.has_block(text, block.PORQUE_START) and not block.has_block(text):
            return block.with_porque_block_refreshed(text, memory)
        if file == "CLAUDE.md" and not text and os.path.exists(memory.repo.path("AGENTS.md")):
            text = "@AGENTS.md\n"  # a CLAUDE.md without this line switches AGENTS.md off
        return block.with_block(text, memory)
    except RuledoutError as error:
        raise RuledoutError(f"{file}: {error}") from None


def _index_file(memory: Memory) -> str:
    return f"{memory.config.store}/README.md"


def _index(memory: Memory) -> str:
    config, file = memory.config, _index_file(memory)
    current = _read(memory, file)
    if current and _INDEX_MARK not in current and not config.is_porque:
        raise RuledoutError(
            tr("{file}: was not written by ruledout. Move it away, or set `index = false`.", file=file)
        )
    rows = [
        f"| {record.created or ''} | [{_cell(record.title)}]({quote(record.file[len(config.store) + 1 :])}) "
        f"| {record.expires_on or ''} |"
        for record in memory.records("live")
        if record.file.startswith(f"{config.store}/")
    ]
    text = "\n".join((_INDEX_MARK, tr("# Decisions\n\n| Date | Record | Until |\n|---|---|---|"), *rows, ""))
    return text.replace("\n", "\r\n") if "\r\n" in current else text


def _cell(text: str) -> str:
    return block.escaped(text.translate({ord(mark): f"\\{mark}" for mark in "\\|[]"}))


def files_listing_lapsed(memory: Memory) -> list[str]:
    """Return the generated files that name a record which is no longer live."""
    lapsed = queries.lapsed_stems(memory.db)
    try:
        lists = {file: block.block_text(text) for file, text in context_texts(memory).items()}
        if memory.config.index:
            lists[_index_file(memory)] = unquote(_read(memory, _index_file(memory)))
    except RuledoutError:  # `doctor` reports it; a session must still start
        return []
    return [file for file, text in lists.items() if not lapsed.isdisjoint(re.findall(_LISTED_STEM, text))]
