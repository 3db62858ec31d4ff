"""What wakes a rule: a word, a path or a program. The index holds these, so a sleeping rule costs nothing."""

from __future__ import annotations

import re

from ruledout.struct import Literal, Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

WakesBy = Literal["word", "path", "program"]
_IN_MANY_NAMES = ("github", "google", "microsoft", "apache", "springframework")


class Waker(Struct):
    by: WakesBy
    key: str
    """What it is indexed under. Every text has the word "", and every path lies under the folder ""."""
    words: str = ""
    """Further words that a text must have, with spaces between."""
    piece: str = ""
    """What the text or path must contain, in lower case."""


def words_in(text: str) -> list[str]:
    return re.findall("[a-z0-9]+", text.lower())


def by_words(words: Sequence[str]) -> Waker:
    """Wake on a text that has all of these, as `words_in` gives them."""
    return Waker(by="word", key=max(words, key=_rarity, default=""), words=" ".join(words))


def _rarity(word: str) -> int:
    return 0 if word in _IN_MANY_NAMES else len(word)
