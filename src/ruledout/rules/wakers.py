"""What wakes a rule: a word, a path or a program. The index holds these, so a sleeping rule costs nothing."""

from __future__ import annotations

from ruledout.records.scopes import landmarks
from ruledout.struct import Literal, Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

WakesBy = Literal["word", "path", "program"]
_IN_MANY_NAMES = ("github", "google", "microsoft", "apache", "springframework")
_ONLY_WORDS = bytes(byte if chr(byte).isalnum() else ord(" ") for byte in range(256))


class Waker(Struct):
    by: WakesBy
    key: str
    """What it is indexed under. Every text has the word "", and every path lies under the folder ""."""
    words: str = ""
    """Further words that a text must have, with spaces between."""
    piece: str = ""
    """What the text or path must contain, in lower case."""


def words_in(text: str) -> list[str]:
    """Return the runs of ASCII letters and digits, in lower case. A regex would take five times as long."""
    return text.lower().encode("ascii", "replace").translate(_ONLY_WORDS).decode().split()


def by_words(words: Sequence[str]) -> Waker:
    """Wake on a text that has all of these, as `words_in` gives them."""
    return Waker(by="word", key=max(words, key=_rarity, default=""), words=" ".join(words))


def _rarity(word: str) -> int:
    return 0 if word in _IN_MANY_NAMES else len(word)


def by_piece(piece: str) -> Waker:
    """Wake on a text that holds this, in any letter case, even inside a word."""
    return Waker(by="word", key="", piece=piece.lower())


def by_program(program: str, subcommand: str = "") -> Waker:
    """Wake on a command that runs this program and has these words. The program "" is any."""
    return Waker(by="program", key=program, words=" ".join(words_in(subcommand)))


def by_globs(globs: Sequence[str]) -> list[Waker]:
    """Wake on a path that the globs may cover, or on a folder above one."""
    return [Waker(by="path", key=folder, piece=piece.lower()) for folder, piece in sorted(landmarks(globs))]
