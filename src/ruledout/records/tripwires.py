"""Conditions in the repository that end a record early. Nothing is executed."""

import os
import re
from collections.abc import Callable
from functools import cached_property

from ruledout.records import scopes
from ruledout.records.record import Record
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from packaging.specifiers import SpecifierSet

    from ruledout.ecosystems.use import Use


TRIPWIRES = ("dependency", "dependency_missing", "path_exists", "path_missing")


class Facts:
    """A repository at one moment: its files, and a way to read one (None if it cannot be read)."""

    def __init__(self, files: Callable[[], list[str]], read: Callable[[str], str | None]) -> None:
        self._list_files, self._read = files, read
        self._uses: dict[str, list[Use] | None] = {}
        self._verdicts: dict[object, bool] = {}
        self.consulted: set[str] = set()
        """The paths that answers so far rest on."""

    def holds(self, kind: str, value: str, scope: tuple[str, ...]) -> bool:
        if (kind, value, scope) not in self._verdicts:
            self._verdicts[kind, value, scope] = _holds(kind, value, scope, self)
        return self._verdicts[kind, value, scope]

    def exists(self, path: str) -> bool:
        return path in self._paths

    def dependencies(self, scope: tuple[str, ...]) -> list[list["Use"] | None]:
        """Those of each manifest that serves the scope; None for one that cannot be parsed."""
        from ruledout.ecosystems.all_ecosystems import uses_in_file
        from ruledout.records.manifest_scope import manifests_serving
        from ruledout.repo.git import GitError

        try:
            serving = manifests_serving(scope, self._manifests)
        except GitError:  # which `doctor` reports
            return [None]
        self.consulted.update(scopes.fixed_folders(scope), *map(scopes.ancestors, serving))
        for path in serving:
            if path not in self._uses:
                text = self._read(path)
                # In UTF-16, as PowerShell saves it, a requirements file would seem to need nothing.
                self._uses[path] = None if text is None or "\0" in text else uses_in_file(path, text)
        return [self._uses[path] for path in serving]

    @cached_property
    def _paths(self) -> set[str]:
        return {path for file in self._list_files() for path in scopes.ancestors(file)}

    @cached_property
    def _manifests(self) -> list[str]:
        from ruledout.ecosystems.all_ecosystems import is_manifest

        return [path for path in self._list_files() if is_manifest(path) and self.exists(path)]


class CurrentFacts(Facts):
    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        super().__init__(self._files, WorkTree(repo, {}).text)

    def exists(self, path: str) -> bool:
        self.consulted.add(path)
        return self._repo.relative(path) is not None and os.path.exists(self._repo.path(path))

    def _files(self) -> list[str]:
        from ruledout.repo import git

        return git.list_files(self._repo)


def read_tripwire(kind: str, value: str) -> tuple[str, str]:
    """The entry as it is kept. Raises ValueError with the cause."""
    if kind not in TRIPWIRES:
        raise ValueError(f"`{kind}` is unknown. Use one of {', '.join(TRIPWIRES)}")
    if kind.startswith("path"):
        path = scopes.normalise(value)
        if "*" in path:
            raise ValueError(f"`{value}` must be one file or folder, without wildcards")
        return kind, path
    if _requirement(value)[1] and kind == "dependency_missing":
        raise ValueError(f"`{value}` must be a name alone, without a version")
    return kind, value


def fired(record: Record, facts: Facts) -> str | None:
    """The first entry of `lapses_when` that holds, as it is written."""
    holding = (entry for entry in record.lapses_when if facts.holds(*entry, record.scope))
    return next((f"{kind}: {value}" for kind, value in holding), None)


def _holds(kind: str, value: str, scope: tuple[str, ...], facts: Facts) -> bool:
    if kind.startswith("path"):
        return facts.exists(value) == (kind == "path_exists")
    from ruledout.ecosystems.all_ecosystems import lowest_version
    from ruledout.ecosystems.names import means

    manifests = facts.dependencies(scope)
    if None in manifests:  # a half-written manifest proves nothing
        return False
    name, wanted = _requirement(value)
    uses = [use for manifest in manifests for use in manifest or () if means(name, use)]
    if kind == "dependency_missing" or not wanted:
        return bool(uses) == (kind == "dependency")
    lowest = _lowest([version for use in uses if (version := lowest_version(use))])
    return lowest is not None and wanted.contains(lowest, prereleases=True)


def _requirement(value: str) -> tuple[str, "SpecifierSet"]:
    from packaging.specifiers import InvalidSpecifier, SpecifierSet

    parts = re.fullmatch(r"([^<>=!~^]+?)\s*([<>=!~].*)?", value.replace("≥", ">="))
    try:
        if parts and not re.search(r".[@ ]v?\d", parts[1]):
            return parts[1], SpecifierSet(re.sub(r"^=(?!=)", "==", parts[2] or ""))
    except InvalidSpecifier:
        pass
    raise ValueError(f"`{value}` is not a name with an optional comparison. Write it like react>=19")


def _lowest(versions: list[str]) -> str | None:
    from packaging.version import Version

    numbers = [found[0] for version in versions if (found := re.search(r"\d+(\.\d+)*", version))]
    return min(numbers, key=Version, default=None)
