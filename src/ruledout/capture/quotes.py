"""Find a claimed quote in what was really said."""

from collections.abc import Iterator
from itertools import pairwise

from ruledout.capture.passages import Passage
from ruledout.hosts.transcript import APPROVAL, Message
from ruledout.struct import Struct
from ruledout.text.letters import letters
from ruledout.text.plain import size
from ruledout.text.sentences import sentence_spans

_SHORTEST_TELLING_QUOTE = 7
"""Bytes of letters: "No Redis" tells what was decided, "yes" and "ok" could stand behind anything."""


class Said(Struct):
    message: Message
    quote: str
    by_user: bool
    is_telling: bool = True
    reason: str = ""
    """How a menu described the option that was picked."""


def said_in(passage: Passage, claimed: str) -> Said | None:
    """Find a quote, in the user's words if they have it. An answer to a menu is quoted with its question."""
    for pick in _picks(passage):
        if letters(claimed) and letters(claimed) in letters(f"{pick.quote} {pick.reason}"):
            is_whole = size(letters(claimed)) >= _SHORTEST_TELLING_QUOTE
            if is_whole or letters(claimed) == letters(pick.message.text):
                return pick
    is_telling = size(letters(claimed)) >= _SHORTEST_TELLING_QUOTE
    for message in sorted(passage.new.values(), key=lambda message: not message.by_user):
        quote = find_quote(claimed, message.text)
        if quote and (is_telling or letters(quote) == letters(claimed)):
            is_own = message.text != APPROVAL
            return Said(
                message=message,
                quote=quote,
                by_user=message.by_user and is_own,
                is_telling=is_telling and is_own,
            )
    return None


def users_own_words(passage: Passage) -> str:
    """Return what they typed, and what they picked from a menu."""
    typed = (each.text for each in passage.new.values() if each.by_user and not each.is_answer)
    return "\n".join((*typed, *(f"{pick.quote} {pick.reason}" for pick in _picks(passage))))


def _picks(passage: Passage) -> Iterator[Said]:
    for menu, answer in pairwise([*passage.earlier[-1:], *passage.new.values()]):
        if answer.is_answer and answer.text != APPROVAL and not menu.by_user:
            question, *options = menu.text.split("\n- ")
            described = dict(option.partition(": ")[::2] for option in options)
            quote = f"{question} {answer.text}"
            yield Said(message=answer, quote=quote, by_user=True, reason=described.get(answer.text, ""))


def find_quote(quote: str, text: str) -> str:
    """Return the whole sentences that hold the quote, so that a "not" cannot be cut off. Empty if none do."""
    wanted = letters(quote)
    first = letters(text).find(wanted) if wanted else -1
    if first < 0:
        return ""
    spans, passed = [], 0
    for start, end in sentence_spans(text):
        length = len(letters(text[start:end]))
        if passed + length > first and passed < first + len(wanted):
            spans.append((start, end))
        passed += length
    return text[spans[0][0] : spans[-1][1]].strip()
