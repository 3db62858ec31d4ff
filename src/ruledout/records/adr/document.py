"""The parts of an ADR by what they mean, whether front matter, a heading, a label or a table holds them."""

import html
import re
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache

from ruledout.records import markdown
from ruledout.records.adr.vocabulary import Tokens, table, tokens
from ruledout.records.markdown import Section
from ruledout.text.fences import without_code
from ruledout.text.plain import clip, one_line
from ruledout.text.sentences import sentence_spans

# [text](target "title"), whose target may hold one pair of brackets.
LINK = re.compile(r"!?\[([^\[\]]*)\]\(<?([^()\s<>]*(?:\([^()\s]*\)[^()\s<>]*)?)[^()]{0,200}\)")
BULLET = re.compile(r"[ \t>]*(?:[-*+]|\d{1,3}[.)])[ \t]+")
OPTION_LISTS = ("options", "alternatives", "rejected", "comparison")
"""The meanings of the sections that list options."""

_LABELS = table("labels")
_SECTIONS = table("sections")
_MOST_SECTIONS = 300
_LONGEST_LINE = 2_000
_CODE = "\0code"
# "- **Status:** accepted", but not the colon of an address.
_LABEL = re.compile(r"[\W_]{0,12}([^\W_][^:：\n]{0,40})[:：](?!//)[*_]{0,2}(.*)")
_BOLD_LINE = re.compile(r"[-* ]{0,3}\*\*([^*]{1,40})\*\*\s*(.*)")
# Between two fields on one line: "Date: today · Status: accepted".
_FIELD_SEPARATOR = re.compile(r" [·•|｜] (?=[*_]{0,2}\w[\w ]{0,20}[*_]{0,2}[:：])|<br ?/?>")
# A short line that ends in a colon or is all bold, above a list or a table.
_LEAD_TO_LIST = re.compile(
    r"^(\w[^:\n]{5,50}:|\*\*[^*\n]{5,50}\*\*:?)[ \t]*\n(?=\n?(?:[-*+|] |\d+[.)] ))", re.MULTILINE
)
_TAG = re.compile(r"</?(?:a|b|i|p|br|em|strong|span|div|img|sup|details|summary|mark)\b[^<>]*>")


class Document:
    def __init__(self, text: str, front_matter: Mapping[str, object]) -> None:
        self.front_matter = front_matter
        self.text = _LEAD_TO_LIST.sub(_as_heading, _with_bold_headings(_prose(text)))
        preamble, *headed = markdown.sections(self.text)
        first = headed[0] if headed else None
        is_titled = first is not None and not _is_exactly_a_field(first.title)
        self.heading = plain(first.title) if first and is_titled else ""
        self.sections = headed[is_titled:_MOST_SECTIONS]
        self.opening = "\n\n".join((preamble.text, own_text(first) if first and is_titled else "")).strip()
        """The text before the first section."""

    def sections_on(self, *meanings: str) -> list[Section]:
        return [section for section in self.sections if meaning_of(section.title) in meanings]

    def inside(self, outer: Section) -> list[Section]:
        """The sections directly under it."""
        below: list[Section] = []
        for section in self.sections:
            if section.line > outer.line:
                if section.level <= outer.level:
                    break
                if not below or section.level <= below[-1].level:
                    below.append(section)
        return below

    def around(self, inner: Section) -> list[Section]:
        """Return the sections that hold it, the nearest first."""
        holders = [inner]
        for section in reversed(self.sections):
            if section.line < inner.line and section.level < holders[-1].level:
                holders.append(section)
        return holders[1:]

    def labelled_in_header(self, meaning: str) -> list[str]:
        return [value for label, value in self._header_fields if label == meaning]

    def header_values(self, meaning: str) -> Iterator[str]:
        """A short field such as the status, from each place that states it, the surest first."""
        for key, value in self.front_matter.items():
            if value and meaning_of(key) == meaning:
                yield ", ".join(map(str, value)) if isinstance(value, list) else str(value)
        yield from self.labelled_in_header(meaning)
        for section in self.sections_on(meaning):
            yield f"{_after_colon(section.title)}\n{own_text(section)}".strip()

    def passages(self, *meanings: str) -> Iterator[str]:
        """A longer part such as the reason: sections first, then labelled paragraphs."""
        for meaning in meanings:
            for section in self.sections_on(meaning):
                yield f"{_after_colon(section.title)}\n\n{section.text}".strip()
        for meaning in meanings:
            yield from (value for label, value in self._all_fields if label == meaning)

    def passage(self, *meanings: str) -> str:
        return next(filter(None, self.passages(*meanings)), "")

    @cached_property
    def header(self) -> str:
        """All before the first part that we know, and a closing block under a rule."""
        known = (section.line for section in self.sections if _SECTIONS.opening(_name(section.title)))
        lines = self.text.split("\n")[: next(known, 40)]
        _, rule, footer = self.text.rpartition("\n\n---\n")
        return "\n".join((*lines, "", footer if rule and "#" not in footer and len(footer) < 500 else ""))

    @cached_property
    def _header_fields(self) -> list[tuple[str, str]]:
        return [*labelled(self.header), *_table_fields(self.header)]

    @cached_property
    def _all_fields(self) -> list[tuple[str, str]]:
        return list(labelled(self.text))


@lru_cache(maxsize=4096)
def meaning_of(heading: str) -> str | None:
    """Also of `2. Decision`, `決定 (Decision)` and `Status: accepted`."""
    names = [_name(part) for part in re.split(r"[(（/:：]", heading, maxsplit=2)[:2]]
    exact = (_SECTIONS.exactly(name) or _LABELS.exactly(name) for name in names[: 1 if ":" in heading else 2])
    return next(filter(None, exact), None) or _SECTIONS.opening(names[0])


