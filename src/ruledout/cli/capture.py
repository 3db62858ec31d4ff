"""`capture`: record what was decided in conversations with agents."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import click
from filelock import Timeout

from ruledout.capture import providers
from ruledout.capture.background import capture_waiting_turns
from ruledout.capture.daily_limit import DAILY_CALLS
from ruledout.capture.progress import open_progress
from ruledout.capture.reading import Reading, lock
from ruledout.cli.common import (
    current_memory,
    current_repo,
    is_terminal,
    json_option,
    model_option,
    print_json,
    root_option,
    say,
    start_folder,
    tell,
    warn,
)
from ruledout.cli.porque import of_session, porque_hook_option
from ruledout.cli.progress import waiting
from ruledout.context.sync import sync_after_change
from ruledout.errors import RuledoutError
from ruledout.hosts.conversations import Transcript, conversations_of
from ruledout.hosts.transcript import MAX_LINE_BYTES
from ruledout.locales.translation import phrase, tr, tr_n
from ruledout.models.choice import Model, choose_model
from ruledout.records.fields import record_json
from ruledout.repo.files import MEGABYTE
from ruledout.repo.root import Repo

_Note = Callable[[str], None]
"""Tells the user of progress, unless they asked for quiet."""


@click.command("capture", short_help="Record what was decided in conversations with agents.")
@click.option(
    "--transcript",
    "path",
    metavar="F",
    type=click.Path(),
    help="Read this conversation alone, from any agent.",
)
@click.option("--session", metavar="ID", help="Read this session alone. With --transcript, name its session.")
@click.option("--all", "rescan", is_flag=True, help="Read again what earlier runs have read.")
@click.option(
    "--dry-run", is_flag=True, help="Print the findings as JSON and record nothing. Calls the model."
)
@click.option("--include-low", is_flag=True, help="Keep findings of low confidence.")
@model_option
@click.option("--yes", "-y", is_flag=True, help="Make the model calls without asking.")
@click.option("--quiet", "-q", is_flag=True, help="Print failures only.")
@click.option("--background", is_flag=True, hidden=True)
@porque_hook_option
@json_option
@root_option
def capture_command(
    *,
    path: str | None,
    session: str | None,
    rescan: bool,
    dry_run: bool,
    include_low: bool,
    model: str | None,
    yes: bool,
    quiet: bool,
    background: bool,
    as_json: bool,
) -> None:
    """Record what was decided in conversations with agents.

    Finds the conversations that agents have saved for this repository, says how many model calls their new
    turns need, and asks. Each record quotes the words that it rests on. With no model it finds only plain
    rules in English, such as "never force push", as proposals.

    \b
    Examples:
      ruledout capture
      ruledout capture --model none
      ruledout capture --transcript session.jsonl --dry-run
    """
    if background:
        capture_waiting_turns(current_repo())
        return
    memory = current_memory()
    repo = memory.repo
    chosen = choose_model(model, memory.config)
    has_model = chosen is not None
    as_json = as_json or dry_run
    note = _say_nothing if quiet else tell

    calls = 0
    with waiting(phrase("Reading")), open_progress(repo, with_model=has_model, to_write=False) as progress:
        if path:
            transcripts = [Transcript(os.path.join(start_folder(), path))]
        else:
            transcripts = _find_conversations(repo, progress.unfinished(), note)
        transcripts = of_session(transcripts, session, is_named=bool(path))
        if chosen and not (model or providers.users_choice()):
            transcripts = _those_that_may_go(transcripts, chosen)
        if chosen and (not path or is_terminal()):
            counting = Reading(memory, chosen, progress, rescan=rescan)
            calls = sum(map(counting.count_passages, transcripts))
    if not chosen and transcripts:
        note(
            tr(
                'With no model, only plain rules in English, such as "never force push", are found, '
                "as proposals. See --model."
            )
        )
    if chosen and calls:
        is_one_small_file = bool(path) and calls <= DAILY_CALLS
        _agree_to(calls, chosen, note, is_agreed=yes or is_one_small_file)

    with ExitStack() as stack:
        if not dry_run:
            stack.enter_context(_alone(repo, note))
        progress = stack.enter_context(open_progress(repo, with_model=has_model, to_write=not dry_run))
        reading = Reading(memory, chosen, progress, rescan=rescan, dry_run=dry_run, include_low=include_low)
        if not (quiet or as_json):
            reading.on_outcome = lambda outcome: say(outcome.in_words())
        reading.on_passage = stack.enter_context(waiting(phrase("Reading"), calls or None)).advance
        reading.read(transcripts)
        reading.clear_failure_if_mended()
        if not dry_run:
            sync_after_change(memory)  # also what a run that was killed left undone
    _report(reading, transcripts, note, as_json=as_json)


def _say_nothing(_text: str) -> None:
    pass


def _find_conversations(repo: Repo, unfinished: list[str], note: _Note) -> list[Transcript]:
    found = conversations_of(repo, also=unfinished)
    if not found:
        note(tr("No agent has saved a conversation in this repository. Give one with --transcript."))
        return []
    hosts = ", ".join(f"{number} {host}" for host, number in Counter(each.host for each in found).items())
    note(
        tr_n(
            "Found {number} conversation ({hosts}).",
            "Found {number} conversations ({hosts}).",
            len(found),
            hosts=hosts,
        )
    )
    return found


def _those_that_may_go(transcripts: list[Transcript], model: Model) -> list[Transcript]:
    """Leave out, with a warning, the conversations that their user kept to a provider of their own."""
    allowed = [transcript for transcript in transcripts if providers.may_go_to(transcript, model)]
    if held_back := len(transcripts) - len(allowed):
        warn(
            tr_n(
                "{number} conversation was held with a provider that {model} may not use, so it is not read. "
                "To read it, name a model with --model, or pass --model none.",
                "{number} conversations were held with a provider that {model} may not use, so they are not read. "
                "To read them, name a model with --model, or pass --model none.",
                held_back,
                model=model,
            )
        )
    return allowed


def _agree_to(calls: int, model: Model, note: _Note, *, is_agreed: bool) -> None:
    """Say how many calls are needed, and raise RuledoutError unless the user agrees to them."""
    if is_agreed:
        note(
            tr_n(
                "The new turns need {number} call to {model}.",
                "The new turns need {number} calls to {model}.",
                calls,
                model=model,
            )
        )
        return
    question = tr_n(
        "The new turns need {number} call to {model}, which gets their words with secrets removed. Go on?",
        "The new turns need {number} calls to {model}, which gets their words with secrets removed. Go on?",
        calls,
        model=model,
    )
    with suppress(click.Abort):  # no answer is no
        if click.confirm(question, err=True):
            return
    raise RuledoutError(tr("Nothing was sent. To go on without being asked, pass --yes."))


@contextmanager
def _alone(repo: Repo, note: _Note) -> Iterator[None]:
    """Hold the lock on capture, saying so if that takes a wait."""
    turn = lock(repo)
    try:
        turn.acquire(timeout=1)
    except Timeout:
        note(tr("Waiting for another capture to end."))
        turn.acquire()
    try:
        yield
    finally:
        turn.release()


def _report(reading: Reading, transcripts: list[Transcript], note: _Note, *, as_json: bool) -> None:
    """Print what came of the run, and raise RuledoutError if a call failed."""
    _warn_of_long_lines(transcripts)
    if as_json:
        print_json(_as_json(reading, transcripts))
    elif transcripts and (reading.outcomes or not reading.failures):
        note(_summary(reading))
    if reading.failures:
        causes = " ".join(dict.fromkeys(reading.failures))
        raise RuledoutError(
            tr(
                "{causes} Nothing is lost: the next `ruledout capture` reads those turns again.",
                causes=causes,
            )
        )


def _warn_of_long_lines(transcripts: list[Transcript]) -> None:
    for transcript in transcripts:
        if transcript.long_lines:
            warn(
                tr_n(
                    "{path}: skipped {number} line over the limit of {limit} MB.",
                    "{path}: skipped {number} lines over the limit of {limit} MB.",
                    transcript.long_lines,
                    path=transcript.path,
                    limit=MAX_LINE_BYTES // MEGABYTE,
                )
            )


def _summary(reading: Reading) -> str:
    states = [outcome.record.state for outcome in reading.outcomes if not outcome.is_dropped]
    if not states:
        return tr_n(
            "Nothing new, in {number} model call.", "Nothing new, in {number} model calls.", reading.calls
        )
    proposed = states.count("proposed")
    return tr_n(
        "{recorded} recorded, {proposed} proposed, in {number} model call.",
        "{recorded} recorded, {proposed} proposed, in {number} model calls.",
        reading.calls,
        recorded=len(states) - proposed,
        proposed=proposed,
    )


def _as_json(reading: Reading, transcripts: list[Transcript]) -> dict[str, object]:
    return {
        "records": [
            {**record_json(outcome.record), "reason": outcome.reason or None, "warnings": outcome.warnings}
            for outcome in reading.outcomes
            if not outcome.is_dropped
        ],
        "dropped": [
            {
                "title": outcome.record.title,
                "reason": outcome.reason,
                "renewable": outcome.record.id if outcome.is_restated else None,
            }
            for outcome in reading.outcomes
            if outcome.is_dropped
        ],
        "conversations": [{"file": transcript.path, "host": transcript.host} for transcript in transcripts],
        "model": reading.model and str(reading.model),
        "model_calls": reading.calls,
        "failures": reading.failures,
    }
