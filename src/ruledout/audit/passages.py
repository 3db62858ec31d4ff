"""Read the prose of an instruction file, as passages of sentences that know their place in it.

What is not prose is overwritten in a copy of the same length, so every offset holds for the file as saved.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING

from ruledout.context.block import END, PORQUE_END, PORQUE_START, START
from ruledout.records import front_matter
from ruledout.text.late_regex import late
from ruledout.text.sentences import sentence_spans

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode

LITERAL = "¤"
"""Stands for a code span or a quotation, whose words are mentioned and not meant."""

_INTRODUCED = ("bullet_list", "ordered_list", "fence")
_GENERATED = late(
    "|".join(
        rf"^[ \t]*{start}(?:(?!{start}).)*?{end}" for start, end in ((START, END), (PORQUE_START, PORQUE_END))
    ),
    re.MULTILINE | re.DOTALL,
)
# An HTML comment that begins a line, or a tag that is alone on one.
_COMMENT_OR_TAG = late(r"(?ms)^[ \t]*(?:<!--(?:(?!<!--).)*?-->|</?[\w-]+[^<>\n]*>[ \t]*$)")
# A code span, or a quotation in any of three styles.
_LITERALS = late(r"(?s)(?<!`)(`+)(?!`).{1,400}?\1|\"[^\"]{1,200}\"|“[^”]{1,200}”|「[^」]{1,200}」")
# A link's target, a task's box, an inline tag, brackets and emphasis, but no underscore inside a name.
_MARKUP = late(r"\]\([^()\n]*\)|\A\[[ xX]\]|</?\w+/?>|[*\[\]]|(?<![^\W_])_+|_+(?![^\W_])")
_ASIDE = late(r"\([^()]{1,300}\)")  # a full stop inside brackets ends nothing
# After a stop, a small letter or a bracket goes on with the same rule.
_GOES_ON = late(r"[\s\0]*[a-z(]")
# Where a rule ends with no stop.
_RULE_END = late(
    # A line that ends in Chinese, or the end of a table's cell.
    r"(?<=[\u4e00-\u9fff])(?=[\s\0]*\n)|\|"
    # One rule to a line, with no full stops. A wrapped sentence seldom goes on with one of these.
    r"|(?<![,:\s\0])(?=[\s\0]*\n[\s\0]*(?:[❌✅🚫⛔⚠•]|(?:Never|NEVER|Always|ALWAYS|Do|DO|Don.t|No|Only|Use|You)\b))"
)
_MAX_WORDS = 1000  # characters of one sentence that are judged; the patterns are not linear


@dataclass(frozen=True)
class Sentence:
    start: int
    end: int
    words: str
    """In lower case, on one line, without markup, and with LITERAL for each of `literals`."""
    literals: tuple[str, ...]

    @property
    def is_introduction(self) -> bool:
        return self.words.endswith((":", "："))


@dataclass(frozen=True)
class Passage:
    """A paragraph, the first one of a list item, or a table row."""

    sentences: list[Sentence]
    is_item: bool
    is_row: bool
    lead_ins: tuple[Sentence, ...]
    """What introduces an item's list: its heading, the sentence before it, or both."""
    heading: Sentence | None
    lines: tuple[int, int]
    """The offsets of its whole lines, with an item's children or the block that a colon introduces."""


def passages(text: str, *, is_markdown: bool = True) -> list[Passage]:
    """Return the passages in order. Where the text is not Markdown, indenting does not make code."""
    prose = _prose_only(text)
    return list(_Reader(prose, is_markdown).read()) if prose.strip("* \n") else []


