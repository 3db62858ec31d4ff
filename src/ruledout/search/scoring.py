"""Score how strongly some words point to a record.

A word counts for more the rarer it is in the language, the rarer it is in this store, and the more prominent
it is in the record. Two words that stand together in both count extra.
"""

from __future__ import annotations

from functools import lru_cache
from math import log, sqrt

from ruledout.cache import queries, word_index
from ruledout.cache.word_index import FEW_KEYWORDS, FIELDS, FULL_LIST, LISTS
from ruledout.struct import Struct
from ruledout.text.terms import (
    BETWEEN_ITEMS,
    ENGLISH,
    EVERYDAY,
    GRAMMAR,
    LANGUAGES,
    ORDINARY,
    RARE,
    parts_of,
    script_of,
    stem,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Container, Iterable, Sequence

    from ruledout.cache.database import Connection

    Items = tuple[tuple[str, ...], ...]
    """The terms of some keywords or options."""
    Mentions = tuple[float, dict[str, Items]]
    """A term's weight outside the lists, and by field the items that have it."""

# Three records say little about what is rare, so a store is taken to hold some more, on other topics.
_UNSEEN_RECORDS = 80
# What even an everyday word says, when few records have it.
_ANY_WORD = 0.3
# What a word adds when it is among the usual ones for the record's subject, and so is any that it is paired with.
_USUAL, _RARE_AND_USUAL = 0.2, 0.35
# What standing together adds to a word, anywhere and at full prominence.
_ANY_PHRASE, _PROMINENT_PHRASE = 0.18, 0.5
# A mention counts for less in a longer title or text. Short ones are all alike, so that they can tie.
_SHORT_TITLE_TERMS, _SHORT_TEXT_TERMS = 6, 100
# A record mentions much that it does not govern, and a long one more.
_IN_PASSING, _POWER_OF_LENGTH = 0.85, 0.1
# `compile` lists what a request about a record would say. The fuller the list, the more it means to say none of it.
_WITH_NONE_OF_A_FULL_LIST = 0.72
# A word of a keyword or an option counts for less for each of its other words that goes unsaid.
_EACH_UNSAID, _LONGEST_FILLER = 1, 2
# A rare word says more after "use" or "switch to".
_PROPOSED = 1.3
# Any long text has a few of a prompt's everyday words.
_EVERYDAY_IN_TEXT = 0.5


class Term(Struct):
    word: str
    """As the user wrote it."""
    stems: dict[str, str]
    """By language."""
    specificity: float
    """In the language at large, from GRAMMAR to RARE."""
    record_count: int
    rarity: float
    """In this store, from 0 to 1."""
    share: float = 1
    """Less for the terms of a name like `order_total`, which is one mention and not three."""
    after: Term | None = None
    """The term just before it."""


class Lexicon:
    """What the store knows about the words of one query."""

    def __init__(self, db: Connection, words: Iterable[str]) -> None:
        self._store_size: int = queries.count(db)
        self._languages = [
            language for language in LANGUAGES if language == ENGLISH or word_index.has_language(db, language)
        ]
        self.parts = {word: parts_of(word) for word in dict.fromkeys(words)}
        forms = {form for parts in self.parts.values() for form in (*parts, "".join(parts))}
        self._stems = {form: {each: stem(form, each) for each in self._languages} for form in forms}
        stems = {each for by_language in self._stems.values() for each in by_language.values()}
        characters = {character for form in forms if script_of(form[0]) == "han" for character in form}
        self._common = word_index.common_weights(db, stems | characters, self._languages)
        # Counting goes through every record that has the word, and nearly all have "the".
        telling = {each for form in forms if self.specificity(form) for each in self._stems[form].values()}
        self._counts = word_index.record_counts(db, telling or stems)

    def terms(self, words: Iterable[str], proposed: Container[str] = ()) -> list[Term]:
        """Return the distinct terms. A name like `useState` gives itself and its parts, which share its weight."""
        found: dict[str, Term] = {}
        last = None
        for word in words:
            parts = self.parts[word]
            share = 1 / sqrt(len(parts) + 1) if parts[1:] else 1
            for part in parts:
                # `js` and `io` end too many names to stand for one.
                specificity = self.specificity(part) if len(part) > 2 or len(parts) == 1 else 0
                term = self._term(word, part, specificity / sqrt(len(parts)), share, last)
                found.setdefault(term.stems[ENGLISH], term)
                last = term if term.specificity else None
            if parts[1:]:
                whole = "".join(parts)
                most = ORDINARY if max(map(self.specificity, parts)) <= EVERYDAY else RARE
                term = self._term(word, whole, min(self.specificity(whole), most), share, None)
                found.setdefault(term.stems[ENGLISH], term)
        return [
            term.but(specificity=RARE * _PROPOSED)
            if term.specificity == RARE and term.word in proposed
            else term
            for term in found.values()
        ]

    def specificity(self, form: str) -> float:
        """Return how much a word says in the language at large, from GRAMMAR to RARE."""
        script = script_of(form[0])
        if script == "hiragana" or any(self._common.get((c, ENGLISH)) == GRAMMAR for c in form if script):
            return GRAMMAR
        if form.isdecimal():
            return EVERYDAY if len(form) > 2 else GRAMMAR
        listed = (self._common.get((each, language), RARE) for language, each in self._stems[form].items())
        return min(*listed, EVERYDAY if len(form) == 1 else RARE)

    def rarity(self, record_count: int) -> float:
        """Return how rare a word is here: 1 if only one record has it, in a store of any size."""
        size = self._store_size + _UNSEEN_RECORDS
        return min(log(size / (record_count + 1)) / log(size / 2), 1)

    def _term(self, word: str, form: str, specificity: float, share: float, after: Term | None) -> Term:
        stems = self._stems[form]
        count = max(self._counts.get(each, 0) for each in stems.values())
        return Term(
            word=word,
            stems=stems,
            specificity=specificity,
            record_count=count,
            rarity=self.rarity(count),
            share=share,
            after=after,
        )


class Candidate:
    """One record's indexed terms."""

    def __init__(self, language: str, fields: Sequence[str]) -> None:
        self._language = language
        self._fields = dict(zip(FIELDS, fields, strict=True))
        self._whole = BETWEEN_ITEMS.join(fields)
        title_terms, text_terms = self._fields["title"].count(" ") - 1, self._fields["text"].count(" ")
        self._brevity: float = (_SHORT_TEXT_TERMS / max(text_terms, _SHORT_TEXT_TERMS)) ** _POWER_OF_LENGTH
        self._weights = FIELDS | {
            "title": FIELDS["title"] / (1 + max(title_terms - _SHORT_TITLE_TERMS, 0) / 2),
            "text": FIELDS["text"] / (0.5 + max(text_terms, _SHORT_TEXT_TERMS) / 250),
        }
        self._mentions: dict[str, Mentions] = {}
        self._absent: set[str] = set()

    def evidence(self, terms: Sequence[Term]) -> float:
        """Return how strongly the terms point to this record."""
        return self._evidence(terms, self._stems_of(terms))

    def bearing(self, terms: Sequence[Term], every: Sequence[Term]) -> float:
        """Return the evidence that a sentence is about this record. `every` has its grammar too, for "sign up"."""
        if not any(map(self._has, terms)):
            return 0.0
        stems = self._stems_of(every)
        evidence = self._evidence(terms, stems)
        if not self._is_about_any(terms, stems):
            evidence *= _IN_PASSING
        return evidence * self._brevity * self._trust_by_keywords(stems)

    def count_of(self, terms: Iterable[Term]) -> int:
        return sum(map(self._has, terms))

    def reasons(self, terms: Sequence[Term]) -> tuple[str, ...]:
        """Say why it matched, as in `title: zod`. Each word is named once, with its weightiest field."""
        fields_by_word: dict[str, list[str]] = {}
        stems = self._stems_of(terms)
        for term in filter(self._has, terms):
            own = f" {term.stems[self._language]} "
            names = [name for name, text in self._fields.items() if own in text]
            if names != ["related"] or self._is_usual(term, stems):
                fields_by_word.setdefault(term.word, []).extend(names)
        words_by_field: dict[str, list[str]] = {name: [] for name in FIELDS}
        for word, names in fields_by_word.items():
            words_by_field[min(names, key=list(FIELDS).index)].append(word)
        return tuple(f"{name}: {_listing(words)}" for name, words in words_by_field.items() if words)

    def _stems_of(self, terms: Iterable[Term]) -> set[str]:
        return {term.stems[self._language] for term in terms}

    def _evidence(self, terms: Sequence[Term], stems: set[str]) -> float:
        total = 0.0
        # As one text, so that "bigquery" says both parts of BigQuery.
        said = " ".join(term.stems[self._language] for term in terms)
        for term in filter(self._has, terms):
            own, prominence = term.stems[self._language], self._prominence_of(term, said)
            is_phrase = term.after and f" {term.after.stems[self._language]} {own} " in self._whole
            total += _worth(term, prominence, is_phrase=bool(is_phrase), is_usual=self._is_usual(term, stems))
        return total

    def _has(self, term: Term) -> bool:
        """Tell whether it has the term, and note where. A long prompt asks about the same terms many times."""
        own = term.stems[self._language]
        if own not in self._mentions and own not in self._absent:
            if f" {own} " in self._whole:
                self._mentions[own] = self._mentions_of(term)
            else:
                self._absent.add(own)
        return own in self._mentions

    def _is_about_any(self, terms: Iterable[Term], stems: set[str]) -> bool:
        """Tell whether any term says what the record is about, and is not only in its running text."""
        subject = "".join(text for name, text in self._fields.items() if name not in ("text", "related"))
        return any(
            f" {term.stems[self._language]} " in subject or self._is_usual(term, stems)
            for term in filter(self._has, terms)
        )

    def _is_usual(self, term: Term, stems: set[str]) -> bool:
        """Tell whether the term is part of a usual word or pair for the record's subject, which is said in full."""
        related = self._mentions[term.stems[self._language]][1].get("related", ())
        return any(_is_said(item, stems) for item in related)

    def _trust_by_keywords(self, stems: set[str]) -> float:
        keywords = self._fields["keywords"].split(BETWEEN_ITEMS)
        if len(keywords) <= FEW_KEYWORDS or any(_is_said(keyword.split(), stems) for keyword in keywords):
            return 1
        return 1 - (1 - _WITH_NONE_OF_A_FULL_LIST) * min(len(keywords) / FULL_LIST, 1)

    def _prominence_of(self, term: Term, said: str) -> float:
        """Return how prominent a term is, from 0 towards 1. Each further mention adds less."""
        weight, items_by_field = self._mentions[term.stems[self._language]]
        for name, items in items_by_field.items():
            weight += self._weights[name] / (1 + _EACH_UNSAID * _fewest_unsaid(items, said))
        return weight / (weight + 1)

    def _mentions_of(self, term: Term) -> Mentions:
        own, weight, items = f" {term.stems[self._language]} ", 0.0, {}
        for name, text in self._fields.items():
            if name == "text":
                share = _EVERYDAY_IN_TEXT if term.specificity <= EVERYDAY else 1
                weight += self._weights[name] * text.count(own) * share
            elif own in text and name in LISTS:
                items[name] = _items_with(own, text)
            elif own in text:
                weight += self._weights[name]
        return weight, items


def most_evidence(terms: Iterable[Term]) -> float:
    """Return the score that no record can exceed, so that most prompts need no look at any."""
    return sum(_worth(term, 1, is_phrase=bool(term.after), is_usual=True) for term in terms)


def _is_said(keyword: Sequence[str], stems: set[str]) -> bool:
    """Tell whether all its words are, apart or as one. The last term of a name like BigQuery is the whole name."""
    is_one_name = len(keyword) > 2 and keyword[-1].startswith(keyword[0])
    return stems.issuperset(keyword[-1:] if is_one_name else keyword) or "".join(keyword) in stems


@lru_cache(maxsize=256)  # records on one subject have the same usual words
def _items_with(spaced_term: str, text: str) -> Items:
    return tuple(tuple(item.split()) for item in text.split(BETWEEN_ITEMS) if spaced_term in item)


@lru_cache(maxsize=256)
def _fewest_unsaid(items: Items, said: str) -> int:
    return min(sum(len(each) > _LONGEST_FILLER and each not in said for each in item) for item in items)


def _worth(term: Term, prominence: float, *, is_phrase: bool, is_usual: bool) -> float:
    as_phrase = _ANY_PHRASE + _PROMINENT_PHRASE * prominence if is_phrase else 0
    as_usual = _USUAL + _RARE_AND_USUAL * term.specificity if is_usual else 0
    return term.share * term.rarity * ((term.specificity + _ANY_WORD) * prominence + as_phrase + as_usual)


def _listing(words: list[str]) -> str:
    """Join words with commas, putting overlapping pairs of Chinese characters together again."""
    text = words[0]
    for word in words[1:]:
        if script_of(word[0]) == "han" and text[-1] == word[0]:
            text += word[1:]
        else:
            text += f", {word}"
    return text
