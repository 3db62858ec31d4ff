"""Capture the turns that are waiting, in the detached process that a Stop hook starts."""

import os
import time
import traceback

from filelock import Timeout

from ruledout.capture import mailbox, providers, status
from ruledout.capture.passages import scrub
from ruledout.capture.progress import open_progress
from ruledout.capture.reading import MAX_FAILURES, Reading, lock
from ruledout.capture.routing import Outcome
from ruledout.errors import RuledoutError
from ruledout.hosts.conversations import Transcript
from ruledout.hosts.registry import wiring_of
from ruledout.locales.translation import tr
from ruledout.memory.memory import open_memory
from ruledout.models.choice import MODEL_VARIABLE, Model, parse_model
from ruledout.repo import journal
from ruledout.repo.root import Repo, find_repo

_SETTLE_SECONDS = 0.7
"""Copilot writes its last message a moment after its Stop."""


def capture_waiting_turns(repo: Repo) -> None:
    """Capture the turns of sessions with this process's environment, since a model call inherits it."""
    # One such process may queue behind the one at work. It looks at the Stops only after giving up its place,
    # so a process that finds the place taken can leave: its Stop will be seen.
    place = lock(repo, f"queue-{mailbox.environment()}")
    try:
        place.acquire(blocking=False)
    except Timeout:
        return
    with lock(repo):
        place.release()
        by_transcript: dict[str, list[mailbox.Stop]] = {}
        for stop in _our_stops(repo):
            by_transcript.setdefault(stop.transcript, []).append(stop)
        for stops in by_transcript.values():
            _let_the_transcript_settle(stops[-1])
            first, *later = stops
            if _try_to_capture(repo, first):
                os.remove(first.file)
            for stop in later:
                os.remove(stop.file)


def _our_stops(repo: Repo) -> list[mailbox.Stop]:
    ours = (mailbox.environment(), "")
    return [stop for stop in mailbox.waiting_stops(repo) if stop.environment in ours]


def _let_the_transcript_settle(stop: mailbox.Stop) -> None:
    age = time.time() - stop.time
    time.sleep(min(max(_SETTLE_SECONDS - age, 0), _SETTLE_SECONDS))


def _try_to_capture(repo: Repo, stop: mailbox.Stop) -> bool:
    """Capture a turn, and return False if it should be tried again."""
    try:
        return _capture(find_repo(stop.root) if os.path.isdir(stop.root) else repo, stop)
    except RuledoutError as error:
        status.note_failure(repo, str(error))
    except Exception:
        journal.log(repo, scrub(traceback.format_exc()))
        status.note_failure(repo, tr("That is a bug: {log} has the details.", log=journal.log_path(repo)))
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
    model = _model_for(repo, transcript, stop)

    def announce(outcome: Outcome) -> None:
        if outcome.is_restated or not outcome.is_dropped:
            mailbox.post_news(repo, f"ruledout: {outcome.in_words()}")

    with open_progress(repo, with_model=model is not None, to_write=True) as progress:
        reading = Reading(memory, model, progress, is_automatic=True, on_outcome=announce)
        reading.read([transcript], stop.branch)
        if all(other.transcript == stop.transcript for other in _our_stops(repo)):
            reading.clear_failure_if_mended()
    if reading.failures:
        status.note_failure(repo, f"{reading.failures[-1]} {_outlook(reading)}")
    return not reading.will_retry


def _model_for(repo: Repo, transcript: Transcript, stop: mailbox.Stop) -> Model | None:
    """Return the model that the user chose, else one of the conversation's own provider. A repository has no say."""
    if choice := providers.users_choice():
        return parse_model(choice, MODEL_VARIABLE)
    if not (stop.environment and providers.has_own_cli(transcript)):
        return None
    model = transcript.provider().model
    if model is None:
        status.tell_once(
            repo,
            tr(
                "ruledout: a {host} conversation was held with a provider that ruledout cannot be sure to reach, "
                "so no model reads it and only plain rejections are captured. RULEDOUT_MODEL names a model for it.",
                host=wiring_of(transcript.host).title,
            ),
        )
    return model


def _outlook(reading: Reading) -> str:
    if reading.will_retry:
        return tr("Those turns will be tried again.")
    return tr("After {limit} failures, those turns wait for `ruledout capture`.", limit=MAX_FAILURES)
