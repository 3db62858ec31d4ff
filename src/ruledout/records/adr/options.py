"""The options that an ADR turned down.

The guard may pause on these names, so an option that might be the winner is left out.
"""

import re
from collections.abc import Callable
from itertools import islice
from typing import TypeVar

from ruledout.records import markdown
from ruledout.records.adr.document import (
    Document,
    extract,
    label_of,
    labelled,
    meaning_of,
    own_text,
    plain,
    table_rows,
)
from ruledout.records.adr.vocabulary import Words, tokens
from ruledout.records.markdown import Section
from ruledout.struct import Struct
from ruledout.text.plain import clip

_WON, _LOST, _NOTHING = Words("won"), Words("lost"), Words("nothing")
_BECAUSE, _INSTEAD_OF, _NOT = Words("because"), Words("instead_of"), Words("and_not")
_Named = TypeVar("_Named")
_SAME_NAME = 1.2
"""Of the 2 that `_fit` gives both ways for equal names."""
_LIKE_THE_CHOICE = 0.7
_MOST_OPTIONS = 20
_NAME_BYTES = 120
_REASON_BYTES = 200
# As in "Option B", "Opción 2" and "方案一".
_LETTER = rf"{Words('option').pattern} ?[#(]?(\d\d?[a-z]?|[A-Z]|[一二三四五六])(?![A-Za-z\d])"
# As in "We choose B."
_BARE_LETTER = r"(?<![A-Za-z\d/-])([A-H])(?=[:：,，]|\.?$)"
# What opens an option, such as "**Option B:**" or "2." or "B)".
_NUMBERING = re.compile(rf"[\W_]{{0,4}}(?:{_LETTER}|(\d\d?|[A-H])[.)）:：](?!\d))[\s*:：.)—–-]*")
# A name in bold, or else up to a colon, a dash or a full stop.
_NAME_AND_REASON = re.compile(
    r"\*\*(.+?)\*\*(.*)|(.+?)(?:(?::\s|：|\s(?:--?|[—–→])\s|(?<!\.\w)\.\s|。|——)(.*)|$)"
)
# What may give a verdict beside a name: brackets, the words after a dash, a tick or a cross.
_REMARK = re.compile(r"[(（\[【]([^()（）\[\]【】]*)[)）\]】]|\s[-—–→]\s(.*)|[✅❌✔⭐]")


class _Option(Struct):
    name: str
    letter: str
    """As in "Option B"."""
    reason: str
    verdict: str | None
    """`won` or `lost`, where the option itself says so."""


def options_that_lost(document: Document, title: str, decision: str) -> tuple[tuple[str, str], ...]:
    """(option, reason). `decision` is the start of the ADR's decision."""
    compared = _gathered(document, "comparison", _headed)
    others = _gathered(document, "alternatives", _listed)
    candidates = _gathered(document, "options", _listed)
    choice = _choice(decision)
    if not others and not candidates:
        candidates = compared or _lettered(document, choice)
    lost = [
        *_losers(candidates, choice, _choice(title), has_winner=True),
        *_losers(others, choice, _choice(title), has_winner=False),
    ]
    arguments = {option.name: option.reason for option in compared}
    named = {
        option.name: _namesake(option.name, arguments) or option.reason
        for option in lost[:_MOST_OPTIONS]
        if _NOTHING.removed_from(tokens(option.name))
    }
    return tuple(named.items()) or _passed_over(title) or _passed_over(_first_sentence(decision))


def merits_of(document: Document, choice: str) -> str:
    """What the comparison of the options says for the one that won."""
    compared = (each for section in document.sections_on("comparison") for each in document.inside(section))
    winner = _namesake(choice, {plain(each.title): each for each in islice(compared, _MOST_OPTIONS)})
    return _points(winner, "in_favour") if winner else ""


def _gathered(
    document: Document, meaning: str, read: Callable[[Document, Section], list[_Option]]
) -> list[_Option]:
    lists = (section for section in document.sections_on(meaning) if not _is_one_option(section))
    return list(islice((option for section in lists for option in read(document, section)), _MOST_OPTIONS))


def _is_one_option(section: Section) -> bool:
    return bool(re.match(_LETTER, plain(section.title)))


def _lettered(document: Document, choice: str) -> list[_Option]:
    """Options with no heading over them. The context's numbered parts are some, if the choice is "option 2"."""
    sections = list(filter(_is_one_option, document.sections))
    if not sections and re.search(_LETTER, choice):
        in_context = (each for outer in document.sections_on("context") for each in document.inside(outer))
        sections = [each for each in in_context if _NUMBERING.match(each.title)]
    return [_from_section(document, each) for each in sections[:_MOST_OPTIONS]]


def _choice(statement: str) -> str:
    """The words that name the winner, without those on what it beat."""
    ending = f"{_BECAUSE.pattern}|{_INSTEAD_OF.pattern}|{_NOT.pattern}"
    return re.split(ending, _first_sentence(statement))[0]


def _first_sentence(text: str) -> str:
    return re.split(r"(?<!\.\w)(?<!\b\d)\.\s|。", text, maxsplit=1)[0]


def _losers(options: list[_Option], choice: str, title: str, *, has_winner: bool) -> list[_Option]:
    letters = {letter.lower() for letter in re.findall(_LETTER, choice) or re.findall(_BARE_LETTER, choice)}
    fits = [_fit(option.name, choice) or _fit(option.name, title) for option in options]
    winners = [option for option in options if option.verdict == "won" or option.letter in letters]
    if has_winner and not winners:
        likeness = [_likeness(option, options, choice, title) for option in options]
        winners = [
            option
            for option, like in zip(options, likeness, strict=True)
            if like == max(likeness) > _LIKE_THE_CHOICE
        ]
        if not winners:
            return [option for option in options if option.verdict == "lost"]
    return [
        option
        for option, fit in zip(options, fits, strict=True)
        if option.verdict == "lost" or (option not in winners and fit < 1)
    ]


