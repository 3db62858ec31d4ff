"""Tell whether an instruction file still holds the sentence that a record enforces."""

import re

from ruledout.errors import RuledoutError
from ruledout.records.record import Record
from ruledout.repo.files import read_text
from ruledout.repo.root import Repo


def is_stated_here(record: Record) -> bool:
    """A shared record names a file of the repository that it came from, which agents here do not read."""
    return bool(record.stated_in) and record.kept_in == "repository"


def is_still_stated(repo: Repo, record: Record) -> bool:
    try:
        text = read_text(repo.inside(record.stated_in or ""))
    except (RuledoutError, OSError):
        return False
    return has_the_words(text, record.quote)


def has_the_words(text: str, quote: str) -> bool:
    """Compare by words alone, so that wrapping a line anew or making it bold changes nothing."""
    return bool(quote.strip()) and _words(quote) in _words(text)


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"[^\W_]+", text.casefold()), ""])
