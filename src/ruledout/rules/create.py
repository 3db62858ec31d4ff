"""`create`: making by hand a file that is not there."""

from __future__ import annotations

import os

from ruledout.locales.translation import tr
from ruledout.rules.kind import Rule, Sighting
from ruledout.rules.paths import PathKind, sightings, sightings_afterwards
from ruledout.rules.subjects import Subject, Touch, Work

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Create(PathKind):
    keys = ("generated",)

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        if isinstance(subject, Work):
            return sightings_afterwards(rule, subject, subject.created)
        if not isinstance(subject, Touch) or subject.how != "write":
            return ()
        is_new = subject.is_supposed or not os.path.lexists(subject.tree.repo.path(subject.path))
        return sightings(rule, [subject.path]) if is_new else ()

    def describe(self, rule: Rule) -> str:
        return tr("creating `{paths}` by hand", paths=rule.value)


KIND = Create()
