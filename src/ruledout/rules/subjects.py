"""The pieces that an action is taken apart into. A kind of rule looks at one of them at a time."""

from __future__ import annotations

from functools import cached_property

from ruledout.struct import Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Hashable
    from typing import Any, TypeVar

    from ruledout.ecosystems.source import Source
    from ruledout.repo.work_tree import WorkTree
    from ruledout.shell.command import Command

    Result = TypeVar("Result")


class Subject:
    path: str
    """From the root."""
    tree: WorkTree
    """The repository as it will be afterwards."""

    def once(self, key: Hashable, work: Callable[[], Result]) -> Result:
        """Do some work on this subject once, however many rules ask for it."""
        if key not in self._results:
            self._results[key] = work()
        result: Result = self._results[key]
        return result

    @cached_property
    def _results(self) -> dict[Hashable, Any]:
        return {}


class FileText(Struct, Subject):
    """A file as it is on one side of a change."""

    path: str
    tree: WorkTree
    text: str

    @cached_property
    def source(self) -> Source:
        from ruledout.ecosystems.source import Source

        return Source(self.path, self.text)


class Run(Struct, Subject):
    """A program that a shell call would run."""

    path: str
    """The folder that it runs in."""
    tree: WorkTree
    command: Command
