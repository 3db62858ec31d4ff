"""Fill in a tool's event from what the tool does, whatever its host calls it."""

from __future__ import annotations

import os

from ruledout.hosts import edits
from ruledout.hosts.events import Event
from ruledout.hosts.payload import Json, NotUnderstoodError, absolute, text_in, texts_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_PATH_KEYS = {"path", "filepath", "file", "filename", "targetfile", "notebookpath", "files"}
_NEW_TEXT_KEYS = {
    "content",
    "contents",
    "text",
    "filetext",
    "code",
    "codeedit",
    "newstr",
    "newstring",
    "newtext",
}
_EDIT_KEYS = {"patch", "diff", "edits", "replacements"}
_EDITING_WORDS = ("edit", "patch", "replace")
_OUR_TOOLS = ("decisions_check", "decisions_record", "decisions_stale")
"""They write nothing but records, which the end of the turn does not judge."""


def read(event: Event, *paths: str) -> Event:
    return event.but(reads=tuple(_located(event, path) for path in paths if path))


def search(
    event: Event, paths: list[str], pattern: str, globs: list[str], *, ignore_case: bool
) -> Event | None:
    """Return the event of a search that prints the lines it finds."""
    if not pattern:
        return None
    pattern = f"(?i){pattern}" if ignore_case else pattern
    return read(event, *(paths or [event.cwd])).but(pattern=pattern, globs=tuple(globs))


def ripgrep(event: Event, arguments: Json, *, default_mode: str) -> Event | None:
    """Read the search tool that several hosts build on ripgrep. None when it prints only names or counts."""
    if (text_in(arguments, "output_mode") or default_mode) != "content":
        return None
    paths = texts_in(arguments, "paths") or texts_in(arguments, "path") or texts_in(arguments, "file_path")
    pattern, globs = text_in(arguments, "pattern"), texts_in(arguments, "glob")
    return search(event, paths, pattern, globs, ignore_case=arguments.get("-i") is True)


def run(event: Event, command: str, folder: str = "") -> Event:
    return event.but(may_write=True, command=command, cwd=_located(event, folder))


def propose(event: Event, plan: str) -> Event:
    return event.but(kind="plan", text=plan)


def write(event: Event, path: str, text: str) -> Event:
    return edit(event, path, lambda _: text, put_in=text)


def delete(event: Event, path: str) -> Event:
    return edit(event, path, lambda _: None, put_in=None)


def replace(event: Event, path: str, old: str, new: str, *, everywhere: bool = False) -> Event:
    def rewrite(text: str | None) -> str:
        return edits.replaced(text, old, new, everywhere=everywhere)

    return edit(event, path, rewrite, taken_out=old, put_in=new)


def insert(event: Event, path: str, after_line: object, new: str) -> Event:
    if not isinstance(after_line, int):
        raise NotUnderstoodError
    return edit(event, path, lambda text: edits.inserted(text, after_line, new), put_in=new)


def edit(
    event: Event,
    path: str,
    rewrite: Callable[[str | None], str | None],
    *,
    taken_out: str = "",
    put_in: str | None,
) -> Event:
    """Return the event of any edit. `taken_out` and `put_in` are all that is known if `rewrite` fails."""
    if not path:
        raise NotUnderstoodError
    path = _located(event, path)
    if event.kind == "after_tool":
        return event.but(may_write=True, changes=(edits.path_only(path),))
    try:
        change = edits.change(path, rewrite)
    except edits.UnknownResultError as error:
        change = edits.unreadable(path, error, taken_out, put_in)
    return event.but(may_write=True, changes=(change,))


def patch(event: Event, text: str) -> Event:
    from ruledout.hosts.patches import changes_in  # the hook's path: most calls are no patch

    changes = changes_in(text, event.cwd)
    if not changes and "*** Begin Patch" not in text:
        raise NotUnderstoodError
    return event.but(may_write=True, changes=changes)


def other(event: Event, tool: str, arguments: Json, *, is_mcp: bool) -> Event | None:
    """Return the event of a tool that we do not model. If it seems to edit files, we should have."""
    if is_mcp:
        return None if tool.endswith(_OUR_TOOLS) else event.but(may_write=True)
    if not tool or _seems_to_edit(tool, arguments):
        raise NotUnderstoodError
    return None


def _seems_to_edit(tool: str, arguments: Json) -> bool:
    name = tool.lower()
    keys = {key.lower().replace("_", "") for key in arguments}
    if keys & _EDIT_KEYS or any(word in name for word in _EDITING_WORDS):
        return True
    is_named_for_writing = any(word in name for word in ("write", "create", "insert", "save"))
    return bool(keys & _PATH_KEYS) and (is_named_for_writing or bool(keys & _NEW_TEXT_KEYS))


def _located(event: Event, path: str) -> str:
    if path.startswith(("~/", f"~{os.sep}")):
        path = os.path.expanduser(path)
    return absolute(path, event.cwd)
