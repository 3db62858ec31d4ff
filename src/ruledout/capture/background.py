"""Capture the talk that is waiting, in the detached process that a hook starts."""

import os
import time
import traceback

from filelock import FileLock, Timeout

from ruledout.capture import mailbox, moments, providers, status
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
from ruledout.repo.files import remove_file
from ruledout.repo.root import Repo, find_repo
from ruledout.text.quoting import quoted

_SETTLE_SECONDS = 0.7
"""Copilot writes its last message a moment after its Stop."""
_WATCH_SECONDS = 2
_STRANDED_SECONDS = 8 * 3600


def capture_waiting_turns(repo: Repo) -> None:
    """Capture the talk of sessions with this process's environment, since a model call inherits it.

    It ends as soon as nothing is left to wait for, or another process is waiting already.
    """
    try:
        moments.idle_seconds()
    except RuledoutError as error:
        status.note_failure(repo, str(error))
        return
    _tell_of_stranded_talk(repo)
    is_some_left = capture_what_is_due(repo)
    while is_some_left and _wait_for_a_pause(repo):
        if repo.common_dir and not os.path.isdir(repo.root):  # its worktree has been removed meanwhile
            repo = find_repo(os.path.dirname(repo.common_dir))
        is_some_left = capture_what_is_due(repo)


def _tell_of_stranded_talk(repo: Repo) -> None:
    """Such talk waits for a session with the same variables, which may never come."""
    others = [stop for stop in mailbox.waiting_stops(repo) if not _is_ours(stop)]
    for stops in moments.by_conversation(others):
        if time.time() - stops[0].time > _STRANDED_SECONDS:
            status.tell_once(
                repo,
                tr(
                    "ruledout: a conversation waits to be captured, since its session had other settings for "
                    "the model. Run `ruledout capture --transcript {path}` with those, or with --model.",
                    path=quoted(stops[0].transcript),
                ),
            )


def capture_what_is_due(repo: Repo) -> bool:
    """Read each conversation that is due, and of the others each call's worth. Return whether one goes on."""
    # One such process may queue behind the one at work. It looks at the Stops only after giving up its place,
    # so a process that finds the place taken can leave: its Stop will be seen.
    place = lock(repo, f"queue-{mailbox.environment()}")
    if not _take(place):
        return False
    goes_on = False
    with lock(repo):
        place.release()
        for stops in moments.by_conversation(_our_stops(repo)):
            _let_the_transcript_settle(stops[-1])
            is_due = moments.is_due(stops, time.time())
            if _try_to_capture(repo, stops, is_due=is_due) and is_due:
                for stop in stops:
                    remove_file(stop.file)  # which a hook or a waiting capture may be reading
            goes_on |= not is_due
    return goes_on


def _wait_for_a_pause(repo: Repo) -> bool:
    """Wait until a conversation that goes on is due or has been read. False if another process does so.

    It goes by the clock on the wall, which runs on while a laptop sleeps.
    """
    watch = lock(repo, f"watch-{mailbox.environment()}")
    if not _take(watch):
        return False
    try:
        going_on = _going_on(repo)
        while going_on and going_on <= (still := _going_on(repo)):
            going_on = still
            time.sleep(_WATCH_SECONDS)
    finally:
        watch.release()
    return bool(_our_stops(repo))  # after the release, so that a process that found it taken is not missed


def _going_on(repo: Repo) -> set[str]:
    conversations = moments.by_conversation(_our_stops(repo))
    return {stops[0].transcript for stops in conversations if not moments.is_due(stops, time.time())}


def _take(place: FileLock) -> bool:
    try:
        place.acquire(blocking=False)
    except Timeout:
        return False
    return True


def _our_stops(repo: Repo) -> list[mailbox.Stop]:
    return list(filter(_is_ours, mailbox.waiting_stops(repo)))


def _is_ours(stop: mailbox.Stop) -> bool:
    return stop.environment in (mailbox.environment(), "")


def _let_the_transcript_settle(stop: mailbox.Stop) -> None:
    age = time.time() - stop.time
    time.sleep(min(max(_SETTLE_SECONDS - age, 0), _SETTLE_SECONDS))


def _try_to_capture(repo: Repo, stops: list[mailbox.Stop], *, is_due: bool) -> bool:
    """Capture one conversation, and return False if it should be tried again."""
    root = stops[-1].root
    try:
        return _capture(find_repo(root) if os.path.isdir(root) else repo, stops, is_due=is_due)
    except RuledoutError as error:
        status.note_failure(repo, str(error))
    except Exception:
        journal.log(repo, scrub(traceback.format_exc()))
        status.note_failure(repo, tr("That is a bug: {log} has the details.", log=journal.log_path(repo)))
    return False


def _capture(repo: Repo, stops: list[mailbox.Stop], *, is_due: bool) -> bool:
    memory, stop = open_memory(repo), stops[-1]
    is_saved = os.path.isfile(stop.transcript) and os.path.getsize(stop.transcript) > 0
    if not (is_saved and mailbox.is_automatic(repo, memory.config)):
        return True
    try:
        transcript = Transcript(stop.transcript)
    except RuledoutError as error:
        if is_due:  # otherwise its first rows may be yet to come
            status.note_failure(repo, str(error))
        return True
    model = _model_for(repo, transcript, stop)

    def announce(outcome: Outcome) -> None:
        if outcome.is_restated or outcome.replacing or not outcome.is_dropped:
            mailbox.post_news(repo, f"ruledout: {outcome.in_words()}")

    with open_progress(repo, with_model=model is not None, to_write=True) as progress:
        reading = Reading(memory, model, progress, is_automatic=True, on_outcome=announce)
        reading.turn_ends = [(each.time, each.branch) for each in stops if each.branch]
        reading.read([transcript], only_whole_calls=not is_due)
        if is_due and all(other.transcript == stop.transcript for other in _our_stops(repo)):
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
                "so no model reads it and only plain rules are captured. RULEDOUT_MODEL names a model for it.",
                host=wiring_of(transcript.host).title,
            ),
        )
    return model


def _outlook(reading: Reading) -> str:
    if reading.will_retry:
        return tr("Those turns will be tried again.")
    return tr("After {limit} failures, those turns wait for `ruledout capture`.", limit=MAX_FAILURES)
