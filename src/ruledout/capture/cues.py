"""The cheap test before a model call: does anything seem to have been chosen or turned down?"""

import re
import string
import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

from ruledout.capture.passages import Passage
from ruledout.hosts.transcript import Message

# "No Redis", but not "No problem" or Spanish "No funciona".
_NO_THING = re.compile(
    r"(?im)(?:^|[.!,;] )no "
    r"(?!problem|worries|idea|thank|rush|luck|change|error|output|need|hay|funciona|s[eé]\b|me\b)\w"
)
_STOPS = b"!?;:\n"
_OTHER_MARKS = string.punctuation.encode().translate(None, b".," + _STOPS)
_SIMPLER_MARKS = bytes.maketrans(_STOPS + _OTHER_MARKS, b"." * len(_STOPS) + b" " * len(_OTHER_MARKS))


class _Phrases:
    """Looked up by their longest word, as one regular expression would be ten times slower."""

    def __init__(self, *kinds: str) -> None:
        tables = tomllib.loads(files(__package__).joinpath("cues.toml").read_text("utf-8")).values()
        listed = "|".join(table[kind] for table in tables for kind in kinds).replace("\n", "|")
        phrases = {phrase.strip() for phrase in listed.split("|")} - {""}
        self._unspaced = re.compile("|".join(phrase for phrase in phrases if not phrase.isascii()))
        self._by_word: dict[bytes, list[bytes]] = {}
        for phrase in (phrase.encode() for phrase in phrases if phrase.isascii()):
            self._by_word.setdefault(max(phrase.split(), key=len), []).append(b" %s " % phrase)
        self._words = frozenset(self._by_word)

    def occur_in(self, text: str) -> bool:
        if not text.isascii() and self._unspaced.search(text):
            return True
        words = _words(text)
        present = self._words.intersection(words)
        line = b" . %s . " % b" ".join(words) if present else b""
        return any(phrase in line for word in present for phrase in self._by_word[word])


def has_cue(passage: Passage) -> bool:
    previous = passage.earlier[-1] if passage.earlier else None
    for message in passage.new.values():
        if message.by_user and _may_decide(message, previous):
            return True
        previous = message
    return _phrases("decided").occur_in("\n".join(m.text for m in passage.new.values() if not m.by_user))


def _may_decide(message: Message, previous: Message | None) -> bool:
    return (
        message.is_answer
        or _phrases("decided", "user").occur_in(message.text)
        or _NO_THING.search(message.text) is not None
        or (previous is not None and not previous.by_user and _phrases("proposal").occur_in(previous.text))
    )


@cache
def _phrases(*kinds: str) -> _Phrases:
    return _Phrases(*kinds)


def _words(text: str) -> list[bytes]:
    """Plain lower-case words, with "," and "." as words of their own."""
    plain = unicodedata.normalize("NFKD", text.replace("—", ",")).encode("ascii", "ignore").lower()
    return plain.translate(_SIMPLER_MARKS, b"'").replace(b".", b" . ").replace(b",", b" , ").split()
