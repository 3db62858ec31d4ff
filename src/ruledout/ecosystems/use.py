"""A use of a package, and what each ecosystem's module must say about one."""

from __future__ import annotations

from ruledout.struct import Struct

MANIFEST = "manifest"
IMPORT = "import"
INSTALL = "install"
IMAGE = "image"
ACTION = "action"


class UnparsableError(ValueError):
    """The text is not, or not yet, valid in its format."""


class Use(Struct):
    ecosystem: str
    name: str
    """As written. An import has its whole path: `lodash/fp`, `org.joda.time.DateTime`."""
    kind: str
    line: int = 1
    text: str = ""
    """The line, or the command."""
    version: str = ""
    """The declared constraint."""
    is_standard: bool = False
    """It comes with the language."""
    is_global: bool = False
    """Installed for the machine, not for a project."""
    target: str = ""
    """The folder, project file or workspace that an install command names."""


class Names(Struct):
    """What a use answers to, normalized. Made only of words in its name, which the index relies on."""

    exact: set[str]
    loose: set[str]
    """Its family, owner or product: `prisma` for `@prisma/client`."""


def prefixes(name: str, separator: str) -> list[str]:
    """`a`, `a.b` and `a.b.c` for `a.b.c`."""
    parts = name.split(separator)[:12]
    return [separator.join(parts[: end + 1]) for end in range(len(parts))]


TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence
    from typing import Protocol

    from ruledout.ecosystems.source import Source
    from ruledout.repo.work_tree import WorkTree

    class Ecosystem(Protocol):
        def uses_in(self, source: Source) -> Iterable[Use]:
            """Raises ValueError for a text that cannot be parsed."""

        def installs(self, program: str, arguments: Sequence[str]) -> Iterable[Use]: ...

        def normalize(self, name: str) -> str:
            """The same text for all spellings of one name."""

        def names_of(self, use: Use) -> Names: ...

        def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
            """Whether the name, as used in the file at `path`, leads to the repository's own code."""
