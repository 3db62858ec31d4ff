"""Edit a record in the user's editor. It gets a copy, so that agents never meet a half-written record."""

import os
import re
import shutil
import tempfile

import click

from ruledout.cli.common import say, styled
from ruledout.cli.keys import ask_key
from ruledout.errors import RuledoutError
from ruledout.lifecycle import editing
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records import store
from ruledout.records.record import Record
from ruledout.repo.files import read_text, write_text

_AFTER_A_REFUSAL = {"e": phrase("edit again"), "u": phrase("undo the edit"), "q": phrase("quit")}


def edit_in_editor(memory: Memory, record: Record) -> Record | None:
    """Return the record as it is afterwards, or None if a refused edit was given up. That text is kept."""
    before = store.text_of(memory.repo, record)
    folder = tempfile.mkdtemp(prefix="ruledout-")
    name = re.sub(r"[^\w.-]", "-", os.path.basename(record.file))  # click 8.2 hands it to a shell
    copy = os.path.join(folder, name)
    write_text(copy, before)
    edited = None
    try:
        edited = _until_proved(memory, record, before, copy)
    finally:
        if edited or not _differs(copy, before):
            shutil.rmtree(folder, ignore_errors=True)
        else:
            say("  " + tr("The record is unchanged. What you wrote is in {path}", path=copy))
    return edited


def _until_proved(memory: Memory, record: Record, before: str, copy: str) -> Record | None:
    while True:
        click.edit(filename=copy)
        try:
            return editing.rewrite(memory, record, before, read_text(copy))
        except RuledoutError as error:
            styled((f"  ✗ {error}", "red"))
        if ask_key(_AFTER_A_REFUSAL) == "u":
            return None


def _differs(copy: str, before: str) -> bool:
    try:
        return read_text(copy) != before
    except RuledoutError:
        return os.path.exists(copy)
