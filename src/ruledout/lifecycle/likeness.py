"""Tell whether a new record says what another already says, or the opposite. Capture and every other door ask here."""

from collections.abc import Iterable
from functools import lru_cache

from ruledout.lifecycle.package_names import covers, mentions
from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.text.late_regex import late
from ruledout.text.letters import letters
from ruledout.text.terms import term

_SAME_TITLE, _SAME_SUBJECT = 0.75, 0.34
"""The shares of words in common that make two titles the same, or about the same thing."""
_FILLER = late(
    "an?|the|and|or|of|for|to|in|on|at|as|by|with|is|are|be|we|our|it|all|please|do|use|using|keep|stay"
    "|instead|rather|than|over|rule|out|el|la|los|las|una?|del?|en|con|para|por|que|y|usa|usar|uses|ni"
)
_NEGATION = late("no|not|never|don|dont|t|without|avoid|reject|nunca|sin|nada|不|别")
_LEFT_BEHIND = late(
    r"(?i)(?:^(?:replace|drop|remove|retire|deprecate)|^(?:migrat|mov|switch)\w* (?:away )?(?:from|off)"
    r"|\b(?:instead of|rather than|in place of)|, not) .+?(?= (?:with|by|to|for|in|from|and use)\b|[,;:]|$)"
)
"""The part of a title that names what lost, as in "Replace moment with dayjs"."""
_ANY_NEW = "add introduce install any new more dependencies deps packages libraries"
"""The words that only say what a `*` in `rejects` says."""
_WORD = late(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+")


def repeats(new: Record, chosen: Iterable[str], record: Record) -> bool:
    """Tell whether it says the same: by its title, by its quote, or by what it rejects and for what."""
    if letters(new.title) == letters(record.title):
        return True
    title, theirs = terms(new.title), terms(record.title)
    shares_a_rejection = bool(new.rejects) and _shares_ground(new, record)
    if shares_a_rejection and all(_turns_down(record, name) for name in new.rejects):
        # "No Redis for sessions" does not say "no Redis for queues".
        names = terms(" ".join(_ANY_NEW if name == "*" else name for name in (*new.rejects, *record.rejects)))
        about = terms(" ".join((record.title, record.decision, record.why, *record.tags, *record.keywords)))
        return (
            _is_same_quote(new, record) or not theirs - names or share(title - names, about) >= _SAME_SUBJECT
        )
    if not title & theirs or is_negative(new.title) != is_negative(record.title):
        return False
    if _is_same_quote(new, record):
        return share(title, theirs) > 0.5
    # One word swapped for another ("Node 20", "Node 22") is a new decision; words added are a restatement.
    only_adds_words = title <= theirs or theirs <= title
    in_common = share(title | theirs, title & theirs)
    return only_adds_words and in_common >= _SAME_TITLE and not contradicts(new, chosen, record)


def contradicts(new: Record, chosen: Iterable[str], record: Record) -> bool:
    """Tell whether it adopts what the record turned down, or turns down what the record adopted."""
    return _shares_ground(new, record) and (
        any(covers(rejected, name) for name in chosen for rejected in record.rejects)
        or any(_adopts(record, name) for name in new.rejects)
    )


def _turns_down(record: Record, name: str) -> bool:
    if any(covers(rejected, name) for rejected in record.rejects):
        return True
    is_a_ban = record.type == "rejected" or is_negative(record.title)
    if is_a_ban and not record.rejects and mentions(record.title, name):
        return True
    left_behind = (found[0] for found in _LEFT_BEHIND.finditer(record.title))
    return any(
        mentions(text, name) for text in (*left_behind, *(option for option, _ in record.alternatives))
    )


def _adopts(record: Record, name: str) -> bool:
    return mentions(record.title, name) and not _turns_down(record, name)


def _shares_ground(new: Record, record: Record) -> bool:
    return any(scopes.overlaps(record.scope, folder) for folder in scopes.fixed_folders(new.scope))


def _is_same_quote(new: Record, record: Record) -> bool:
    ours, theirs = letters(new.quote), letters(record.quote)
    return bool(ours and theirs) and (ours in theirs or theirs in ours)


def is_negative(title: str) -> bool:
    return any(map(_NEGATION.fullmatch, _WORD.findall(title.casefold())))


def terms(text: str) -> set[str]:
    return set(terms_in_order(text))


def terms_in_order(text: str) -> tuple[str, ...]:
    """Return the stems of the words that say what a text is about."""
    return tuple(filter(None, map(_telling_term, _WORD.findall(text.casefold()))))


def share(some: set[str], among: set[str]) -> float:
    return len(some & among) / len(some) if some else 1


@lru_cache(maxsize=65536)
def _telling_term(word: str) -> str:
    return "" if _FILLER.fullmatch(word) or _NEGATION.fullmatch(word) else term(word)
