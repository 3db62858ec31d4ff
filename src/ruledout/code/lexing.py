"""Find a file's comments and strings with Pygments."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from pygments.lexer import Lexer
from pygments.lexers import find_lexer_class_by_name, find_lexer_class_for_filename
from pygments.token import Comment, Error, Literal, Other, String, Text, _TokenType, is_token_subtype

if TYPE_CHECKING:
    from ruledout.code.regions import Region

# Endings for which Pygments has no lexer, or several -> the one to use, or one with the same comments.
_LEXERS = {
    **dict.fromkeys(
        ("html", "htm", "jinja", "jinja2", "j2", "njk", "liquid", "gohtml", "php"), "html+django"
    ),
    **dict.fromkeys(("erb", "eex", "heex", "ejs"), "rhtml"),
    **dict.fromkeys(("vue", "svelte", "astro"), "html"),
    **dict.fromkeys(("hbs", "mustache"), "html+handlebars"),
    **dict.fromkeys(("jsonc", "json5", "prisma", "bicep", "cue", "kdl"), "javascript"),
    "tfvars": "terraform",
    "env": "bash",
    "twig": "html+twig",
    "sql": "sql",
    "m": "objective-c",
    "pl": "perl",
    "r": "splus",
    "v": "verilog",
}
_LINE_COMMENT = re.compile(r"(?<!\S)(#|//|--) .*")


def regions_in(path: str, text: str) -> tuple[list[int], list[Region]]:
    """Return where each region starts, and the regions. A file in no known language is all code."""
    lexer = _lexer_for(path.rpartition("/")[2])
    starts: list[int] = [0]
    regions: list[Region] = ["code"]
    if lexer is None:
        return starts, regions
    is_markup = any(word in lexer.name for word in ("HTML", "XML"))
    offset = comment_ends = 0
    for token, piece in lexer.get_tokens(text):
        if offset >= comment_ends and (marked := _comment_missed(lexer, token, text, offset)):
            starts += (offset, marked.end())
            regions += ("comment", "code")
            comment_ends = marked.end()
        if offset < comment_ends:
            offset += len(piece)
            continue
        starts.append(offset)
        regions.append(_region_of(token, is_markup=is_markup))
        offset += len(piece)
        if piece.endswith("\n") and is_token_subtype(
            token, Comment.Single
        ):  # a line's end is no part of its comment
            starts.append(offset - 1)
            regions.append("code")
    return starts, regions


def _comment_missed(lexer: Lexer, token: _TokenType, text: str, offset: int) -> re.Match[str] | None:
    """Find a comment's mark where the lexer has lost its place, or between a Dockerfile's continued lines."""
    if token is not Error and lexer.name != "Docker":
        return None
    is_alone = not text[text.rfind("\n", 0, offset) + 1 : offset].strip() if lexer.name == "Docker" else True
    is_plain = is_alone and not is_token_subtype(token, Comment)
    return _LINE_COMMENT.match(text, offset) if is_plain else None


def _lexer_for(name: str) -> Lexer | None:
    chosen = _LEXERS.get(name.rpartition(".")[2].lower())
    found = find_lexer_class_by_name(chosen) if chosen else find_lexer_class_for_filename(name)
    return found(stripnl=False) if found else None


def _region_of(token: _TokenType, *, is_markup: bool) -> Region:
    if (
        is_token_subtype(token, Comment)
        and not is_token_subtype(token, Comment.Preproc)
        and not is_token_subtype(token, Comment.PreprocFile)
    ):
        return "comment"
    if (
        is_token_subtype(token, String)
        and not is_token_subtype(token, String.Interpol)
        and not is_token_subtype(token, String.Symbol)
    ):
        return "string"
    if is_token_subtype(token, Literal.Scalar):
        return "scalar"
    return "prose" if is_markup and token in (Text, Other) else "code"
