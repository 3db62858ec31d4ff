"""The things that an agent's tools do, whatever a host calls them. Each fills in a tool's event."""

from __future__ import annotations

import os

from ruledout.hosts import edits
from ruledout.hosts.events import AFTER_TOOL, PLAN, Event
from ruledout.hosts.payload import absolute

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def read(event: Event, *paths: str) -> Event:
    return event.but(reads=tuple(_located(event, path) for path in paths if path))


def search(event: Event, paths: list[str], pattern: str, *, ignore_case: bool) -> Event | None:
    if not pattern:
        return None
    return read(event, *(paths or [event.cwd])).but(pattern=f"(?i){pattern}" if ignore_case else pattern)


def run(event: Event, command: str, folder: str = "") -> Event:
    return event.but(command=command, cwd=_located(event, folder))


def propose(event: Event, plan: str) -> Event:
    return event.but(kind=PLAN, text=plan)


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
    change = edits.path_only(path) if event.kind == AFTER_TOOL else edits.change(path, rewrite)
    return event.but(changes=(change,))


def patch(event: Event, text: str) -> Event:
    from ruledout.hosts.patches import changes_in

    return event.but(changes=changes_in(text, event.cwd))


def _located(event: Event, path: str) -> str:
    return absolute(os.path.expanduser(path) if path.startswith("~/") else path, event.cwd)
