"""Work out a record's cues: the words in code which suggest that the code has to do with it."""

import re
from functools import cache, lru_cache
from operator import itemgetter

from ruledout.cache import record_terms
from ruledout.cache.record_subjects import BY_JOB, rival_names
from ruledout.cache.word_index import FEW_KEYWORDS
from ruledout.ecosystems import rivals
from ruledout.records.record import Record
from ruledout.text.code_words import names_in, parts_of_name, singular
from ruledout.text.terms import ENGLISH, ORDINARY, RARE, stem

# A tool's name is enough by itself, as is a made-up name in a title. Other words take two, or more.
_A_NAME = 1.0
_IN_A_TITLE, _IN_AN_OPTION, _IN_THE_DECISION, _IN_THE_REASON = 0.5, 0.3, 0.2, 0.1
_WEAKEST = 0.05
_MOST_CUES = 40
_MOST_CHARACTERS = 600
_SHORTEST = 3
_WORDS_OF_A_SHORT_TITLE = 8
_CODE = re.compile(r"`([^`\n]+)`")


def cues_of(record: Record) -> dict[str, float]:
    """Return word -> weight, for words as `code_words` gives them."""
    options = " ".join(option for option, _ in record.alternatives)
    # A long list pairs words that are too broad alone.
    is_long = len(record.keywords) > FEW_KEYWORDS
    telling = [keyword for keyword in record.keywords if not (is_long and " " in keyword)]
    texts = (
        (" ".join((record.title, *record.rejects, *telling)), _IN_A_TITLE),
        (" ".join((options, *record.tags, *record.keywords)), _IN_AN_OPTION),
        (f"{record.decision[:_MOST_CHARACTERS]} {record.instead or ''}", _IN_THE_DECISION),
        (record.why[:_MOST_CHARACTERS], _IN_THE_REASON),
    )
    weighed = [pair for text, weight in texts for pair in _weighed(text, weight)]
    names = sorted(record_terms.rejected_names(record))
    names += (name for name, sureness in rival_names(record).items() if sureness > BY_JOB)
    if len(record.title.split()) <= _WORDS_OF_A_SHORT_TITLE:  # a long one names tools in passing
        names += filter(rivals.is_well_known, map(rivals.key_of, names_in(record.title)))
    weighed += ((name, _A_NAME) for name in names if _is_only_a_name(name))
    cues = dict(sorted(weighed, key=itemgetter(1)))
    strongest = sorted(cues, key=lambda word: -cues[word])
    return {
        word: cues[word] for rank, word in enumerate(strongest) if rank < _MOST_CUES or cues[word] >= _A_NAME
    }


def _weighed(text: str, weight: float) -> list[tuple[str, float]]:
    words = [pair for name in names_in(text) for pair in _words_of(name, False)]
    if "`" in text:
        words += (pair for name in names_in(" ".join(_CODE.findall(text))) for pair in _words_of(name, True))
    return [(word, weight * says) for word, says in words if weight * says >= _WEAKEST]


@lru_cache(maxsize=8192)
def _words_of(name: str, is_code: bool) -> list[tuple[str, float]]:
    """Return a name's words, with how much each says. A made-up one, such as `getClient`, says the most."""
    parts = parts_of_name(name)
    if not parts[1:]:
        return [(singular(part), max(_says(part), ORDINARY * is_code)) for part in parts if _can_tell(part)]
    is_made_up = "-" not in name and (is_code or not name[0].isupper() or len(parts) > 2)
    whole = 2 * RARE if is_made_up else RARE if is_code or name[0].isupper() else ORDINARY
    halves = [(singular(part), _says(part) / 2) for part in parts if _can_tell(part)]
    return [*halves, (singular("".join(parts)), whole)]


def _can_tell(word: str) -> bool:
    return len(word) >= _SHORTEST and not word[0].isdigit()


@lru_cache(maxsize=8192)
def _is_only_a_name(name: str) -> bool:
    return _can_tell(name) and _says(name) == RARE and not rivals.is_also_plain(name)


def _says(word: str) -> float:
    common = _common_words()
    return min(common.get(stem(word, ENGLISH), RARE), common.get(word, RARE))


@cache
def _common_words() -> dict[str, float]:
    weights: dict[str, float] = {}
    for language, weight, terms in reversed(record_terms.common_terms()):
        if language == ENGLISH or not weight:
            weights |= dict.fromkeys(terms, weight)
    return weights
