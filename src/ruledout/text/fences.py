"""Find the fenced code blocks of a Markdown file, a prompt or a conversation.

This is on the hook's path, so it uses neither a Markdown parser nor a regular expression.
"""

from collections.abc import Iterator

_MARGIN = " \t>\ufeff"


def code_blocks(text: str) -> Iterator[tuple[int, int]]:
    """Yield where each block starts and ends, fences included. One that is never closed counts as prose."""
    if "```" not in text and "~~~" not in text:
        return
    fence, start, offset = "", 0, 0
    for line in text.split("\n"):
        if fence and _closes(line, fence):
            yield start, offset + len(line.removesuffix("\r"))
            fence = ""
        elif not fence and (fence := _opening_fence(line)):
            start = offset + line.index(fence)
        offset += len(line) + 1


def without_code(text: str, placeholder: str = "") -> str:
    """Return the text with the placeholder where each code block stood."""
    prose, position = [], 0
    for start, end in code_blocks(text):
        prose.append(text[position:start])
        position = end
    return placeholder.join([*prose, text[position:]])


def _opening_fence(line: str) -> str:
    """Return the fence that this line opens, if any. In a chat, backticks may also end a line of prose."""
    content = line.lstrip(_MARGIN)
    if content.startswith("~~~"):
        info = content.lstrip("~")
        return "" if "~~~" in info else content.removesuffix(info)
    before, backticks, rest = content.partition("```")
    info = rest.lstrip("`")
    names_only_a_language = not info.strip() or info.rstrip().isalnum()
    if "`" in info or (before and not names_only_a_language):
        return ""
    return backticks + rest.removesuffix(info)


def _closes(line: str, fence: str) -> bool:
    """Tell whether the line is the fence, or has it typed right after the last of the code."""
    content = line.lstrip(_MARGIN).rstrip()
    if not content.endswith(fence):
        return False
    code = content.rstrip(fence[0])
    is_only_shown = code in ("+", "-") or code.endswith(" ") or fence in code  # by a diff or a comment
    return not is_only_shown
