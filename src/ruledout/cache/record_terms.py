"""Work out the terms under which a record is indexed, and list the words that are common everywhere."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

from ruledout.cache.record_subjects import related_words
from ruledout.ecosystems.names import aliases_of
from ruledout.records.record import Record
from ruledout.text import word_lists
from ruledout.text.terms import (
    BETWEEN_ITEMS,
    ENGLISH,
    EVERYDAY,
    GRAMMAR,
    LANGUAGES,
    ORDINARY,
    parts_of,
    stem,
    words_in,
)

_WEIGHTS = {"grammar": GRAMMAR, "everyday": EVERYDAY, "ordinary": ORDINARY}
_MOST_CHARACTERS = 100_000
_WORDS_THAT_TELL_THE_LANGUAGE = 200
_NOT_PROSE = re.compile(r"https?://\S+|<!--[^<>]*-->")
_OWN_HEADING = re.compile(r"^## .*", re.MULTILINE)


def terms_by_field(record: Record) -> tuple[str, dict[str, str]]:
    """Return the record's language, and each field as terms between spaces."""
    body = _NOT_PROSE.sub("", record.body[:_MOST_CHARACTERS])
    if record.origin != "adr":  # like an ADR, it opens with its title; but "Why" is in every one
        body = f"{record.title} {_OWN_HEADING.sub('', body)}"
    options = [option for option, _ in record.alternatives]
    texts = {
        "rejects": " ".join((*record.rejects, *map(_aliases, record.rejects))),
        "title": record.title,
        "keywords": _as_items(record.keywords),
        "tags": " ".join(record.tags),
        "alternatives": _as_items((*options, *" ".join(map(_aliases, options)).split())),
        "decision": record.decision[:_MOST_CHARACTERS],
        "text": " ".join((body, record.revisit_when or "", *record.evidence, _file_words(record))),
        "related": _as_items(related_words(record)),
    }
    language = _language_of(f"{record.title} {body}")
    terms_of = _terms_of_chunks(language)
    return language, {
        name: f" {''.join(map(terms_of.__getitem__, text.split()))}" for name, text in texts.items()
    }


def rejected_names(record: Record) -> set[str]:
    """Return each name in `rejects` as one word, with its aliases and clients."""
    return {each for name in record.rejects for each in (_as_one_word(name), *_aliases(name).split())}


@cache
def common_terms() -> list[tuple[str, float, list[str]]]:
    """Return (language, weight, terms). Where a term is listed twice, its first place counts."""
    groups = [(name, weight, words) for name in LANGUAGES for weight, words in _listed(name).items()]
    for weight, words in _listed("others").items():
        groups.append((ENGLISH, weight, [words_in(word)[0] for word in words]))
    return [
        (language, weight, [stem(word, language) for word in words]) for language, weight, words in groups
    ]


class _TermsOfChunks(dict[str, str]):
    """Remembers the terms of each chunk between spaces. A store's text is mostly the same few thousand."""

    def __init__(self, language: str) -> None:
        self._language = language
        self[BETWEEN_ITEMS] = f"{BETWEEN_ITEMS} "

    def __missing__(self, chunk: str) -> str:
        found = []
        for parts in map(parts_of, words_in(chunk)):
            found += [*parts, "".join(parts)] if parts[1:] else parts
        self[chunk] = "".join(f"{stem(term, self._language)} " for term in found)
        return self[chunk]


_terms_of_chunks = cache(_TermsOfChunks)


@lru_cache(maxsize=4096)
def _aliases(name: str) -> str:
    """Return its aliases, each as one word: the parts of `spring-data-redis` are no names for Redis."""
    return " ".join(map(_as_one_word, aliases_of(name)))


def _as_items(items: Iterable[str]) -> str:
    return f" {BETWEEN_ITEMS} ".join(items)


def _as_one_word(name: str) -> str:
    return "".join(part for word in words_in(name) for part in parts_of(word))


def _file_words(record: Record) -> str:
    """Return an ADR's file name, which is often in English when its text is not."""
    return record.id if record.origin == "adr" else ""


def _language_of(text: str) -> str:
    words = text.lower().split(maxsplit=_WORDS_THAT_TELL_THE_LANGUAGE)
    return max(LANGUAGES, key=lambda language: len(_grammar(language).intersection(words)))


@cache
def _grammar(language: str) -> frozenset[str]:
    return frozenset(_listed(language)[GRAMMAR])


@cache
def _listed(name: str) -> dict[float, list[str]]:
    """Return a list's words by their weight."""
    _, *sections = " ".join(word_lists.lines(f"text/words/{name}.txt")).split("[")
    headed = (section.partition("]") for section in sections)
    return {_WEIGHTS[heading]: words.split() for heading, _, words in headed}
