"""The protocol that every ecosystem follows: what its files and commands use, and how it names things."""

from __future__ import annotations

from ruledout.ecosystems.use import Names, Use

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from ruledout.ecosystems.source import Source, Sources
    from ruledout.repo.work_tree import WorkTree


class Ecosystem:
    """An ecosystem. Its module defines one subclass, and an instance of it named `ECOSYSTEM`.

    Only `uses_in` has to be written. The rest have answers that suit the simplest case.
    """

    catalogs: tuple[str, ...] = ()
    """The files, at or above a manifest, that may hold the entry which a use's `from_catalog` names."""
    shared_endings: tuple[str, ...] = ()
    """How the names end of manifests that still apply where a nearer manifest of another name exists."""
    runtime_names: tuple[str, ...] = ()
    """What people call the language or its runtime, in lower case."""
    runtime_files: tuple[str, ...] = ()
    """The files that hold nothing but the runtime's version."""

    def uses_in(self, source: Source) -> Iterable[Use]:
        """Find what a manifest declares, or what code imports. Raises UnparsableError."""
        raise NotImplementedError

    def installs(self, program: str, arguments: Sequence[str]) -> Iterable[Use]:
        """Find what a call of one of its programs would add."""
        return ()

    def normalize(self, name: str) -> str:
        """Return the same text for all spellings of one name."""
        return name.lower()

    def names_of(self, use: Use) -> Names:
        """Return the names that a use answers to."""
        return Names(exact={self.normalize(use.name)}, loose=set())

    def is_local(self, use: Use, path: str, tree: WorkTree) -> bool:
        """Tell whether the name, as used in the file at `path`, leads to the repository's own code."""
        return False

    def version_of(self, use: Use, manifest: Source, files: Sources) -> str:
        """Return a use's constraint, with what its manifest leaves to variables or to other files filled in."""
        return use.version

    def lists_more_elsewhere(self, manifest: Source, manifests: Sequence[Source]) -> bool:
        """Tell whether a manifest computes its dependencies, or takes some from a file that is none of these."""
        return False

    def runtime_version(self, manifest: Source, files: Sources) -> str:
        """Return the constraint that a manifest puts on the runtime. Empty if it has none."""
        return ""
