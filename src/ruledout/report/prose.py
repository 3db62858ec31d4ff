"""A record's text as HTML that runs nothing and loads nothing."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup, escape

from ruledout.locales.translation import tr
from ruledout.records.adr.markup import as_markdown
from ruledout.records.record import Record
from ruledout.report import github_markdown, typed_markdown
from ruledout.report.links import Links
from ruledout.text.plain import clip, one_line

_TOP_HEADING = 3  # the page has the h1, and the record's title is an h2
_SUMMARY_BYTES = 240
_BARE_ADDRESS = re.compile(r"""(?i)\b(https?://[^\s<>"]*[^\s<>"'.,;:!?)\]*])""")


def prose(record: Record, links: Links) -> Markup:
    """Render a record's body, with its headings set below those of the page."""
    parser = _parser_for(record)
    tokens = parser.parse(as_markdown(record.body, record.file) if record.origin == "adr" else record.body)
    first = next((index for index, token in enumerate(tokens) if token.type == "heading_open"), None)
    if first is not None and tokens[first].tag == "h1" and _repeats_the_title(tokens[first + 1], record):
        del tokens[first : first + 3]
    for token in tokens:
        token.attrs.pop("style", None)  # a table's alignment, which the page's policy would refuse
        if token.children:
            token.children = list(_with_safe_links(token.children, record, links))
        for each in (token, *(token.children or ())):
            if re.fullmatch(r"h\d", each.tag):
                each.tag = f"h{min(max(int(each.tag[1]) + 1, _TOP_HEADING), 6)}"
    return Markup(parser.renderer.render(tokens, parser.options, {}))


def summary(text: str, record: Record) -> str:
    """Return the start of a part of the record as one line of plain text, for a list."""
    parser = _parser_for(record)
    blocks = (
        parser.parse(text) if record.origin == "adr" else parser.parseInline(text)
    )  # which keeps a `#` or `-`
    return clip(one_line(" ".join(map(_text_of, blocks))), _SUMMARY_BYTES)


def with_code(text: str) -> Markup:
    """Set what stands between backticks as code, and leave all else as it is."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _repeats_the_title(heading: Token, record: Record) -> bool:
    return record.title in heading.content or record.title.replace("`", "") in _text_of(heading)


def _parser_for(record: Record) -> MarkdownIt:
    return github_markdown.PARSER if record.origin == "adr" else typed_markdown.PARSER


def _text_of(block: Token) -> str:
    if block.children is None:
        return block.content  # of a block of code
    return "".join(" " if "break" in token.type else token.content for token in block.children)


def _with_safe_links(tokens: list[Token], record: Record, links: Links) -> Iterator[Token]:
    """Turn each image into its description, and keep only the links to the web or to another record."""
    address = target = None
    for token in tokens:
        if token.type == "image":
            yield _text(f"[{token.content or token.attrs['src']}]")
        elif token.type == "text" and not target:
            yield from _with_bare_addresses_linked(token.content)
        elif token.tag != "a":
            yield token
        elif token.nesting == 1:
            address = str(token.attrs["href"])
            if target := links.target(address, record):
                yield Token("link_open", "a", 1, attrs={"href": target})
        else:
            if address and links.is_to_a_missing_record(address, record):
                yield _text(f" ({tr('no such record')}: {unquote(address)})")
            elif address and not target and record.origin != "adr":
                yield _text(f" ({unquote(address)})")
            elif target or not address:
                yield token
            address = target = None


def _with_bare_addresses_linked(text: str) -> Iterator[Token]:
    for number, piece in enumerate(_BARE_ADDRESS.split(text)):
        if number % 2:
            yield from (
                Token("link_open", "a", 1, attrs={"href": piece}),
                _text(piece),
                Token("link_close", "a", -1),
            )
        else:
            yield _text(piece)


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)
