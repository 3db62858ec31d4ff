"""Work out what a branch does to the records themselves."""

import os
from collections.abc import Callable

from ruledout.check.branch import Branch
from ruledout.check.result import RecordChange
from ruledout.check.scope_moves import ScopeMoves
from ruledout.guard import policy
from ruledout.records import scopes
from ruledout.records.record import NEVER, Record, was_once_live
from ruledout.records.succession import Succession
from ruledout.rules.all_kinds import kind_named, rules_of
from ruledout.rules.kind import Rule

STILL_IN_FORCE = ("weakened", "deleted", "hidden")
"""The kinds of change after which the base's version is checked all the same."""


def compare(branch: Branch, before: list[Record], after: list[Record]) -> list[RecordChange]:
    """List what became of each record that was live at the base, and the live ones that are new."""
    paths, moves = branch.paths, ScopeMoves(branch)
    successors = _counterparts(before, after)
    gone = [old for old in before if old.file not in successors]
    links = Succession([*after, *(old.but(supersedes=(), superseded_by=()) for old in gone)]).successors
    real = {name for record in after if was_once_live(record) for name in (record.id, record.file)}
    changes = []
    for old in (record for record in before if record.state == "live"):
        new = successors.get(old.file)
        if replacements := tuple(id_ for id_ in links.get((new or old).file, ()) if id_ in real):
            changes.append(RecordChange(record=old, kind="superseded", details=replacements))
        elif new is None:
            is_deleted = old.file in paths and not os.path.lexists(branch.repo.path(old.file))
            changes.append(RecordChange(record=old, kind="deleted" if is_deleted else "hidden"))
        elif change := _change(old, new, paths, moves):
            changes.append(change)
    kept = {record.file for record in successors.values()}
    added = (new for new in after if new.file in paths and new.file not in kept and new.state == "live")
    return changes + [RecordChange(record=new, kind="added") for new in added]


def _counterparts(before: list[Record], after: list[Record]) -> dict[str, Record]:
    """Map each old file to its record after the change: in the same file, or moved with its id or title."""
    by_file = {record.file: record for record in after}
    found = {old.file: by_file.pop(old.file) for old in before if old.file in by_file}
    by_name = {name: record for record in by_file.values() for name in (record.title, record.id)}
    for old in before:
        if old.file not in found and (new := by_name.get(old.id) or by_name.get(old.title)):
            found[old.file] = new
    return found


def _change(old: Record, new: Record, paths: set[str], moves: ScopeMoves) -> RecordChange | None:
    if new.state == "retired":
        return RecordChange(record=old, kind="retired")
    weakened = [key for key, is_weaker in _WEAKENINGS.items() if is_weaker(old, new)]
    if _is_narrower(old.scope, new.scope, paths):
        old = old.but(scope=moves.after_every_move(old.scope))  # following its files weakens nothing
        if _is_narrower(old.scope, new.scope, paths):
            weakened.insert(0, "scope")
    if weakened:
        return RecordChange(record=old, kind="weakened", details=tuple(weakened))
    if new.tripped:
        return RecordChange(record=old, kind="tripped", details=(new.tripped,))
    if new.state == "live" and moves.is_emptied(new.scope):
        return RecordChange(record=new, kind="emptied", details=moves.after_the_branch(new.scope) or ())
    if (old.title, old.decision, old.why) != (new.title, new.decision, new.why):
        return RecordChange(record=new, kind="edited")
    return None


def _is_narrower(old: tuple[str, ...], new: tuple[str, ...], paths: set[str]) -> bool:
    """Tell whether the new scope lets go of anything.

    A pattern that is gone is tried as a path: `src/**` covers `src/api/**`, so that change is a widening.
    """
    if old == new:
        return False
    if any(pattern.startswith("!") and pattern not in old for pattern in new):
        return True
    had = [pattern for pattern in old if not pattern.startswith("!")] or ["**"]
    has = [pattern for pattern in new if not pattern.startswith("!")]
    if any(pattern not in new and not scopes.covers(has, pattern) for pattern in had):
        return True
    return any(scopes.covers(old, path) and not scopes.covers(new, path) for path in paths)


def _ends_sooner(old: Record, new: Record) -> bool:
    if new.expires_on is None or new.expires_on == NEVER:
        return False
    if old.expires_on is None:  # a first date is how another tool's record is renewed
        return new.state == "expired" and not new.tripped
    return old.expires_on == NEVER or new.expires_on < old.expires_on


def _loses_a_check(old: Record, new: Record) -> bool:
    """Compare rule by rule, so that a longer list of values or a shorter one of exceptions is no loss."""
    kept = rules_of(new.but(scope=old.scope))  # the scope is compared by itself
    return not all(
        any(_is_as_strict(rule, each) for each in kept)
        for rule in rules_of(old.but(rejects=(), alternatives=()))
    )


def _is_as_strict(old: Rule, new: Rule) -> bool:
    same_target = not _is_narrower(old.globs, new.globs, set()) if old.globs else old.value == new.value
    return (
        old.kind == new.kind
        and same_target
        and kind_named(old.kind).is_as_strict(old, new)
        and set(new.unless) <= set(old.unless)
        and (old.except_tests or not new.except_tests)
        and not _is_narrower(old.scope, new.scope, set())
    )


def _rejected(record: Record) -> set[str]:
    return {name.casefold() for name in record.rejects}


def _options(record: Record) -> set[str]:
    return {option.casefold() for option, _ in record.alternatives}


_WEAKENINGS: dict[str, Callable[[Record, Record], bool]] = {
    "rejects": lambda old, new: not _rejected(old) <= _rejected(new),
    "alternatives": lambda old, new: not _options(old) <= _options(new) | _rejected(new),
    "forbid": _loses_a_check,
    "enforce": lambda old, new: policy.is_enforced_less(new, old),
    "expires_on": _ends_sooner,
    "lapses_when": lambda old, new: not set(new.lapses_when) <= set(old.lapses_when),
    # Superseded here means: by nothing that exists.
    "status": lambda _, new: new.state in ("proposed", "superseded"),
}
