"""Remember the payloads that we did not understand, so that `doctor` can say where the guard was off."""

import os
import time

from ruledout.hosts.events import Event
from ruledout.repo import journal
from ruledout.repo.root import Repo
from ruledout.repo.state import shared_dir
from ruledout.text.plain import clip, one_line

_NAME_BYTES = 80


def note(repo: Repo, event: Event) -> None:
    """Keep the time, the host and the name of the tool or event, and nothing of what the payload held."""
    name = clip(one_line(event.name), _NAME_BYTES)
    journal.append(path(repo), f"{journal.timestamp(time.time())}\t{event.host}\t{name}\n")


def since(repo: Repo, moment: str) -> dict[tuple[str, str], str]:
    """Return when each host last sent each tool or event that we did not understand, from `moment` on."""
    rows = (line.split("\t") for line in journal.read_lines(path(repo)))
    return {(row[1], row[2]): row[0] for row in rows if len(row) == 3 and row[0] >= moment}


def path(repo: Repo) -> str:
    return os.path.join(shared_dir(repo), "unknown-payloads")
