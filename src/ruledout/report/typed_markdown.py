"""Parse one of our own records, whose text was as likely typed after `--why` as written as Markdown.

Only what is surely markup counts: headings, lists, tables, code, `**bold**` words, and links to the web or to
a record. So `__init__.py`, `2*3*4`, `> 5 ms` and `C:\\*.txt` keep every character.
"""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, blockquote, list_block
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from ruledout.records import markdown
from ruledout.records.field_names import field_of
from ruledout.report.links import is_web_address, names_a_record

_BOLD = re.compile(r"(?<![^\s(\[\"“¿¡])\*\*(?=[\w`@\"“<])([^*\n]+)(?<![\s/\\])\*\*(?![\w/*]|\.\w)")
_INTERRUPTED = ["paragraph", "reference", "blockquote"]


class _TypedMarkdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        """Refuse what `handlers[name](request)` seems to link to."""
        return is_web_address(url) or names_a_record(url)


def _bold(state: StateInline, silent: bool) -> bool:
    found = _BOLD.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        end = state.posMax
        state.push("strong_open", "strong", 1)
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.posMax = end
        state.push("strong_close", "strong", -1)
    state.pos = found.end()
    return True


def _quote(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Take `>` for a quotation only in the section that holds one."""
    if _first_character(state, start) != ">" or state.level:
        return False
    for index in reversed(range(len(state.tokens))):
        if state.tokens[index].type == "heading_open":
            is_in_quote = field_of(state.tokens[index + 1].content) == "quote"
            return is_in_quote and blockquote(state, start, end, silent)
    return False


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return _first_character(state, start) != "+" and list_block(state, start, end, silent)


def _first_character(state: StateBlock, line: int) -> str:
    start = state.bMarks[line] + state.tShift[line]
    return state.src[start : start + 1]


def _release(state: StateCore) -> None:
    """Undo the only escapes that ruledout writes."""
    for token in state.tokens:
        if token.type == "inline":
            token.content = markdown.released(token.content)


def _parser() -> MarkdownIt:
    parser = _TypedMarkdown("zero").enable(["heading", "list", "blockquote", "table", "fence", "code"])
    parser.enable(["newline", "backticks", "link"])
    parser.block.ruler.at("blockquote", _quote, {"alt": _INTERRUPTED})
    parser.block.ruler.at("list", _list, {"alt": _INTERRUPTED})
    parser.inline.ruler.push("bold", _bold)
    parser.core.ruler.after("block", "release", _release)
    return parser


PARSER = _parser()
