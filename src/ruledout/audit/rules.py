"""Find the rules in an instruction file: the sentences that order or forbid with no room for judgement."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import dedent

from ruledout.audit.passages import LITERAL, Passage, Sentence, passages
from ruledout.audit.references import Reference, References
from ruledout.audit.vocabulary import language_of, pattern, says
from ruledout.audit.wording import Wording, in_its_setting, listed_after, plain
from ruledout.text.fences import code_blocks
from ruledout.text.late_regex import late
from ruledout.text.plain import one_line

_LABEL = late(r"(\*\*|__)[^*]+\1")
_MARKS_A_BAD_EXAMPLE = ("❌", "🚫", "⛔", "✗", "✘")
_LIST_OR_PARAGRAPH = late(r"\n\s*(?:[-*+] |\d+[.)] |\n)")


@dataclass(frozen=True)
class Rule:
    line: int
    last_line: int
    text: str
    """The rule's own sentence, on one line, after the antecedent of its `reference`."""
    reference: Reference
    """What it means by "it". The words that say so stay in the file when the rule leaves."""
    full_text: str
    """All that stands between `start` and `end`: the sentence with its label, reason and examples."""
    start: int
    end: int
    lead_in: str
    """What introduces its list, where the rule depends on that: "Never", "When you touch billing"."""
    heading: str
    bans: tuple[str, ...]
    """What it forbids outright, as opposed to for some purpose."""
    wording: Wording
    is_conditional: bool
    """It states its own end or exception, and so is of interest only if it can be enforced."""
    is_a_choice: bool
    """It says "X, not Y" or "avoid", and nothing stronger."""
    is_vague: bool
    """Such a choice that has no code in it, and may be mere advice on style."""
    is_hygiene: bool
    keeps_out: bool
    """It forbids making or committing something, so a path that it names is not meant to exist."""

    makes_files: bool
    """It says where new files go, so a path that it names need not exist yet."""

    @property
    def is_absolute(self) -> bool:
        return not (self.is_conditional or self.is_a_choice)

    @property
    def standing_alone(self) -> str:
        """`full_text` as it reads outside its file: under its lead-in, and without stray indents."""
        text = dedent("\n".join(self.full_text.splitlines())).strip()
        has_blocks = _LIST_OR_PARAGRAPH.search(text) or any(code_blocks(text))
        if not has_blocks:
            text = re.sub(r"\s*\n[\s>]*", " ", text)
            if not self.lead_in:
                text = re.sub(r"\A(?:[-*+>]|\d+[.)]) +", "", text)
        text = f"{self.reference.antecedent} {text}".lstrip()
        return f"{self.lead_in}:\n\n{text}" if self.lead_in else text


def find_rules(text: str, *, is_markdown: bool = True) -> list[Rule]:
    return list(_Finder(text, passages(text, is_markdown=is_markdown)).rules())


def without(text: str, rule: Rule) -> str:
    """Return the text less this rule, and less the gap that it would leave. Every other byte stays."""
    before, after = text[: rule.start], text[rule.end :]
    is_whole_lines = rule.full_text.endswith("\n") or not after
    if is_whole_lines and re.search(r"(?:\A\ufeff?|\n[ \t]*\r?\n)\Z", before):
        if not after:
            return re.sub(r"(?<=\n)[ \t]*\r?\n\Z", "", before)
        after = re.sub(r"\A[ \t]*\r?\n", "", after)
    return before + after


