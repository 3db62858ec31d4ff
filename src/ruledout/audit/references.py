"""Find what a rule means by "it" or "this file", so that it can be read outside its own file."""

from collections.abc import Callable
from dataclasses import dataclass

from ruledout.audit.passages import Passage, Sentence
from ruledout.audit.vocabulary import SHARED, pattern
from ruledout.text.late_regex import late

_LINK = late(r"\[([^\[\]]*)\]\([^()]*\)")
_EMPHASIS = late(r"(?<![/*])\*\*(?![/*])")


@dataclass(frozen=True)
class Reference:
    antecedent: str = ""
    """The words from outside the rule that say what it is about."""
    protected: tuple[str, ...] = ()
    """The paths that it forbids changing, as they are written there."""
    is_dangling: bool = False
    """It says "it" or the like, and nothing tells of what."""


class References:
    def __init__(self, source: Callable[[Sentence], str], says: Callable[[str, Sentence], bool]) -> None:
        """`source` gives a sentence as it was written, and `says` matches it against the vocabulary."""
        self._source, self._says = source, says

    def looks_back(self, sentence: Sentence) -> bool:
        """Tell whether the sentence may be about something that an earlier one names."""
        return self._says("refers_back", sentence) and not self._subject(sentence)

    def antecedent_start(self, sentences: list[Sentence], stated: int) -> int:
        """Return the index of the sentence that names what this one is about, or else its own."""
        if not self.looks_back(sentences[stated]):
            return stated
        start = max(stated - 1, 0)
        while start and self._says("opens_with_pronoun", sentences[start]):
            start -= 1
        return start

    def resolve(self, passage: Passage, first: int, stated: int, previous: Passage | None) -> Reference:
        """Return what the rule refers to. Its own text starts at the sentence `first`."""
        sentences, rule = passage.sentences, passage.sentences[stated]
        if not self._says("refers_back", rule):
            return Reference()
        start = self.antecedent_start(sentences, stated)
        if start < stated or self._subject(rule):
            # A label leaves the file with its rule, so only the sentences before that need copying.
            copied = sentences[start:first]
            return self._reference(rule, sentences[start], " ".join(map(self._source, copied)))
        if self._says("speaks_for_itself", rule):
            return Reference()
        if introduction := next((each for each in passage.lead_ins if each.is_introduction), None):
            return self._reference(rule, introduction, "")  # the rule keeps its lead-in anyway
        for earlier in self._sentences_above(passage, previous):
            if self._subject(earlier):
                words = self._source(earlier)
                return self._reference(rule, earlier, words if words.endswith((".", "。")) else f"{words}:")
        return Reference(is_dangling=not self._says("own_folder", rule))

    def _sentences_above(self, passage: Passage, previous: Passage | None) -> list[Sentence]:
        """Return those that may name the subject of a whole passage, nearest first."""
        above = [*reversed(passage.lead_ins), *filter(None, [passage.heading])]
        if previous and previous.heading is passage.heading and len(previous.sentences) == 1:
            return [previous.sentences[0], *above]
        return above

    def _reference(self, rule: Sentence, naming: Sentence, antecedent: str) -> Reference:
        # "Never import it" is about every other file, so only a ban on changes narrows a rule.
        return Reference(antecedent, self._subject(naming) if self._says("hands_off", rule) else ())

    def _subject(self, sentence: Sentence) -> tuple[str, ...]:
        """Return the paths that the sentence is about, as in "`a.ts` and `b.ts` are generated"."""
        plain = _EMPHASIS.sub("", _LINK.sub(r"\1", self._source(sentence)))
        subject = pattern(SHARED, "path_subject").match(plain)
        if subject is None:
            return ()
        return tuple(path.strip("`") for path in pattern(SHARED, "path").findall(subject["paths"]))
