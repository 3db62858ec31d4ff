"""Work out what a record is about beyond its own words: the rivals of its choice, and words for its subject."""

from collections.abc import Iterable
from functools import cache, lru_cache

from ruledout.ecosystems import rivals
from ruledout.once import DoesWorkOnce
from ruledout.records.record import Record
from ruledout.text import word_lists
from ruledout.text.sentences import sentences
from ruledout.text.terms import term, words_in

# How surely a tool is a rival: of one in the title, of one that the decision chooses, or only of the same job.
BY_TITLE, BY_DECISION, BY_JOB = 2, 1, 0
_DECISION_CHARACTERS = 300
_WORDS_OF_A_BARE_CHOICE = 4
_LONGEST_PHRASE = 3
_LONGEST_ENDING = 5


def rival_names(record: Record) -> dict[str, int]:
    """Return the well-known tools that the record passes over without naming them, each with how surely."""
    if record.type == "rejected" and record.origin == "adr":  # its title is what was turned down
        return {}
    lost = (*record.rejects, *(option for option, _ in record.alternatives))
    return _rivals(record.title, " ".join(record.decision[:_DECISION_CHARACTERS].split()), lost)


@lru_cache(maxsize=256)  # two indexes ask
def _rivals(title: str, decision: str, lost_names: tuple[str, ...]) -> dict[str, int]:
    choice = "".join(sentences(decision)[:1])
    is_a_choice = rivals.speaks_of_choosing(choice) or len(choice.split()) <= _WORDS_OF_A_BARE_CHOICE
    lost = set(map(rivals.key_of, lost_names))
    chosen = dict.fromkeys(rivals.chosen_in(decision), BY_JOB)
    chosen |= dict.fromkeys(rivals.chosen_in(choice) if is_a_choice else (), BY_DECISION)
    chosen |= dict.fromkeys(rivals.chosen_in(title), BY_TITLE)
    chosen = {key: sureness for key, sureness in chosen.items() if key not in lost}
    found = dict.fromkeys(_tools_by_job().under(title), BY_JOB)
    for key in sorted(chosen, key=chosen.__getitem__):
        found |= dict.fromkeys(rivals.rivals_of(key), chosen[key])
    own = {name for key in chosen for name in (key, *rivals.other_names(key))}
    return {name: sureness for name, sureness in found.items() if name not in own}


def related_words(record: Record) -> list[str]:
    """Return what a request may say for the subjects and tools in the record's title, other than their rivals."""
    keys = list(map(rivals.key_of, words_in(record.title)))
    passed_over = {*rival_names(record), *(name for key in keys for name in rivals.rivals_of(key))}
    usual = _words_by_topic().under(record.title)
    names = (name for key in keys for name in rivals.other_names(key))
    return list(dict.fromkeys((*(each for each in usual if rivals.key_of(each) not in passed_over), *names)))


@lru_cache(maxsize=1)
def _phrases_in(title: str) -> list[str]:
    terms, lengths = _terms(title), range(1, _LONGEST_PHRASE + 1)
    return [" ".join(terms[start : start + length]) for start in range(len(terms)) for length in lengths]


def _terms(text: str) -> list[str]:
    return list(map(_term, words_in(text.replace("-", " "))))


@lru_cache(maxsize=8192)
def _term(word: str) -> str:
    """Keep apart what only a long ending joins: "access" is no accessibility, and "local" no localization."""
    found = term(word)
    return f"{found}+" if len(word) - len(found) > _LONGEST_ENDING else found


class _Table(DoesWorkOnce):
    """Words by the terms of a phrase. A phrase is stemmed only once a title has a word with its initial."""

    def __init__(self, entries: Iterable[tuple[str, list[str]]]) -> None:
        self._unstemmed: dict[str, list[tuple[str, list[str]]]] = {}
        for phrases, words in entries:
            for phrase in phrases.split(","):
                self._unstemmed.setdefault(phrase.lstrip(" .")[:1].lower(), []).append((phrase, words))

    def under(self, title: str) -> list[str]:
        return [word for phrase in _phrases_in(title) for word in self._starting(phrase[:1]).get(phrase, ())]

    def _starting(self, initial: str) -> dict[str, list[str]]:
        return self.once(initial, lambda: _by_terms(self._unstemmed.get(initial, ())))


def _by_terms(entries: Iterable[tuple[str, list[str]]]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for phrase, words in entries:
        found.setdefault(" ".join(_terms(phrase)), []).extend(words)
    return found


@cache
def _tools_by_job() -> _Table:
    return _Table(rivals.tools_by_job())


@cache
def _words_by_topic() -> _Table:
    lines = (line.partition(" = ") for line in word_lists.lines("text/words/topics.txt"))
    return _Table((topic, words.split(", ")) for topic, _, words in lines)
