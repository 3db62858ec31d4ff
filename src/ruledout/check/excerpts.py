"""Write a branch's diff in numbered lines, and split it into parts that a model can take."""

import difflib
import re
from collections.abc import Iterable, Iterator

from ruledout.check.result import Line
from ruledout.repo.change import Change
from ruledout.struct import Struct
from ruledout.text.plain import clip, one_line, size

_PART_BYTES = 40_000
_LINE_BYTES = 2_000
# Made by machines, or made of secrets.
_NEVER_SENT = (
    r"(?:\.lock|\.lockfile|[.-]lock\.(?:json|yaml)|go\.sum|\.min\.(?:js|css)|\.map|\.pem|\.key)$"
    r"|(?:^|/)\.env(?:\.[^/]*)?$"
)


class Excerpt(Struct):
    text: str
    paths: set[str]
    changed: dict[tuple[str, int], Line]
    """By path and number. An added line hides a removed one of the same number."""


def excerpts(changes: Iterable[Change]) -> Iterator[Excerpt]:
    part, used = _empty(), 0
    for change in _sendable(changes):
        for mark, line in _diff(change):
            row = f"{mark}{line.line or ''}: {clip(line.text, _LINE_BYTES)}\n" if mark else "...\n"
            if used + size(row) > _PART_BYTES:
                yield part
                part, used = _empty(), 0
            if change.path not in part.paths:
                moved = f" (moved from {change.moved_from})" if change.moved_from else ""
                row = f"\nFile: {one_line(change.path + moved)}\n{row}"
                part.paths |= {change.path, change.moved_from or change.path}
            part.text += row
            used += size(row)
            if mark == "+" or (mark == "-" and (line.path, line.line) not in part.changed):
                part.changed[line.path, line.line] = line
    if used:
        yield part


def _sendable(changes: Iterable[Change]) -> Iterator[Change]:
    for listed in changes:
        if not re.search(_NEVER_SENT, listed.path):
            change = listed.loaded()
            if (change.before or change.after) and not change.unreadable:
                yield change


def _empty() -> Excerpt:
    return Excerpt(text="", paths=set(), changed={})


def _diff(change: Change) -> Iterator[tuple[str, Line]]:
    """Give each line with `+`, `-` or a space; with no mark for the gap before a hunk."""
    old, new = _lines(change.before), _lines(change.after)
    if old == new and change.moved_from:
        yield "+", Line(path=change.path, line=1, text=new[0] if new else "")
    for hunk in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes():
        yield "", Line(path=change.path, line=0, text="")
        for kind, old_start, old_end, new_start, new_end in hunk:
            if kind != "equal":
                for index in range(old_start, old_end):
                    yield "-", Line(path=change.path, line=index + 1, text=old[index], is_removed=True)
            mark = " " if kind == "equal" else "+"
            for index in range(new_start, new_end):
                yield mark, Line(path=change.path, line=index + 1, text=new[index])


def _lines(text: str | None) -> list[str]:
    return text.replace("\r\n", "\n").removesuffix("\n").split("\n") if text else []
