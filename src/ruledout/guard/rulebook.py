"""The rules in force, and which of them a text, a path or a program wakes."""

from __future__ import annotations

from functools import cached_property

from ruledout.cache import rule_index
from ruledout.rules.wakers import words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ruledout.cache.database import Connection
    from ruledout.memory.memory import Memory
    from ruledout.records.record import Record
    from ruledout.rules.kind import Kind, Rule


class Rulebook:
    def __init__(self, db: Connection, records_at: Callable[[list[int]], dict[int, Record]]) -> None:
        self._db = db
        self.records_at = records_at
        """Gives the records of some rules, by their `row`."""
        self._by_topic: dict[str, list[Rule]] = {}

    @classmethod
    def of_memory(cls, memory: Memory) -> Rulebook:
        return cls(memory.db, memory.by_row)

    @classmethod
    def of_records(cls, records: list[Record]) -> Rulebook:
        """Make one of records from anywhere. All of them are enforced, whatever their state."""
        return cls(rule_index.in_memory(records), lambda rows: {row: records[row] for row in rows})

    def woken_by_text(self, text: str) -> list[Rule]:
        lowered = text.lower()
        present = {"", *words_in(lowered)}
        return self._rules(
            topic
            for words, piece, topic in rule_index.wakers_under(self._db, "word", present)
            if present.issuperset(words.split()) and piece in lowered
        )

    def reads(self, path: str) -> bool:
        """Tell whether any rule could find something in the text of this file."""
        return any(kind.reads(path) for kind in self._kinds)

    @cached_property
    def _kinds(self) -> list[Kind]:
        from ruledout.rules.all_kinds import kind_named

        return [kind_named(name) for name in rule_index.live_kinds(self._db)]

    def _rules(self, topics: Iterable[str]) -> list[Rule]:
        """Return the same objects each time, so that `id` can tell rules apart."""
        rules = []
        for topic in sorted(set(topics)):
            if topic not in self._by_topic:
                from ruledout.rules.kind import Rule

                self._by_topic[topic] = [Rule(**fields) for fields in rule_index.live_rules(self._db, topic)]
            rules += self._by_topic[topic]
        return rules
