"""Find the lists of options in an ADR, and what each option says of its own fate."""

import re
from collections.abc import Iterator
from itertools import islice

from ruledout.records import markdown
from ruledout.records.adr.document import (
    OPTION_LISTS,
    Document,
    extract,
    label_of,
    labelled,
    meaning_of,
    own_text,
    plain,
    split_at_losers,
    table_rows,
)
from ruledout.records.adr.vocabulary import Words, table, tokens
from ruledout.records.markdown import Section
from ruledout.struct import Literal, Struct
from ruledout.text.plain import clip
from ruledout.text.sentences import sentences

Verdict = Literal["won", "lost", "open"]
"""`open` is put off, taken in part, or only recommended."""

_STATUSES = table("status")
_OPTION = Words("option")
_WON, _LOST, _OPEN = Words("won"), Words("lost"), Words("open")
_ITSELF, _BECAUSE, _NOTHING = Words("itself"), Words("because"), Words("nothing")
_QUESTION, _PLURAL, _ARGUMENTS = Words("question"), Words("several_options"), Words("arguments")
_ITEM = re.compile(r"^(?:[-*+] |\||\d+[.)] )", re.MULTILINE)
MOST_OPTIONS = 20
_MOST_LISTS = 8
_NAME_BYTES = 120
_REASON_BYTES = 200
_MOST_CHARACTERS = 4000
LABEL = r"(?:\d\d?[a-zA-Z]?|[A-Z]\d?|[一二三四五六])(?![A-Za-z\d]|\.\d)"
LABELLED = rf"{_OPTION.pattern} ?[#(`]?({LABEL})"
"""As in "Option B", "Opción 2" and "方案一"."""
# What opens an option, such as "**Option B:**" or "2." or "B)".
_NUMBERING = re.compile(
    rf"[^\w`✅❌]{{0,4}}(?:{LABELLED}|(\d\d?|[A-H]|(?<=\()[a-h])(?:[.)）:：](?!\d)| [—–] ))[\s*:：.)—–-]*"
)
# A name in bold, or else up to a colon, a dash or a full stop that stands outside code and brackets.
_NAME_AND_REASON = re.compile(
    r"\*\*(.+?)\*\*(.*)|((?:`[^`]*`|\([^()]*\)|.)+?)"
    r"(?:(?::\s|：|\s(?:--?|[—–→])\s|(?<!\.\w)(?<!\bvs)\.\s|。|——)(.*)|$)"
)
# What may give a verdict beside a name: brackets, the words after a dash, a tick or a cross.
_REMARK = re.compile(r"[(（\[【]([^()（）\[\]【】]*)[)）\]】]|(?:\s[-—–→←]\s|: )([^—–:]*)$|[✅❌✔✓⭐]")


class Option(Struct):
    name: str
    label: str
    """As in "Option B", in lower case."""
    reason: str
    verdict: Verdict | None
    """Where the option itself says so."""


def option_lists(document: Document, meaning: str) -> list[list[Option]]:
    """Return the options under each heading that has this meaning."""
    lists = (section for section in document.sections_on(meaning) if _is_a_list(document, section))
    read = _headed if meaning == "comparison" else _listed
    return list(filter(None, (read(document, section) for section in islice(lists, _MOST_LISTS))))


def rejected_in_decision(document: Document) -> list[Option]:
    """Return the options after "Rejected:" in a decision section's own text.

    Where that text goes through the options, the word is a verdict on one of them, and reasons follow it.
    """
    for section in document.sections_on("decision")[:1]:
        decision, rest = split_at_losers(own_text(section))
        lead, listed = [*re.split(r"[:：]\**", rest, maxsplit=1), ""][:2]
        weighs = re.search(rf"(?m)^\W*{LABELLED}", decision) or split_at_losers(listed)[1]
        if meaning_of(lead) != "rejected" or weighs or not decision.endswith("\n\n"):
            continue
        if listed.partition("\n")[0].strip():
            return _from_items([listed.partition("\n\n")[0].strip()])
        return _from_items(_items(_up_to_second_list(listed)))
    return []


def labelled_sections(document: Document, *, or_numbered_context: bool) -> list[Option]:
    """Return the options that have no heading over them, such as "Option A", or else the context's parts."""
    sections = list(filter(_is_one_option, document.sections))
    if not sections and or_numbered_context:
        in_context = (each for outer in document.sections_on("context") for each in document.inside(outer))
        sections = [each for each in in_context if _NUMBERING.match(each.title)]
    return list(filter(None, (_from_section(document, each) for each in sections[:MOST_OPTIONS])))


def _is_one_option(section: Section) -> bool:
    """Tell whether a heading opens like "Option A"."""
    return bool(re.match(LABELLED, plain(section.title)))


def points(section: Section, side: str) -> str:
    """Return MADR's "Good, because" or "Bad, because" items."""
    found = re.findall(rf"(?m)^[-*] +(\w+),? {_BECAUSE.pattern}:? *(.+)", section.text)
    return "; ".join(point.rstrip(".") for word, point in found if label_of(word) == side)


