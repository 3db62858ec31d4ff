"""Work out which record replaced which, whichever of the two files says so."""

from __future__ import annotations

import posixpath

from ruledout.records.record import Record, stem, was_once_live

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Succession:
    """`successors` and `predecessors` map a record's file to ids."""

    def __init__(self, records: list[Record]) -> None:
        self.successors: dict[str, dict[str, None]] = {}
        self.predecessors: dict[str, dict[str, None]] = {}
        self._by_name: dict[str, list[Record]] = {}
        for record in records:
            for name in _names(record):
                self._by_name.setdefault(name, []).append(record)
        for record in records:
            for reference in record.supersedes:
                self._note_predecessors(record, reference)
            for reference in record.superseded_by:
                self._note_successors(record, reference)

    def named_by(self, record: Record, reference: str) -> list[Record]:
        """Return the other records that a reference in this one means. Its own folder is looked in first."""
        folder = posixpath.dirname(record.file)
        name = reference.removesuffix(".md").casefold()
        found = self._by_name.get(name, [])
        if name.isdecimal() and (not found or record.origin == "adr"):  # ADR 3 is not the store's 0003
            found = self._by_name.get(f"{folder}#{name.lstrip('0')}", [])
        near = [other for other in found if posixpath.dirname(other.file) == folder]
        return [other for other in near or found if other is not record]

    def _note_predecessors(self, record: Record, reference: str) -> None:
        older = self.named_by(record, reference)
        self._note(self.predecessors, record, [other.id for other in older] or [reference])
        if was_once_live(record):
            for other in older:
                self._note(self.successors, other, [record.id])

    def _note_successors(self, record: Record, reference: str) -> None:
        newer = self.named_by(record, reference)
        if not newer and reference != record.id:  # deleting a replacement does not bring the old one back
            self._note(self.successors, record, [reference])
        for other in filter(was_once_live, newer):
            self._note(self.successors, record, [other.id])
            self._note(self.predecessors, other, [record.id])

    @staticmethod
    def _note(links: dict[str, dict[str, None]], record: Record, ids: Iterable[str]) -> None:
        links.setdefault(record.file, {}).update(dict.fromkeys(ids))


def _names(record: Record) -> set[str]:
    """Return its id, its file's stem, its path and, within its folder, its number."""
    name = stem(record.file).casefold()
    names = {record.id.casefold(), name, record.file.rpartition(".")[0].casefold()}
    if record.origin == "adr" or record.id.isdecimal():
        digits = "".join(c if c.isdecimal() else " " for c in name).split()
        names.update(f"{posixpath.dirname(record.file)}#{number.lstrip('0')}" for number in digits[:1])
    return names
