"""Remember which commits were proposed in this clone, and in which order."""

import os

from ruledout.records.record import Record
from ruledout.repo import journal
from ruledout.repo.root import Repo
from ruledout.repo.state import shared_dir


def note(repo: Repo, commit: str) -> None:
    journal.append(_path(repo), f"{commit}\n")


def commits(repo: Repo) -> list[str]:
    """Return their ids, in the order in which they were proposed."""
    return journal.read_lines(_path(repo))


def best_first(repo: Repo, proposals: list[Record]) -> list[Record]:
    """Put the mined ones among these back in `mine`'s order. The others keep their places."""
    ranks: dict[tuple[str, ...], int] = {
        (f"commit:{commit}",): rank for rank, commit in enumerate(commits(repo))
    }
    mined = [record for record in proposals if record.evidence[:1] in ranks]
    ranked = iter(sorted(mined, key=lambda record: ranks[record.evidence[:1]]))
    return [next(ranked) if record.evidence[:1] in ranks else record for record in proposals]


def _path(repo: Repo) -> str:
    return os.path.join(shared_dir(repo), "mined")
