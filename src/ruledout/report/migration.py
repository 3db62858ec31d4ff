"""Count, for `report --scan`, the places that still go against each record."""

from dataclasses import dataclass

from ruledout.check.result import Entry, Result
from ruledout.locales.translation import tr, tr_n
from ruledout.records.record import Record
from ruledout.rules.all_kinds import kind_named, rules_of

_PLACES_NAMED = 5


@dataclass(frozen=True)
class Remainder:
    in_words: str
    first_places: tuple[str, ...] = ()
    """Paths and line numbers. The lines themselves stay out of the page, since a rule may be about secrets."""


def remainders(scan: Result, records: list[Record]) -> dict[str, Remainder]:
    """Return, by file, what is left for each live record that files at rest can go against."""
    if scan.unread_files:
        nothing = Remainder(tr("Nothing left in the files that could be read"))
    else:
        nothing = Remainder(tr("Nothing left to migrate"))
    countable = {record.file: nothing for record in records if _is_countable(record)}
    return countable | {entry.record.file: _remainder(entry) for entry in scan.entries}


def places_left(scan: Result) -> int:
    return sum(len(entry.findings) for entry in scan.having("contradicts"))


def _is_countable(record: Record) -> bool:
    return record.state == "live" and any(
        not rule.is_inferred and kind_named(rule.kind).is_seen_in_a_tree(rule) for rule in rules_of(record)
    )


def _remainder(entry: Entry) -> Remainder:
    number = len(entry.findings)
    places = [f"{line.path}:{line.line}" if line.line else line.path for line in entry.findings]
    first = (*places[:_PLACES_NAMED], "…") if number > _PLACES_NAMED else tuple(places)
    if entry.verdict != "contradicts":
        return Remainder(tr_n("{number} place to look at", "{number} places to look at", number), first)
    words = tr_n("{number} place left to migrate", "{number} places left to migrate", number)
    return Remainder(words, first)
