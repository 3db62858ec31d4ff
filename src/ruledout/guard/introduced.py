"""Work out what changes to files introduce: what is there after, less what was there before or only moved."""

from __future__ import annotations

from collections import Counter

from ruledout.ecosystems.all_ecosystems import is_other_peoples_code, uses_in_file
from ruledout.ecosystems.use import UnparsableError
from ruledout.errors import UnjudgedError
from ruledout.records.scopes import covers
from ruledout.rules.all_kinds import kind_named
from ruledout.rules.subjects import FileText
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from ruledout.guard.action import Action
    from ruledout.guard.rulebook import Rulebook
    from ruledout.repo.change import Change
    from ruledout.rules.kind import Rule, Sighting

    Doubts = dict[tuple[str, str], list[Rule]]
    """(a path, why it could not be judged) -> the rules that it may go against."""

_FEWEST_MOVED_LINES = 3
_SHORTEST_TELLING_LINE = 5


class _Gain(Struct):
    """What one file gains under one rule."""

    path: str
    sightings: list[Sighting]
    added_lines: set[str]


class _Ledger(Struct):
    """What all the files together gain and lose under one rule."""

    rule: Rule
    gains: list[_Gain]
    losses: Counter[str]
    """By what they count as."""
    cut_lines: set[str]
    """Those that left a file which had a sighting."""


def introduced(action: Action, rulebook: Rulebook, doubts: Doubts) -> Iterator[tuple[Rule, Sighting]]:
    """Go through the files one at a time, and a second time only if something may have moved."""
    ledgers: dict[int, _Ledger] = {}
    for comparison in _comparisons(action, rulebook):
        _note_gains(comparison, ledgers, doubts)
    if ledgers and len(action.changes) > 1:
        for comparison in _comparisons(action, rulebook):
            _note_losses(comparison, ledgers)
    for ledger in ledgers.values():
        yield from ((ledger.rule, sighting) for sighting in _not_moved(ledger))


def _comparisons(action: Action, rulebook: Rulebook) -> Iterator[_Comparison]:
    for listed in action.changes:
        if rulebook.reads(listed.path) and not is_other_peoples_code(listed.path):
            change = listed.loaded()
            if change.before != change.after or change.unreadable:
                yield _Comparison(change, action, rulebook)


def _note_gains(comparison: _Comparison, ledgers: dict[int, _Ledger], doubts: Doubts) -> None:
    if comparison.unreadable:
        doubts.setdefault((comparison.path, comparison.unreadable), [])
    for rule in comparison.rules_after():
        try:
            gained = comparison.gained(rule)
        except UnjudgedError as error:
            suspects = doubts.setdefault((comparison.path, str(error)), [])
            if comparison.mentions_anew(rule):
                suspects.append(rule)
            continue
        if gained:
            empty = _Ledger(rule=rule, gains=[], losses=Counter(), cut_lines=set())
            gain = _Gain(path=comparison.path, sightings=gained, added_lines=comparison.added_lines())
            ledgers.setdefault(id(rule), empty).gains.append(gain)


def _note_losses(comparison: _Comparison, ledgers: dict[int, _Ledger]) -> None:
    for rule in comparison.rules_before():
        ledger = ledgers.get(id(rule))
        try:
            if ledger and any(seen.reach == "in scope" for seen in comparison.had(rule)):
                ledger.losses.update(group[0].counted_as for group in _as_counted(comparison.lost(rule)))
                ledger.cut_lines |= comparison.removed_lines()
        except UnjudgedError:  # then nothing is known to have moved out of it
            continue


def _not_moved(ledger: _Ledger) -> Iterator[Sighting]:
    """Leave out what came from a file that lost it, or along with the code around it."""
    in_scope_first = sorted(ledger.gains, key=lambda gain: not covers(ledger.rule.scope, gain.path))
    for gain in in_scope_first:
        moved = len(gain.added_lines & ledger.cut_lines)
        if moved >= _FEWEST_MOVED_LINES and 2 * moved >= len(gain.added_lines):
            continue
        for group in _as_counted(gain.sightings):
            if ledger.losses[group[0].counted_as] > 0:
                ledger.losses[group[0].counted_as] -= 1
            else:
                yield from (sighting.but(path=gain.path) for sighting in group)


