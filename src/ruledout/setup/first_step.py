"""What the repository already holds, and the one command that is most worth running next."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from ruledout.audit.instruction_files import count_rules
from ruledout.locales.translation import tr_n
from ruledout.memory.memory import Memory
from ruledout.mine.proposals import count_leads
from ruledout.repo.git import GitError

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
        """Return a line for each kind of thing that was found."""
        lines = {
            "records": tr_n(
                "{number} record already in the store", "{number} records already in the store", self.records
            ),
            "adrs": tr_n(
                "{number} ADR which agents now get, read in place",
                "{number} ADRs which agents now get, read in place",
                self.adrs,
            ),
            "rules": tr_n(
                "{number} absolute rule in agent instructions, with no end stated (`ruledout audit`)",
                "{number} absolute rules in agent instructions, with no end stated (`ruledout audit`)",
                self.rules,
            ),
            "commits": tr_n(
                "{number} commit that may have ruled something out (`ruledout mine`)",
                "{number} commits that may have ruled something out (`ruledout mine`)",
                self.commits,
            ),
        }
        return [lines[kind] for kind, number in asdict(self).items() if number]

    def next_command(self) -> str:
        if self.rules:
            return "ruledout audit"
        if self.commits:
            return "ruledout mine"
        if self.records or self.adrs:
            return "ruledout list"
        return _FIRST_RECORD


def look_around(memory: Memory, warn: Callable[[str], None]) -> Found:
    origins = [record.origin for record in memory.records()]
    adrs = origins.count("adr")
    try:
        rules, leads = count_rules(memory.repo), count_leads(memory.repo)
    except GitError as error:
        warn(str(error))
        rules, leads = 0, 0
    in_store = len(origins) - adrs - origins.count("inbox")
    return Found(records=in_store, adrs=adrs, rules=rules, commits=leads)
