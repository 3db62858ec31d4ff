"""Work out what the plainest `sed -i` scripts make of a file: one substitution, insertion or appended line."""

from __future__ import annotations

import re

from ruledout.errors import UnjudgedError
from ruledout.repo.files import MAX_FILE_BYTES
from ruledout.shell.output import unescape
from ruledout.shell.regexes import in_python
from ruledout.text.foreign_regex import ForeignRegex

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ruledout.text.foreign_regex import Match

# Together: [LINE or /WHERE/] and then `i TEXT`, `a TEXT` or `s/OLD/NEW/[g]`. Group 5 is the delimiter.
_ADDRESS = r"(?:(\d{1,9}|\$)|/((?:[^/\\]|\\.)+)/)? *"
_ADDITION = r"([ia])(?:\\\n?| +)(.+)"
_SUBSTITUTION = r"s([/|#])((?:(?!\5)[^\\]|\\.)+)\5((?:(?!\5)[^\\]|\\.)*)\5(g?)"


def edited(text: str, script: str, *, is_extended: bool) -> str | None:
    """Return the new text, or None for any other script. The end of the turn sees what that one wrote."""
    found = re.fullmatch(f"{_ADDRESS}(?:{_ADDITION}|{_SUBSTITUTION})", script)
    lines = text.removesuffix("\n").split("\n")
    if found is None or len(lines) * len(script) > 10 * MAX_FILE_BYTES:
        return None
    number, where, verb, added, _, old, new, everywhere = found.groups("")
    try:
        selector, wanted = (ForeignRegex(in_python(each, is_extended=is_extended)) for each in (where, old))
        for index, line in enumerate(lines):
            if not _address_matches(number, index + 1, last=len(lines)) or (
                where and not selector.matches(line)
            ):
                continue
            if verb == "i":
                lines[index] = f"{unescape(added)}\n{line}"
            elif verb == "a":
                lines[index] = f"{line}\n{unescape(added)}"
            else:
                matches = wanted.matches(line)
                lines[index] = _substituted(line, matches if everywhere else matches[:1], new)
    except (ValueError, UnjudgedError):
        return None
    return "\n".join(lines) + "\n"


def _address_matches(number: str, position: int, *, last: int) -> bool:
    if number == "$":
        return position == last
    return not number or int(number) == position


def _substituted(line: str, matches: list[Match], replacement: str) -> str:
    for match in reversed(matches):
        line = line[: match.start()] + _filled(replacement, match) + line[match.end() :]
    return line


def _filled(replacement: str, match: Match) -> str:
    meanings = {"&": match[0], "\\n": "\n", "\\t": "\t"}
    meanings |= {f"\\{number}": group for number, group in enumerate(match.groups(""), 1)}
    return re.sub(r"\\.|&", lambda sign: meanings.get(sign[0], sign[0][1:]), replacement)
