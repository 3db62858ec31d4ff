"""Add up the ledger: what each record did, and what it all cost."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from ruledout.repo import ledger
from ruledout.repo.root import Repo

_BYTES_PER_TOKEN = 4
_FEWEST_FOR_ALWAYS = 2


@dataclass
class RecordUse:
    """How often an agent was shown a record, was stopped by it, and pushed through all the same."""

    shown: int = 0
    stopped: int = 0
    pushed_through: int = 0

    @property
    def is_too_broad(self) -> bool:
        return self.pushed_through >= max(self.stopped, _FEWEST_FOR_ALWAYS)


@dataclass
class Cost:
    times: Counter[str] = field(default_factory=Counter)
    """By host or by model."""
    size: int = 0

    @property
    def tokens(self) -> int:
        """Estimate the tokens from the size, since each model counts in its own way."""
        return round(self.size / _BYTES_PER_TOKEN)


@dataclass
class Usage:
    since: str | None
    records: defaultdict[str, RecordUse] = field(default_factory=lambda: defaultdict(RecordUse))
    context: Cost = field(default_factory=Cost)
    model_calls: Cost = field(default_factory=Cost)

    @property
    def total(self) -> RecordUse:
        uses = self.records.values()
        return RecordUse(
            shown=sum(use.shown for use in uses),
            stopped=sum(use.stopped for use in uses),
            pushed_through=sum(use.pushed_through for use in uses),
        )


def read_usage(repo: Repo, since: str = "") -> Usage:
    """Add up the ledger's entries from the day `since` on."""
    entries = [entry for entry in ledger.entries(repo) if entry.day >= since]
    usage = Usage(since=min((entry.day for entry in entries), default=None))
    costs = {ledger.CONTEXT: usage.context, ledger.MODEL_CALL: usage.model_calls}
    for entry in entries:
        if cost := costs.get(entry.kind):
            cost.times[entry.subject] += 1
            cost.size += entry.amount
        elif entry.kind == ledger.SHOWN:
            usage.records[entry.subject].shown += entry.amount
        elif entry.kind == ledger.STOPPED:
            usage.records[entry.subject].stopped += entry.amount
        elif entry.kind == ledger.PUSHED_THROUGH:
            usage.records[entry.subject].pushed_through += entry.amount
    return usage