def _likeness(option: _Option, options: list[_Option], choice: str, title: str) -> float:
    """People restate the winner loosely, so the words that set it apart from the others count twice."""
    shared = {word for other in options if other is not option for word in tokens(other.name)}
    own = " ".join(word for word in tokens(option.name) if word not in shared)
    return _fit(own, f"{choice} {title}") + _fit(option.name, choice) + _fit(choice, option.name)


def _fit(name: str, statement: str) -> float:
    """The share of the name that the statement repeats, by letters, so that small words count for little."""
    words, stated = set(tokens(re.sub(r"[(（][^()（）]*[)）]", "", name))), set(tokens(statement))
    return sum(map(len, words & stated)) / sum(map(len, words)) if words else 0


def _listed(document: Document, section: Section) -> list[_Option]:
    text = own_text(section)
    paragraphs = [line for line in text.split("\n\n") if line.startswith("**") or re.match(_LETTER, line)]
    items = markdown.list_items(text)
    if not items[1:] and document.inside(section):
        return _headed(document, section)
    if len(re.findall(r"(?m)^\d\d?[.)] ", text)) == len(items):  # the decision may name one by its number
        items = [item if _NUMBERING.match(item) else f"{n}. {item}" for n, item in enumerate(items, 1)]
    rows = table_rows(text)[1:]
    return (
        _from_items(paragraphs)
        or _from_items(items)
        or [_option(row[0], row[-1] if row[1:] else "", " ".join(row[1:])) for row in rows[:_MOST_OPTIONS]]
    )


def _headed(document: Document, section: Section) -> list[_Option]:
    below = (each for each in document.inside(section) if not _is_a_part(each.title))
    return [_from_section(document, each) for each in islice(below, _MOST_OPTIONS)]


def _is_a_part(heading: str) -> bool:
    """`Pros` or `Comparison`, and not an option's name."""
    is_short = len(tokens(heading)) <= 4 and not _NUMBERING.match(heading)
    return is_short and bool(meaning_of(heading) or label_of(heading))


def _from_items(items: list[str]) -> list[_Option]:
    options = []
    for item in items[:_MOST_OPTIONS]:
        text = " ".join(item[:1000].split())
        numbering = _NUMBERING.match(text)
        prefix = plain(numbering[0]) if numbering else ""
        rest = text[numbering.end() :] if numbering else text
        if numbering and numbering[0].count("**") == 1:
            rest = f"**{rest}"
        parts = _NAME_AND_REASON.match(rest if rest.startswith("**") else plain(rest))
        if parts and not _is_a_part(name := parts[1] or parts[3]):
            reason = parts[2] or parts[4] or ""
            options.append(_option(f"{prefix} {name}", reason, reason))
    return options


def _from_section(document: Document, section: Section) -> _Option:
    headed = [each.text for each in document.inside(section) if label_of(each.title) == "against"]
    stated = [value for meaning, value in labelled(section.text) if meaning == "against"]
    reason = (headed + stated)[-1] if headed or stated else _points(section, "against") or own_text(section)
    return _option(section.title, reason, "")


def _points(section: Section, side: str) -> str:
    """MADR's "Good, because" or "Bad, because" items."""
    points = re.findall(rf"(?m)^[-*] +(\w+),? {_BECAUSE.pattern}:? *(.+)", section.text)
    return "; ".join(point.rstrip(".") for word, point in points if label_of(word) == side)


def _option(written: str, reason: str, beside: str) -> _Option:
    """`beside` is the text next to the name, which may open with a verdict."""
    name = plain(written)
    numbering = _NUMBERING.match(name)
    name = name[numbering.end() :] if numbering else name
    verdict = _verdict(re.split(r"[.,;。，]|\s[-—–]\s", plain(beside).lstrip(":：-—– "), maxsplit=1)[0])
    for remark in _REMARK.finditer(name):
        if said := _verdict(remark[0]):
            verdict, name = said, name.replace(remark[0], "")
    return _Option(
        name=clip(re.sub(r"[`\"“”]|(?<!\w)\[(?=.*\])|(?<=\w)\]", "", name).strip(" .。:：*_"), _NAME_BYTES),
        letter=(numbering[1] or numbering[2]).lower() if numbering else "",
        reason=extract(reason, _REASON_BYTES).lstrip(":：-—–. "),
        verdict=verdict,
    )


def _verdict(remark: str) -> str | None:
    words = tokens(remark)
    if "❌" in remark or _LOST.opening(words):
        return "lost"
    is_won = _WON.opening(words) and len(_WON.removed_from(words)) < 2
    return "won" if is_won or remark.strip() in ("✅", "✔", "⭐") else None


def _namesake(name: str, by_name: dict[str, _Named]) -> _Named | None:
    """MADR argues each option in a later section, under much the same name."""
    fits = {other: _fit(other, name) + _fit(name, other) for other in by_name}
    best = max(fits, key=fits.__getitem__, default="")
    return by_name[best] if fits.get(best, 0) > _SAME_NAME else None


def _passed_over(statement: str) -> tuple[tuple[str, str], ...]:
    """From "X instead of Y", where an ADR lists no options."""
    stops = ".,;:()（），。；："
    found = re.search(
        rf"\S ?{_INSTEAD_OF.pattern} ?((?:[^{stops}]|\.(?=\w)){{2,80}})(?:[{stops}]|$)", statement
    )
    return ((found[1].replace("`", "").strip(), ""),) if found else ()
