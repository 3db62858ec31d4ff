"""Read the `*** Begin Patch` format of OpenAI's models, which Codex and Copilot apply."""

from __future__ import annotations

from ruledout.hosts import edits
from ruledout.hosts.edits import DOES_NOT_APPLY, UnknownResultError
from ruledout.hosts.payload import absolute
from ruledout.repo.change import Change
from ruledout.struct import Struct

_ADD, _UPDATE, _DELETE, _MOVE = "*** Add File", "*** Update File", "*** Delete File", "*** Move to"
_END_OF_FILE, _END_OF_PATCH = "*** End of File", "*** End Patch"


class _Section(Struct):
    action: str
    path: str
    destination: str
    lines: list[str]


class _Hunk(Struct):
    anchor: str = ""
    """A line that comes before the hunk, such as the head of its function."""
    old: list[str]
    new: list[str]
    ends_file: bool = False


def changes_in(patch: str, folder: str) -> tuple[Change, ...]:
    """Return one change per file, however many sections it has."""
    changes: dict[str, Change] = {}
    for section in _sections(edits.plain(patch), folder):
        earlier = changes.pop(section.path, None)
        try:
            change = _applied(section, earlier or _as_on_disk(section.path))
        except UnknownResultError as error:
            change = _as_far_as_known(section, earlier or edits.path_only(section.path), error)
        if section.destination != section.path:
            change = change.but(path=section.destination, moved_from=change.moved_from or section.path)
        changes[change.path] = change
    return tuple(changes.values())


def _applied(section: _Section, so_far: Change) -> Change:
    if so_far.unreadable:
        raise UnknownResultError(so_far.unreadable)
    return so_far.but(after=edits.within_limit(_result(section, so_far.after)))


def _as_far_as_known(section: _Section, so_far: Change, error: UnknownResultError) -> Change:
    taken_out = (so_far.before or "") + _lines_marked("-", section)
    put_in = None
    if section.action != _DELETE:
        put_in = (so_far.after or "") + _lines_marked("+", section)
    return edits.unreadable(section.path, error, taken_out, put_in).but(moved_from=so_far.moved_from)


def _lines_marked(mark: str, section: _Section) -> str:
    return "".join(f"{line[1:]}\n" for line in section.lines if line.startswith(mark))


def _as_on_disk(path: str) -> Change:
    text = edits.text_on_disk(path)
    return Change(path=path, before=text, after=text)


def _sections(patch: str, folder: str) -> list[_Section]:
    sections: list[_Section] = []
    for line in patch.rstrip().split("\n"):
        # Within an update, an indented marker is a line of the file, such as a test that holds a patch.
        is_in_an_update = bool(sections) and sections[-1].action == _UPDATE
        marker = line.rstrip() if is_in_an_update else line.strip()
        if marker == _END_OF_PATCH:
            break
        action, _, name = marker.partition(": ")
        if action in (_ADD, _UPDATE, _DELETE) and name:
            path = absolute(name.strip(), folder)
            sections.append(_Section(action=action, path=path, destination=path, lines=[]))
        elif sections and action == _MOVE and name:
            sections[-1].destination = absolute(name.strip(), folder)
        elif sections:
            sections[-1].lines.append(line)
    return sections


def _result(section: _Section, text: str | None) -> str | None:
    if section.action == _ADD:
        return _lines_marked("+", section)
    if section.action == _DELETE:
        return None
    if text is None:
        raise UnknownResultError(DOES_NOT_APPLY)
    return _patched(text, _hunks(section.lines))


def _hunks(lines: list[str]) -> list[_Hunk]:
    hunks = [_Hunk(old=[], new=[])]
    for line in lines:
        if line.startswith("@@"):
            hunks.append(_Hunk(anchor=line[2:].removeprefix(" "), old=[], new=[]))
        elif line.rstrip() == _END_OF_FILE:
            hunks[-1].ends_file = True
        elif line[:1] in ("", " ", "-", "+"):
            if line[:1] != "+":
                hunks[-1].old.append(line[1:])
            if line[:1] != "-":
                hunks[-1].new.append(line[1:])
        else:
            raise UnknownResultError(DOES_NOT_APPLY)
    for hunk in hunks:
        while _ends_in_a_spare_blank(hunk):
            del hunk.old[-1], hunk.new[-1]
    return hunks


def _ends_in_a_spare_blank(hunk: _Hunk) -> bool:
    """Tell a blank line that a model left after a hunk, which the file may lack, from one that places it."""
    is_only_context = len(hunk.old) == 1 and len(hunk.new) > 1
    return hunk.old[-1:] == hunk.new[-1:] == [""] and not is_only_context


def _patched(text: str, hunks: list[_Hunk]) -> str:
    # With a line end on both sides of every line, a run of whole lines is a plain substring.
    text = "\n" + text
    if not text.endswith("\n"):
        text += "\n"
    position = 0
    for hunk in hunks:
        if hunk.anchor.strip():
            _, position = _find(text, [hunk.anchor], position)
        if not hunk.old:
            text += "".join(f"{line}\n" for line in hunk.new)
            continue
        if hunk.ends_file:
            position = len(text.rsplit("\n", len(hunk.old) + 1)[0])
        begin, end = _find(text, hunk.old, position)
        head = "\n".join([text[:begin], *hunk.new])
        text, position = head + text[end:], len(head)
    return text[1:]


def _find(text: str, lines: list[str], start: int) -> tuple[int, int]:
    """Return the offsets of the line ends before and after these lines."""
    wanted = "\n".join(["", *lines, ""])
    for origin in (start, 0):  # Copilot takes hunks in any order
        if span := edits.find(text, wanted, origin):
            return span[0], text.rindex("\n", *span)
    raise UnknownResultError(DOES_NOT_APPLY)
