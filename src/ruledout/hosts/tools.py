"""The things that an agent's tools do, whatever a host calls them. Each fills in a tool's event."""

from __future__ import annotations

import os

from ruledout.hosts import edits
from ruledout.hosts.events import Event
from ruledout.hosts.payload import Json, absolute, text_in, texts_in

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def read(event: Event, *paths: str) -> Event:
    return event.but(reads=tuple(_located(event, path) for path in paths if path))


def search(
    event: Event, paths: list[str], pattern: str, globs: list[str], *, ignore_case: bool
) -> Event | None:
    if not pattern:
        return None
    pattern = f"(?i){pattern}" if ignore_case else pattern
    return read(event, *(paths or [event.cwd])).but(pattern=pattern, globs=tuple(globs))


def ripgrep(event: Event, arguments: Json, *, default_mode: str) -> Event | None:
    """The search tool that several hosts build on ripgrep. None when it prints only names or counts."""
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
    return edit(event, path, lambda _: text)


def delete(event: Event, path: str) -> Event:
    return edit(event, path, lambda _: None)


def replace(event: Event, path: str, old: str, new: str, *, everywhere: bool = False) -> Event:
    return edit(event, path, lambda text: edits.replaced(text, old, new, everywhere=everywhere))


def edit(event: Event, path: str, rewrite: Callable[[str | None], str | None]) -> Event:
    if not path:
        return event
    path = _located(event, path)
    change = edits.path_only(path) if event.kind == "after_tool" else edits.change(path, rewrite)
    return event.but(may_write=True, changes=(change,))


def patch(event: Event, text: str) -> Event:
    from ruledout.hosts.patches import changes_in

    return event.but(may_write=True, changes=changes_in(text, event.cwd))


def _located(event: Event, path: str) -> str:
    return absolute(os.path.expanduser(path) if path.startswith("~/") else path, event.cwd)
