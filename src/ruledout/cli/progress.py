"""Show on a terminal what a slow command is doing. The line is erased once there is something else to say."""

import os
import sys
import threading
import time
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

import click

from ruledout.locales.translation import tr

if TYPE_CHECKING:
    from rich.progress import Progress

Item = TypeVar("Item")

_QUIET_SECONDS = 1.0
_REDRAW_SECONDS = 0.1


class Step:
    """One thing that a command is doing, and how far along it is."""

    def __init__(self, label: str, total: int | None) -> None:
        self.label, self.total, self.done = label, total, 0

    def advance(self) -> None:
        self.done += 1


class _Line:
    """The innermost step, on standard error. A thread draws it, since the command may be waiting for git."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self._lock = threading.Lock()
        self._bar: Progress | None = None
        self._last_output = time.monotonic()
        self._thread = threading.Thread(target=self._keep_drawing, daemon=True)

    @contextmanager
    def showing(self, step: Step) -> Iterator[None]:
        with self._lock:
            depth = len(self.steps)
            self.steps.append(step)
        if self._thread.ident is None:
            self._start()
        try:
            yield
        finally:
            with self._lock:
                del self.steps[depth:]  # with that of any loop that an error left unfinished
                if not self.steps:
                    self._erase()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        with self._lock:
            self._erase()
            yield
            self._last_output = time.monotonic()

    def _start(self) -> None:
        if (
            sys.platform != "win32"
        ):  # a child that is forked while rich loads would wait for that import for ever
            release = self._lock.release
            os.register_at_fork(before=self._lock.acquire, after_in_parent=release, after_in_child=release)
        self._thread.start()

    def _keep_drawing(self) -> None:
        while True:
            time.sleep(_REDRAW_SECONDS)
            with self._lock:
                if self.steps and time.monotonic() > self._last_output + _QUIET_SECONDS:
                    self._draw(self.steps[-1])

    def _draw(self, step: Step) -> None:
        if self._bar is None:
            self._bar = _new_bar()
        (task,) = self._bar.tasks
        task.description, task.completed, task.total = step.label, step.done, step.total
        self._bar.start()
        self._bar.refresh()

    def _erase(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar = None


_LINE = _Line()
hidden = _LINE.hidden
"""Keeps the line off the screen while something is printed."""


@contextmanager
def waiting(label: str, total: int | None = None) -> Iterator[Step]:
    """Show a `phrase` if this block, or the function that it decorates, stays silent for a second.

    It must ask the user nothing, and print only through `common`.
    """
    if not _is_watched():
        yield Step(label, total)
        return
    step = Step(tr(label), total)
    with _LINE.showing(step):
        yield step


def counted(items: Iterable[Item], total: int | None = None, label: str = "") -> Iterator[Item]:
    """Pass the items on, and show how far along they are. This is for use inside `waiting`."""
    if not _LINE.steps:
        yield from items
        return
    step = Step(label or _LINE.steps[-1].label, len(items) if isinstance(items, Sized) else total)
    with _LINE.showing(step):
        for item in items:
            yield item
            step.advance()


def awaited(items: Iterator[Item], label: str) -> Iterator[Item]:
    """Pass the items on, `waiting` only for each to come. So the loop that takes them may ask the user."""
    while True:
        with waiting(label):
            following = list(islice(items, 1))
        if not following:
            return
        yield from following


def _is_watched() -> bool:
    """Return whether a person waits at a terminal, and has asked for neither JSON nor quiet."""
    context = click.get_current_context(silent=True)
    if context is None or not sys.stderr.isatty():
        return False
    given = context.params
    return not (given.get("as_json") or given.get("form") == "json" or given.get("quiet"))


def _new_bar() -> "Progress":
    from rich.console import Console  # rich is heavy, and only a slow command on a terminal needs it
    from rich.progress import BarColumn, Progress, SpinnerColumn, TaskProgressColumn, TextColumn

    console = Console(stderr=True)
    bar = Progress(
        SpinnerColumn(),
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn("{task.completed:,}/{task.total:,}"),
        console=console,
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not console.is_interactive,
    )
    bar.add_task("", total=None)
    return bar
