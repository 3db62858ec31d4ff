"""What the plainest `sed -i` scripts would make of a file: one substitution, insertion or appended line."""

from __future__ import annotations

import re

from ruledout.repo.files import MAX_FILE_BYTES
from ruledout.shell.parser import unescape
from ruledout.shell.regexes import compiled, from_basic_syntax

# Together: [LINE or /WHERE/] and then `i TEXT`, `a TEXT` or `s/OLD/NEW/[g]`. Group 5 is the delimiter.
_ADDRESS = r"(?:(\d{1,9}|\$)|/((?:[^/\\]|\\.)+)/)? *"
_ADDITION = r"([ia])(?:\\\n?| +)(.+)"
_SUBSTITUTION = r"s([/|#])((?:(?!\5)[^\\]|\\.)+)\5((?:(?!\5)[^\\]|\\.)*)\5(g?)"


def edited(text: str, script: str, *, is_extended: bool) -> str | None:
    """None for any other script."""
    found = re.fullmatch(f"{_ADDRESS}(?:{_ADDITION}|{_SUBSTITUTION})", script)
    if found is None:
        return None
    number, where, verb, added, _, old, new, everywhere = found.groups("")
    selector, wanted = (compiled(each if is_extended else from_basic_syntax(each)) for each in (where, old))
    lines = text.removesuffix("\n").split("\n")
    if selector is None or wanted is None or len(lines) * len(script) > 10 * MAX_FILE_BYTES:
        return None
    for position, line in enumerate(lines, 1):
        if number not in ("", str(position), "$" * (position == len(lines))) or not selector.search(line):
            continue
        if verb:
            lines[position - 1] = (
                f"{unescape(added)}\n{line}" if verb == "i" else f"{line}\n{unescape(added)}"
            )
        else:
            lines[position - 1] = wanted.sub(lambda match: _filled(new, match), line, count=not everywhere)
    return "\n".join(lines) + "\n"


def _filled(replacement: str, match: re.Match[str]) -> str:
    meanings = {"&": match[0], "\\n": "\n", "\\t": "\t"}
    meanings |= {f"\\{number}": group for number, group in enumerate(match.groups(""), 1)}
    return re.sub(r"\\.|&", lambda sign: meanings.get(sign[0], sign[0][1:]), replacement)
