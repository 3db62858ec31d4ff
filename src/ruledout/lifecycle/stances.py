"""Read what a record stands for, in a form that can be looked up. What is not plain is left out."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ruledout.lifecycle.likeness import is_negative, terms_in_order
from ruledout.lifecycle.package_names import spellings
from ruledout.records.record import Record
from ruledout.rules.all_kinds import PACKAGE, checks_of
from ruledout.rules.kind import Rule
from ruledout.rules.rejected_tools import commands_of
from ruledout.shell.invocation import invocation_of
from ruledout.shell.parser import commands_in
from ruledout.struct import Struct
from ruledout.text.late_regex import late
from ruledout.text.letters import letters

TITLE = "title"
"""A topic's first part is this, or a kind of rule."""

_NAME = r"`?[\w@][\w@./+#-]*`?"
_AFTER_A_NAME = r"(?=$|[,;:(]| (?:\(|(?:for|in|as|over|instead|rather|not|to|with|and|everywhere|en|para)\b))"
_CHOSEN = late(
    rf"(?i)(?:^|[.;:,] |^we (?:will )?)(?:always )?(?:use|prefer|adopt|choose|(?:switch|move|migrate) to|usar?) "
    rf"({_NAME}){_AFTER_A_NAME}"
)
# "Validate with zod", "Keep sessions in Redis". After `in`, a word in lower case is seldom a name.
_MEANS = late(rf"(?: (?:with|using|via) | (?:in|on|to) (?=[A-Z`]))({_NAME})$")
_LEAVING = late(
    r"(?i)\b(?:remov|drop|stop|deprecat|retir|ban|forbid|disabl|phas|away|off\b|out\b|only|except|problem|issue)"
)
_CONTRAST = late(r"(?i),? (?:instead of|rather than|en vez de|and not) |, (?:not|never|no) | not (?=\S+$)")
_OVER = late(r"(?i)^((?:prefer|choose|favou?r) .+?) over ")
_SUBJECT = late(r"(?i),? (?=(?:for|in|when|para) )")
_USE = late(r"(?i)(?:always )?(?:use|prefer|usar?) ")
_STRESS = late(r"(?i)\b(?:always|must|should|will|shall|prefer|siempre)\b")
_SIGNS = {"++": "pp", "#": "sharp"}


class Stance(Struct):
    topic: tuple[str, ...]
    """Equal for two stances on one thing."""
    is_against: bool
    name: str
    """The thing, as the record writes it."""
    scope: tuple[str, ...]
    rule: Rule | None = None
    """That enforces it."""
    order: tuple[str, ...] = ()
    """Of a title: its terms as they come."""
    is_whole: bool = True
    """It is all that the title says."""


def stances_of(record: Record) -> list[Stance]:
    return [*_on_packages(record), *_on_checks(record), *_in_the_title(record)]


def chosen_by(record: Record) -> list[str]:
    """Return the names that it plainly says to use."""
    names = [phrase for phrase in recommended_by(record) if " " not in phrase]
    if not _title_is_turned_down(record):
        title = record.title.rstrip(".")
        names += _CHOSEN.findall(title)
        affirmed = _contrast(title)[0]
        if not is_negative(affirmed) and not _LEAVING.search(affirmed):
            names += _MEANS.findall(affirmed)
    rejected = {spelling for name in record.rejects for spelling in spellings(name)}
    return [
        name for name in dict.fromkeys(each.strip("`") for each in names) if letters(name) not in rejected
    ]


def recommended_by(record: Record) -> list[str]:
    """Return the commands and names in its `instead`. Prose around them may hedge, so then there are none."""
    text = _contrast((record.instead or "").rstrip("."))[0]
    if not text or is_negative(re.sub(r"`[^`]*`|(?<!\S)-\S+", "", text)):
        return []
    return re.findall(r"`([^`]+)`", text) or [re.sub(r"(?i)^(?:use|run|usa) ", "", text)]


