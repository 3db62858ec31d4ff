"""Tell which of an ADR's options surely lost.

An agent is told that these were rejected, and the guard may pause on their names. So an option is left out
if it might be the winner, one of several winners, or only put off.
"""

import re
from itertools import chain, islice

from ruledout.records.adr.decision import DECISION_BYTES, decision_passage, labels_in
from ruledout.records.adr.document import BULLET, Document, extract, plain
from ruledout.records.adr.options import (
    MOST_OPTIONS,
    Option,
    labelled_sections,
    option_lists,
    points,
    rejected_in_decision,
)
from ruledout.records.adr.vocabulary import Words, share_repeated, tokens, unbracketed
from ruledout.text.plain import size
from ruledout.text.sentences import sentences

_BECAUSE, _INSTEAD_OF, _NOT, _LOST = Words("because"), Words("instead_of"), Words("and_not"), Words("lost")
_GIVES_UP, _NO_CHANGE, _PREPOSITION = Words("gives_up"), Words("no_change"), Words("preposition")
_KEEPS, _AT_FIRST = Words("keeps"), Words("at_first")
_OPENING_BYTES = 1500
_UNSURE_DECISION_BYTES = 5000
# Shares of a name that another text repeats, as `share_repeated` gives them.
_SAME_NAME = 0.6
_RESTATED = 0.6
_MENTIONED = 0.75
_VERBATIM = 0.95
_CLEAR_LEAD = 0.3
_WORDS_OF_A_SHORT_NAME = 3


class Outcome:
    """An ADR's options, and what its decision and title say of them."""

    def __init__(self, document: Document, title: str, decision: str) -> None:
        self._title = title
        said = extract(decision, _OPENING_BYTES) or _unsure_decision(document)
        self._sentences = sentences(said.replace(" - ", "\n"))
        self._taken_up = [affirmed(sentence) for sentence in self._sentences]
        self._first_sentence = "".join(self._sentences[:1]) if decision else ""
        self._choice = affirmed(self._first_sentence)
        self._labels = labels_in(self._choice)
        self._labels_taken_up = {label for text in self._taken_up for label in labels_in(text)}
        self._compared = list(chain.from_iterable(option_lists(document, "comparison")))
        self._candidates = option_lists(document, "options")
        self._others = option_lists(document, "alternatives")
        self._rejected = [*option_lists(document, "rejected"), rejected_in_decision(document)]
        if self._labels and self._compared and not any(option.label for option in self.options()):
            self._candidates = [self._compared]  # only the comparison gives the labels that the decision uses
        if not self._candidates and not self._others:
            unlisted = self._compared or labelled_sections(document, or_numbered_context=bool(self._labels))
            self._candidates = [unlisted]

    def options(self) -> list[Option]:
        """Return the options that the decision could refer to by a label."""
        return list(chain.from_iterable(self._candidates or self._others))

    def marked_winner(self) -> str:
        """Return the name of the option that says that it won, where just one does."""
        names = [option.name for option in self.options() if option.verdict == "won"]
        return names[0] if len(names) == 1 else ""

    def losers(self) -> tuple[tuple[str, str], ...]:
        """Return (option, reason) for each that surely lost."""
        lost = [
            *(option for options in self._candidates for option in self._beaten(options)),
            *(option for options in self._others for option in self._passed_over(options)),
        ]
        letters = {option.label for option in lost if option.label.isalpha()}
        lost += (
            option
            for option in chain.from_iterable(self._rejected)
            if option.verdict in (None, "lost") and _letter_of(option) not in letters
        )
        named: dict[str, tuple[str, str]] = {}
        for option in lost[:MOST_OPTIONS]:
            argued = _namesake(option.name, self._compared) or option
            if option.name and argued.verdict in (None, "lost"):
                named.setdefault(option.name.casefold(), (option.name, argued.reason or option.reason))
        if named or self.options():
            return tuple(named.values())
        return _instead_of(self._title) or _instead_of(self._first_sentence)

    def _beaten(self, options: list[Option]) -> list[Option]:
        """Return the losers of a list that holds the winner too. Without a sure winner, those that say so."""
        marked = [option for option in options if option.verdict == "won" or option.label in self._labels]
        marked += self._quoted(options)
        winners = marked or self._restated(options)
        labels = [option.label for option in options if option.label]
        answers_several_questions = len(set(labels)) < len(labels)
        if not winners or answers_several_questions:
            return [option for option in options if option.verdict == "lost"]
        is_verbatim = any(_is_same(winner.name, self._first_sentence) for winner in winners)
        names = {winner.name for winner in winners}
        others = [option for option in options if option.name not in names]
        if not marked:  # the winner is a guess, so leave out all that it resembles
            opening = " ".join(self._taken_up[:3])
            others = [
                each for each in others if each.verdict or share_repeated(each.name, opening) < _RESTATED
            ]
        return [option for option in others if self._surely_lost(option, by_choice_alone=is_verbatim)]

    def _passed_over(self, options: list[Option]) -> list[Option]:
        """Return the losers of a list of alternatives, which may yet hold the winner."""
        has_winner = any(option.verdict == "won" or option.label in self._labels for option in options)
        if has_winner:
            return self._beaten(options)
        undecided = [option for option in options if option.verdict is None]
        is_last_standing = len(undecided) == 1 and len(options) > 2
        if not self._sentences or is_last_standing:
            return [option for option in options if option.verdict == "lost"]
        likely = self._quoted(options) or self._restated(options)
        return [
            option
            for option in options
            if option.verdict == "lost" or (option not in likely and self._surely_lost(option))
        ]

    def _surely_lost(self, option: Option, *, by_choice_alone: bool = False) -> bool:
        """Tell whether nothing in the decision speaks for an option that is not the winner."""
        if option.verdict:
            return option.verdict == "lost"
        if option.label in self._labels_taken_up or _AT_FIRST.opening(tokens(self._first_sentence)):
            return False
        if by_choice_alone:
            return share_repeated(option.name, self._choice) < 1
        if any(share_repeated(option.name, kept) for text in self._taken_up for kept in _kept_in(text)):
            return False
        texts = [*self._taken_up, affirmed(self._title)]
        if _NO_CHANGE.first(tokens(option.name)):  # "Do nothing" and "Do not use X" can win in other words
            texts += [*self._sentences, self._title]
            if _NO_CHANGE.first(tokens(self._first_sentence)[:6]):
                return False
        return all(share_repeated(option.name, text) < _MENTIONED for text in texts)

    def _quoted(self, options: list[Option]) -> list[Option]:
        """Return the options that the decision's first sentence gives word for word."""
        quoted = re.findall(r'["“]([^"“”]+)["”]', self._choice)
        names = (self._first_sentence, self._choice, *quoted)
        return [option for option in options if any(_is_same(option.name, name) for name in names)]

    def _restated(self, options: list[Option]) -> list[Option]:
        """Return the option that the decision's first sentence most resembles, with any that come close.

        The title is no help here, since it names what is removed as readily as what is added.
        """
        if not self._choice:
            return []
        abridged = [option for option in options if share_repeated(self._choice, option.name) >= _VERBATIM]
        if abridged:
            return abridged
        fits = [share_repeated(_own_words(option, options), self._choice) for option in options]
        wholes = [share_repeated(option.name, self._choice) for option in options]
        best = max((fit for fit, whole in zip(fits, wholes, strict=True) if whole >= _RESTATED), default=0)
        if best < _RESTATED:  # "NATS" may yet mean "NATS JetStream"
            short = (option for option in options if len(option.name.split()) <= _WORDS_OF_A_SHORT_NAME)
            return [each for each in short if share_repeated(each.name.partition(" ")[0], self._choice) == 1]
        return [
            option
            for option, fit in zip(options, fits, strict=True)
            if fit > best - _CLEAR_LEAD or share_repeated(self._choice, option.name) >= _RESTATED
        ]


