"""Parse an ADR as GitHub shows it: with its alerts, its task lists and its harmless HTML."""

import re
from collections.abc import Iterator
from html import unescape

from markdown_it import MarkdownIt
from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from ruledout.locales.translation import phrase, tr

# None of these encloses a record's text in the page, so a stray end tag closes nothing of ours.
_KEPT_TAGS = frozenset(
    "b i em strong code kbd samp tt sub sup s del ins mark small span p div pre blockquote details summary "
    "ul ol li dl dt dd table thead tbody tfoot tr th td h1 h2 h3 h4 h5 h6 a".split()
)
_COMMENT_OR_TAG = re.compile(rf"(<!--.*?(?:-->|\Z)|{open_tag}|{close_tag})", re.DOTALL)
_ALERTS = {
    "[!NOTE]": phrase("Note"),
    "[!TIP]": phrase("Tip"),
    "[!IMPORTANT]": phrase("Important"),
    "[!WARNING]": phrase("Warning"),
    "[!CAUTION]": phrase("Caution"),
}
_BOXES = {"[ ] ": "☐ ", "[x] ": "☑ ", "[X] ": "☑ "}


def _alerts_and_tasks(state: StateCore) -> None:
    tokens = state.tokens
    for holder, paragraph, text in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if paragraph.type != "paragraph_open":
            continue
        first_line, _, rest = text.content.partition("\n")
        if holder.type == "blockquote_open" and (label := _ALERTS.get(first_line.strip().upper())):
            holder.attrs["class"] = "alert"
            text.content = f"**{tr(label)}**  \n{rest}".rstrip()
        elif holder.type == "list_item_open" and (box := _BOXES.get(text.content[:4])):
            text.content = box + text.content[4:]


def _without_raw_html(state: StateCore) -> None:
    """Make tokens of the HTML, so that none of it reaches the page as it was written."""
    opened: list[str] = []
    blocks = []
    for block in state.tokens:
        if block.type == "html_block":
            block.type, block.children = "inline", [Token("html_inline", "", 0, content=block.content)]
        if block.children:
            block.children = [token for child in block.children for token in _tokens_of(child, opened)]
        blocks.append(block)
    # A table or a bold word that is left open would run on into the next record.
    closing = [Token("tag_close", tag, -1) for tag in reversed(opened) if tag != "p"]
    state.tokens = [*blocks, Token("inline", "", 0, children=closing)]


def _tokens_of(token: Token, opened: list[str]) -> Iterator[Token]:
    if token.type != "html_inline":
        yield token
        return
    for number, piece in enumerate(_COMMENT_OR_TAG.split(token.content)):
        if number % 2 == 0:
            yield Token("text", "", 0, content=unescape(piece))
        elif not piece.startswith("<!--"):
            yield _token_of_tag(piece, opened)


def _token_of_tag(written: str, opened: list[str]) -> Token:
    """Drop the tag's attributes. One that we do not know stays text, as `<name>` was most likely meant."""
    name = re.findall(r"[\w-]+", written)[0].lower()
    if name in ("br", "hr"):
        return Token("hardbreak", "br", 0)
    if name == "img":
        source = _attribute(written, "src")
        return Token("image", "img", 0, attrs={"src": source}, content=_attribute(written, "alt"))
    if name not in _KEPT_TAGS:
        return Token("text", "", 0, content=written)
    if written.startswith("</"):
        return Token("tag_close", name, -1)
    opened.append(name)
    return Token("tag_open", name, 1, attrs={"href": _attribute(written, "href")} if name == "a" else {})


def _attribute(tag: str, name: str) -> str:
    found = re.search(rf"""(?i)\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", tag)
    return unescape("".join(found.groups(""))) if found else ""


def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    parser.core.ruler.after("block", "alerts_and_tasks", _alerts_and_tasks)
    parser.core.ruler.push("without_raw_html", _without_raw_html)
    return parser


PARSER = _parser()