def _on_packages(record: Record) -> Iterator[Stance]:
    for name in record.rejects:
        rule = Rule(kind=PACKAGE, value=name, scope=record.scope)
        for spelling in sorted(spellings(name)) or [name]:
            yield Stance(topic=(PACKAGE, spelling), is_against=True, name=name, scope=record.scope, rule=rule)
    for name in chosen_by(record):
        yield Stance(topic=(PACKAGE, letters(name)), is_against=False, name=name, scope=record.scope)


def _on_checks(record: Record) -> Iterator[Stance]:
    rules = [*checks_of(record), *commands_of(record)]
    for rule in rules:
        values = [_in_one_spelling(rule.value)] if rule.kind == "command" else rule.globs or [rule.value]
        for value in values:
            topic = (rule.kind, value.removesuffix("/**"))
            yield Stance(topic=topic, is_against=True, name=rule.value, scope=rule.scope, rule=rule)
    for kind in {"symbol", "import"}.intersection(rule.kind for rule in rules):
        for name in recommended_by(record):
            yield Stance(topic=(kind, name), is_against=False, name=name, scope=record.scope)


@lru_cache(maxsize=4096)
def _in_one_spelling(script: str) -> str:
    """Return the same text for `git push -f` and `git push --force`."""
    parts = []
    for command in commands_in(script, with_inner_scripts=False) or ():
        for words in command.calls[:1]:
            call = invocation_of(words)
            options = sorted(f"{option.name}={option.value}" for option in call.options)
            program = call.path if "/" in call.path else call.program
            parts.append((command.variables, program, call.operands if words[1:] else [], options))
    return repr(parts) if parts else script


def _in_the_title(record: Record) -> Iterator[Stance]:
    """A title is for or against its terms. One with a contrast is for the order of its terms, and for one side."""
    title = re.sub(r"(?<=\w)(?:\+\+|#)", lambda sign: _SIGNS[sign[0]], record.title)
    affirmed, denied = _contrast(title)

    def stance(text: str, *, is_against: bool, is_whole: bool = True) -> Iterator[Stance]:
        if order := terms_in_order(_STRESS.sub("", text)):
            topic = (TITLE, *sorted(set(order)))
            yield Stance(
                topic=topic,
                is_against=is_against,
                name=text,
                scope=record.scope,
                order=order,
                is_whole=is_whole,
            )

    if not denied or is_negative(affirmed):
        yield from stance(title, is_against=is_negative(title) or _title_is_turned_down(record))
    elif record.origin != "adr" or record.type != "rejected":
        yield from stance(title, is_against=False)
        if _USE.match(title):
            loser, *subject = _SUBJECT.split(denied, maxsplit=1)
            subject = subject or _SUBJECT.split(affirmed, maxsplit=1)[1:]
            yield from stance(" ".join((loser, *subject)), is_against=True, is_whole=False)


def swaps_sides(title: str, other: str) -> bool:
    """Tell whether each of two titles is for something that the other is against."""
    (ours, not_ours), (theirs, not_theirs) = (
        [set(terms_in_order(side)) for side in _contrast(each)] for each in (title, other)
    )
    return bool((ours - theirs) & not_theirs and (theirs - ours) & not_ours)


def _contrast(text: str) -> tuple[str, str]:
    """Split "A, not B" into its sides. Without a contrast, the second is empty."""
    for mark in _CONTRAST.finditer(text := _OVER.sub(r"\1, not ", text)):
        if mark[0] != " not " or _USE.match(text):  # "must not leak" is no contrast
            return text[: mark.start()], text[mark.end() :]
    return text, ""


def _title_is_turned_down(record: Record) -> bool:
    """The title of a rejection that has no rule names what was refused, as a rejected ADR's does."""
    has_a_rule = record.rejects or record.forbid
    return record.type == "rejected" and (record.origin == "adr" or not has_a_rule)
