"""`Decision-Exception: ID reason` trailers in a branch's commits."""

import re

from ruledout.check.base import Base
from ruledout.records.record import Record, stem
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.text.plain import one_line

TRAILER = "Decision-Exception"
# On any line, not only the last ones: a squashed commit holds its parts' trailers in the middle.
_KEY = TRAILER.replace("-", "[ _-]")
_TRAILER_LINE = (
    rf"(?im)^([ \t]*)(?:[*-] )?{_KEY}[ \t]*:[ \t]*"
    r"`?([^\s`]*[^\s`:,])[`:, \t—–-]*"  # the name, and what people put after it
    rf"(.*(?:\n\1[ \t]+(?!{_KEY})\S.*)*)"  # the reason, folded as git folds it: onto lines indented further
)


def read_exceptions(repo: Repo, base: Base) -> dict[str, str]:
    """The name that each trailer gives -> its reason, which may be empty."""
    if not base.heads:
        return {}
    messages = git.run(repo, "log", "--reverse", "--format=%B", f"^{base.commit}", *base.heads, "--")
    exceptions: dict[str, str] = {}
    for _, name, reason in re.findall(_TRAILER_LINE, messages):
        given = re.sub(r"^<\w+>$", "", one_line(reason))  # our placeholder, pasted as it was
        exceptions[name.casefold()] = given or exceptions.get(name.casefold(), "")
    return exceptions


def names_of(record: Record) -> list[str]:
    """Its id, with or without the date, or its file. A looser match could except what nobody meant."""
    undated = re.sub(r"^\d{4}-\d\d-\d\d-", "", record.id)
    return [name.casefold() for name in (record.id, undated, stem(record.file), record.file)]
