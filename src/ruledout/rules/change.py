"""`change` with `without`: work that changes some files, and not those that must change with them."""

from __future__ import annotations

from ruledout.locales.translation import tr
from ruledout.records import scopes
from ruledout.rules import checks
from ruledout.rules.kind import Rule, Sighting
from ruledout.rules.paths import PathKind, sightings
from ruledout.rules.subjects import Subject, Work

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Change(PathKind):
    keys = ("without",)

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        if not isinstance(subject, Work) or subject.of == "tree":
            return ()
        companions = checks.globs(rule.options, "without")
        if any(scopes.covers(companions, path) for path in subject.paths):
            return ()
        return sightings(rule, sorted(subject.paths))[:1]

    def is_as_strict(self, old: Rule, new: Rule) -> bool:
        return set(checks.globs(new.options, "without")) <= set(checks.globs(old.options, "without"))

    def is_seen_in_a_tree(self, rule: Rule) -> bool:
        return False

    def describe(self, rule: Rule) -> str:
        companions = ", ".join(checks.globs(rule.options, "without")) if rule.options.get("without") else "?"
        return tr("changing `{paths}` without `{others}`", paths=rule.value, others=companions)

    def validate(self, rule: Rule) -> None:
        if not checks.globs(rule.options, "without"):
            raise ValueError(tr("`change` needs `without`: the paths that must change along with it"))


KIND = Change()
