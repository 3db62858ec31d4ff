"""Keep how a work tree stood before a turn changed it, so that the user's own edits are never the agent's."""

from __future__ import annotations

import marshal
import os
from contextlib import suppress

from ruledout.hook.turn.status import Status, reflog_of
from ruledout.repo import git
from ruledout.repo.files import MAX_FILE_BYTES, MEGABYTE, place_if_new, read_bytes
from ruledout.repo.root import Repo
from ruledout.repo.stamps import Stamp, stamp
from ruledout.struct import Struct

_MOST_BYTES_KEPT = 16 * MEGABYTE
_MOST_FILES_KEPT = 2000
_OWNER_ONLY = 0o600


class Baseline(Struct):
    top: str
    head: str
    """Empty before the first commit."""
    reflog_bytes: int
    """What HEAD's log holds beyond this happened during the turn."""
    stash: str
    uncommitted: dict[str, tuple[Stamp, bytes | None]]
    """A path from the top -> its stamp, and its content unless that was too much to keep."""


def save_baseline(repo: Repo, file: str) -> None:
    top = repo.top()
    head, paths = Status(top, remember=True).result()
    uncommitted: dict[str, tuple[Stamp, bytes | None]] = {}
    room = _MOST_BYTES_KEPT
    for position, path in enumerate(paths):
        content = None
        if position < _MOST_FILES_KEPT and not os.path.islink(top.path(path)):  # it may lead anywhere
            with suppress(OSError, ValueError):
                content = read_bytes(top.path(path), min(room, MAX_FILE_BYTES))
                room -= len(content)
        uncommitted[path] = (stamp(top.path(path)), content)
    has_a_stash = os.path.exists(os.path.join(top.common_dir or "", "logs", "refs", "stash"))
    stash = git.ask(top, "rev-parse", "--verify", "--quiet", "refs/stash") if has_a_stash else ""
    reflog_bytes = max(stamp(reflog_of(top))[2], 0)
    baseline = Baseline(
        top=top.root, head=head, reflog_bytes=reflog_bytes, stash=stash, uncommitted=uncommitted
    )
    draft = f"{file}.{os.getpid()}"
    with open(draft, "wb", opener=lambda path, flags: os.open(path, flags, _OWNER_ONLY)) as written:
        marshal.dump(vars(baseline), written)
    place_if_new(draft, file)  # of two calls made at once, the earlier baseline stands


def read_baseline(file: str) -> Baseline:
    with open(file, "rb") as saved:
        return Baseline(**marshal.loads(saved.read()))