def _is_a_list(document: Document, section: Section) -> bool:
    """Tell a list's heading from one option's, and from "Rejected because" inside an option."""
    if _is_one_option(section) or re.search(_BECAUSE.pattern, section.title):
        return False
    if _OPEN.first(tokens(section.title)):  # "Alternatives for the future"
        return False
    holders = document.around(section)
    return not any(map(_is_one_option, holders)) and not any(
        meaning_of(s.title) in OPTION_LISTS for s in holders[1:]
    )


def _listed(document: Document, section: Section) -> list[Option]:
    """Read a section's options from its subsections, bold paragraphs, list or table."""
    kind, _, name = section.title.partition(": ")
    if name and meaning_of(kind) != "options" and not _PLURAL.first(tokens(kind)):  # "Rejected: polling"
        return list(filter(None, [_from_section(document, section.but(title=name))]))
    text = own_text(section)
    if _introduces_arguments(text):
        return []
    items = _items(_up_to_second_list(text))
    if not items[1:] and document.inside(section):
        return _headed(document, section)
    return _from_items(_led_paragraphs(text)) or _from_items(items) or _from_table(text)


def _introduces_arguments(text: str) -> bool:
    """Tell whether what follows the opening words is reasons or drawbacks, and not options."""
    opening = plain(_ITEM.split(text[:_MOST_CHARACTERS], maxsplit=1)[0])
    if not opening.endswith((":", "：")):
        return False
    return bool(_ARGUMENTS.first(tokens(sentences(opening)[-1])))


def _up_to_second_list(text: str) -> str:
    """Cut the text where a paragraph after its first list leads to another, which is of something else."""
    first = _ITEM.search(text)
    lead = first and re.search(r"\n\n(?![-*+] |\d+[.)] |\s).*(?:[:：]\**|\*\*)\n", text[first.end() :])
    return text[: first.end() + lead.start()] if first and lead else text


def _items(text: str) -> list[str]:
    """Return the items of a list. Bullets between numbered items belong to the item above them."""
    if not re.match(r"\d", "".join(re.findall(r"(?m)^(?:[-*+]|\d\d?[.)]) ", text)[:1])):
        return markdown.list_items(text)
    items = re.split(r"(?m)^\d\d?[.)] ", text)[1:]
    numbers = re.findall(r"(?m)^(\d\d?)[.)] ", text)
    if len(set(numbers)) < len(numbers):  # Markdown counts for those who write `1.` throughout
        numbers = [str(number) for number in range(1, len(items) + 1)]
    return [
        item if _NUMBERING.match(item) else f"{number}. {item}"
        for number, item in zip(numbers, items, strict=True)
    ]


def _led_paragraphs(text: str) -> list[str]:
    """Return each paragraph that opens in bold or with a label, with all that follows it up to the next."""
    led: list[str] = []
    for paragraph in text.split("\n\n"):
        bold = re.match(r"\*\*(.+?)\*\*", paragraph, re.DOTALL)
        if re.match(LABELLED, paragraph) or (bold and not _is_a_part(bold[1])):
            led.append(paragraph)
        elif led:
            led[-1] += f"\n\n{paragraph}"
        elif _ITEM.search(paragraph):
            return []  # the options are in that list, and the bold words below it are remarks
    return led


def _headed(document: Document, section: Section) -> list[Option]:
    below = document.inside(section)[:MOST_OPTIONS]
    if all(map(_is_a_group, below)):
        return []
    return _of_one_kind(list(filter(None, (_from_section(document, each) for each in below))))


def _is_a_group(section: Section) -> bool:
    """Tell whether a heading stands over a bare list of options, and not over the points of one."""
    if _NUMBERING.match(plain(section.title)) or not _ITEM.match(section.text):
        return False
    words = [tokens(item) for item in markdown.list_items(section.text)]
    has_points = any(label_of("".join(each[:1])) or _LOST.opening(each) for each in words)
    return not has_points and sum(map(len, words)) <= 7 * len(words)


def _from_items(items: list[str]) -> list[Option]:
    options = []
    for item in items[:MOST_OPTIONS]:
        lead, *below = re.split(r"\n\s*\n|\n\s*[-*+] ", item[:_MOST_CHARACTERS], maxsplit=1)
        text = " ".join(lead[:1000].split())
        numbering = _NUMBERING.match(text)
        prefix = plain(numbering[0]) if numbering else ""
        rest = text[numbering.end() :] if numbering else text
        if numbering and numbering[0].count("**") == 1:
            rest = f"**{rest}"
        if parts := _NAME_AND_REASON.match(rest if rest.startswith("**") else plain(rest)):
            reason = "\n\n".join((parts[2] or parts[4] or "", *below))
            options.append(_option(f"{prefix} {parts[1] or parts[3]}", reason, reason))
    return _of_one_kind(list(filter(None, options)))