class _Finder:
    def __init__(self, text: str, found: list[Passage]) -> None:
        self._text, self._passages = text, found
        self._line_starts = [0, *(end.end() for end in re.finditer(r"\r\n?|\n", text))]
        self._passage_starts = [passage.sentences[0].start for passage in found]
        everything = " ".join(sentence.words for passage in found for sentence in passage.sentences)
        self._main_language = language_of(everything, "en")
        self._references = References(self._source, self._says)

    def rules(self) -> Iterator[Rule]:
        neighbours = zip([None, *self._passages], self._passages, [*self._passages[1:], None], strict=False)
        for previous, passage, following in neighbours:
            sentences = passage.sentences
            for first, stated, last in self._groups(passage):
                conditions = list(self._conditions(passage, stated, last, following))
                if last + 1 < len(sentences) and sentences[last + 1] in conditions:
                    last += 1
                start, end = self._extent(passage, first, last)
                # Without a condition that stands apart from it, a rule would say more than it does.
                if all(start <= condition.start < end for condition in conditions):
                    reference = self._references.resolve(passage, first, stated, previous)
                    yield self._rule(
                        passage, (first, stated, last), reference, is_conditional=bool(conditions)
                    )

    def _groups(self, passage: Passage) -> Iterator[tuple[int, int, int]]:
        """Yield for each rule the indexes of its first sentence, of the one that states it, and of its last."""
        sentences = passage.sentences
        stating = [index for index, sentence in enumerate(sentences) if self._states_a_rule(sentence)]
        if self._command_over(passage):
            stating = sorted({0, *stating})
        has_label = len(sentences) > 1 and _LABEL.fullmatch(self._source(sentences[0]))
        if has_label and stating[:2] == [0, 1]:
            del stating[0]
        # In "Never use moment. Do not import it.", the second would mean nothing once the first had left.
        starts = {index: self._references.antecedent_start(sentences, index) for index in stating}
        attached = {index for index, start in starts.items() if start != index and start in stating}
        # In "Never use moment. Use dayjs instead of it.", the second is a part of the first.
        attached |= {
            index
            for index in stating
            if index - 1 in stating
            and not self._is_absolute(sentences[index])
            and self._says("points_at_it", sentences[index])
        }
        stating = [index for index in stating if index not in attached]
        limits = [*(starts[index] for index in stating[1:]), len(sentences)]
        for stated, limit in zip(stating, limits, strict=False):
            last = max((index for index in attached if stated < index < limit), default=stated)
            while last + 1 < limit and self._explains(passage, sentences[last + 1]):
                last += 1
            first = 0 if has_label and stated == 1 else stated
            yield first, stated, last

    def _states_a_rule(self, sentence: Sentence) -> bool:
        if self._is_absolute(sentence):
            return True
        is_a_bad_example = self._source(sentence).lstrip("*").startswith(_MARKS_A_BAD_EXAMPLE)
        return self._says("choice", sentence) and not is_a_bad_example and not self._is_no_rule(sentence)

    def _is_absolute(self, sentence: Sentence) -> bool:
        return self._says("absolute", sentence) and not self._is_no_rule(sentence)

    def _is_no_rule(self, sentence: Sentence) -> bool:
        return sentence.words.endswith(("?", "？")) or self._says("lead_in", sentence)

    def _command_over(self, passage: Passage) -> Sentence | None:
        """Return the "Never:" or the like that makes a bare item a rule."""
        return next((lead_in for lead_in in passage.lead_ins if self._says("lead_in", lead_in)), None)

    def _explains(self, passage: Passage, sentence: Sentence) -> bool:
        return self._says("explanation", sentence) or (passage.is_item and not self._says("order", sentence))

    def _conditions(
        self, passage: Passage, stated: int, last: int, following: Passage | None
    ) -> Iterator[Sentence]:
        """Yield the sentences that say when the rule ends or is excepted."""
        sentences = passage.sentences
        over = [each for each in passage.lead_ins if each.is_introduction or each is passage.heading]
        yield from (each for each in (sentences[stated], *over) if self._says("condition", each))
        # An exception may stand in the next sentence, or in the one after the rule's reason.
        yield from (each for each in sentences[stated + 1 : last + 2] if self._says("exception", each))
        if last + 1 == len(sentences) and following and self._excepts(following, passage):
            yield following.sentences[0]

    def _excepts(self, following: Passage, passage: Passage) -> bool:
        """Tell whether the next passage makes an exception. A child may begin with "Unless"; a neighbour not."""
        is_child = following.lines[0] < passage.lines[1]
        kind = "exception" if is_child else "called_exception"
        return following.heading is passage.heading and self._says(kind, following.sentences[0])

    def _rule(
        self, passage: Passage, group: tuple[int, int, int], reference: Reference, *, is_conditional: bool
    ) -> Rule:
        first, stated, last = group
        sentence = passage.sentences[stated]
        text, words = self._source(sentence), sentence.words
        command = None if self._is_absolute(sentence) else self._command_over(passage)
        lead_in = command or next((each for each in passage.lead_ins if each.is_introduction), None)
        if command:
            text, words = f"{self._label(command)}: {text}", f"{command.words.rstrip(':：')} {words}"
        elif first < stated and self._references.looks_back(sentence):
            text = f"{self._source(passage.sentences[first])} {text}"  # its label says what "it" is
        start, end = self._extent(passage, first, last)
        language = self._language(sentence)
        is_a_choice = not command and not self._is_absolute(sentence)
        about = " ".join((words, *sentence.literals, reference.antecedent)).lower()
        return Rule(
            line=bisect_right(self._line_starts, sentence.start),
            last_line=bisect_right(self._line_starts, sentence.end - 1),
            text=one_line(f"{reference.antecedent} {text}"),
            reference=reference,
            full_text=self._text[start:end],
            start=start,
            end=end,
            lead_in=self._label(lead_in),
            heading=self._label(passage.heading),
            bans=tuple(dict.fromkeys(_bans(language, words, sentence.literals))),
            wording=self._wording(passage, group, reference, command),
            is_conditional=is_conditional,
            is_a_choice=is_a_choice,
            is_vague=is_a_choice and "`" not in text and not self._says("is_concrete", sentence),
            is_hygiene=says(language, "hygiene", about),
            keeps_out=says(language, "keeps_out", words),
            makes_files=says(language, "makes_files", words),
        )

    def _wording(
        self, passage: Passage, group: tuple[int, int, int], reference: Reference, command: Sentence | None
    ) -> Wording:
        first, stated, last = group
        sentences, end = passage.sentences, self._extent(passage, first, last)[1]
        sentence = sentences[stated]
        opening = " ".join([reference.antecedent, *map(self._source, sentences[first : stated + 1])]).strip()
        sequel = " ".join(map(self._source, sentences[stated + 1 : last + 1]))
        below = [each for other in self._within(sentences[last].end, end) for each in other.sentences]
        # What is below may narrow the rule. A rule there is compiled by itself.
        remarks = [self._source(each) for each in below if not self._states_a_rule(each)]
        over = [each for each in (passage.heading, *passage.lead_ins) if each]
        setting = {each: self._label(each) for each in over}
        own = listed_after(f"{opening} {sequel}".strip(), remarks)
        has_a_list = sentence.is_introduction and bool(below)
        return Wording(
            quote=self._text[sentence.start : below[-1].end] if has_a_list else self._source(sentence),
            opening=plain(opening),
            sequel=sequel,
            below=""
            if passage.is_row
            else dedent("\n".join(self._text[sentences[last].end : end].splitlines()[1:])).strip(),
            whole=in_its_setting(own, setting, command),
            is_english=self._language(sentence) == "en",
            is_under_tests=any(self._says("about_tests", each) for each in over),
        )

    def _within(self, start: int, end: int) -> list[Passage]:
        first, stop = (bisect_left(self._passage_starts, offset) for offset in (start, end))
        return self._passages[first:stop]

    def _label(self, sentence: Sentence | None) -> str:
        return one_line(self._source(sentence).replace("**", "")).strip(":： ") if sentence else ""

    def _extent(self, passage: Passage, first: int, last: int) -> tuple[int, int]:
        """Return whole lines for a rule that fills its passage, else its sentences and the space on one side."""
        sentences = passage.sentences
        is_last = last + 1 == len(sentences)
        if passage.is_row or (first == 0 and is_last):
            start, end = passage.lines
            if self._text.startswith("\ufeff", start):
                start += 1
            return start, min(end, len(self._text))
        if is_last:
            start, end = sentences[first - 1].end, sentences[last].end
        else:
            start, end = sentences[first].start, sentences[last + 1].start
        if is_last and sentences[last].is_introduction:
            return start, start + len(self._text[start : passage.lines[1]].rstrip())
        # Bold that spans several sentences keeps its marks for those that stay.
        piece = self._text[start:end]
        if piece.count("**") == 1 and piece.startswith("**"):
            return start + 2, end
        if piece.count("**") == 1 and piece.endswith("**"):
            return start, end - 2
        return start, end

    def _source(self, sentence: Sentence) -> str:
        return re.sub(r"\s*[\r\n][\s>]*", " ", self._text[sentence.start : sentence.end])

    def _says(self, kind: str, sentence: Sentence) -> bool:
        return says(self._language(sentence), kind, sentence.words)

    def _language(self, sentence: Sentence) -> str:
        return language_of(sentence.words, self._main_language)


def _bans(language: str, words: str, literals: tuple[str, ...]) -> Iterator[str]:
    for ban in pattern(language, "ban").finditer(words):
        inside = iter(literals[words.count(LITERAL, 0, ban.start("banned")) :])
        for name in pattern(language, "name").findall(ban["banned"]):
            if not says(language, "joiner", name):
                yield next(inside, "") if name == LITERAL else name
