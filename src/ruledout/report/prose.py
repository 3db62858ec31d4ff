"""A record's Markdown as HTML that runs nothing and loads nothing."""

import posixpath
import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from ruledout.records.record import Record
from ruledout.text.plain import clip, one_line

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_TOP_HEADING = 3  # the page has the h1, and the record's title is an h2
_SUMMARY_BYTES = 240


def is_web_address(text: str) -> bool:
    return re.fullmatch(r"https?://\S+", text, re.IGNORECASE) is not None


def anchor(address_in_page: str) -> str:
    return "#" + quote(address_in_page, safe="")


def prose(record: Record, address_by_file: Mapping[str, str]) -> Markup:
    """Render a record's body, with its headings set below those of the page."""
    tokens = _MARKDOWN.parse(record.body)
    if tokens and tokens[0].tag == "h1" and record.title in tokens[1].content:
        del tokens[:3]
    for token in tokens:
        token.attrs.pop("style", None)  # a table's alignment, which the page's policy would refuse
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(max(int(token.tag[1]) + 1, _TOP_HEADING), 6)}"
        if token.children:
            token.children = _with_safe_links(token.children, record, address_by_file)
    return Markup(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _with_safe_links(tokens: list[Token], record: Record, address_by_file: Mapping[str, str]) -> list[Token]:
    """Turn each image into its description, and keep only the links to the web or to another record."""
    kept = []
    target = None
    for token in tokens:
        if token.type == "link_open":
            target = _target(str(token.attrs["href"]), record, address_by_file)
            token.attrs["href"] = target or ""
        if token.type == "image":
            kept.append(Token("text", "", 0, content=f"[{token.content or token.attrs['src']}]"))
        elif target or token.tag != "a":
            kept.append(token)
    return kept


def _target(address: str, record: Record, address_by_file: Mapping[str, str]) -> str | None:
    if is_web_address(address):
        return address
    path = posixpath.join(posixpath.dirname(record.file), unquote(address.partition("#")[0]))
    address_in_page = address_by_file.get(posixpath.normpath(path).lstrip("/"))
    return address_in_page and anchor(address_in_page)


def summary(markdown: str) -> str:
    """Return the start of some Markdown as one line of plain text, for a list."""
    pieces = []
    for block in _MARKDOWN.parse(markdown):
        for token in block.children or ():
            pieces.append(" " if "break" in token.type else token.content)
        pieces.append(" ")
    return clip(one_line("".join(pieces)), _SUMMARY_BYTES)
