"""Test cheaply, before a model call, whether anything seems to have been chosen or turned down."""

import re
import string
import unicodedata
from functools import cache, lru_cache
from itertools import islice

from ruledout.capture.passages import Passage
from ruledout.hosts.transcript import Message
from ruledout.lifecycle.package_names import technologies
from ruledout.text import word_lists
from ruledout.text.sentences import sentences

_LONGEST_REMARK, _SHORTEST_STATEMENT = 7, 3
"""In words."""
_WORD = re.compile(r"[\u3040-\u9fff]{1,2}|[^\W\u3040-\u9fff]+")  # two Chinese characters count as one
_CLAUSE_BREAK = re.compile(r"[,;:] |[，；：—(]| - | (?:because|since|so|but|porque|pero) ")
_LEAD_IN = re.compile(r"^(?:\d+\. )?\W*(?:(?:please|pls|also|and|then|now|just|por favor|y|ahora|luego) )*")
_STOPS = b"!?;:\n"
_OTHER_MARKS = string.punctuation.encode().translate(None, b".," + _STOPS)
_SIMPLER_MARKS = bytes.maketrans(_STOPS + _OTHER_MARKS, b"." * len(_STOPS) + b" " * len(_OTHER_MARKS))


class _Phrases:
    """Phrases, looked up by their longest word, as one regular expression would be ten times slower."""

    def __init__(self, *kinds: str) -> None:
        tables = word_lists.tables("capture/cues.toml").values()
        listed = "|".join(table.get(kind, "") for table in tables for kind in kinds).replace("\n", "|")
        phrases = {phrase.strip() for phrase in listed.split("|")} - {""}
        self._unspaced = re.compile("|".join(phrase for phrase in phrases if not phrase.isascii()))
        self._by_word: dict[bytes, list[bytes]] = {}
        for phrase in (phrase.encode() for phrase in phrases if phrase.isascii()):
            self._by_word.setdefault(max(phrase.split(), key=len), []).append(b" %s " % phrase)
        self._words = frozenset(self._by_word)

    def occur_in(self, text: str) -> bool:
        if not text.isascii() and self._unspaced.search(text):
            return True
        words, distinct = _words(text)
        present = self._words & distinct
        line = b" . %s . " % b" ".join(words) if present else b""
        return any(phrase in line for word in present for phrase in self._by_word[word])


def has_cue(passage: Passage) -> bool:
    previous = passage.earlier[-1] if passage.earlier else None
    for message in passage.new.values():
        agent_said = previous.text if previous and not previous.by_user else ""
        if message.by_user and _user_may_decide(message, agent_said):
            return True
        if not message.by_user and _agent_may_decide(message.text):
            return True
        previous = message
    return False


def _user_may_decide(message: Message, agent_said: str) -> bool:
    return (
        message.is_answer
        or _phrases("decided", "user").occur_in(message.text)
        or _makes_a_statement(message.text, was_asked=agent_said.endswith(("?", "？")))
        or _phrases("proposal").occur_in(agent_said)
    )


def _makes_a_statement(text: str, *, was_asked: bool) -> bool:
    """Tell whether it may give a rule or a reason. A short remark must be an answer, or name a technology."""
    is_remark = not any(islice(_WORD.finditer(text), _LONGEST_REMARK, None))
    for sentence in sentences(text):
        if sentence.endswith(("?", "？")):
            continue
        for clause in _CLAUSE_BREAK.split(sentence.lower()):
            if _phrases("routine").occur_in(_LEAD_IN.sub("", clause)):
                continue
            words = _WORD.findall(clause)
            is_telling = was_asked or not technologies().isdisjoint(words)
            if (is_telling and words) or (len(words) >= _SHORTEST_STATEMENT and not is_remark):
                return True
    return False


def _agent_may_decide(text: str) -> bool:
    if not _phrases("decided", "reason").occur_in(text):
        return False
    return _phrases("decided").occur_in(text) or any(
        _phrases("reason").occur_in(sentence) and _phrases("contrast").occur_in(sentence)
        for sentence in sentences(text)
    )


@cache
def _phrases(*kinds: str) -> _Phrases:
    return _Phrases(*kinds)


@lru_cache(maxsize=4)  # a message is searched for several kinds of phrase
def _words(text: str) -> tuple[list[bytes], set[bytes]]:
    """Return plain lower-case words, with "," and "." as words of their own: in order, and as a set."""
    plain = unicodedata.normalize("NFKD", text.replace("—", ",")).encode("ascii", "ignore").lower()
    words = plain.translate(_SIMPLER_MARKS, b"'").replace(b".", b" . ").replace(b",", b" , ").split()
    return words, set(words)
