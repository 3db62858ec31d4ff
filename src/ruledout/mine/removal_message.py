"""What a commit's message says of the dependencies that it removed: whether anyone judged them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from ruledout.ecosystems.all_ecosystems import ecosystem_named, is_manifest
from ruledout.ecosystems.names import is_ordinary_word
from ruledout.ecosystems.use import Use
from ruledout.mine.candidate import gist, reason_score
from ruledout.mine.commits import Commit
from ruledout.mine.vocabulary import says

_MAX_UNNAMED = 2  # when more leave and the message names none, it is a clear-out
_MAX_NAMES = 3


@dataclass(frozen=True)
class Removal:
    commit: Commit
    gone: list[Use]
    added: list[Use]
    paths: list[str]
    """The manifests that lost something."""


@dataclass(frozen=True)
class Verdict:
    removed: list[Use]
    added: list[Use]
    """What took its place, if the message says so."""
    score: float


def read_verdict(removal: Removal, left: list[Use], staying: list[Use]) -> Verdict | None:
    """`left` is what is gone for good, and `staying` what was added and is still there."""
    commit, subject = removal.commit, gist(removal.commit.subject)
    # A body mentions much in passing. Only a sentence about dropping or replacing counts.
    sentences = (" ".join(s.split()) for s in re.split(r"(?<=[.!?])\s|\n\n|\n(?=\s*[*-] )", commit.body))
    telling = [s for s in sentences if _named(left, s) and any(says(k, s) for k in ("swap", "removal"))]
    statement = "\n".join((commit.subject, *telling))
    named = _named(left, commit.subject) or _named(left, statement)
    removed = named or (left if len(removal.gone) <= _MAX_UNNAMED else [])
    added = _named(staying, statement)
    if not added and says("swap", statement) and len(removal.gone) == len(removal.added) == 1:
        added = staying
    is_the_subject = bool(_named([*removed, *added], commit.subject))
    account = f"{subject}\n\n{commit.body}" if is_the_subject or not named else statement
    if not removed or _is_no_verdict(commit, account, is_named=bool(named)):
        return None
    is_replaced = bool(added) or says("swap", statement)
    # Where the message is about something else, its reasons are too.
    relevance = 1 if is_the_subject else 0.6 if named else 0.2
    score = relevance * (2 + reason_score(account) + is_replaced / 2 + bool(added) / 2)
    return Verdict(removed[:_MAX_NAMES], added[:_MAX_NAMES], score)


def _is_no_verdict(commit: Commit, account: str, *, is_named: bool) -> bool:
    subject = gist(commit.subject)
    if commit.author.endswith("[bot]") or says("kept", subject) or says("passing", subject):
        return True
    if says("swap", subject) and is_named:
        return False
    if _is_merely_unused(subject) or _is_merely_unused(account) or says("kept", account):
        return True
    deletes_a_package = any(not edit.after and is_manifest(edit.path) for edit in commit.edits)
    return not is_named and (deletes_a_package or says("routine", subject))


def _is_merely_unused(text: str) -> bool:
    """Being no longer needed may also be the last step of a replacement, or come with a complaint."""
    return says("unused", text) and not says("swap", text) and not says("merit", text)


def _named(uses: Iterable[Use], text: str) -> list[Use]:
    """Those that it names in full come before those that it names by their family."""
    mentioned = (use for use in uses if _mention(use).search(text))
    return sorted(mentioned, key=lambda use: use.name.lower() not in text.lower())


def _mention(use: Use) -> re.Pattern[str]:
    names = ecosystem_named(use.ecosystem).names_of(use)
    spellings = {use.name, *(name for name in names.exact | names.loose if not is_ordinary_word(name))}
    choices = (
        re.sub(r"\\?[-_]", "[-_ ]?", re.escape(spelling)) for spelling in sorted(spellings) if spelling
    )
    return re.compile(rf"(?<![\w-])(?:{'|'.join(choices)})(?:\.?js)?(?![\w-])", re.IGNORECASE | re.ASCII)
