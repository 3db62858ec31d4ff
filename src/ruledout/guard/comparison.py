"""One file before and after. Each side is parsed at most once, and only if its words call for it."""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from ruledout.cache.rule_index import DECLARED, INFERRED, Rejections
from ruledout.ecosystems.all_ecosystems import is_other_peoples_code, is_parsed, uses_in_file
from ruledout.ecosystems.source import Source
from ruledout.ecosystems.use import IMPORT, UnparsableError, Use
from ruledout.rules import pattern
from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.cache.rule_index import Target
    from ruledout.ecosystems.syntax import Node
    from ruledout.rules.action import Change

PATTERN = "pattern"
_FEWEST_MOVED_LINES = 3


class Sighting(Struct):
    kind: str
    line: int
    text: str
    use: Use | None = None

    @property
    def is_code(self) -> bool:
        return self.kind in (IMPORT, PATTERN)


def is_meant(target: Target, use: Use) -> bool:
    from ruledout.ecosystems.names import is_exactly, means

    kind, name = target
    return means(name, use) if kind == DECLARED else kind == INFERRED and is_exactly(name, use)


class Comparison:
    def __init__(self, change: Change, rejections: Rejections) -> None:
        self.path = change.path
        self._before = _Side(change.moved_from or change.path, change.before or "", rejections)
        self._after = _Side(change.path, change.after or "", rejections)

    def targets(self) -> set[Target]:
        return self._after.targets

    def had(self, target: Target) -> list[Sighting]:
        return self._before.sightings(target)

    def gained(self, target: Target) -> list[Sighting]:
        found = self._after.sightings(target)
        if not found or target not in self._before.targets:
            return found
        if _is_name(target):
            # In a half-written file, a mention may well have been a use.
            return [] if self.had(target) or self._before.is_broken else found
        if self._before.is_broken:
            found = [seen for seen in found if seen.text not in self._before.text] + self.had(target)
        return _surplus(found, self.had(target))

    def lost(self, target: Target) -> list[Sighting]:
        had, has = self.had(target), self._after.sightings(target)
        if _is_name(target):
            return [] if has else had[:1]
        return _surplus(had, has)

    def lines_removed(self) -> set[str]:
        return self._before.lines - self._after.lines

    def is_made_of(self, moved_lines: set[str]) -> bool:
        """Whether most of what the file gains is among these lines."""
        added = self._after.lines - self._before.lines
        moved = len(added & moved_lines)
        return moved >= _FEWEST_MOVED_LINES and 2 * moved >= len(added)


class _Side:
    def __init__(self, path: str, text: str, rejections: Rejections) -> None:
        self.path = path
        self.text = text
        self._rejections = rejections
        self._sightings: dict[Target, list[Sighting]] = {}

    @cached_property
    def targets(self) -> set[Target]:
        has_names, language = is_parsed(self.path), pattern.language_of(self.path)
        if not self.text or not (has_names or language) or is_other_peoples_code(self.path):
            return set()
        cued = self._rejections.cued_by(self.text)
        return {t for t in cued if (has_names if _is_name(t) else pattern.applies_to(t[0], language))}

    def sightings(self, target: Target) -> list[Sighting]:
        if target not in self.targets:
            return []
        if target not in self._sightings:
            self._sightings[target] = self._names(target) if _is_name(target) else self._matches(target[1])
        return self._sightings[target]

    @cached_property
    def is_broken(self) -> bool:
        return uses_in_file(self.path, self.text, strict=True) is None

    @cached_property
    def lines(self) -> set[str]:
        """Those that say enough to be recognised elsewhere."""
        return {line for line in map(str.strip, self.text.splitlines()) if len(line) > 4}

    def _names(self, target: Target) -> list[Sighting]:
        uses = self._uses if target in self._in_use_names else []
        return [Sighting(kind=u.kind, line=u.line, text=u.text, use=u) for u in uses if is_meant(target, u)]

    def _matches(self, wanted: str) -> list[Sighting]:
        if self._code is None:
            return []
        lines = pattern.lines_matching(self._code, wanted, pattern.language_of(self.path))
        return [Sighting(kind=PATTERN, line=line, text=self._source.quote(line)) for line in lines]

    @cached_property
    def _uses(self) -> list[Use]:
        return uses_in_file(self.path, self.text) or []

    @cached_property
    def _in_use_names(self) -> set[Target]:
        return self._rejections.cued_by(" ".join(use.name for use in self._uses))

    @cached_property
    def _source(self) -> Source:
        return Source(self.path, self.text)

    @cached_property
    def _code(self) -> Node | None:
        try:
            return self._source.code(pattern.language_of(self.path))
        except UnparsableError:
            return None


def _is_name(target: Target) -> bool:
    return target[0] in (DECLARED, INFERRED)


def _surplus(these: list[Sighting], those: list[Sighting]) -> list[Sighting]:
    """As many of these as outnumber those, so that rewording a match introduces nothing."""
    unmatched = Counter(seen.text for seen in those)
    fresh = []
    for seen in these:
        unmatched[seen.text] -= 1
        if unmatched[seen.text] < 0:
            fresh.append(seen)
    extra = len(these) - len(those)
    return fresh[-extra:] if extra > 0 else []
