"""Find the comments and strings of CSS and its dialects.

Pygments loses its place in these after nesting, a map or an apostrophe, and does not know Stylus.
"""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.code.regions import Region

ENDINGS = (".css", ".scss", ".sass", ".less", ".styl", ".stylus", ".pcss", ".postcss")
_TOKEN = (
    r"(?P<comment>/\*(?s:.*?)(?:\*/|\Z)|(?<!:)(?<!url\()//.*)"
    r"""|(?P<string>"(?>(?:[^"\\\n]++|\\(?s:.))*)"?|'(?>(?:[^'\\\n]++|\\(?s:.))*)'?|(?<=url\()[^\s"')$@]+)"""
)
_INTERPOLATION = r"[#@]\{[^{}]*\}"


def regions_in(text: str, spans: list[tuple[int, int]]) -> tuple[list[int], list[Region]]:
    """Return where each region of these parts of a text starts, and the regions."""
    starts: list[int] = [0]
    regions: list[Region] = ["code"]
    for token in (found for span in spans for found in re.compile(_TOKEN).finditer(text, *span)):
        starts.append(token.start())
        regions.append("comment" if token["comment"] else "string")
        for code in re.finditer(_INTERPOLATION, token["string"] or ""):
            starts += (token.start() + code.start(), token.start() + code.end())
            regions += ("code", "string")
        starts.append(token.end())
        regions.append("code")
    return starts, regions
