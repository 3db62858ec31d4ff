"""Find the records that match a query, and those that are worth an agent's attention on a prompt."""

from __future__ import annotations

from math import log

from ruledout.cache import word_index
from ruledout.records.record import State
from ruledout.search import names
from ruledout.search.prompts import is_a_chore_or_question, passages
from ruledout.search.scoring import Candidate, Lexicon, Term, most_evidence
from ruledout.struct import Struct
from ruledout.text.terms import ENGLISH, EVERYDAY, LANGUAGES, script_of, words_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ruledout.cache.database import Connection

_MOST_QUERY_WORDS = 200
_MOST_COMPLETIONS = 20
_SHORTEST_COMPLETED = 3

# One rare word in a title is enough in a short prompt. One in a long text, or two everyday ones, is not.
_ENOUGH = 0.58
_SHARE_OF_THE_BEST = 0.6
# The more of a sentence a record lacks, the less a match means. A very short one is given a few words' grace.
_POWER_OF_COVERAGE, _WORDS_OF_GRACE = 0.65, 3
_IN_A_CHORE_OR_QUESTION = 0.65
# Each further sentence is another chance to match by accident.
_MORE_SENTENCES = 0.4
_MOST_CANDIDATES = 25
_MOST_TERMS_LOOKED_UP = 60
_MOST_RECORDS_RANKED = 500


class Hit(Struct):
    row: int
    score: float
    matched: tuple[str, ...]
    """Why it matched, such as `title: zod`."""


class _Sentence:
    """What a sentence of a prompt says that some record has, and how much that counts. A score of 1 is enough."""

    def __init__(self, lexicon: Lexicon, words: list[str], enough: float) -> None:
        self._every = lexicon.terms(words, names.proposed_in(words))
        telling = [term for term in self._every if term.specificity]
        self.terms = [term for term in telling if term.record_count]
        self._length = len(telling)
        self._scale = (_IN_A_CHORE_OR_QUESTION if is_a_chore_or_question(words) else 1) / enough
        self.least_evidence = 1 / (self._scale * self._coverage(len(self.terms)))
        """What a record needs even if it has all the terms."""

    def score(self, candidate: Candidate) -> float:
        bearing = candidate.bearing(self.terms, self._every)
        return bearing and bearing * self._scale * self._coverage(candidate.count_of(self.terms))

    def _coverage(self, shared: int) -> float:
        return float(((shared + _WORDS_OF_GRACE) / (self._length + _WORDS_OF_GRACE)) ** _POWER_OF_COVERAGE)


def search(
    db: Connection, query: str, *, states: Sequence[State] = ("live",), limit: int | None = None
) -> list[Hit]:
    """Return the records with any word of the query, best first. Words like "the" count only on their own."""
    words = words_in(query)[:_MOST_QUERY_WORDS]
    lexicon = Lexicon(db, words)
    every = lexicon.terms(words)
    terms = [term for term in every if term.specificity]
    if not terms:
        terms = [term.but(specificity=EVERYDAY) for term in every]
    known = {term.word for term in terms if word_index.is_written(db, set(term.stems.values()))}
    terms += [longer for term in terms for longer in _completions(db, lexicon, term, term.word in known)]
    terms = [term for term in terms if term.record_count]
    hits = [
        Hit(row=row, score=round(candidate.evidence(terms), 6), matched=candidate.reasons(terms))
        for row, candidate in _candidates(db, _rows_with(db, terms, states, limit=None))
    ]
    return sorted((hit for hit in hits if hit.matched), key=lambda hit: -hit.score)[:limit]


