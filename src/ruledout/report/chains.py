"""Group the records that replaced one another."""

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter

from ruledout.records.record import Record


def chains(by_id: Mapping[str, Record]) -> list[list[Record]]:
    """Return each chain from its oldest record to its newest. The one that changed last comes first."""
    neighbours: dict[str, set[str]] = {}
    for record in by_id.values():
        for successor in filter(by_id.__contains__, record.superseded_by):
            neighbours.setdefault(record.file, set()).add(by_id[successor].file)
            neighbours.setdefault(by_id[successor].file, set()).add(record.file)
    found = []
    while neighbours:
        members: list[Record] = []
        pending = [next(iter(neighbours))]
        while pending:
            if (record_id := pending.pop()) in neighbours:
                members.append(by_id[record_id])
                pending += neighbours.pop(record_id)
        found.append(_in_order(members))
    return sorted(found, key=lambda chain: _age(chain[-1]), reverse=True)


def _age(record: Record) -> tuple[str, str]:
    return record.created or "", record.id


def _in_order(members: list[Record]) -> list[Record]:
    """Put each record before its successors. Dates alone would not do: several may share one, or have none."""
    by_file = {record.file: record for record in sorted(members, key=_age)}
    by_id = by_file | {record.id: record for record in members}
    sorter: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(by_file, ()))
    for record in by_file.values():
        for successor in filter(by_id.__contains__, record.superseded_by):
            sorter.add(by_id[successor].file, record.file)
    try:
        return [by_id[record_id] for record_id in sorter.static_order()]
    except CycleError:
        return list(by_file.values())
