"""What ruledout did for agents in this clone. It holds dates, ids and sizes: no prompts and no code."""

import os

from ruledout.repo import clock, journal
from ruledout.repo.root import Repo
from ruledout.repo.state import shared_dir
from ruledout.struct import Struct

# The subject of these three is a record's id.
SHOWN = "shown"
STOPPED = "stopped"
PUSHED_THROUGH = "pushed_through"
CONTEXT = "context"
"""Text was added to an agent's context. The subject is the host, the amount is bytes."""
MODEL_CALL = "model_call"
"""The subject is the model, the amount is the bytes sent."""


class Entry(Struct):
    day: str
    kind: str
    subject: str
    amount: int


def note(repo: Repo, kind: str, *subjects: str, amount: int = 1) -> None:
    if subjects:
        day = clock.today()
        journal.append(_path(repo), "".join(f"{day}\t{kind}\t{subject}\t{amount}\n" for subject in subjects))


def entries(repo: Repo) -> list[Entry]:
    rows = (line.split("\t") for line in journal.read_lines(_path(repo)))
    return [
        Entry(day=row[0], kind=row[1], subject=row[2], amount=int(row[3]))
        for row in rows
        if len(row) == 4 and row[3].isdecimal()  # a full disk can tear a line
    ]


def _path(repo: Repo) -> str:
    return os.path.join(shared_dir(repo), "ledger.tsv")
