"""Say that a live record says the same or the opposite, and offer to renew, edit or supersede it."""

import click

from ruledout.cli import progress
from ruledout.cli.common import is_terminal, say, styled, tell, warn
from ruledout.cli.conflicts import warn_of_conflicts
from ruledout.cli.editor import edit_in_editor
from ruledout.cli.keys import ask_key
from ruledout.cli.shared_records import before_changing
from ruledout.cli.status import status
from ruledout.errors import RuledoutError
from ruledout.lifecycle import changes, editing
from ruledout.lifecycle.overlaps import Overlap, overlaps_with
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records.record import Record
from ruledout.text.quoting import quoted

_FOR_A_DRAFT = {
    "r": phrase("renew it instead"),
    "e": phrase("edit it instead"),
    "s": phrase("supersede it"),
    "k": phrase("keep both"),
    "q": phrase("quit"),
}
_FOR_A_RECORD = {
    "r": phrase("renew it, retire this"),
    "e": phrase("edit it"),
    "s": phrase("supersede it"),
    "k": phrase("keep both"),
}


def offer_before(memory: Memory, draft: Record) -> Record | None:
    """Ask a person at a terminal. Return the draft to write, or None if the live record stands in for it."""
    proved = changes.proved(memory, draft)
    replaced = tuple(memory.resolve(name).file for name in proved.supersedes)
    for overlap in _overlaps(memory, proved.but(supersedes=replaced)):
        try:
            key = _ask(overlap, _FOR_A_DRAFT)
        except click.Abort:
            raise RuledoutError(tr("Nothing was recorded.")) from None
        if key == "s":
            draft = draft.but(supersedes=(*draft.supersedes, overlap.other.file))
        elif key != "k":
            _renew_or_edit(memory, overlap.other, key)
            return None
    return draft


def offer_after(memory: Memory, record: Record, *, may_ask: bool, before: Record | None = None) -> None:
    """Offer the same for a record that is written, or print the commands. What it had `before` is no news."""
    current = memory.in_file(record.file)  # an earlier answer may have settled it
    if current is None or current.state not in ("live", "proposed"):
        return
    warn_of_conflicts(memory, current)
    overlaps = _overlaps(memory, current)
    known = {_kind(each) for each in _overlaps(memory, before)} if before and overlaps else set()
    for overlap in (each for each in overlaps if _kind(each) not in known):
        if not (may_ask and is_terminal()):
            _print_commands(memory, overlap)
            continue
        key = _ask(overlap, _FOR_A_RECORD)
        if key == "s":
            editing.edit(memory, current, {"supersedes": (overlap.other.file,)})
            _print_status(memory, overlap.other.file)
        elif key != "k":
            _renew_or_edit(memory, overlap.other, key)
        if key == "r":
            _print_status(memory, changes.retire(memory, current).file)
            return


@progress.waiting(phrase("Reading the records"))
def _overlaps(memory: Memory, record: Record) -> list[Overlap]:
    return overlaps_with(memory, record)


def _kind(overlap: Overlap) -> tuple[str, bool]:
    return overlap.other.file, overlap.is_opposite


def _ask(overlap: Overlap, choices: dict[str, str]) -> str:
    styled((overlap.in_words(), "yellow"))
    return ask_key(choices)


def _renew_or_edit(memory: Memory, record: Record, key: str) -> None:
    before_changing(memory, record, may_ask=True)
    if key == "r":
        changes.renew(memory, record)
    else:
        edit_in_editor(memory, record)
    _print_status(memory, record.file)


def _print_status(memory: Memory, file: str) -> None:
    record = changes.reread(memory, file)
    say(f"{record.id}: {status(record, memory.today)}")


def _print_commands(memory: Memory, overlap: Overlap) -> None:
    new, old = (quoted(memory.link_to(each)) for each in (overlap.record, overlap.other))
    warn(overlap.in_words())
    ways = {
        tr("To supersede it:"): f"ruledout edit {new} --supersedes {old}",
        tr("To renew it instead:"): f"ruledout retire {new} && ruledout renew {old}",
        tr("To edit it:"): f"ruledout edit {old}",
    }
    for label, command in ways.items():
        tell(f"  {label.ljust(max(map(len, ways)))} {command}")
