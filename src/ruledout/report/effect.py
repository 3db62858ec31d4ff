"""Say in plain words what a record stops, and how firmly."""

from dataclasses import dataclass

from markupsafe import Markup, escape

from ruledout.guard import policy
from ruledout.locales.translation import tr
from ruledout.records.record import Record
from ruledout.report.prose import with_code
from ruledout.rules.all_kinds import describe, rules_of
from ruledout.rules.kind import Rule


@dataclass(frozen=True)
class Effect:
    stops: list[Markup]
    """One phrase for each rule that the record declares, and that works."""
    firmness: str
    is_in_force: bool


def effect_of(record: Record) -> Effect:
    rules = rules_of(record)
    declared = [rule for rule in rules if not rule.is_inferred]
    return Effect(
        stops=list(dict.fromkeys(in_words(rule, record) for rule in declared)),
        firmness=_firmness(record, has_declared=bool(declared), has_any=bool(rules)),
        is_in_force=record.state == "live" and policy.is_enforced(record),
    )


def in_words(rule: Rule, record: Record) -> Markup:
    """Describe a rule, with its paths where they are not the record's."""
    words = describe(rule)
    if rule.scope and rule.scope != record.scope:
        words = tr("{what} in {places}", what=words, places=", ".join(f"`{each}`" for each in rule.scope))
    has_own_backticks = "`" in repr((rule.value, rule.unless, rule.scope))
    return escape(words) if has_own_backticks else with_code(words)


def _firmness(record: Record, *, has_declared: bool, has_any: bool) -> str:
    if record.state != "live":
        return tr("Nothing is stopped, since the record is not in force.")
    if not has_any or not policy.is_enforced(record):
        return tr("Agents are told of the record, and nothing is stopped.")
    if not has_declared:
        return tr(
            "Agents are told of the record. One that adds a package named like a rejected option is paused once."
        )
    if policy.is_blocking(record):
        return tr("It is refused, every time.")
    if policy.is_asking(record):
        return tr("A person is asked each time.")
    return tr("It is paused once and told why. A second try goes through.")