def _from_table(text: str) -> list[Option]:
    """Read a table with an option in each row. One with an option in each column gives none."""
    header, *rows = table_rows(text) or [[]]
    column = 1 if rows and all(len(plain(row[0])) <= 2 and row[1:] for row in rows) and header[2:] else 0
    if not rows or not _names_options(header[column]):
        return []
    options = []
    for row in rows[:MOST_OPTIONS]:
        name = f"{plain(row[0])}. {row[1]}" if column else row[0]
        cells = row[column + 1 :]
        options.append(_option(name, "".join(cells[-1:]), "\n\n".join(cells)))
    return list(filter(None, options))


def _names_options(column_heading: str) -> bool:
    words = tokens(column_heading)
    return bool(_OPTION.first(words)) or meaning_of(column_heading) in OPTION_LISTS


def _from_section(document: Document, section: Section) -> Option | None:
    headed = [each.text for each in document.inside(section) if label_of(each.title) == "against"]
    text = section.text[:_MOST_CHARACTERS]
    stated = [value for meaning, value in labelled(text) if meaning == "against"]
    reason = (headed + stated)[-1] if headed or stated else points(section, "against") or own_text(section)
    return _option(section.title, reason, text)


def _of_one_kind(options: list[Option]) -> list[Option]:
    """Where most are labelled, leave out the rest, which are remarks on them, unless they have a verdict."""
    if 2 * sum(bool(option.label) for option in options) <= len(options):
        return options
    return [option for option in options if option.label or option.verdict]


def _option(written: str, reason: str, about_it: str) -> Option | None:
    """Return the option with this name, or None where the name is no option's."""
    name = plain(written)
    numbering = _NUMBERING.match(name)
    if numbering:
        name = name[numbering.end() :]
    verdicts = list(_stated_verdicts(about_it))
    for remark in _REMARK.finditer(name):
        if said := _remarked_verdict(remark[0]):
            verdicts.append(said)
            name = name.replace(remark[0], "")
    if said := _remarked_verdict("".join(re.findall(r"^(\w+)[:：]", name))):  # "Rejected: polling"
        verdicts.append(said)
        name = re.sub(r"^\w+[:：]", "", name)
    name = re.sub(r"[`\"“”]|(?<!\w)\[(?=.*\])|(?<=\w)\]", "", name).lstrip(" :：").rstrip(" .。:：,")
    name = re.sub(r"(?<!\w)([*_])(\w.*?)\1(?!\w)", r"\2", name)  # emphasis
    if not numbering and _is_a_part(name):
        return None
    return Option(
        name=clip(name, _NAME_BYTES),
        label=(numbering[1] or numbering[2]).lower() if numbering else "",
        reason=extract(reason, _REASON_BYTES).lstrip(":：-—–. "),
        verdict=_safest(verdicts),
    )


def _safest(verdicts: list[Verdict]) -> Verdict | None:
    """Return the one verdict. An option that is said both to have won and to have lost is open."""
    if "won" in verdicts and "lost" in verdicts:
        return "open"
    order: tuple[Verdict, ...] = ("won", "open", "lost")
    return next((verdict for verdict in order if verdict in verdicts), None)


def _is_a_part(name: str) -> bool:
    """Tell whether this is a heading such as `Pros`, `Comparison` or `How to deploy`, and no option's name."""
    words = tokens(name)
    if (
        not _NOTHING.removed_from(words)
        or name.rstrip("* ").endswith(("?", "？"))
        or _QUESTION.opening(words)
    ):
        return True
    is_short = len(words) <= 4 and not _NUMBERING.match(name)
    return is_short and bool(meaning_of(name) or label_of(name) or _ARGUMENTS.opening(words))


def _remarked_verdict(remark: str) -> Verdict | None:
    """Return the verdict in a remark beside a name, such as "(chosen, for now)"."""
    words = tokens(remark)
    if "❌" in remark or _LOST.opening(words):
        return "lost"
    if _OPEN.first(words):
        return "open"
    if _WON.first(words) or any(tick in remark for tick in "✅✔✓⭐"):
        return "won"
    return None


def _stated_verdicts(text: str) -> Iterator[Verdict]:
    """Yield the verdict of each sentence that gives one on the option itself: "This option was chosen"."""
    lines = re.sub(r"\n(?![\n*#>|+-]|\s+[-*+] )", " ", text[:_MOST_CHARACTERS])
    for sentence in sentences(lines.replace(" - ", "\n").replace(" — ", "\n").replace("; ", "\n")):
        words = tokens(sentence[:200])
        while length := _ITSELF.length_at(words, 0):
            words = words[length:]
        if _LOST.opening(words):
            yield "lost"
        elif _OPEN.opening(words):
            yield "open"
        elif _WON.opening(words) and not re.match(r"(?i)\W*the ", sentence):  # "The chosen one is faster"
            rest = _WON.removed_from(words)
            # "Chosen by many" is only praise, and "Accepted." may be said of a drawback.
            is_sure = (not rest or _BECAUSE.opening(rest)) and not _STATUSES.opening(words)
            yield "won" if is_sure else "open"
