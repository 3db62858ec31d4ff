"""The protocol that every kind of rule follows: what wakes it, what it finds, and how to describe it."""

from __future__ import annotations

from ruledout.struct import Literal, Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable

    from ruledout.records.record import Check
    from ruledout.rules.subjects import Subject
    from ruledout.rules.wakers import Waker


class Rule(Struct):
    """One thing that a record rules out: a name in `rejects`, or one value of a check in `forbid`."""

    kind: str
    value: str
    scope: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    """What passes all the same, in the kind's own terms."""
    options: Check = {}  # noqa: RUF012  (never changed)
    """The check's other keys."""
    is_inferred: bool = False
    """It comes from the list of rejected alternatives, and nobody declared it."""
    row: int = 0
    """Its record's, in the index that it came from."""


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
    reach: Literal["in scope", "near", "outside"] = "in scope"
    """For a kind that looks beyond its scope. What is near is worth a review, and never stops anything."""


class Kind:
    """A kind of rule. Its module defines one subclass, and an instance of it named `KIND`."""

    keys: tuple[str, ...] = ()
    """Those that its checks may have, besides the kind's own."""
    looks_beyond_scope = False
    """Whether it is shown files outside a rule's scope too, and sets each sighting's `reach` itself."""

    def wakers(self, rule: Rule) -> Iterable[Waker]:
        """Say what wakes the rule. A subject that answers to none of these is never shown to it."""
        raise NotImplementedError

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        """Find all that the subject holds or does. For a file, the guard subtracts what it held before.

        Raises UnjudgedError where that cannot be told.
        """
        raise NotImplementedError

    def describe(self, rule: Rule) -> str:
        """Say in plain words what the rule stops."""
        raise NotImplementedError

    def validate(self, rule: Rule) -> None:
        """Raise ValueError, with the cause and the cure, for a rule that could never work."""

    def bears_on(self, rule: Rule, path: str) -> bool:
        """Tell whether the rule could ever be broken in such a file. `doctor` looks for one in its scope."""
        return True

    def reads(self, path: str) -> bool:
        """Tell whether a rule of this kind could find anything in the text of such a file."""
        return False
