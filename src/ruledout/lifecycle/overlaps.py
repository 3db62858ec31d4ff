"""Find the live records that say the same as another, or the opposite. A false alarm is worse than a miss."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice

from ruledout.guard import policy
from ruledout.guard.engine import Finding
from ruledout.guard.examples import findings_on
from ruledout.guard.rulebook import Rulebook
from ruledout.lifecycle import likeness
from ruledout.lifecycle.stances import TITLE, Stance, chosen_by, recommended_by, stances_of, swaps_sides
from ruledout.locales.translation import phrase, tr
from ruledout.memory.memory import Memory
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.rules.all_kinds import PACKAGE, describe
from ruledout.rules.package import ANY_NEW
from ruledout.rules.rejected_tools import commands_of
from ruledout.struct import Struct
from ruledout.text.plain import clip

_MOST_NAMED = 3
"""For one record."""
_MOST_COMPARED = 20
"""For one stance, so that thousands of records on one topic are not each held against all the others."""
_SAME_DECISION = 0.5
_TITLE_BYTES = 120

_SAME_TITLE = phrase('{file} ("{title}") already says the same.')
_OPPOSITE_TITLE = phrase('{file} ("{title}") says the opposite.')
_SAME_BAN = phrase('{file} ("{title}") already rules out {what}.')
_BANS_OUR_CHOICE = phrase('{file} ("{title}") says the opposite: it rules out {what}.')
_CHOOSES_OUR_BAN = phrase('{file} ("{title}") says the opposite: it says to use {what}.')


class Overlap(Struct):
    record: Record
    other: Record
    sentence: str
    what: str = ""

    @property
    def is_opposite(self) -> bool:
        return self.sentence not in (_SAME_TITLE, _SAME_BAN)

    def in_words(self) -> str:
        """Say what the other record says."""
        title = clip(self.other.title, _TITLE_BYTES)
        return tr(self.sentence, file=self.other.file, title=title, what=self.what)


def overlaps_with(memory: Memory, record: Record) -> list[Overlap]:
    """Return the first few that a draft or a record has, opposites first. What it replaces does not count."""
    return _overlaps_among(memory, _live_stances(memory), record)


def opposites_of(memory: Memory, records: list[Record]) -> list[Overlap]:
    """Return where the memory says the opposite of records from another, which cannot replace any of its own."""
    live = _live_stances(memory) if records else []
    found = (each for record in records for each in _overlaps_among(memory, live, record.but(supersedes=())))
    return [overlap for overlap in found if overlap.is_opposite]


def _live_stances(memory: Memory) -> list[tuple[Record, list[Stance]]]:
    return [(record, stances_of(record)) for record in memory.records("live")]


def _overlaps_among(memory: Memory, live: list[tuple[Record, list[Stance]]], record: Record) -> list[Overlap]:
    ours = stances_of(record)
    topics = {stance.topic for stance in ours}
    others = [(other, stances) for other, stances in live if not _is_or_replaces(record, other)]
    found = [
        overlap
        for other, stances in others
        for theirs in stances
        if theirs.topic in topics
        for stance in ours
        if stance.topic == theirs.topic and (overlap := _overlap(record, stance, other, theirs))
    ]
    for command, stopper in _Stoppers(memory, Rulebook.of_memory(memory)).of(record):
        if not _is_or_replaces(record, stopper):
            found.append(Overlap(record=record, other=stopper, sentence=_BANS_OUR_CHOICE, what=command))
    if record.rejects or record.forbid:
        stoppers = _Stoppers(memory, Rulebook.of_records([record]))
        found += (
            Overlap(record=record, other=other, sentence=_CHOOSES_OUR_BAN, what=command)
            for other, _ in others
            for command, _ in stoppers.of(other)
        )
    return _one_for_each_pair(found)[:_MOST_NAMED]


def all_overlaps(memory: Memory, most: int) -> list[Overlap]:
    """Return so many pairs among the live records, opposites first. Of many alike, each is paired with one."""
    index, stoppers = _Index(), _Stoppers(memory, Rulebook.of_memory(memory))
    listed: list[Overlap] = []
    for record in reversed(memory.records("live")):
        stances = stances_of(record)
        found: list[Overlap] = []
        for stance in stances:
            # Once the list is full, only an opposite can still get onto it.
            is_either_side_wanted = stance.topic[0] == TITLE or len(listed) < most
            for is_against in (True, False) if is_either_side_wanted else (not stance.is_against,):
                compared = (_overlap(record, stance, *each) for each in index.near(stance, is_against))
                found += islice(filter(None, compared), 1)
        index.add(record, stances)
        found += (
            Overlap(record=record, other=stopper, sentence=_BANS_OUR_CHOICE, what=command)
            for command, stopper in islice(stoppers.of(record), _MOST_NAMED)
        )
        if found:
            listed = _one_for_each_pair([*listed, *found])[:most]
    return listed


class _Index:
    """Stances by their topic and side, and by the folders that their scopes start at."""

    def __init__(self) -> None:
        self._at: dict[object, list[tuple[Record, Stance]]] = defaultdict(list)
        self._below: dict[object, list[tuple[Record, Stance]]] = defaultdict(list)

    def add(self, record: Record, stances: list[Stance]) -> None:
        for stance in stances:
            starts, above = _folders(stance.scope)
            for folder in starts:
                self._at[stance.topic, stance.is_against, folder].append((record, stance))
            for folder in above:
                self._below[stance.topic, stance.is_against, folder].append((record, stance))

    def near(self, stance: Stance, is_against: bool) -> Iterator[tuple[Record, Stance]]:
        starts, above = _folders(stance.scope)
        groups = [self._at.get((stance.topic, is_against, folder)) for folder in (*starts, *above)]
        groups += (self._below.get((stance.topic, is_against, folder)) for folder in starts)
        return islice(chain.from_iterable(map(reversed, filter(None, groups))), _MOST_COMPARED)


class _Stoppers:
    """Runs the commands that records give as their `instead` past the guard."""

    def __init__(self, memory: Memory, rulebook: Rulebook) -> None:
        self._repo, self._rulebook = memory.repo, rulebook
        self._findings: dict[str, list[Finding]] = {}

    def of(self, record: Record) -> Iterator[tuple[str, Record]]:
        """Yield each command that it recommends, with each other record that stops it."""
        if not record.instead or not _recommends_commands(record):
            return
        folder = min(_folders(record.scope)[0])
        for command in recommended_by(record):
            for finding in self._on(f"cd '{folder}' && {command}" if folder else command):
                is_ruled_out = policy.is_contradiction(finding) and not policy.is_asking(finding.record)
                is_named = finding.rule.kind != PACKAGE or ANY_NEW not in finding.record.rejects
                if is_ruled_out and is_named and finding.record.file != record.file:
                    yield f"`{command}`", finding.record

    def _on(self, script: str) -> list[Finding]:
        if script not in self._findings:
            is_woken = self._rulebook.woken_by_command(script) or self._rulebook.woken_by_install(script)
            self._findings[script] = findings_on(self._repo, self._rulebook, script) if is_woken else []
        return self._findings[script]


def _recommends_commands(record: Record) -> bool:
    """Without backticks, "make it explicit" is a command only in a record that is about commands."""
    is_marked = re.search(r"`|^[Rr]un ", record.instead or "")
    return bool(is_marked or commands_of(record) or any("command" in check for check in record.forbid))


def _overlap(record: Record, ours: Stance, other: Record, theirs: Stance) -> Overlap | None:
    if ours.topic[0] == TITLE:
        sentence, what = _by_titles(record, ours, other, theirs), ""
    elif not (ours.is_against or theirs.is_against) or not _scopes_meet(ours.scope, theirs.scope):
        return None
    elif ours.is_against and theirs.is_against:
        assert theirs.rule
        sentence = _SAME_BAN if _bans_alike(record, ours, other, theirs) else ""
        what = (
            theirs.name if theirs.rule.kind == PACKAGE and theirs.name != ANY_NEW else describe(theirs.rule)
        )
    elif ours.is_against:
        sentence, what = _CHOOSES_OUR_BAN if _bans(record, ours, other, theirs) else "", theirs.name
    else:
        sentence, what = _BANS_OUR_CHOICE if _bans(other, theirs, record, ours) else "", theirs.name
    return Overlap(record=record, other=other, sentence=sentence, what=what) if sentence else None


def _by_titles(record: Record, ours: Stance, other: Record, theirs: Stance) -> str:
    """A narrower scope may be an exception on purpose, so only titles with one scope are compared."""
    if _plain(ours.scope) != _plain(theirs.scope):
        return ""
    if swaps_sides(record.title, other.title):
        return _OPPOSITE_TITLE
    # The order tells "A calls B" from "B calls A", unless one of them is in the passive.
    is_passive = [bool(re.search(r" (?:is|are|be) ", each.title)) for each in (record, other)]
    if ours.order != theirs.order and is_passive[0] == is_passive[1]:
        return ""
    if ours.is_against != theirs.is_against:
        # `add --title` makes a rejection by default, whatever its title means.
        is_unsure = record.title == other.title and "adr" not in (record.origin, other.origin)
        return _SAME_TITLE if is_unsure else _OPPOSITE_TITLE
    have_rules = all(each.rejects or each.forbid for each in (record, other))  # which then tell
    are_whole = ours.is_whole and theirs.is_whole
    return _SAME_TITLE if are_whole and not have_rules and _decide_alike(record, other) else ""


def _decide_alike(record: Record, other: Record) -> bool:
    """An ADR's title may only name a topic, such as "Caching", on which there are several decisions."""
    if record.origin != "adr" or other.origin != "adr":
        return True
    ours, theirs = likeness.terms(record.decision), likeness.terms(other.decision)
    return bool(ours) and likeness.share(ours | theirs, ours & theirs) >= _SAME_DECISION


