"""A use of a package, as every ecosystem reports it."""

from __future__ import annotations

from ruledout.struct import Literal, Struct

UseKind = Literal["manifest", "import", "install", "image", "action"]
MANIFEST: UseKind = "manifest"
IMPORT: UseKind = "import"
INSTALL: UseKind = "install"
IMAGE: UseKind = "image"
ACTION: UseKind = "action"

_MOST_PREFIXES = 12


class UnparsableError(ValueError):
    """The text is not, or not yet, valid in its format. The message gives the cause."""


class Use(Struct):
    ecosystem: str
    name: str
    """As written. An import has its whole path: `lodash/fp`, `org.joda.time.DateTime`."""
    kind: UseKind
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
    catalog_keys: tuple[str, ...] = ()
    """For an entry of a catalog, which only offers a version: the keys by which manifests ask for it."""
    from_catalog: str = ""
    """The key of the catalog's entry that this one stands for."""


class Names(Struct):
    """What a use answers to, normalized. Made only of words in its name, which the index relies on."""

    exact: set[str]
    loose: set[str]
    """Its family, owner or product: `prisma` for `@prisma/client`."""


def prefixes(name: str, separator: str) -> list[str]:
    """Return `a`, `a.b` and `a.b.c` for `a.b.c`."""
    parts = name.split(separator)[:_MOST_PREFIXES]
    return [separator.join(parts[: end + 1]) for end in range(len(parts))]


def repository_name(address: str) -> str:
    """Return `requests` for `git+https://github.com/psf/requests.git@v2`, which is nearly always its package."""
    location = address.partition("#")[0].partition("?")[0].rpartition("://")[2]
    path = location.replace(":", "/").partition("/")[2].partition("@")[0]
    for start_of_a_download in ("/archive/", "/tarball/", "/zipball/"):
        path = path.partition(start_of_a_download)[0]
    return path.rstrip("/").rpartition("/")[2].removesuffix(".git")
