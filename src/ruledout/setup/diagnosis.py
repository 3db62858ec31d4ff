"""What `doctor` finds. The fields of these classes are the keys of its JSON."""

from collections.abc import Callable
from dataclasses import dataclass, field

from ruledout.memory.memory import Memory
from ruledout.records.record import State

_STATES: tuple[State, ...] = ("live", "proposed", "expired", "retired", "superseded")
"""In the order in which they are printed."""


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    """Something is broken: `doctor` exits 1."""
    advice: list[str] = field(default_factory=list)
    doubts: int = 0
    """How many pieces of the advice mean that a record may not take effect."""

    def add(self, message: str, *, is_problem: bool) -> None:
        messages = self.problems if is_problem else self.advice
        messages.append(message)

    def doubt(self, message: str) -> None:
        """Add advice that may be as the user wants it, but that rules out "No problems found"."""
        self.advice.append(message)
        self.doubts += 1

    def include(self, other: "Findings", reworded: Callable[[str], str]) -> None:
        self.problems += map(reworded, other.problems)
        self.advice += map(reworded, other.advice)
        self.doubts += other.doubts


@dataclass
class HostStatus:
    host: str
    hooks: list[str] = field(default_factory=list)
    """The files that hold them."""
    mcp: list[str] = field(default_factory=list)
    last_fired: str | None = None
    likely_cause: str | None = None
    """Why no hook has fired."""


@dataclass
class Diagnosis:
    findings: Findings = field(default_factory=Findings)
    records: dict[State, int] = field(default_factory=dict)
    """How many there are in each state. Empty if the config keeps them from being read."""
    unreadable: int = 0
    missing: list[str] = field(default_factory=list)
    """The folders of records that should be here and are not."""
    stores: dict[str, dict[State, int]] = field(default_factory=dict)
    """The counts of each other store, by its folder from the root."""
    personal: dict[State, int] = field(default_factory=dict)
    """The counts of the user's own records. Empty if they keep none."""
    hosts: list[HostStatus] = field(default_factory=list)
    capture: list[str] = field(default_factory=list)


def counts_by_state(memory: Memory) -> dict[State, int]:
    return {state: memory.count(state) for state in _STATES}
