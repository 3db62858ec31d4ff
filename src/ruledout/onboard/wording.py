"""The vocabulary in `rule_wording.toml` and `commit_wording.toml`, as compiled patterns."""

import re
import tomllib
from functools import cache, lru_cache
from importlib import resources
from typing import Any

_SHARED = "shared"
_REFERENCE = r"(?<!\?P)<([a-z_]+)>"


@lru_cache(maxsize=16)  # each sentence is asked several things in a row
def language_of(words: str, default: str) -> str:
    """The language with the most common words here, or `default` when there is no telling."""
    languages = (name for name in _load("rule_wording.toml") if name != _SHARED)
    scores = {language: len(rule_pattern(language, "common").findall(words)) for language in languages}
    return max(scores, key=lambda language: (scores[language], language == default))


def rule_says(language: str, kind: str, words: str) -> bool:
    return rule_pattern(language, kind).search(words) is not None


def commit_says(kind: str, message: str) -> bool:
    return commit_pattern(kind).search(message) is not None


@cache
def rule_pattern(language: str, kind: str) -> re.Pattern[str]:
    tables = _load("rule_wording.toml")
    return re.compile(_expanded(tables[_SHARED] | tables[language], kind))


@cache
def commit_pattern(kind: str) -> re.Pattern[str]:
    return re.compile(_expanded(_load("commit_wording.toml"), kind), re.IGNORECASE)


def _expanded(lists: dict[str, list[str]], kind: str) -> str:
    choices = re.sub(_REFERENCE, lambda name: _expanded(lists, name[1]), "|".join(lists[kind]))
    return f"(?:{choices})"


@cache
def _load(name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files("ruledout.onboard").joinpath(name).read_text(encoding="utf-8"))