def _bans_alike(record: Record, ours: Stance, other: Record, theirs: Stance) -> bool:
    assert ours.rule and theirs.rule  # noqa: PT018
    if ours.rule.options != theirs.rule.options:
        return False
    if _plain(ours.scope) != _plain(theirs.scope):  # one may be stricter in a part, on purpose
        is_as_firm = not (policy.is_enforced_less(record, other) or policy.is_enforced_less(other, record))
        if not is_as_firm or ours.rule.unless != theirs.rule.unless:
            return False
        if ours.rule.except_tests != theirs.rule.except_tests:
            return False
    if ours.name not in record.rejects or theirs.name not in other.rejects or ours.name == ANY_NEW:
        return True
    first, second = _about(record, ours.name), _about(other, theirs.name)
    return likeness.repeats(first, (), second) or likeness.repeats(second, (), first)


def _about(record: Record, name: str) -> Record:
    """Return the record as a rejection of one name. What it uses in its place is no part of its subject."""
    title = record.title
    for each in {*chosen_by(record), *record.rejects} - {name}:
        title = title.replace(each, "")
    return record.but(title=title, rejects=(name,), scope=())


def _bans(record: Record, ban: Stance, chooser: Record, choice: Stance) -> bool:
    assert ban.rule
    if policy.is_asking(record) or ban.rule.unless:
        return False
    if ban.rule.kind != PACKAGE:
        return True
    return likeness.contradicts(Record(title=chooser.title), [choice.name], record.but(scope=()))