def relevant(db: Connection, prompt: str, *, with_reasons: bool = True) -> list[Hit]:
    """Return the live records that a prompt is about, usually none. Those that reject a name in it lead."""
    sentences = [words_in(passage) for passage in passages(prompt)]
    lexicon = Lexicon(db, (word for words in sentences for word in words))
    named = names.rejecting(db, lexicon, sentences)
    rivals = names.passing_over(db, lexicon, sentences, but=named.values())
    enough = _ENOUGH * (1 + _MORE_SENTENCES * log(len(sentences) or 1))
    weighed = (_Sentence(lexicon, words, enough) for words in sentences)
    promising = [each for each in weighed if most_evidence(each.terms) >= each.least_evidence]
    telling = _most_telling([term for each in promising for term in _needed(each.terms, each.least_evidence)])
    passed_over = [row for rows in rivals.values() for row in rows]
    hits, scored = [], {}
    for row, candidate in _candidates(
        db, [*named, *passed_over, *_rows_with(db, telling, ("live",), _MOST_CANDIDATES)]
    ):
        scores = [(each.score(candidate), each.terms) for each in promising]
        score, terms = max(scores, key=lambda pair: pair[0], default=(0, []))
        scored[row] = score
        if score >= 1 or row in named:
            reasons = candidate.reasons(terms) if with_reasons else ()
            matched = reasons if score >= 1 else (f"rejects: {named[row]}",)
            hits.append(Hit(row=row, score=round(score + (row in named), 6), matched=matched))
    best = max((hit.score for hit in hits), default=0)
    kept = (hit for hit in hits if hit.row in named or hit.score >= best * _SHARE_OF_THE_BEST)
    return sorted(
        _with_rivals(list(kept), scored, rivals), key=lambda hit: (hit.row not in named, -hit.score)
    )


def _needed(terms: list[Term], enough: float) -> list[Term]:
    """Drop the weakest terms while together they could not be enough. A match must have one of the rest."""
    needed = sorted(terms, key=lambda term: -most_evidence([term]))
    spared = 0.0
    while needed:
        spared += most_evidence(needed[-1:])
        if spared >= enough:
            break
        needed.pop()
    return needed


def _most_telling(terms: list[Term]) -> list[Term]:
    """Keep as many terms as can be looked up at a cost that does not grow with the store or the prompt."""
    distinct = {term.stems[ENGLISH]: term for term in terms}.values()
    chosen: list[Term] = []
    records = 0
    for term in sorted(distinct, key=lambda term: -term.specificity * term.rarity)[:_MOST_TERMS_LOOKED_UP]:
        records += term.record_count
        if chosen and records > _MOST_RECORDS_RANKED:
            break
        chosen.append(term)
    return chosen


def _with_rivals(hits: list[Hit], scored: dict[int, float], rivals: dict[str, list[int]]) -> list[Hit]:
    """Add one record for each rival that is named: of those that pass it over, the one that best fits the rest."""
    by_row = {hit.row: hit for hit in hits}
    for name, rows in rivals.items():
        row = max(rows, key=scored.__getitem__)
        matched = by_row[row].matched if row in by_row else ()
        by_row[row] = Hit(row=row, score=round(scored[row] + 1, 6), matched=(f"rival: {name}", *matched))
    return list(by_row.values())


def _completions(db: Connection, lexicon: Lexicon, term: Term, is_known: bool) -> list[Term]:
    """Return longer terms for this one: "authentication" for an unknown `auth`, or a run of CJK that holds it."""
    start = term.stems[ENGLISH]
    script = script_of(start[0])
    if script == "katakana" or (script and len(start) == 1):
        found = word_index.cjk_terms_holding(db, start, _MOST_COMPLETIONS)
    elif not is_known and len(start) >= _SHORTEST_COMPLETED and start.isalpha() and term.word.isalpha():
        found = word_index.terms_starting(db, term.word.lower(), _MOST_COMPLETIONS)
    else:
        return []
    return [
        term.but(
            stems=dict.fromkeys(LANGUAGES, longer),
            specificity=term.specificity / 2,
            record_count=count,
            rarity=lexicon.rarity(count),
            after=None,
        )
        for longer, count in found
    ]


def _rows_with(db: Connection, terms: list[Term], states: Sequence[State], limit: int | None) -> list[int]:
    return word_index.rows_with(db, {each for term in terms for each in term.stems.values()}, states, limit)


def _candidates(db: Connection, rows: list[int]) -> list[tuple[int, Candidate]]:
    return [(row, Candidate(language, fields)) for row, language, fields in word_index.terms_at(db, rows)]
