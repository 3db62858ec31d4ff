"""A repository at one moment, as tripwires see it: its paths and its manifests."""

from __future__ import annotations

import os
from functools import cached_property

from ruledout.ecosystems.all_ecosystems import is_manifest, is_other_peoples_code, is_test_data
from ruledout.ecosystems.declared import Declarations
from ruledout.ecosystems.source import Sources
from ruledout.ecosystems.unread import is_unread_manifest
from ruledout.errors import UnjudgedError
from ruledout.locales.translation import tr
from ruledout.records import scopes
from ruledout.records.manifest_scope import manifests_serving
from ruledout.repo import git
from ruledout.repo.work_tree import WorkTree

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ruledout.repo.root import Repo

_LEFT_OUT_OF_THE_CHECKOUT = "S"
_SUBMODULE_MODE = "160000"


class Facts:
    """Those of a list of files, such as a commit's. A question that cannot be told raises UnjudgedError."""

    def __init__(self, files: Callable[[], list[str]], read: Callable[[str], str | None]) -> None:
        """`files` lists submodules too. `read` gives None for a file that it cannot read."""
        self._list_files = files
        self.declarations = Declarations(Sources(read))
        self.answers: dict[object, bool | UnjudgedError] = {}
        """Kept here because many records ask the same."""

    def exists(self, path: str) -> bool:
        _refuse_inside(path, self._files)
        return path in self._files or any(file.startswith(f"{path}/") for file in self._files)

    def manifests(self, scope: tuple[str, ...]) -> list[str]:
        """Return the manifests that serve a scope. Fixtures count only for a scope that starts among them."""
        if any(map(is_test_data, scopes.fixed_folders(scope))):
            return manifests_serving(scope, self._manifests)
        return manifests_serving(scope, self._own_manifests)

    @cached_property
    def _files(self) -> set[str]:
        return set(self._list_files())

    @cached_property
    def _manifests(self) -> list[str]:
        return self._manifests_among(self._files)

    @cached_property
    def _own_manifests(self) -> list[str]:
        folders = {path.rpartition("/")[0] for path in self._files}
        own = {folder for folder in folders if not is_test_data(folder)}
        return self._manifests_among({path for path in self._files if path.rpartition("/")[0] in own})

    def _manifests_among(self, files: set[str]) -> list[str]:
        return sorted(
            path
            for path in files
            if is_manifest(path) or (is_unread_manifest(path) and not is_other_peoples_code(path))
        )


class CurrentFacts(Facts):
    """Those of the work tree. What a sparse checkout leaves out is still part of the repository."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._tree = WorkTree(repo, {})
        self._git_failure: UnjudgedError | None = None
        self.consulted: set[str] = set()
        """The paths that the answers so far rest on, besides manifests that do not exist yet."""
        super().__init__(lambda: self._ask_git(git.list_files), self._read)

    @property
    def has_git_failed(self) -> bool:
        return self._git_failure is not None

    def exists(self, path: str) -> bool:
        self.consulted.add(path)
        if self._repo.relative(path) is None:
            raise UnjudgedError(tr("{path} leads outside the repository", path=path))
        if os.path.exists(self._repo.path(path)):
            return True
        absent = self._not_checked_out
        _refuse_inside(path, absent)
        return any(f"{file}/".startswith(f"{path}/") for file in absent)

    def _manifests_among(self, files: set[str]) -> list[str]:
        """Leave out those that were deleted, which git still lists."""
        listed = super()._manifests_among(files)
        deleted = {path for path in listed if not os.path.lexists(self._repo.path(path))}
        self.consulted |= deleted
        return [path for path in listed if path not in deleted or path in self._not_checked_out]

    def _read(self, path: str) -> str | None:
        text = self._tree.text(path)
        if not is_manifest(path) or self._tree.has(path):
            self.consulted.add(path)
        return text

    @cached_property
    def _not_checked_out(self) -> set[str]:
        """The files that a sparse checkout leaves out, and the submodules that were never fetched."""
        index = self._ask_git(lambda repo: git.ask(repo, "ls-files", "-z", "-t", "--stage").split("\0"))
        absent = set()
        for entry in index:
            details, _, path = entry.partition("\t")
            is_unfetched = details[2:].startswith(_SUBMODULE_MODE) and not self._tree.children(path)
            if is_unfetched or details.startswith(_LEFT_OUT_OF_THE_CHECKOUT):
                absent.add(path)
        return absent

    def _ask_git(self, question: Callable[[Repo], list[str]]) -> list[str]:
        if self._git_failure is None:
            try:
                return question(self._repo)
            except git.GitError as error:
                self._git_failure = UnjudgedError(str(error).partition("\n")[0])
        raise self._git_failure


def _refuse_inside(path: str, files: set[str]) -> None:
    """Raise UnjudgedError for a path below what git lists as one file, which is a submodule."""
    for folder in scopes.ancestors(path)[:-1]:
        if folder in files:
            raise UnjudgedError(tr("the submodule {folder} is not checked out", folder=folder))
