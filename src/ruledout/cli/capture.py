"""`capture`: record what was decided in conversations with agents."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING

import click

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
from ruledout.errors import RuledoutError
from ruledout.text.plain import count

if TYPE_CHECKING:
    from ruledout.capture.reading import Reading
    from ruledout.capture.routing import Outcome
    from ruledout.hosts.conversations import Transcript
    from ruledout.repo.root import Repo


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
    turns need, and asks. Each record quotes the words that it rests on. With no model, your plain rejections
    become proposals.

    \b
    Examples:
      ruledout capture
      ruledout capture --model none
      ruledout capture --transcript session.jsonl --dry-run
    """
    from ruledout.capture.background import capture_waiting_turns
    from ruledout.capture.progress import open_progress
    from ruledout.capture.reading import Reading
    from ruledout.context.sync import sync_after_change
    from ruledout.hosts.conversations import Transcript
    from ruledout.models.choice import choose_model

    if background:
        return capture_waiting_turns(current_repo())
    memory = current_memory()
    repo, chosen = memory.repo, choose_model(model, memory.config)
    as_json, has_model = as_json or dry_run, chosen is not None
    note = (lambda _: None) if quiet else tell

    calls, path = 0, path and os.path.join(start_folder(), path)
    with open_progress(repo, with_model=has_model, to_write=False) as progress:
        transcripts = [Transcript(path)] if path else _find_conversations(repo, progress.unfinished(), note)
        transcripts = of_session(transcripts, session, is_named=bool(path))
        if chosen and (not path or is_terminal()):
            counting = Reading(memory, chosen, progress, rescan=rescan)
            calls = sum(map(counting.count_passages, transcripts))
    if not chosen and transcripts:
        note("With no model, only your plain rejections are found, as proposals. See --model.")
    if calls:
        _agree_to(f"The new turns need {count(calls, 'call')} to {chosen}", calls, path, yes, note)

    with ExitStack() as stack:
        if not dry_run:
            stack.enter_context(_alone(repo, note))
        progress = stack.enter_context(open_progress(repo, with_model=has_model, to_write=not dry_run))
        reading = Reading(memory, chosen, progress, rescan=rescan, dry_run=dry_run, include_low=include_low)
        if not (quiet or as_json):
            reading.on_outcome = lambda outcome: say(outcome.in_words())
        if calls and is_terminal() and not quiet:
            stack.enter_context(_progress_bar(reading, calls))
        reading.read(transcripts)
        reading.clear_failure_if_mended()
        if not dry_run:
            sync_after_change(memory)  # also what a run that was killed left undone
    _warn_of_long_lines(transcripts)
    if as_json:
        print_json(_as_json(reading, transcripts))
    elif transcripts and (reading.outcomes or not reading.failures):
        note(_summary(reading))
    if reading.failures:
        causes = " ".join(dict.fromkeys(reading.failures))
        raise RuledoutError(f"{causes} Nothing is lost: the next `ruledout capture` reads those turns again.")
    return None


def _find_conversations(
    repo: "Repo", unfinished: list[str], note: Callable[[str], None]
) -> list["Transcript"]:
    from ruledout.hosts.conversations import conversations_of

    found = conversations_of(repo, also=unfinished)
    hosts = ", ".join(f"{number} {host}" for host, number in Counter(each.host for each in found).items())
    note(
        f"Found {count(len(found), 'conversation')} ({hosts})."
        if found
        else "No agent has saved a conversation in this repository. Give one with --transcript."
    )
    return found


def _agree_to(need: str, calls: int, path: str | None, yes: bool, note: Callable[[str], None]) -> None:
    from ruledout.capture.allowance import DAILY_CALLS

    if yes or (path and calls <= DAILY_CALLS):
        note(f"{need}.")
        return
    with suppress(click.Abort):  # no answer is no
        if click.confirm(f"{need}, which gets their words with secrets removed. Go on?", err=True):
            return
    raise RuledoutError("Nothing was sent. To go on without being asked, pass --yes.")


@contextmanager
def _alone(repo: "Repo", note: Callable[[str], None]) -> Iterator[None]:
    from filelock import Timeout

    from ruledout.capture.reading import lock

    turn = lock(repo)
    try:
        turn.acquire(timeout=1)
    except Timeout:
        note("Waiting for another capture to end.")
        turn.acquire()
    try:
        yield
    finally:
        turn.release()


@contextmanager
def _progress_bar(reading: "Reading", calls: int) -> Iterator[None]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task, show = bar.add_task("Reading", total=calls), reading.on_outcome

        def show_above_the_bar(outcome: "Outcome") -> None:
            bar.stop()
            show(outcome)
            bar.start()

        reading.on_outcome, reading.on_passage = show_above_the_bar, lambda: bar.advance(task)
        yield


def _warn_of_long_lines(transcripts: list["Transcript"]) -> None:
    from ruledout.hosts.conversations import MAX_LINE_BYTES
    from ruledout.repo.files import MEGABYTE

    for transcript in transcripts:
        if transcript.long_lines:
            lines = count(transcript.long_lines, "line")
            warn(f"{transcript.path}: skipped {lines} over the limit of {MAX_LINE_BYTES // MEGABYTE} MB.")


def _summary(reading: "Reading") -> str:
    states = [outcome.record.state for outcome in reading.outcomes if not outcome.is_dropped]
    proposed, calls = states.count("proposed"), count(reading.calls, "model call")
    return (
        f"{len(states) - proposed} recorded, {proposed} proposed, in {calls}."
        if states
        else f"Nothing new, in {calls}."
    )


def _as_json(reading: "Reading", transcripts: list["Transcript"]) -> dict[str, object]:
    from ruledout.records.fields import record_json

    return {
        "records": [
            {**record_json(outcome.record), "reason": outcome.reason or None}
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
