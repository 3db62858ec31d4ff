"""List the kinds of rule, and turn a record into its rules."""

from __future__ import annotations

from ruledout import lazy
from ruledout.rules.kind import Kind, Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.records.record import Record

PACKAGE = "package"
"""The kind of the names in `rejects`. It is no key of a check."""
CHECK_KINDS = {
    "pattern": "pattern",
}
"""The key that a check is written with -> its module in this package."""


def kind_named(name: str) -> Kind:
    kind: Kind = lazy.module(f"rules.{CHECK_KINDS.get(name, name)}").KIND
    return kind


def checks_of(record: Record) -> list[Rule]:
    """Return the rules of the record's `forbid`."""
    rules = []
    for check in record.forbid:
        for name in CHECK_KINDS.keys() & check.keys():
            options = {key: value for key, value in check.items() if key != name}
            rules.append(Rule(kind=name, value=str(check[name]), scope=record.scope, options=options))
    return rules


def describe(rule: Rule) -> str:
    return kind_named(rule.kind).describe(rule)


def flaws_in(record: Record) -> list[str]:
    """Say what keeps each of the record's rules from working, with the cure."""
    flaws = []
    declared = [Rule(kind=PACKAGE, value=name) for name in record.rejects]
    for key, rules in (("rejects", declared), ("forbid", checks_of(record))):
        for rule in rules:
            try:
                kind_named(rule.kind).validate(rule)
            except ValueError as error:
                flaws.append(f"{key}: {error}")
    return flaws


def with_flaws(record: Record) -> Record:
    """Add the flaws of its rules to those that reading it found."""
    return record.but(flaws=(*record.flaws, *flaws_in(record))) if record.forbid or record.rejects else record
