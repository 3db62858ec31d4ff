"""What the repository already holds, and the one command that is most worth running next."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from ruledout.audit.instruction_files import rules_in
from ruledout.locales.translation import tr, tr_n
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
    other_rules: int
    """Those that make a choice or have a condition, and so may be enforceable too."""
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
        return [line for kind, line in lines.items() if asdict(self)[kind]]

    def ways_to_enforce(self, hosts: list[str]) -> list[str]:
        """Return how the user's own agent can compile what was found. `next_command` is the way with no model."""
        if not hosts or not (self.rules or self.other_rules or self.adrs):
            return []
        ways = []
        if "claude-code" in hosts:
            ways.append(tr("In Claude Code, type {command}", command="/mcp__ruledout__compile"))
        if hosts != ["claude-code"]:
            ways.append(tr("Tell any agent: Run `ruledout compile --prompt` and do as it says"))
        return [*ways, tr("Then accept what it proposes in `ruledout review`")]

    def next_command(self) -> str:
        if self.rules or self.other_rules:
            return "ruledout audit --adopt --keep"
        if self.adrs:
            return "ruledout compile --model none"
        if self.commits:
            return "ruledout mine"
        if self.records:
            return "ruledout list"
        return _FIRST_RECORD


def look_around(memory: Memory, warn: Callable[[str], None]) -> Found:
    origins = [record.origin for record in memory.records()]
    adrs = origins.count("adr")
    try:
        rules, leads = rules_in(memory.repo), count_leads(memory.repo)
    except GitError as error:
        warn(str(error))
        rules, leads = [], 0
    in_store = len(origins) - adrs - origins.count("inbox")
    absolute = sum(rule.is_absolute for rule in rules)
    return Found(
        records=in_store, adrs=adrs, rules=absolute, other_rules=len(rules) - absolute, commits=leads
    )
