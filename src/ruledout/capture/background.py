"""The detached process that a Stop hook starts: it captures every turn that is waiting."""

import os
import time
import traceback

from filelock import Timeout

from ruledout.capture import allowance, mailbox, status
from ruledout.capture.passages import scrub
from ruledout.capture.progress import open_progress
from ruledout.capture.reading import MAX_FAILURES, Reading, lock
from ruledout.capture.routing import Outcome
from ruledout.errors import RuledoutError
from ruledout.hosts.conversations import Transcript
from ruledout.memory.memory import open_memory
from ruledout.repo import journal
from ruledout.repo.root import Repo, find_repo

_SETTLE_SECONDS = 0.7
"""Copilot writes its last message a moment after its Stop."""


def capture_waiting_turns(repo: Repo) -> None:
    # One process may queue behind the one at work. It looks at the Stops only after giving up its place,
    # so a process that finds the place taken can leave: its Stop will be seen.
    place, reading = lock(repo, "queue"), lock(repo)
    try:
        place.acquire(blocking=False)
    except Timeout:
        return
    with reading:
        place.release()
        by_transcript: dict[str, list[mailbox.Stop]] = {}
        for stop in mailbox.waiting_stops(repo):
            by_transcript.setdefault(stop.transcript, []).append(stop)
        for first, *later in by_transcript.values():
            age = time.time() - (later or [first])[-1].time
            time.sleep(min(max(_SETTLE_SECONDS - age, 0), _SETTLE_SECONDS))
            for stop in [first, *later] if _try_to_capture(repo, first) else later:
                os.remove(stop.file)


def _try_to_capture(repo: Repo, stop: mailbox.Stop) -> bool:
    """False if the Stop should be tried again."""
    try:
        return _capture(find_repo(stop.root) if os.path.isdir(stop.root) else repo, stop)
    except RuledoutError as error:
        status.note_failure(repo, str(error))
    except Exception:
        journal.log(repo, scrub(traceback.format_exc()))
        status.note_failure(repo, f"That is a bug: {journal.log_path(repo)} has the details.")
    return False


def _capture(repo: Repo, stop: mailbox.Stop) -> bool:
    memory = open_memory(repo)
    is_saved = os.path.isfile(stop.transcript) and os.path.getsize(stop.transcript) > 0
    if not (is_saved and mailbox.is_automatic(repo, memory.config)):
        return True
    try:
        transcript = Transcript(stop.transcript)
    except RuledoutError as error:
        status.note_failure(repo, str(error))
        return True
    model = allowance.automatic_model(transcript.host)

    def announce(outcome: Outcome) -> None:
        if outcome.is_restated or not outcome.is_dropped:
            mailbox.post_news(repo, f"ruledout: {outcome.in_words()}")

    with open_progress(repo, with_model=model is not None, to_write=True) as progress:
        reading = Reading(memory, model, progress, is_automatic=True, on_outcome=announce)
        reading.read([transcript], stop.branch)
        if all(other.transcript == stop.transcript for other in mailbox.waiting_stops(repo)):
            reading.clear_failure_if_mended()
    if reading.failures:
        outlook = (
            "Those turns will be tried again."
            if reading.will_retry
            else f"After {MAX_FAILURES} failures, those turns wait for `ruledout capture`."
        )
        status.note_failure(repo, f"{reading.failures[-1]} {outlook}")
    return not reading.will_retry
