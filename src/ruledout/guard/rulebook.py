"""The rules in force, and which of them a text, a path or a program wakes."""

from __future__ import annotations

from functools import cached_property

from ruledout.cache import rule_index
from ruledout.records import scopes
from ruledout.records.record import MARKDOWN_ENDINGS
from ruledout.repo.root import DEFAULT_STORE
from ruledout.rules.wakers import words_in
from ruledout.shell.program_name import program_name

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable

    from ruledout.cache.database import Connection
    from ruledout.memory.memory import Memory
    from ruledout.records.record import Record
    from ruledout.rules.kind import Rule

_SHELL_SIGNS = str.maketrans(dict.fromkeys(";&|()<>`'\"=", " "))
_MOST_LOOKED_UP = 20_000
"""After so many characters, it is quicker to read the whole index than to look each word up."""
_MOST_SEARCHED_FOR = 50
"""Searching a text for so many words takes as long as splitting it."""


class Rulebook:
    def __init__(
        self, db: Connection, records_at: Callable[[list[int]], dict[int, Record]], folders: Iterable[str]
    ) -> None:
        self._db = db
        self.records_at = records_at
        """Gives the records of some rules, by their `row`."""
        self._record_folders = tuple(f"{folder}/" for folder in folders)
        self._by_topic: dict[str, list[Rule]] = {}
        self._woken_kinds: set[str] = set()
        self._characters_read = 0

    @classmethod
    def of_memory(cls, memory: Memory) -> Rulebook:
        return cls(memory.db, memory.by_row, {DEFAULT_STORE, *memory.folders()})

    @classmethod
    def of_records(cls, records: list[Record], *, only_seen_in_a_tree: bool = False) -> Rulebook:
        """Make one of records from anywhere. All of them are enforced, whatever their state."""
        folders = {DEFAULT_STORE, *(record.file.rpartition("/")[0] for record in records)}
        db = rule_index.in_memory(records, only_seen_in_a_tree=only_seen_in_a_tree)
        return cls(db, lambda rows: {row: records[row] for row in rows}, folders)

    def woken_by_text(self, text: str) -> list[Rule]:
        """Wake the rules whose words a text has."""
        lowered = text.lower()
        self._characters_read += len(text)
        if self._characters_read <= _MOST_LOOKED_UP:
            present = {"", *words_in(lowered)}
            wakers = rule_index.wakers_under(self._db, "word", present)
        else:
            present = {"", *self._waking_words_in(lowered)}
            wakers = [waker for word in present for waker in self._word_wakers.get(word, ())]
        return self._rules(
            topic for words, piece, topic in wakers if present.issuperset(words.split()) and piece in lowered
        )

    def woken_by_command(self, script: str) -> list[Rule]:
        """Take any word for a program, so that the script need not be parsed."""
        programs = {"", *map(program_name, set(script.translate(_SHELL_SIGNS).split()))}
        present = set(words_in(script))
        found = rule_index.wakers_under(self._db, "program", programs)
        return self._rules(topic for words, _, topic in found if present.issuperset(words.split()))

    def woken_by_install(self, script: str) -> list[Rule]:
        """Wake the rules about a name that the script may install. Only those look beyond their scope."""
        return [rule for rule in self.woken_by_text(script) if rule.looks_beyond_scope]

    def woken_by_path(self, path: str) -> list[Rule]:
        """Wake the rules about a file, or about anything in a folder."""
        above, lowered = scopes.ancestors(path), path.lower()
        near = self._rules(
            topic
            for key, piece, topic in self._path_wakers
            if key.startswith(f"{path}/")
            or (key in above and (piece in lowered or "." not in path.rpartition("/")[2]))
        )
        return [rule for rule in near if scopes.overlaps(rule.globs, path)]

    def about_paths(self) -> list[Rule]:
        return self._rules(topic for _, _, topic in self._path_wakers)

    def is_about_paths(self) -> bool:
        return bool(self._path_wakers)

    @cached_property
    def kinds(self) -> list[str]:
        """The names of the kinds that it has a rule of."""
        return rule_index.live_kinds(self._db)

    def reads(self, path: str) -> bool:
        """Tell whether any rule could find something in the text of this file. A record may quote anything."""
        from ruledout.rules.all_kinds import kind_named

        is_a_record = path.startswith(self._record_folders) and path.lower().endswith(MARKDOWN_ENDINGS)
        # Asking a kind imports it, so begin with those that are needed anyway.
        kinds = (*self._woken_kinds, *self.kinds)
        return not is_a_record and any(kind_named(name).reads(path) for name in kinds)

    def _waking_words_in(self, lowered: str) -> set[str]:
        wanted = self._waking_words
        if len(wanted) <= _MOST_SEARCHED_FOR and not any(word in lowered for word in wanted):
            return set()
        return wanted.intersection(words_in(lowered))

    @cached_property
    def _waking_words(self) -> set[str]:
        wakers = (waker for listed in self._word_wakers.values() for waker in listed)
        return {word for words, _, _ in wakers for word in words.split()}

    @cached_property
    def _word_wakers(self) -> dict[str, list[tuple[str, str, str]]]:
        return rule_index.wakers_by_key(self._db, "word")

    @cached_property
    def _path_wakers(self) -> list[tuple[str, str, str]]:
        """(key, piece, topic)"""
        by_key = rule_index.wakers_by_key(self._db, "path")
        return [(key, piece, topic) for key, wakers in by_key.items() for _, piece, topic in wakers]

    def _rules(self, topics: Iterable[str]) -> list[Rule]:
        """Return the same objects each time, so that `id` can tell rules apart."""
        rules = []
        for topic in sorted(set(topics)):
            if topic not in self._by_topic:
                from ruledout.rules.kind import Rule

                self._by_topic[topic] = [Rule(**fields) for fields in rule_index.live_rules(self._db, topic)]
                self._woken_kinds.update(rule.kind for rule in self._by_topic[topic])
            rules += self._by_topic[topic]
        return rules
