"""What the repository already holds, and the one command that is most worth running next."""

from collections.abc import Callable
from dataclasses import dataclass

from ruledout.memory.memory import Memory
from ruledout.onboard.survey import Survey, survey
from ruledout.repo.git import GitError
from ruledout.text.plain import count

_FIRST_RECORD = 'ruledout reject PACKAGE --use OTHER --why "the reason"'


@dataclass(frozen=True)
class Found:
    records: int
    adrs: int
    rules: int
    """Absolute rules in instruction files."""
    commits: int
    """That may have ruled something out."""

    def in_words(self) -> list[str]:
        lines = (
            (self.records, "record", "already in the store"),
            (self.adrs, "ADR", "which agents now get, read in place"),
            (self.rules, "absolute rule", "in agent instructions, with no end stated (`ruledout audit`)"),
            (self.commits, "commit", "that may have ruled something out (`ruledout mine`)"),
        )
        return [f"{count(number, noun)} {rest}" for number, noun, rest in lines if number]

    def next_command(self) -> str:
        if self.rules:
            return "ruledout audit"
        if self.commits:
            return "ruledout mine"
        return "ruledout list" if self.records or self.adrs else _FIRST_RECORD


def look_around(memory: Memory, warn: Callable[[str], None]) -> Found:
    origins = [record.origin for record in memory.records()]
    adrs = origins.count("adr")
    try:
        seen = survey(memory.repo)
    except GitError as error:
        warn(str(error))
        seen = Survey(rules=0, files=(), leads=0)
    return Found(len(origins) - adrs - origins.count("inbox"), adrs, seen.rules, seen.leads)
