"""Turn the structure of an MDX, AsciiDoc or reStructuredText ADR into Markdown, for the one ADR reader."""

import re

_ASCIIDOC_CHANGES = (
    (r"^(?:-{4,}|\.{4,}|/{4,})$", "```"),  # listings, literals and comment blocks
    (r"^(?://.*|\[[^\[\]\n]*\]|\[\[.*|[=*_]{4,}|\|=+|\+)$", ""),  # comments, attributes, delimiters
    (r"^:([\w-]+): ", r"- \1: "),
    (r"^\. ", "1. "),
    (r"^(?:\*{2,5}|\.{2,5}) ", "  - "),
    (r"(?<![\w*])\*(\w[^*\n]{0,200})\*(?![\w*])", r"**\1**"),
    (r"(?:link:|xref:|(?=https?://))([^\s\[\]]{1,200})\[([^\[\]\n]{0,200})\]", r"[\2](\1)"),
)
_RST_RULE = re.compile(r"([-=~^\"'#*+`])\1{2,}")


def as_markdown(text: str, file: str) -> str:
    """Return the text with Markdown's headings, lists and code fences. The file's ending tells its markup."""
    ending = file.lower().rpartition(".")[2]
    if ending == "mdx":
        return re.sub(r"(?m)^(?:import|export) .*|^[ \t]*</?[A-Z][^<>\n]*>$|^\{/\*.*\*/\}$", "", text)
    if ending in ("adoc", "asciidoc"):
        return _from_asciidoc(text)
    if ending == "rst":
        return _from_rst(text)
    return text


def _from_asciidoc(text: str) -> str:
    text = re.sub(r"(?m)^={1,6}(?= )", lambda marks: "#" * len(marks[0]), text)
    for pattern, replacement in _ASCIIDOC_CHANGES:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def _from_rst(text: str) -> str:
    """Convert reStructuredText, where each new style of underline opens a deeper level."""
    lines: list[str] = []
    styles: list[str] = []
    overline = ""
    is_in_directive = False
    for line in text.split("\n"):
        is_in_directive = line.startswith(".. ") or (is_in_directive and not line[:1].strip())
        if is_in_directive:
            lines.append("")
        elif not _RST_RULE.fullmatch(line.rstrip()):
            lines.append(re.sub(r"^:([\w -]+): ", r"- \1: ", line).replace("``", "`"))
        elif lines and lines[-1].strip():
            style = overline + line[0]
            if style not in styles:
                styles.append(style)
            level = min(styles.index(style) + 1, 6)
            lines[-1:] = [f"{'#' * level} {lines[-1].strip()}", ""]
            overline = ""
        else:
            overline = line[0]
    return "\n".join(lines)
