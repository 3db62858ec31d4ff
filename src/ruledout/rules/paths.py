"""What the kinds of rule about paths share."""

from __future__ import annotations

from ruledout.locales.translation import tr
from ruledout.records import scopes
from ruledout.rules import checks
from ruledout.rules.kind import Kind, Rule, Sighting
from ruledout.rules.wakers import Waker, by_globs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ruledout.rules.subjects import Work

_HOME = ("~", "$HOME", "${HOME}", "%USERPROFILE%")


class PathKind(Kind):
    value_is = "globs"

    def wakers(self, rule: Rule) -> Iterable[Waker]:
        return by_globs(rule.globs)

    def validate(self, rule: Rule) -> None:
        may_be_generated(rule)
        for glob in rule.globs:
            if glob.partition("/")[0] in _HOME:
                raise ValueError(
                    tr(
                        "`{pattern}` is outside the repository, where no check looks. "
                        "Use your agent's own permissions for it",
                        pattern=glob,
                    )
                )

    def is_as_strict(self, old: Rule, new: Rule) -> bool:
        return may_be_generated(old) or not may_be_generated(new)


def may_be_generated(rule: Rule) -> bool:
    return checks.switch(rule.options, "generated", default=True)


def is_named(rule: Rule, path: str) -> bool:
    """Tell whether a rule is about this file."""
    if not (scopes.covers(rule.globs, path) and scopes.covers(rule.scope, path)):
        return False
    if rule.unless and scopes.covers(rule.unless, path):
        return False
    if rule.except_tests:
        from ruledout.code.test_code import is_test_file

        return not is_test_file(path)
    return True


def sightings(rule: Rule, paths: Iterable[str]) -> list[Sighting]:
    return [Sighting(path=path, text=path) for path in paths if is_named(rule, path)]


def sightings_afterwards(rule: Rule, work: Work, paths: Iterable[str]) -> list[Sighting]:
    """Judge files that have already changed, when it cannot be seen whether a generator or a bot did it."""
    if work.of != "turn":
        return [each.but(reach="near") for each in sightings(rule, paths)]
    return [] if may_be_generated(rule) else sightings(rule, paths)
