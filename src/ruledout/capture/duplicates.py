"""Tell whether a claim says what a record already says, or the opposite."""

import re

from ruledout.capture.package_names import covers, mentions
from ruledout.capture.quotes import letters
from ruledout.capture.verification import Claim
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.text.terms import term

_SAME_TITLE, _SAME_SUBJECT = 0.75, 0.34
"""The shares of words in common that make two titles the same, or about the same thing."""
_FILLER = re.compile(
    "an?|the|and|or|of|for|to|in|on|at|as|by|with|is|are|be|we|our|it|all|please|do|use|using|keep|stay"
    "|instead|rather|than|over|rule|out|el|la|los|las|una?|del?|en|con|para|por|que|y|usa|usar|uses|ni"
)
_NEGATION = re.compile("no|not|never|don|dont|t|without|avoid|reject|nunca|sin|nada|不|别")
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


def repeats(claim: Claim, record: Record) -> bool:
    """Tell whether it says the same: by its title, by its quote, or by what it rejects and for what."""
    found = claim.finding
    if letters(found.title) == letters(record.title):
        return True
    title, theirs = _terms(found.title), _terms(record.title)
    shares_a_rejection = bool(found.rejects) and _shares_ground(claim, record)
    if shares_a_rejection and all(_turns_down(record, name) for name in found.rejects):
        # "No Redis for sessions" does not say "no Redis for queues".
        names = _terms(" ".join((*found.rejects, *record.rejects)))
        about = _terms(" ".join((record.title, record.decision, record.why, *record.tags, *record.keywords)))
        return (
            _is_same_quote(claim, record)
            or not theirs - names
            or _share(title - names, about) >= _SAME_SUBJECT
        )
    if not title & theirs or _is_negative(found.title) != _is_negative(record.title):
        return False
    if _is_same_quote(claim, record):
        return _share(title, theirs) > 0.5
    # One word swapped for another ("Node 20", "Node 22") is a new decision; words added are a restatement.
    only_adds_words = title <= theirs or theirs <= title
    in_common = _share(title | theirs, title & theirs)
    return only_adds_words and in_common >= _SAME_TITLE and not contradicts(claim, record)


def contradicts(claim: Claim, record: Record) -> bool:
    """Tell whether it adopts what the record turned down, or turns down what the record adopted."""
    found = claim.finding
    return _shares_ground(claim, record) and (
        any(covers(rejected, name) for name in found.chooses for rejected in record.rejects)
        or any(_adopts(record, name) for name in found.rejects)
    )


def _turns_down(record: Record, name: str) -> bool:
    if any(covers(rejected, name) for rejected in record.rejects):
        return True
    is_a_ban = record.type == "rejected" or _is_negative(record.title)
    if is_a_ban and not record.rejects and mentions(record.title, name):
        return True
    return any(mentions(option, name) for option, _ in record.alternatives)


def _adopts(record: Record, name: str) -> bool:
    return mentions(record.title, name) and not _turns_down(record, name)


def _shares_ground(claim: Claim, record: Record) -> bool:
    return any(scopes.overlaps(record.scope, folder) for folder in scopes.fixed_folders(claim.finding.scope))


def _is_same_quote(claim: Claim, record: Record) -> bool:
    ours, theirs = letters(claim.finding.quote), letters(record.quote)
    return bool(ours and theirs) and (ours in theirs or theirs in ours)


def _is_negative(title: str) -> bool:
    return any(map(_NEGATION.fullmatch, _WORD.findall(title.casefold())))


def _terms(text: str) -> set[str]:
    words = _WORD.findall(text.casefold())
    return {term(word) for word in words if not (_FILLER.fullmatch(word) or _NEGATION.fullmatch(word))}


def _share(terms: set[str], among: set[str]) -> float:
    return len(terms & among) / len(terms) if terms else 1