def label_of(heading: str) -> str | None:
    return _LABELS.exactly(_name(heading))


def labelled(text: str) -> Iterator[tuple[str, str]]:
    """(meaning, value) of lines such as `- **Status:** accepted`. A value runs to the end of its paragraph."""
    lines = _FIELD_SEPARATOR.sub("\n", text).split("\n")
    for number, line in enumerate(lines):
        if (found := _label(line)) and (meaning := label_of(found[0]) or _SECTIONS.exactly(_name(found[0]))):
            yield meaning, _continued(found[1], lines[number + 1 : number + 12])


def split_at_losers(text: str) -> tuple[str, str]:
    """Split a text before its first line that turns to the options, as "Rejected: polling" does."""
    for lead in re.finditer(r"(?m)^[-* ]{0,4}(\w[^:：\n]{1,40})[:：]", text):
        if _SECTIONS.exactly(_name(lead[1])) in ("alternatives", "rejected"):
            return text[: lead.start()], text[lead.start() :]
    return text, ""


def table_rows(text: str) -> list[list[str]]:
    rows = (line.strip().strip("|").split("|") for line in text.split("\n") if line.lstrip().startswith("|"))
    return [[cell.strip() for cell in row] for row in rows if "".join(row).strip(" :-")]


def own_text(section: Section) -> str:
    """Without its subsections."""
    return re.split(r"(?m)^#{1,6} ", section.text, maxsplit=1)[0].strip()


def plain(text: str) -> str:
    """On one line, without link targets, emphasis or HTML."""
    text = LINK.sub(lambda link: "" if link[0].startswith("!") else link[1], text)
    return one_line(html.unescape(re.sub(r"\\(?=[^\w\s])|(?<!/)\*\*(?!/)|\u200b", "", _TAG.sub("", text))))


def extract(text: str, limit: int) -> str:
    """The start of the prose on one line, in whole sentences where it can be."""
    pieces = []
    for line in text[: limit * 8].split("\n"):
        line = line.strip(" \t>")
        if line.startswith("#"):
            pieces.append(re.sub(r"^[#\d.) ]+", "", line) + ":")
        elif not line.startswith("|") and line.strip("-=*_ "):
            pieces.append(BULLET.sub("- ", line, count=1) if BULLET.match(line) else line)
    whole = plain(" ".join(pieces))
    if whole.count("- ") == 1:
        whole = whole.removeprefix("- ")
    short = clip(whole, limit)
    if short == whole:
        return whole
    ends = [end for start, end in sentence_spans(short) if end < len(short) and end - start > len("10.")]
    if ends and ends[-1] > len(short) // 2:
        return short[: ends[-1]]
    return short


def _prose(text: str) -> str:
    """Without code blocks and comments, where templates keep their examples."""
    lines = without_code(text, _CODE).split("\n")
    kept = (line[:_LONGEST_LINE] for line in lines if _CODE not in line)
    visible, *commented = "\n".join(kept).split("<!--")
    return visible + "".join(part.split("-->", 1)[-1] for part in commented)


def _with_bold_headings(text: str) -> str:
    """Make headings of bold lines such as `**Decision Outcome**`, in an ADR that has none below its title."""
    if len(re.findall(r"(?m)^#{1,6} ", text)) > 1:
        return text
    return re.sub(
        r"(?m)^\*\*([^*\n:]{2,50}):?\*\*:?[ \t]*$",
        lambda bold: f"## {bold[1]}" if _SECTIONS.opening(_name(bold[1])) else bold[0],
        text,
    )


def _as_heading(lead: re.Match[str]) -> str:
    """Make a heading of "Alternatives considered:", and leave any other line as it is."""
    name = _name(lead[1])
    if _SECTIONS.exactly(name) in ("alternatives", "rejected") and not _LABELS.exactly(name):
        return f"###### {lead[1].strip('*:')}\n"
    return lead[0]


def _name(heading: str) -> Tokens:
    return tokens(re.sub(r"^[\W\d_]*(?:[一二三四五六七八九十]+、)?", "", heading[:80]))


def _is_exactly_a_field(heading: str) -> bool:
    name = _name(re.split(r"[(（]", heading)[0])
    return _LABELS.exactly(name) in ("title", "status") or _SECTIONS.exactly(name) in ("context", "decision")


def _after_colon(heading: str) -> str:
    return "".join(re.split(r"[:：]", heading, maxsplit=1)[1:]).strip()


def _label(line: str) -> tuple[str, str] | None:
    found = None if line.startswith(("#", "|")) else _LABEL.match(line) or _BOLD_LINE.match(line)
    if found:
        return found[1], found[2].strip()
    return (
        (line, "") if _SECTIONS.exactly(tokens(line[:40])) and line[0].isalpha() and len(line) < 40 else None
    )


def _continued(value: str, following: list[str]) -> str:
    lines = [value] if value else []
    for line in following:
        found = _label(line)
        is_next_field = found and (value or line.startswith("**") or meaning_of(found[0])) and line[0] != " "
        if is_next_field or line.startswith(("#", "|")) or (value and BULLET.match(line) and line[0] != " "):
            break
        if line.strip():
            lines.append(line)
        elif lines:
            break
    return "\n".join(lines)


def _table_fields(text: str) -> Iterator[tuple[str, str]]:
    """Labels may run across the top or down the side."""
    rows = table_rows(text)
    is_across = len(rows) > 1 and sum(label_of(cell) is not None for cell in rows[0]) > min(
        len(rows[0]) - 1, 1
    )
    pairs = zip(rows[0], rows[1], strict=False) if is_across else (row[:2] for row in rows if len(row) > 1)
    for label, value in pairs:
        if meaning := label_of(label) or _SECTIONS.exactly(_name(label)):
            yield meaning, value
