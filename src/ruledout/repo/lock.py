"""One writer of records at a time. The system frees the lock of a process that dies."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.repo.root import Repo
from ruledout.repo.state import fingerprint, shared_dir, worktree_dir

_WAIT_SECONDS = 120


@contextmanager
def writing_records(repo: Repo) -> Iterator[None]:
    """Hold the worktree's lock. Where a sandbox protects the git directory, it is in the temporary folder."""
    if repo.is_personal:  # one store, whichever repository the writer stands in
        state = name = shared_dir(repo)
    else:
        state, name = worktree_dir(repo), repo.root
    places = (
        os.path.join(state, "write.lock"),
        os.path.join(tempfile.gettempdir(), f"ruledout-{fingerprint(name)}.lock"),
    )
    with ExitStack() as held:
        for place in places:
            with suppress(OSError):
                held.enter_context(_acquire(place))
                break
        yield


@contextmanager
def _acquire(path: str) -> Iterator[None]:
    from filelock import FileLock, Timeout  # heavy, and many commands that could write do not

    os.makedirs(os.path.dirname(path), exist_ok=True)
    lock = FileLock(path)
    try:
        lock.acquire(timeout=_WAIT_SECONDS, poll_interval=0.02)
    except Timeout:
        raise RuledoutError(
            tr("{path}: another ruledout is still writing. Try again when it ends.", path=path)
        ) from None
    try:
        yield
    finally:
        lock.release()
