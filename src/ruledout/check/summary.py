"""Say what a record will stop, and in how many places the repository does that today."""

import time
from collections.abc import Iterator

from ruledout.check.idle_rules import IdleRules
from ruledout.check.scan import Scan
from ruledout.guard import policy
from ruledout.locales.translation import tr, tr_n
from ruledout.records.path_index import PathIndex
from ruledout.records.record import Record
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.rules.all_kinds import describe, kind_named, rules_of
from ruledout.rules.kind import Rule
from ruledout.text.quoting import quoted

MOST_PLACES = 10
"""A check that the repository breaks in more places is likely to be wider than its rule."""
_SECONDS_TO_COUNT = 3
_MANY_FILES = 500


def what_it_stops(repo: Repo, record: Record) -> list[str]:
    """Return a few sentences for whoever has just written the record."""
    rules = [rule for rule in rules_of(record) if not rule.is_inferred]
    if not rules:
        return [tr("It has no `rejects` or `forbid`, so agents are told of it and nothing is stopped.")]
    if not policy.is_enforced(record):
        return [tr("With `enforce: off`, agents are told of it and nothing is stopped.")]
    lines = list(map(in_a_sentence, rules))
    if not repo.is_personal:  # of which one repository's files tell nothing
        lines += (tr("But {doubt}", doubt=doubt) for doubt in _doubts_about(repo, record))
    if policy.is_asking(record):
        lines.append(tr("A person is asked each time."))
    if number := len(record.examples):
        lines.append(tr_n("Its {number} example holds.", "Its {number} examples hold.", number))
    if not repo.is_personal and any(kind_named(rule.kind).is_seen_in_a_tree(rule) for rule in rules):
        lines.append(_places_today(repo, record.but(alternatives=())))
    return lines


def in_a_sentence(rule: Rule) -> str:
    if rule.scope:
        return tr("Stops {what}, in {scope}.", what=describe(rule), scope=", ".join(rule.scope))
    return tr("Stops {what}.", what=describe(rule))


def _doubts_about(repo: Repo, record: Record) -> list[str]:
    try:
        return IdleRules(repo, PathIndex(git.list_files(repo))).doubts_about(record)
    except git.GitError as error:
        return [tr("whether that works here could not be told: {cause}", cause=error)]


def count_places(repo: Repo, record: Record) -> tuple[int, bool]:
    """Return how many places go against a record today, and whether there was time to read them all."""
    stop_at, skipped = time.monotonic() + _SECONDS_TO_COUNT, []

    def while_there_is_time(files: list[str]) -> Iterator[str]:
        for file in _with_its_words(repo, record, files):
            if time.monotonic() > stop_at:
                skipped.append(file)
                return
            yield file

    result = Scan(repo, [record]).of_files(git.list_files(repo), while_there_is_time)
    return sum(len(entry.findings) for entry in result.entries), not skipped


def _places_today(repo: Repo, record: Record) -> str:
    try:
        number, is_whole = count_places(repo, record)
    except git.GitError as error:
        return tr("The places that do this today could not be counted: {cause}", cause=error)
    if not record.file and (number or not is_whole):  # a draft has no id to scan by
        return places_for_a_draft(number, is_whole=is_whole)
    if not is_whole:
        return tr(
            "The repository is large, so run `ruledout scan {id}` to see where it does this today.",
            id=quoted(record.id),
        )
    if not number:
        return tr("Nothing in the repository does this today.")
    return tr_n(
        "{number} place does this today, and may stay: only new ones are stopped. `ruledout scan {id}` lists it.",
        "{number} places do this today, and may stay: only new ones are stopped. `ruledout scan {id}` lists them.",
        number,
        id=quoted(record.id),
    )


def _with_its_words(repo: Repo, record: Record, files: list[str]) -> list[str]:
    """Leave out the files that could wake none of the record's rules. Git finds that far sooner than we would."""
    wakers = (waker for rule in rules_of(record) for waker in kind_named(rule.kind).wakers(rule))
    cues = {waker.piece or waker.key for waker in wakers if waker.by == "word"}
    if len(files) < _MANY_FILES or not repo.git_dir or not all(cue and cue.isascii() for cue in cues):
        return files
    patterns = (f"-e{cue}" for cue in sorted(cues))
    found = set(git.ask(repo, "grep", "--untracked", "--no-full-name", "-Iilz", "-F", *patterns).split("\0"))
    return [file for file in files if file in found]


def places_for_a_draft(number: int, *, is_whole: bool) -> str:
    if not is_whole:
        return tr(
            "The repository is large. Places that do this in the part that was read: {number}.", number=number
        )
    return tr_n(
        "{number} place does this today, and may stay: only new ones are stopped.",
        "{number} places do this today, and may stay: only new ones are stopped.",
        number,
    )
