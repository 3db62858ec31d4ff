"""What `doctor` has to say."""

from dataclasses import dataclass, field


@dataclass
class Findings:
    problems: list[str] = field(default_factory=list)
    """Something is broken: `doctor` exits 1."""
    advice: list[str] = field(default_factory=list)

    def add(self, message: str, *, is_problem: bool) -> None:
        messages = self.problems if is_problem else self.advice
        messages.append(message)
