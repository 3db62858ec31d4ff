"""Tell a file's code from its comments, its strings and its prose.

ast-grep does this for the languages that it has, and Pygments, which is slower to load, for all others.
"""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property

from ruledout.code import style_sheets
from ruledout.ecosystems.components import is_component, script_spans, scripts_alone, style_spans
from ruledout.ecosystems.languages import ENDINGS, language_of
from ruledout.struct import Literal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.ecosystems.source import Source
    from ruledout.ecosystems.syntax import Node

Region = Literal["code", "comment", "string", "scalar", "prose"]
"""A scalar is a data file's unquoted value, which is as much a string as it is code."""

_PROSE_ENDINGS = (".md", ".mdx", ".markdown", ".rst", ".txt", ".adoc", ".org", ".csv", ".tsv")
_PROSE_NAMES = ("readme", "license", "changelog", "notice", "authors", "copying")
_LEXED_INSTEAD = ("html", "yaml", "json", "css")
"""Their trees do not tell what templates and scripts are embedded in them."""
_CODE_IN_A_STRING = (
    "interpolation",
    "substitution",
    "expansion",
    "interpolated_expression",
    "interpolated_identifier",
)
_STRINGS = (
    "string",
    "heredoc",
    "nowdoc",
    "char_literal",
    "character_literal",
    "rune_literal",
    "template_literal",
)
_WHOLE_KINDS: dict[str, Region] = {
    "regex": "string",
    "sigil": "string",
    "charlist": "string",
    "text_block": "string",
    "haddock": "comment",
    "jsx_text": "prose",
    "text": "prose",
}


def is_prose(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    return name in _PROSE_NAMES or (name.endswith(_PROSE_ENDINGS) and name != "cmakelists.txt")


class Regions:
    """The regions of one file. Nothing is parsed until a place is asked about."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self._children: dict[tuple[int, ...], list[Node]] = {}
        language = "tsx" if is_component(source.name) else language_of(source.path)
        is_parsed = language in ENDINGS and language not in _LEXED_INSTEAD and ".blade." not in source.name
        self.language = language if is_parsed else ""

    def at(self, offset: int) -> Region:
        """Return the region of a character. Raises UnparsableError for a file that is too odd to parse."""
        if is_prose(self._source.path):
            return "prose"
        if not self._is_parsed_at(offset):
            is_style = any(start <= offset < end for start, end in self._styles)
            starts, regions = self._styled if is_style else self._lexed
            return regions[bisect_right(starts, offset) - 1]
        if offset >= self.root.range().end.index and self._source.text[offset:].strip():
            return "comment"  # one that is never closed, or such a string
        for node in self.nodes_at(offset):
            if region := _region_of(node):
                return region
        return "code"

    def nodes_at(self, offset: int) -> list[Node]:
        """Return the syntax nodes that hold a character, innermost first. Without a grammar there are none."""
        if not self._is_parsed_at(offset):
            return []
        nodes = [self.root]
        place: tuple[int, ...] = ()
        while True:
            if place not in self._children:
                self._children[place] = nodes[-1].children()
            children = self._children[place]
            position = bisect_right(children, offset, key=lambda child: child.range().start.index) - 1
            if position < 0 or children[position].range().end.index <= offset:
                return nodes[::-1]
            nodes.append(children[position])
            place = (*place, position)

    @cached_property
    def root(self) -> Node:
        source = self._source
        if is_component(source.name):
            source = source.with_text(scripts_alone(source.text))
        return source.code(self.language)

    def _is_parsed_at(self, offset: int) -> bool:
        if is_component(self._source.name):
            return any(start <= offset < end for start, end in self._scripts)
        return bool(self.language)

    @cached_property
    def _scripts(self) -> list[tuple[int, int]]:
        return script_spans(self._source.text)

    @cached_property
    def _styles(self) -> list[tuple[int, int]]:
        if self._source.name.endswith(style_sheets.ENDINGS):
            return [(0, len(self._source.text))]
        return style_spans(self._source.text) if is_component(self._source.name) else []

    @cached_property
    def _styled(self) -> tuple[list[int], list[Region]]:
        return style_sheets.regions_in(self._source.text, self._styles)

    @cached_property
    def _lexed(self) -> tuple[list[int], list[Region]]:
        from ruledout.code.lexing import regions_in  # Pygments is slow to import

        return regions_in(self._source.path, self._source.text)


def _region_of(node: Node) -> Region | None:
    """Return the region that a node begins, if it begins one. TypeScript's type `string` is an unnamed node."""
    kind = node.kind()
    if not node.is_named():
        return None
    if "comment" in kind:
        return "comment"
    if kind.endswith(_CODE_IN_A_STRING) and kind != "text_interpolation":
        return "code"
    if any(word in kind for word in _STRINGS):
        return "string"
    return _WHOLE_KINDS.get(kind)