class _Comparison:
    """One file before and after. A side is parsed only if its words wake a rule."""

    def __init__(self, change: Change, action: Action, rulebook: Rulebook) -> None:
        self.path = change.path
        self.unreadable = change.unreadable
        self._rulebook = rulebook
        self._before = FileText(
            path=change.moved_from or change.path, tree=action.tree, text=change.before or ""
        )
        self._after = FileText(path=change.path, tree=action.tree, text=change.after or "")

    def rules_before(self) -> list[Rule]:
        return list(self._woken(self._before).values())

    def rules_after(self) -> list[Rule]:
        return list(self._woken(self._after).values())

    def had(self, rule: Rule) -> list[Sighting]:
        return self._sightings(rule, self._before)

    def gained(self, rule: Rule) -> list[Sighting]:
        if self._after.once(("left alone", rule.kind), lambda: self._leaves_alone(rule.kind)):
            return []
        has = self._sightings(rule, self._after)
        if not has or id(rule) not in self._woken(self._before):
            return has
        try:
            gained = _surplus(has, self.had(rule))
        except UnjudgedError:
            return self._not_in_old_text(has)
        if gained and len(gained) < len(has):
            gained = _surplus(self._newest_last(has, self.had(rule)), self.had(rule))
        if gained and self._was_half_written():
            return self._not_in_old_text(gained)
        return gained

    def mentions_anew(self, rule: Rule) -> bool:
        """Tell whether the words that wake a declared rule are on lines that the file did not have."""

        def wake() -> set[int]:
            old_lines = set(self._before.text.splitlines())
            added = "\n".join(line for line in self._after.text.splitlines() if line not in old_lines)
            return set(map(id, self._rulebook.woken_by_text(added)))

        return not rule.is_inferred and id(rule) in self._after.once("woken anew", wake)

    def lost(self, rule: Rule) -> list[Sighting]:
        return _surplus(self.had(rule), self._sightings(rule, self._after))

    def added_lines(self) -> set[str]:
        return self._after.once("added", lambda: _telling_lines(self._after) - _telling_lines(self._before))

    def removed_lines(self) -> set[str]:
        return self._before.once(
            "removed", lambda: _telling_lines(self._before) - _telling_lines(self._after)
        )

    def _leaves_alone(self, kind: str) -> bool:
        if self.unreadable or not self._before.text or is_other_peoples_code(self._before.path):
            return False
        try:
            return kind_named(kind).is_left_alone(self._before, self._after)
        except UnparsableError:  # which is reported when the rule is tried
            return False

    def _newest_last(self, has: list[Sighting], had: list[Sighting]) -> list[Sighting]:
        """Order sightings by how new the lines around them are, to tell a new one from its old twins."""
        old = {each for seen in had for each in _surroundings(seen, self._before)}
        return sorted(has, key=lambda seen: len(_surroundings(seen, self._after) - old))

    def _not_in_old_text(self, sightings: list[Sighting]) -> list[Sighting]:
        """Compare by text alone, for an old side that does not parse. A mention in it may have been a use."""
        return [seen for seen in sightings if not seen.counts_once and seen.text not in self._before.text]

    def _applies(self, rule: Rule) -> bool:
        holds = rule.holds_in(self.path)
        if holds and rule.except_tests:
            from ruledout.code.test_code import is_test_file

            return not is_test_file(self.path)
        return holds

    def _woken(self, side: FileText) -> dict[int, Rule]:
        def wake() -> dict[int, Rule]:
            if not side.text or is_other_peoples_code(side.path):
                return {}
            rules = self._rulebook.woken_by_text(side.text)
            rules = [rule for rule in rules if self._applies(rule)]
            readers = {name for name in {rule.kind for rule in rules} if kind_named(name).reads(side.path)}
            return {id(rule): rule for rule in rules if rule.kind in readers}

        return side.once("woken", wake)

    def _sightings(self, rule: Rule, side: FileText) -> list[Sighting]:
        if id(rule) not in self._woken(side):
            return []
        if self.unreadable:
            raise UnjudgedError(self.unreadable)
        return side.once(id(rule), lambda: _found_in(side, rule))

    def _was_half_written(self) -> bool:
        before = self._before
        return before.once("broken", lambda: uses_in_file(before.path, before.text, strict=True) is None)


def _found_in(file: FileText, rule: Rule) -> list[Sighting]:
    try:
        found = list(kind_named(rule.kind).find(rule, file))
        if found and rule.except_tests:
            from ruledout.code.test_code import test_lines

            tests = test_lines(file.source.text, file.regions)
            return [seen for seen in found if not any(seen.line in lines for lines in tests)]
    except UnparsableError as error:
        raise UnjudgedError(str(error)) from None
    return found


def _surplus(these: list[Sighting], those: list[Sighting]) -> list[Sighting]:
    """Return as many of these as outnumber those, so that rewording a match introduces nothing."""
    surplus = []
    for counted_as in dict.fromkeys(seen.counted_as for seen in these):
        mine = [seen for seen in these if seen.counted_as == counted_as]
        theirs = [seen for seen in those if seen.counted_as == counted_as]
        if mine[0].counts_once:
            surplus += [] if theirs else mine
        elif len(mine) > len(theirs):
            surplus += _on_new_lines(mine, theirs)[len(theirs) - len(mine) :]
    return surplus


def _surroundings(seen: Sighting, side: FileText) -> set[tuple[int, ...]]:
    """Return fingerprints of a sighting's line with more and more lines above it, and below it."""
    lines, at = side.source.lines, seen.line - 1
    return {
        (reach, hash(tuple(lines[max(at + min(reach, 0), 0) : at + max(reach, 0) + 1])))
        for reach in (-9, -3, -1, 1, 3, 9)
    }


def _on_new_lines(these: list[Sighting], those: list[Sighting]) -> list[Sighting]:
    unmatched = Counter(seen.text for seen in those)
    fresh = []
    for seen in these:
        unmatched[seen.text] -= 1
        if unmatched[seen.text] < 0:
            fresh.append(seen)
    return fresh


def _as_counted(sightings: list[Sighting]) -> list[list[Sighting]]:
    """Group the sightings that count as one."""
    groups: dict[object, list[Sighting]] = {}
    for seen in sightings:
        groups.setdefault(seen.counted_as if seen.counts_once else id(seen), []).append(seen)
    return list(groups.values())


def _telling_lines(side: FileText) -> set[str]:
    """Return the lines that say enough to be recognised elsewhere."""
    return {line for line in map(str.strip, side.text.splitlines()) if len(line) >= _SHORTEST_TELLING_LINE}
