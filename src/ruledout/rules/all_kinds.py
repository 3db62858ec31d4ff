"""List the kinds of rule, and turn a record into its rules."""

from __future__ import annotations

from functools import cache

from ruledout import lazy
from ruledout.locales.translation import tr
from ruledout.rules.kind import Kind, Rule

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.records.record import Check, Record

PACKAGE = "package"
"""The kind of the names in `rejects`. It is no key of a check."""
CHECK_KINDS = {
    "command": "command",
    "edit": "edit",
    "create": "create",
    "read": "read",
    "commit": "commit",
    "import": "imports",
    "symbol": "symbol",
    "text": "text",
    "regex": "regex",
    "pattern": "pattern",
    "rule": "syntax_rule",
    "change": "change",
}
"""The key that a check is written with -> its module in this package."""


@cache
def kind_named(name: str) -> Kind:
    kind: Kind = lazy.module(f"rules.{CHECK_KINDS.get(name, name)}").KIND
    return kind


def describe(rule: Rule) -> str:
    """Say in plain words what a rule stops, with its exceptions."""
    parts = [kind_named(rule.kind).describe(rule)]
    if rule.unless and rule.kind != PACKAGE:
        parts.append(tr("unless {exceptions}", exceptions=", ".join(f"`{each}`" for each in rule.unless)))
    if rule.except_tests:
        parts.append(tr("except in tests"))
    return ", ".join(parts)


def checks_of(record: Record) -> list[Rule]:
    """Return the rules of the record's `forbid` that are well formed. Some may still have a flaw."""
    return [rule for check in record.forbid for rule in _read(check, record)[0]]


def rules_of(record: Record) -> list[Rule]:
    """Return every rule of the record that works."""
    from ruledout.rules.package import packages_of
    from ruledout.rules.rejected_tools import commands_of

    working = (rule for rule in checks_of(record) if not _flaw_of(rule))
    return [*packages_of(record), *commands_of(record), *working]


def flaws_in(record: Record) -> list[str]:
    """Say what keeps each of the record's rules from working, with the cure."""
    flaws = [("rejects", _flaw_of(Rule(kind=PACKAGE, value=name))) for name in record.rejects]
    for check in record.forbid:
        rules, misread = _read(check, record)
        flaws += (("forbid", flaw) for flaw in (*misread, *map(_flaw_of, rules)))
    return [
        f"{key}: {flaw}" + ("" if flaw.endswith((".", "?")) else ".")
        for key, flaw in dict.fromkeys(flaws)
        if flaw
    ]


def with_flaws(record: Record) -> Record:
    """Add the flaws of its rules to those that reading it found."""
    return record.but(flaws=(*record.flaws, *flaws_in(record))) if record.forbid or record.rejects else record


def _read(check: Check, record: Record) -> tuple[list[Rule], list[str]]:
    """Return a check's rules, and what is wrong with the way it is written."""
    from ruledout.rules import checks

    names = [key for key in check if key in CHECK_KINDS]
    if len(names) != 1:
        return [], [_why_no_one_kind(check, names)]
    kind = kind_named(names[0])
    flaws = checks.unknown_keys(check, names[0], kind)
    try:
        rules = checks.rules_in(check, names[0], kind, record.scope)
    except ValueError as error:
        return [], [*flaws, str(error)]
    return rules if kind.survives_unknown_keys or not flaws else [], flaws


def _why_no_one_kind(check: Check, names: list[str]) -> str:
    from ruledout.rules import checks

    if names:
        return tr("one check has both `{first}` and `{second}`. Make it two", first=names[0], second=names[1])
    key = next((key for key in check if key not in (*checks.COMMON_KEYS, "language", "within")), "")
    if not key:
        written = " ".join(str(value) for value in check.values())
        return tr("`{text}` is no check. Write one like {{command: git push --force}}", text=written[:80])
    return tr("`{key}` is no kind of check. {cure}", key=key, cure=checks.choose_among(key, CHECK_KINDS))


def _flaw_of(rule: Rule) -> str:
    try:
        kind_named(rule.kind).validate(rule)
    except ValueError as error:
        return str(error)
    return ""
