"""The protocol that every kind of rule follows: what wakes it, what it finds, and how to describe it."""

from __future__ import annotations

from ruledout.records.scopes import covers
from ruledout.struct import Literal, Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ruledout.records.record import Check
    from ruledout.rules.subjects import FileText, Subject
    from ruledout.rules.wakers import Waker


class Rule(Struct):
    """One thing that a record rules out: a name in `rejects`, or one value of a check in `forbid`."""

    kind: str
    value: str
    globs: tuple[str, ...] = ()
    """The paths that it is about, for a kind whose value is globs."""
    scope: tuple[str, ...] = ()
    except_tests: bool = False
    unless: tuple[str, ...] = ()
    """What passes all the same, in the kind's own terms."""
    options: Check = {}  # noqa: RUF012  (never changed)
    """The check's other keys."""
    is_inferred: bool = False
    """It comes from the list of rejected alternatives, and nobody declared it."""
    looks_beyond_scope: bool = False
    """It is shown files outside its scope too, and its kind sets each sighting's `reach`."""
    row: int = 0
    """Its record's, in the index that it came from."""

    def holds_in(self, path: str) -> bool:
        return self.looks_beyond_scope or covers(self.scope, path)


class Sighting(Struct):
    """One place where a subject holds or does what a rule is about."""

    text: str
    """The line, or the command."""
    line: int = 0
    """0 for what is not in a file."""
    path: str = ""
    """Empty for the subject's own."""
    counted_as: str = ""
    """A file gains a sighting when it has more that count as the same than it had."""
    name: str = ""
    """What was found, for a rule such as `*` whose value does not say. A finding is told and paused by it."""
    counts_once: bool = False
    """However often a file has it, as with a package's imports."""
    is_a_command: bool = False
    """Set by the guard."""
    reach: Literal["in scope", "near", "outside"] = "in scope"
    """For a kind that looks beyond its scope. What is near is worth a review, and never stops anything."""


class Kind:
    """A kind of rule. Its module defines one subclass, and an instance of it named `KIND`."""

    keys: tuple[str, ...] = ()
    """Those that its checks may have, besides the kind's own."""
    value_is: Literal["text", "globs", "mapping"] = "text"
    takes_the_records_scope = True
    reads_messages = False
    survives_unknown_keys = False
    """Otherwise such a key switches its check off, since it may have been meant to let something pass."""

    def wakers(self, rule: Rule) -> Iterable[Waker]:
        """Say what wakes the rule. A subject that answers to none of these is never shown to it."""
        raise NotImplementedError

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        """Find all that the subject holds or does. For a file, the guard subtracts what it held before.

        Raises UnjudgedError where that cannot be told.
        """
        raise NotImplementedError

    def is_left_alone(self, before: FileText, after: FileText) -> bool:
        """Tell, without parsing, that a change to a file cannot alter what any rule of this kind finds there."""
        return False

    def describe(self, rule: Rule) -> str:
        """Say in plain words what the rule stops."""
        raise NotImplementedError

    def validate(self, rule: Rule) -> None:
        """Raise ValueError, with the cause and the cure, for a rule that could never work."""

    def is_as_strict(self, old: Rule, new: Rule) -> bool:
        """Tell whether the new rule's `options` let nothing pass that the old one's stopped."""
        return old.options == new.options

    def is_seen_in_a_tree(self, rule: Rule) -> bool:
        """Tell whether files at rest can go against the rule, so that `scan` can count them."""
        return True

    def bears_on(self, rule: Rule, path: str) -> bool:
        """Tell whether the rule could ever be broken in such a file. `doctor` looks for one in its scope."""
        return True

    def reads(self, path: str) -> bool:
        """Tell whether a rule of this kind could find anything in the text of such a file."""
        return False
