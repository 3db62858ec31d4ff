"""Tell where a turn begins and ends. What is known of it lies in one folder, which is emptied in between."""

from __future__ import annotations

import os

from ruledout.hook.session import TRIAL
from ruledout.hook.turn.folder import BASELINE_ENDING, ORIGINS, turn_folder
from ruledout.repo.root import find_repo
from ruledout.repo.state import fingerprint

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.hosts.events import Event, Reply
    from ruledout.repo.root import Repo

_SENT_BACK = "sent-back"
"""By us. The host's own flag is also set by other hooks, and may stay set for a whole session."""
_BEING_JUDGED = "being-judged"


def begin(stores: list[Repo], event: Event) -> None:
    """Drop what a turn that was cut off has left, since the user may have edited in the meantime.

    A send-back, a notification and a message that is typed while the agent works all continue the turn.
    """
    if event.session == TRIAL or event.agent:
        return
    for folder in _folders(stores, event):
        try:
            os.makedirs(folder, exist_ok=True)
            name = f"prompt-{fingerprint(event.turn)}"
            if event.by_person and not (event.turn and name in os.listdir(folder)):
                _empty(folder)
            if event.turn:
                _mark(folder, name)
        except OSError:  # a read-only clone keeps no turns
            continue


def on_stop(stores: list[Repo], event: Event) -> list[tuple[Repo, Reply]]:
    """Judge each worktree that the turn may have changed. After a send-back, the turn goes on."""
    return [reply for folder in _folders(stores, event) for reply in _stop(folder, event)]


def _stop(folder: str, event: Event) -> list[tuple[Repo, Reply]]:
    # Where our hook is installed twice, only one copy answers, whether they run at once or in turn.
    if not os.path.isdir(folder) or not _mark(folder, _BEING_JUDGED):
        return []
    replies: list[tuple[Repo, Reply]] = []
    goes_on = False
    try:
        names = os.listdir(folder)
        if _SENT_BACK in names:
            goes_on = event.can_send_back and not event.was_sent_back  # this stop has had its answer
            event = event.but(can_send_back=False)
        if not goes_on and (event.can_send_back or event.can_notify):
            files = (os.path.join(folder, name) for name in names if name.endswith(BASELINE_ENDING))
            replies = [reply for file in files for reply in _judged(event, file)]
            goes_on = any(reply.send_back for _, reply in replies)
    finally:
        if goes_on:
            _mark(folder, _SENT_BACK)
            _unmark(folder, _BEING_JUDGED)
        else:
            _empty(folder)
    return replies


def _judged(event: Event, baseline_file: str) -> list[tuple[Repo, Reply]]:
    from ruledout.hook.turn.baseline import read_baseline
    from ruledout.hook.turn.status import Status

    baseline = read_baseline(baseline_file)
    top = find_repo(baseline.top)
    if top.root != baseline.top or not top.git_dir:  # the worktree was removed
        return []
    status = Status(top)
    from ruledout.hook.turn.closing import replies_to  # while git works

    return replies_to(event, top, baseline, status, os.path.join(os.path.dirname(baseline_file), ORIGINS))


def _folders(stores: list[Repo], event: Event) -> list[str]:
    return sorted({turn_folder(repo, event.session) for repo in stores if repo.git_dir})


def _mark(folder: str, name: str) -> bool:
    """Make an empty file. True for the one caller that did."""
    try:
        with open(os.path.join(folder, name), "xb"):
            return True
    except OSError:
        return False


def _unmark(folder: str, name: str) -> None:
    try:
        os.remove(os.path.join(folder, name))
    except FileNotFoundError:  # `contextlib` is too slow to import for every hook
        return


def _empty(folder: str) -> None:
    for name in sorted(os.listdir(folder), key=_BEING_JUDGED.__eq__):  # the lock goes last
        _unmark(folder, name)
