"""Group the records that replaced one another, and lay out the branches between them."""

from collections.abc import Mapping
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from itertools import chain as joined
from itertools import count

from ruledout.records.record import Record


@dataclass(frozen=True)
class Step:
    """One row of a chain. Each replacement is a line that runs down a lane, from the old record to the new."""

    record: Record
    lane: int
    arriving: list[int]
    """The lanes of the lines that end here."""
    leaving: list[int]
    passing: list[int]


def chains(by_id: Mapping[str, Record]) -> list[list[Step]]:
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
    found.sort(key=lambda chain: _age(chain[-1]), reverse=True)
    return [_steps(chain, by_id) for chain in found]


def _steps(chain: list[Record], by_id: Mapping[str, Record]) -> list[Step]:
    steps = []
    bound_for: dict[int, str] = {}  # a lane in use -> the file of the record that it leads to
    below = {record.file for record in chain}
    for record in chain:
        below.remove(record.file)
        arriving = sorted(lane for lane, file in bound_for.items() if file == record.file)
        bound_for = {lane: file for lane, file in bound_for.items() if file != record.file}
        passing = sorted(bound_for)
        free = (lane for lane in count() if lane not in passing)
        own = arriving[0] if arriving else next(free)
        successors = (by_id[name].file for name in record.superseded_by if name in by_id)
        ahead = [file for file in successors if file in below]  # in a loop, one lies above
        others = (lane for lane in free if lane != own)
        leaving = dict(zip(joined([own], others), ahead, strict=False))
        bound_for |= leaving
        steps.append(Step(record, own, arriving, list(leaving), passing))
    return steps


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