class _Reader:
    def __init__(self, prose: str, is_markdown: bool) -> None:
        self._prose = prose
        self._lines = self._prose.split("\n")
        self._offsets = [0, *accumulate(len(line) + 1 for line in self._lines)]
        self._heading: Sentence | None = None
        # Without `html_block`, rules that stand between XML-like tags are read as Markdown too.
        self._unused_rules = ["inline", "text_join", "html_block"]
        if not is_markdown:
            self._unused_rules.append("code")

    def read(self) -> Iterator[Passage]:
        from markdown_it import MarkdownIt  # heavy, and `init` often finds nothing but its own block
        from markdown_it.tree import SyntaxTreeNode

        parser = MarkdownIt("commonmark").enable("table").disable(self._unused_rules)
        return self._within(SyntaxTreeNode(parser.parse(self._prose)), ())

    def _within(self, parent: SyntaxTreeNode, lead_ins: tuple[Sentence, ...]) -> Iterator[Passage]:
        for node, following in pairwise([*parent.children, parent]):
            if node.type == "heading":
                lead_ins = tuple(self._sentences(node)[:1])
                self._heading = lead_ins[0] if lead_ins else None
            elif node.type == "tr" and parent.type == "tbody":
                start, end = self._span(node, node)
                if sentences := _split(self._prose[start:end], start):
                    yield Passage(sentences, False, True, (), self._heading, (start, end))
            elif node.type != "paragraph":
                yield from self._within(node, lead_ins)
            elif sentences := self._sentences(node):
                is_item = parent.type == "list_item" and node is parent.children[0]
                introduces = sentences[-1].is_introduction and following is not parent
                last = following if introduces and following.type in _INTRODUCED else node
                lines = self._span(parent, parent) if is_item else self._span(node, last)
                yield Passage(sentences, is_item, False, lead_ins if is_item else (), self._heading, lines)
                if is_item or introduces:
                    lead_ins = (sentences[-1],)
                else:
                    lead_ins = (*filter(None, [self._heading]), sentences[-1])

    def _span(self, first: SyntaxTreeNode, last: SyntaxTreeNode) -> tuple[int, int]:
        assert first.map
        assert last.map
        end = last.map[1]
        while end > first.map[0] + 1 and not self._lines[end - 1].strip():
            end -= 1
        return self._offsets[first.map[0]], self._offsets[end]

    def _sentences(self, node: SyntaxTreeNode) -> list[Sentence]:
        assert node.map
        first, end = node.map
        # Bullets and quote marks are what the parser left out of each line.
        contents = (line.strip() for line in node.children[0].content.split("\n"))
        kept = (
            (" " * line.rfind(content) + content).ljust(len(line))
            for line, content in zip(self._lines[first:end], contents, strict=False)
        )
        return _split("\n".join(kept), self._offsets[first])


def _prose_only(text: str) -> str:
    text = text.replace("\r\n", " \n").replace("\r", "\n").replace("\0", " ")
    body = front_matter.split(text)[1]
    text = _blank(text[: len(text) - len(body)]) + body.replace("\ufeff", " ")
    # A generated block becomes a thematic break, so that no passage reaches across it.
    text = _GENERATED.sub(lambda found: "***" + _blank(found[0][3:]), text)
    return _COMMENT_OR_TAG.sub(lambda found: _blank(found[0]), text)


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _mask_literal(found: re.Match[str]) -> str:
    full_stop = "." if found[0].endswith(('."', ".”")) else ""  # it may close the sentence too
    return (LITERAL + full_stop).ljust(len(found[0]), "\0")


def _cuts(masked: str) -> list[int]:
    """Return the offsets between sentences, with both ends. In the text, NUL is masked markup."""
    cuts = {0, len(masked), *(found.end() for found in _RULE_END.finditer(masked))}
    unwrapped = masked.replace("\n", " ").replace("\0", "*")
    for start, end in sentence_spans(unwrapped):
        has_chinese_stop = unwrapped[start:end].rstrip("*").endswith(("。", "！", "？"))
        if has_chinese_stop or not _GOES_ON.match(masked, end):
            cuts.add(end)
    return sorted(cuts)


def _split(prose: str, offset: int) -> list[Sentence]:
    indent = len(prose) - len(prose.lstrip())
    prose, offset = prose[indent:].replace(LITERAL, " "), offset + indent
    literals = {found.start(): found[0].strip('`"“”「」 ') for found in _LITERALS.finditer(prose)}
    masked = _LITERALS.sub(_mask_literal, prose)
    masked = _MARKUP.sub(lambda found: "\0" * len(found[0]), masked)
    masked = _ASIDE.sub(lambda found: re.sub(r"[.!?](?=\s)", ";", found[0]), masked)
    sentences = []
    for start, end in pairwise(_cuts(masked)):
        piece = masked[start:end].removesuffix("|")
        words = " ".join(piece.replace("\0", "").replace("’", "'").lower().split())
        words = re.sub(rf"^[^\w{LITERAL}@]+", "", words)[:_MAX_WORDS]
        if words:
            inside = tuple(literals[start + found.start()] for found in re.finditer(LITERAL, piece))
            first, last = start + len(piece) - len(piece.lstrip()), start + len(piece.rstrip())
            sentences.append(Sentence(offset + first, offset + last, words, inside))
    return sentences
