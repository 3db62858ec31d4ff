"""`read`: printing a file. This prevents accidents; it is no sandbox."""

from __future__ import annotations

from ruledout.locales.translation import tr
from ruledout.rules.kind import Rule, Sighting
from ruledout.rules.paths import PathKind, sightings
from ruledout.rules.subjects import Subject, Touch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Read(PathKind):
    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        is_read = isinstance(subject, Touch) and subject.how == "read"
        return sightings(rule, [subject.path]) if is_read else ()

    def is_seen_in_a_tree(self, rule: Rule) -> bool:
        return False

    def describe(self, rule: Rule) -> str:
        return tr("reading `{paths}`", paths=rule.value)


KIND = Read()
