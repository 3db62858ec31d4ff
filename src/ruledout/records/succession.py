"""Work out which record replaced which, whichever of the two files says so."""

from __future__ import annotations

import posixpath
from collections import Counter

from ruledout.records.record import RECORD_ENDINGS, Record, place_of, stem, was_once_live


class Succession:
    """The links between records, by file. A link is the other's id, or its file where two have that id."""

    def __init__(self, records: list[Record]) -> None:
        self.successors: dict[str, list[str]] = {}
        self.predecessors: dict[str, list[str]] = {}
        self._by_name: dict[str, list[Record]] = {}
        self._id_counts = Counter(record.id for record in records)
        if not any(record.supersedes or record.superseded_by for record in records):
            return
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
        name = reference.casefold()
        if name.endswith(RECORD_ENDINGS):
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(record.file).casefold(), name))
            found = self._by_name.get(f"/{place_of(beside)}") or self._by_name.get(f"/{place_of(name)}")
            name = stem(name)
        else:
            found = self._by_name.get(f"/{name}")
        return [other for other in found or self._called(record, name) if other is not record]

    def _called(self, record: Record, name: str) -> list[Record]:
        """Return the records with this id, stem or number, as seen from the record's folder."""
        folder = _folder(record)
        found = self._by_name.get(name, [])
        if name.isdecimal() and (not found or record.origin == "adr"):  # ADR 3 is not the store's 0003
            found = self._by_name.get(f"{folder}#{name.lstrip('0')}", [])
        if record.origin == "adr":  # each ADR folder is numbered by itself
            found = [other for other in found if other.origin != "adr" or _are_close(folder, _folder(other))]
        return [other for other in found if _folder(other) == folder] or found

    def _note_predecessors(self, record: Record, reference: str) -> None:
        older = self.named_by(record, reference)
        self._note(self.predecessors, record, [self._link_to(other) for other in older] or [reference])
        if was_once_live(record):
            for other in older:
                self._note(self.successors, other, [self._link_to(record)])

    def _note_successors(self, record: Record, reference: str) -> None:
        newer = self.named_by(record, reference)
        if not newer and reference != record.id:  # deleting a replacement does not bring the old one back
            self._note(self.successors, record, [reference])
        for other in filter(was_once_live, newer):
            self._note(self.successors, record, [self._link_to(other)])
            self._note(self.predecessors, other, [self._link_to(record)])

    def _link_to(self, record: Record) -> str:
        return record.id if self._id_counts[record.id] == 1 else record.file

    @staticmethod
    def _note(links: dict[str, list[str]], record: Record, others: list[str]) -> None:
        noted = links.setdefault(record.file, [])
        noted += [other for other in others if other not in noted]


def _names(record: Record) -> set[str]:
    """Return its id, its file's stem, its path after a slash and, within its folder, its number."""
    name = stem(record.file).casefold()
    names = {record.id.casefold(), name, f"/{place_of(record.file).casefold()}"}
    if record.origin == "adr" or record.id.isdecimal():
        numbers = "".join(c if c.isdecimal() else " " for c in name).split()
        names.update(f"{_folder(record)}#{number.lstrip('0')}" for number in numbers[:1])
    return names


def _folder(record: Record) -> str:
    return posixpath.dirname(place_of(record.file))


def _are_close(folder: str, other: str) -> bool:
    """Tell whether two folders can be parts of one collection, as `adr`, `adr/archive` and `adr/api` are."""
    return bool({folder, posixpath.dirname(folder)} & {other, posixpath.dirname(other)})
