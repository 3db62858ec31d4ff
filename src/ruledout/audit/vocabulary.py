"""Match sentences against vocabulary.toml, which says how rules are worded in each language."""

import re
from functools import cache, lru_cache

from ruledout.text import word_lists

SHARED = "shared"
"""The table of what is the same in every language."""
_FILE = "audit/vocabulary.toml"


@lru_cache(maxsize=16)  # each sentence is asked several things in a row
def language_of(words: str, default: str) -> str:
    """Return the language with the most common words here, or `default` when there is no telling."""
    languages = (name for name in word_lists.tables(_FILE) if name != SHARED)
    scores = {language: len(pattern(language, "common").findall(words)) for language in languages}
    return max(scores, key=lambda language: (scores[language], language == default))


def says(language: str, kind: str, words: str) -> bool:
    return pattern(language, kind).search(words) is not None


@cache
def pattern(language: str, kind: str) -> re.Pattern[str]:
    tables = word_lists.tables(_FILE)
    return re.compile(word_lists.any_of(tables[SHARED] | tables[language], kind))
