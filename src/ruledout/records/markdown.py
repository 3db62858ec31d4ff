"""Find the sections and list items of a Markdown body."""

import re
from functools import cache
from typing import TYPE_CHECKING

from ruledout.struct import Struct
from ruledout.text.late_regex import late

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# Most records are plain prose under `##` lines, and parsing those would be a third of a cold build.
_NEEDS_THE_PARSER = late(r"```|~~~|[\r\0]|^[ \t]*(?:<|[-=]+[ \t]*$)|^[ \t]+#|^#.*#[ \t]*$", re.MULTILINE)
_PLAIN_HEADING = late(r"(#{1,6})(?:[ \t](.*))?")
_PLAIN_ITEMS = late(r"(?:- (?:\*\*)?\w.*(?:\n|\Z))+")
_BULLET = late(r"\s*(?:[-*+]|\d+[.)])\s*")

MOST_LINES = 3_000
MOST_CHARACTERS = 200_000

_Heading = tuple[int, str, int, int]
"""(level, title, first line, the line after)"""


class Section(Struct):
    title: str
    level: int
    """0 for the text before the first heading."""
    text: str
    """Up to the next heading of the same or a higher level."""
    line: int
    """Of the heading, from 0."""


def readable_start(body: str) -> str:
    """Return as much of the body as is searched for sections, which bounds the time that a record can take."""
    return "\n".join(body[:MOST_CHARACTERS].split("\n", MOST_LINES)[:MOST_LINES])


def sections(body: str) -> list[Section]:
    """Return the text before the first heading, and then each heading's section, in order."""
    lines = body.split("\n")
    headings = _parsed_headings(body) if _NEEDS_THE_PARSER.search(body) else _plain_headings(lines)
    found = []
    next_start = [len(lines)] * 7  # by level: where the next heading of that level or a higher one begins
    for level, title, start, end in reversed(headings):
        found.append(
            Section(title=title, level=level, text=_join(lines[end : next_start[level]]), line=start)
        )
        next_start[level:] = [start] * (7 - level)
    return [Section(title="", level=0, text=_join(lines[: next_start[6]]), line=0), *reversed(found)]


def list_items(text: str) -> list[str]:
    """Return each outermost item on one line, without its bullet."""
    lines = text.split("\n")
    if _PLAIN_ITEMS.fullmatch(text):
        return [" ".join(line[2:].split()) for line in lines if line]
    items = []
    for token in _blocks(text):
        if token.type == "list_item_open" and token.level == 1 and token.map:
            start, end = token.map
            item = " ".join(" ".join(lines[start:end]).split())
            items.append(_BULLET.sub("", item, count=1))
    return list(filter(None, items))


def contained(text: str) -> str:
    """Make the text safe to stand under a level 2 heading, so that it starts no section and swallows none."""
    lines = text.split("\n")
    for section in sections(text)[1:]:
        if section.level <= 2:
            mark = next(i for i in range(section.line, len(lines)) if _is_heading_mark(lines[i]))
            lines[mark] = "\\" + lines[mark].lstrip()
    text = "\n".join(lines)
    if not _NEEDS_THE_PARSER.search(text) and "<" not in text:
        return text
    *_, last = _blocks(text + "\n\n## next")
    if last.type == "fence":
        return f"{text}\n{last.markup}"
    if last.type == "html_block" and last.map:
        lines[last.map[0]] = "\\" + lines[last.map[0]].lstrip()
        return contained("\n".join(lines))
    return text


def released(text: str) -> str:
    """Undo the escapes of `contained`."""
    return re.sub(r"(?m)^\\(?=#|<|[-=]+ *$)", "", text) if "\\" in text else text


def _plain_headings(lines: list[str]) -> list[_Heading]:
    headings = []
    for number, line in enumerate(lines):
        if line.startswith("#") and (found := _PLAIN_HEADING.fullmatch(line)):
            headings.append((len(found[1]), (found[2] or "").strip(), number, number + 1))
    return headings


def _parsed_headings(body: str) -> list[_Heading]:
    tokens = _blocks(body)
    return [
        (int(token.tag[1]), tokens[i + 1].content, token.map[0], token.map[1])
        for i, token in enumerate(tokens)
        if token.type == "heading_open" and token.level == 0 and token.map
    ]


def _blocks(text: str) -> list["Token"]:
    return _parser().parse(text)


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Only the block structure is needed, and inline parsing is most of the cost.
    return MarkdownIt("commonmark").disable(["inline", "text_join", "reference"])


def _is_heading_mark(line: str) -> bool:
    return re.match(r" *(#+(\s|$)|[-=]+\s*$)", line) is not None


def _join(lines: list[str]) -> str:
    return "\n".join(lines).strip()
