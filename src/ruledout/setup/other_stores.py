"""Find the stores, besides the root's, whose records govern some of its files."""

import posixpath
from collections.abc import Iterable

from ruledout.memory.memory import Memory
from ruledout.repo.root import DEFAULT_STORE, ROOT_MARKERS, Repo, find_repo, has_records, stores_above

_SAMPLES = frozenset(
    (
        "test",
        "tests",
        "__tests__",
        "testdata",
        "fixtures",
        "__fixtures__",
        "templates",
        "node_modules",
        "vendor",
    )
)
"""A store under one of these is somebody's sample, which may be broken on purpose."""


def other_stores(memory: Memory, files: Iterable[str]) -> list[Repo]:
    """Return the roots above this one, then the packages below it whose records it does not read itself."""
    repo = memory.repo
    packages = sorted({package for file in files for package in _packages_marked_by(file)})
    below = (
        find_repo(repo.path(package))
        for package in packages
        if _SAMPLES.isdisjoint(package.split("/"))
        and posixpath.join(package, DEFAULT_STORE) not in memory.layout
    )
    found = {other.root: other for other in (*stores_above(repo.root), *below) if has_records(other)}
    found.pop(repo.root, None)
    return list(found.values())


def _packages_marked_by(file: str) -> list[str]:
    if "/." not in file:  # every marker starts with a dot
        return []
    parts = file.split("/")
    return ["/".join(parts[:depth]) for depth, name in enumerate(parts) if depth and name in ROOT_MARKERS]
