"""What `doctor` finds. The fields of these classes are the keys of its JSON."""

from dataclasses import dataclass, field

from ruledout.records.record import State


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    """Something is broken: `doctor` exits 1."""
    advice: list[str] = field(default_factory=list)

    def add(self, message: str, *, is_problem: bool) -> None:
        messages = self.problems if is_problem else self.advice
        messages.append(message)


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
    hosts: list[HostStatus] = field(default_factory=list)
    capture: list[str] = field(default_factory=list)
