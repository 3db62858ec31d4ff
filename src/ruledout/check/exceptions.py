"""Read `Decision-Exception: ID reason` from a branch's commits and from its pull request's description."""

import json
import os
import posixpath
import re
from collections.abc import Iterator

from ruledout.check.base import Base
from ruledout.errors import RuledoutError
from ruledout.locales.translation import tr
from ruledout.records.record import Record, stem
from ruledout.repo import git
from ruledout.repo.files import MEGABYTE, read_text
from ruledout.repo.root import Repo
from ruledout.struct import Struct
from ruledout.text.plain import one_line

TRAILER = "Decision-Exception"
# On any line, not only the last ones: a squashed commit holds its parts' trailers in the middle.
_KEY = TRAILER.replace("-", "[ _-]")
_TRAILER_LINE = (
    rf"(?im)^([ \t]*)(?:[*-] )?{_KEY}[ \t]*:[ \t]*"
    r"`?([^\s`]*[^\s`:,])[`:, \t—–-]*"  # the name, and what people put after it
    rf"(.*(?:\n\1[ \t]+(?!{_KEY})\S.*)*)"  # the reason, folded as git folds it: onto lines indented further
)
_MOST_SPACES_IN_A_NAME = 40
_HTML_COMMENT = r"(?s)<!--.*?(?:-->|\Z)"
_LARGEST_EVENT = 25 * MEGABYTE  # GitHub's own limit


class Exemption(Struct):
    """One `Decision-Exception`."""

    name: str
    reason: str
    """Without one it does not count."""
    commit: str | None
    """It covers what this commit or an earlier one brought in. One in a description covers the whole branch."""


def read_exceptions(repo: Repo, base: Base) -> list[Exemption]:
    """Return the pull request's exceptions, then those of the commits, newest first."""
    exceptions = list(_exceptions_in(_pull_request_description(), None))
    if base.heads:
        log = git.run(repo, "log", "-z", "--format=%H%n%B", f"^{base.commit}", *base.heads, "--")
        for entry in log.split("\0"):
            commit, _, message = entry.partition("\n")
            exceptions += _exceptions_in(message, commit)
    return exceptions


def names_of(record: Record, folder: str) -> set[str]:
    """Return the record's id, with and without its date, and its file. `folder` is that of its store.

    A looser match could except what nobody meant.
    """
    undated = re.sub(r"^\d{4}-\d\d-\d\d-", "", record.id)
    files = (stem(record.file), record.file, posixpath.join(folder, record.file))
    return {name.casefold() for name in (record.id, undated, *files)}


def with_whole_name(exception: Exemption, names: set[str]) -> Exemption:
    """Move the start of the reason to the name, where they make one of these. An ADR's id may hold spaces."""
    words = exception.reason.split()
    for taken in range(min(len(words), _MOST_SPACES_IN_A_NAME), 0, -1):
        name = " ".join((exception.name, *words[:taken])).casefold().rstrip("`:,")
        if name in names:
            return exception.but(name=name, reason=_reason_in(" ".join(words[taken:]).lstrip("—–- ")))
    return exception


def faults_in(exceptions: list[Exemption], known_names: set[str]) -> Iterator[str]:
    """Say which exceptions do not count, and why."""
    exceptions = [with_whole_name(each, known_names) for each in exceptions]
    with_reason = {each.name for each in exceptions if each.reason}
    for name in dict.fromkeys(each.name for each in exceptions):
        if name not in known_names:
            yield tr("The exception for {name} names no record. Give the whole id.", name=name)
        if name not in with_reason:
            yield tr(
                "The exception for {name} gives no reason, so it does not count. Add one after the id.",
                name=name,
            )


def _exceptions_in(message: str, commit: str | None) -> Iterator[Exemption]:
    for _, name, words in re.findall(_TRAILER_LINE, message):
        yield Exemption(name=name.casefold(), reason=_reason_in(words), commit=commit)


def _reason_in(words: str) -> str:
    return re.sub(r"^<\w+>$", "", one_line(words))  # our placeholder, pasted as it was


def _pull_request_description() -> str:
    """Return the description that GitHub Actions hands over, less the comments that a template leaves in it."""
    path = os.environ.get("GITHUB_EVENT_PATH")
    if not path or not os.path.exists(path):  # a container inside the job may inherit the name alone
        return ""
    try:
        pull_request = json.loads(read_text(path, _LARGEST_EVENT)).get("pull_request") or {}
        return re.sub(_HTML_COMMENT, "", pull_request.get("body") or "")
    except (ValueError, AttributeError, TypeError):
        raise RuledoutError(
            tr("{path}: is not an event from GitHub. Check GITHUB_EVENT_PATH.", path=path)
        ) from None