def merits_of(document: Document, choice: str) -> str:
    """Return what the comparison of the options says for the one that won."""
    compared = (each for section in document.sections_on("comparison") for each in document.inside(section))
    winner = max(islice(compared, MOST_OPTIONS), key=lambda each: _likeness(each.title, choice), default=None)
    if winner and _likeness(winner.title, choice) > _SAME_NAME:
        return points(winner, "in_favour")
    return ""


def _unsure_decision(document: Document) -> str:
    """Return a decision section in which no one sentence decides, unless it is too short to say anything."""
    text = extract(decision_passage(document), _UNSURE_DECISION_BYTES)
    return text if size(text) > DECISION_BYTES else ""


def affirmed(sentence: str) -> str:
    """Return the words that say what is taken up, without its reasons and what it beats or replaces."""
    text = plain(BULLET.sub("", sentence, count=1) if BULLET.match(sentence) else sentence)
    if re.search(_LOST.pattern, text):
        return ""
    text = re.sub(rf"{_GIVES_UP.pattern}.{{1,80}}? (?:with|by|to|por|durch) ", " ", text)
    text = re.sub(rf"^{_INSTEAD_OF.pattern}[^,]*,", "", text)
    return re.split(f"{_BECAUSE.pattern}|{_INSTEAD_OF.pattern}|{_NOT.pattern}", text)[0] if text else ""


def _kept_in(sentence: str) -> list[str]:
    """Return the first words of each thing that stays beside the winner, as in "keeping cron as a backstop"."""
    return re.findall(rf"\w.? {_KEEPS.pattern} ((?:the )?[^\s,.;]+(?: [^\s,.;]+)?)", sentence)


def _letter_of(option: Option) -> str:
    """Return the label by which a later list may name an option again, also as in "B (polling)"."""
    return option.label or option.name.partition(" (")[0].lower()


def _own_words(option: Option, options: list[Option]) -> str:
    """Return the words that set an option's name apart from the others, or all of it where none does."""
    shared = {word for other in options if other is not option for word in tokens(other.name)}
    return " ".join(word for word in tokens(unbracketed(option.name)) if word not in shared) or option.name


def _is_same(name: str, other: str) -> bool:
    return min(share_repeated(name, other), share_repeated(other, name)) >= _VERBATIM


def _likeness(name: str, other: str) -> float:
    return (share_repeated(plain(name), other) + share_repeated(other, plain(name))) / 2


def _namesake(name: str, options: list[Option]) -> Option | None:
    """Return the option of much the same name, as MADR argues each again in a later section."""
    best = max(options, key=lambda option: _likeness(option.name, name), default=None)
    return best if best and _likeness(best.name, name) > _SAME_NAME else None


def _instead_of(statement: str) -> tuple[tuple[str, str], ...]:
    """Read the loser of "X instead of Y", where an ADR lists no options."""
    stops = ".,;:()（），。；：—"
    found = re.search(
        rf"\S ?{_INSTEAD_OF.pattern} ?((?:[^{stops}]|\.(?=\w)){{2,80}})(?:[{stops}]|$)", statement
    )
    if not found or re.search(_NOT.pattern, statement[: found.start()]):
        return ()
    name = re.split(_BECAUSE.pattern, found[1])[0].replace("`", "").strip()
    return ((name, ""),) if name and not _PREPOSITION.opening(tokens(name)) else ()
