"""Look words up in vocabulary.toml."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache

from ruledout.text import word_lists

_FILE = "records/adr/vocabulary.toml"
_STEM_LETTERS = 6
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"[{_UNSPACED}@]|[^\W_{_UNSPACED}]+")
_ACCENTS = re.compile("[\u0300-\u036f]")

Tokens = tuple[str, ...]


def tokens(text: str) -> Tokens:
    """Return the words in lower case, without accents. In Chinese and Japanese each character is one."""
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
        """Return the meaning of the phrase that the words are."""
        return self._meanings.get(words)

    def opening(self, words: Tokens) -> str | None:
        """Return the meaning of the phrase that the words start with."""
        return self._meanings.get(words[: self.length_at(words, 0)])

    def first(self, words: Tokens) -> str | None:
        """Return the meaning of the first phrase among the words."""
        for start in range(len(words)):
            if length := self.length_at(words, start):
                return self._meanings[words[start : start + length]]
        return None

    def removed_from(self, words: Tokens) -> Tokens:
        """Return the words that are part of no phrase."""
        kept, i = [], 0
        while i < len(words):
            length = self.length_at(words, i)
            if not length:
                kept.append(words[i])
            i += length or 1
        return tuple(kept)

    def length_at(self, words: Tokens, start: int) -> int:
        if start >= len(words) or words[start] not in self._openers:
            return 0
        lengths = range(min(self._longest, len(words) - start), 0, -1)
        return next((n for n in lengths if words[start : start + n] in self._meanings), 0)


class Words(Phrases):
    """One list of the `[words]` table."""

    def __init__(self, name: str) -> None:
        self._written = word_lists.tables(_FILE)["words"][name]
        super().__init__({name: self._written})

    @cached_property
    def pattern(self) -> str:
        """Return a regular expression that finds one of these words in text as it is written."""
        choices = (
            re.escape(word) if re.match(f"[{_UNSPACED}]", word) else rf"\b{re.escape(word)}(?![^\W\d])"
            for word in sorted(self._written, key=len, reverse=True)
        )
        return f"(?i:{'|'.join(choices)})"


def table(name: str) -> Phrases:
    """Return one table of the vocabulary."""
    return Phrases(word_lists.tables(_FILE)[name])


def share_repeated(name: str, statement: str) -> float:
    """Return how much of a name the statement repeats, from 0 to 1, by the letters of its telling words."""
    words = _stems(unbracketed(name)) or _stems(name)
    if not words:
        return 0
    return sum(map(len, words & _stems(statement))) / sum(map(len, words))


def unbracketed(name: str) -> str:
    """Return a name without its asides."""
    return re.sub(r"[(（][^()（）]*[)）]", "", name)


@lru_cache(maxsize=1024)
def _stems(text: str) -> frozenset[str]:
    return frozenset(
        word.removesuffix("s")[:_STEM_LETTERS] or word for word in _SMALL.removed_from(tokens(text))
    )


_SMALL = Words("small")
