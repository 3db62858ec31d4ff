"""Look words up in vocabulary.toml."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, cached_property

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_UNSPACED}@]|[^\W_{_UNSPACED}]+")
_ACCENTS = re.compile("[\u0300-\u036f]")

Tokens = tuple[str, ...]


def tokens(text: str) -> Tokens:
    """Lower-case words without accents. Chinese and Japanese have no spaces, so each character is one."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text)))
    return tuple(_TOKEN.findall(text.casefold()))


class Phrases:
    """Phrases, each with a meaning. Where several fit, the longest wins."""

    def __init__(self, by_meaning: Mapping[str, Iterable[str]]) -> None:
        self._meanings = {tokens(each): meaning for meaning, listed in by_meaning.items() for each in listed}
        self._longest = max(map(len, self._meanings))
        self._openers = {phrase[0] for phrase in self._meanings}

    def exactly(self, words: Tokens) -> str | None:
        return self._meanings.get(words)

    def opening(self, words: Tokens) -> str | None:
        return self._meanings.get(words[: self._length_at(words, 0)])

    def first(self, words: Tokens) -> str | None:
        start = next((i for i in range(len(words)) if self._length_at(words, i)), None)
        return None if start is None else self.opening(words[start:])

    def removed_from(self, words: Tokens) -> Tokens:
        kept, i = [], 0
        while i < len(words):
            length = self._length_at(words, i)
            if not length:
                kept.append(words[i])
            i += length or 1
        return tuple(kept)

    def _length_at(self, words: Tokens, start: int) -> int:
        if start >= len(words) or words[start] not in self._openers:
            return 0
        lengths = range(min(self._longest, len(words) - start), 0, -1)
        return next((n for n in lengths if words[start : start + n] in self._meanings), 0)


class Words(Phrases):
    """One list of the `[words]` table."""

    def __init__(self, name: str) -> None:
        self._written = _tables()["words"][name]
        super().__init__({name: self._written})

    @cached_property
    def pattern(self) -> str:
        """For cutting the text as written at one of these words."""
        choices = (
            re.escape(word) if re.match(f"[{_UNSPACED}]", word) else rf"\b{re.escape(word)}(?![^\W\d])"
            for word in sorted(self._written, key=len, reverse=True)
        )
        return f"(?i:{'|'.join(choices)})"


def table(name: str) -> Phrases:
    return Phrases(_tables()[name])


@cache
def _tables() -> dict[str, dict[str, list[str]]]:
    with open(os.path.join(os.path.dirname(__file__), "vocabulary.toml"), "rb") as file:
        return tomllib.load(file)
