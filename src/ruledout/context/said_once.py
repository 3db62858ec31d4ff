"""Take out of a record what it says twice, and reasons that give none, before anyone reads it."""

from ruledout.records.record import Record
from ruledout.text.plain import one_line, size
from ruledout.text.sentences import sentences

_FILLERS = ("This was a standing rule in `", "Era una regla fija de `")
"""How release 0.1.0's `audit --adopt` ended each reason, in each of its languages."""
_NO_REASON = frozenset(
    ("", "tbd", "todo", "n/a", "none", "unknown", "not stated", "not given", "no reason given", "see above")
)
_MOST_CHARACTERS = 3000
_SHORTEST_PHRASE_BYTES = 15
_JOINING_WORDS = frozenset("because since as so and use instead porque usa".split())
_PAUSES = ",;:(—–-"


def said_once(record: Record, title: str = "") -> Record:
    """Return the record with each sentence in one place. `title` is as much of it as the reader gets.

    Its texts are then on one line each, and a very long one is cut.
    """
    said = _Said(title or record.title)
    why = _reason(record.why)
    decision = said.news(record.decision, said_next=(why, record.instead or ""))
    return record.but(
        decision=decision,
        why=said.news(why),
        instead=said.news(record.instead or "") or None,
        alternatives=tuple((option, said.news(reason)) for option, reason in record.alternatives),
        consequences=said.news(record.consequences),
    )


def quote_adds_nothing(record: Record) -> bool:
    """Tell whether its quote is only its title, decision, reason and alternative over again."""
    pieces = (record.decision, record.title, record.why, record.instead or "")
    return _is_made_of([_words(piece) for piece in pieces], _words(record.quote))


class _Said:
    def __init__(self, title: str) -> None:
        self._title = one_line(title)
        self._said = [_words(title), *map(_words, sentences(self._title))]

    def news(self, text: str, said_next: tuple[str, ...] = ()) -> str:
        """Return the sentences that are new, less those that only join the title to what is said next."""
        kept = []
        pieces = [self._said[0], *(_words(each[:_MOST_CHARACTERS]) for each in said_next)]
        for sentence in sentences(self._after_the_title(one_line(text[:_MOST_CHARACTERS]))):
            words = _words(sentence)
            if not self._has(words) and not (said_next and _is_made_of(pieces, words)):
                kept.append(sentence)
                self._said.append(words)
        return " ".join(kept)

    def _has(self, words: str) -> bool:
        if words.isspace():
            return False
        is_a_phrase = size(words.strip()) >= _SHORTEST_PHRASE_BYTES
        return words in self._said or (is_a_phrase and any(words in said for said in self._said))

    def _after_the_title(self, text: str) -> str:
        """Return only the rest of a text that opens with the title, where that was cut or ends at a pause."""
        start, bare = self._title.replace("**", "").rstrip("….:"), text.replace("**", "")
        rest = bare[len(start) :].strip()
        if not bare.startswith(start) or not rest:
            return text
        if self._title.endswith("…") or rest[0] in _PAUSES:
            return f"…{rest.lstrip(',;: ')}"
        return text


def _is_made_of(pieces: list[str], words: str) -> bool:
    rest = words
    for piece in pieces:
        rest = rest if piece.isspace() else rest.replace(piece, " ")
    return rest != words and _JOINING_WORDS.issuperset(rest.split())


def _reason(why: str) -> str:
    reason = "\n\n".join(each for each in why.split("\n\n") if not each.lstrip().startswith(_FILLERS))
    return "" if _words(reason[:_MOST_CHARACTERS]).strip() in _NO_REASON else reason


def _words(text: str) -> str:
    """Return the words in lower case, between spaces, so that marks and emphasis make no difference."""
    bare = (word.strip("`*_\"'“”‘’.,;:!?()[]…。、，") for word in text.casefold().split())
    return " ".join(["", *filter(None, bare), ""]) or " "
