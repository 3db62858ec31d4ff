"""The pieces that an action is taken apart into. A kind of rule looks at one of them at a time."""

from __future__ import annotations

from functools import cached_property

from ruledout.once import DoesWorkOnce
from ruledout.struct import Literal, Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from ruledout.code.imports import Import
    from ruledout.code.regions import Regions
    from ruledout.ecosystems.source import Source
    from ruledout.repo.work_tree import WorkTree
    from ruledout.shell.command import Command


class Subject(DoesWorkOnce):
    path: str
    """From the root."""
    tree: WorkTree
    """The repository as it will be afterwards."""


class FileText(Struct, Subject):
    """A file as it is on one side of a change."""

    path: str
    tree: WorkTree
    text: str

    @cached_property
    def source(self) -> Source:
        from ruledout.ecosystems.source import Source

        return Source(self.path, self.text)

    @cached_property
    def regions(self) -> Regions:
        """Places in these are places in `source.text`."""
        from ruledout.code.regions import Regions

        return Regions(self.source)

    @cached_property
    def imports(self) -> list[Import]:
        from ruledout.code.imports import imports_in

        return imports_in(self.path, self.source.text)


class Run(Struct, Subject):
    """A program that a shell call would run."""

    path: str
    """The folder that it runs in."""
    tree: WorkTree
    command: Command
    folder: str = ""
    """The same as `path`, but absolute."""
    cwd: str = ""
    """Where the call starts. Absolute."""
    earlier: Sequence[Command] = ()
    """What the same call runs before it."""
    starts_on: str | None = None
    """The branch that an example supposes. None for the one that is checked out."""

    @cached_property
    def branch(self) -> str:
        """The branch that it would run on, or "" if that is not known."""
        from ruledout.shell.branches import branch_after

        return branch_after(self.earlier, self.folder, self.cwd, self.starts_on)


class Touch(Struct, Subject):
    """A file or folder that a tool or a command is about to write, remove or print."""

    path: str
    tree: WorkTree
    how: Literal["write", "remove", "read"]
    is_supposed: bool = False
    """It comes from an example, whose file is taken to be there or not, as the rule needs."""


class Message(Struct, Subject):
    """A commit's message or subject, a pull request's text, or a new branch's name."""

    path: str
    tree: WorkTree
    place: Literal["commit", "subject", "pull-request", "branch"]
    text: str
    label: str = ""
    """What to call it in a finding."""


class Work(Struct, Subject):
    """The paths that a whole turn or branch has changed, by whatever means. In a scanned tree, all are new."""

    path: str = ""
    tree: WorkTree
    of: Literal["turn", "branch", "tree"]
    created: Sequence[str] = ()
    edited: Sequence[str] = ()
    """Those that a commit had before."""
    removed: Sequence[str] = ()
    reworked: Sequence[str] = ()
    """Those that were there before, but not yet committed."""

    @property
    def paths(self) -> list[str]:
        return [*self.created, *self.edited, *self.removed, *self.reworked]