def _is_or_replaces(record: Record, other: Record) -> bool:
    return other.file == record.file or not {other.id, other.file}.isdisjoint(record.supersedes)


def _one_for_each_pair(overlaps: Iterable[Overlap]) -> list[Overlap]:
    by_pair: dict[frozenset[str], Overlap] = {}
    for overlap in sorted(overlaps, key=lambda each: (not each.is_opposite, not each.what)):
        by_pair.setdefault(frozenset((overlap.record.file, overlap.other.file)), overlap)
    return list(by_pair.values())


@lru_cache(maxsize=65536)
def _scopes_meet(first: tuple[str, ...], second: tuple[str, ...]) -> bool:
    """Tell whether a path that is typical of one scope is in both."""
    patterns = (*scopes.included_segments(first), *scopes.included_segments(second))
    paths = (re.sub(r"[*?]+", "x", "/".join(segments)) for segments in patterns)
    return any(scopes.covers(first, path) and scopes.covers(second, path) for path in paths)


@lru_cache(maxsize=65536)
def _folders(scope: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """Return the folders that a scope starts at, and those above them."""
    starts = scopes.fixed_folders(scope)
    return sorted(starts), sorted({folder for start in starts for folder in scopes.ancestors(start)} - starts)


def _plain(scope: tuple[str, ...]) -> set[str]:
    return {pattern.removesuffix("/**") for pattern in scope} - {"**"}
