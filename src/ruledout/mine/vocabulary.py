"""Match commit messages against vocabulary.toml, which says how they are worded."""

import re
from functools import cache

from ruledout.text import word_lists


def says(kind: str, message: str) -> bool:
    return pattern(kind).search(message) is not None


@cache
def pattern(kind: str) -> re.Pattern[str]:
    return re.compile(word_lists.any_of(word_lists.tables("mine/vocabulary.toml"), kind), re.IGNORECASE)
