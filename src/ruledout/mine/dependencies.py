"""Dependencies that a commit removed or swapped on purpose, and that never came back."""

import posixpath
import re
from collections import Counter
from functools import cached_property, lru_cache

from ruledout.ecosystems.all_ecosystems import (
    ecosystem_named,
    is_manifest,
    is_parsed,
    manifest_ecosystem,
    uses_in_file,
)
from ruledout.ecosystems.names import means
from ruledout.ecosystems.use import IMPORT, MANIFEST, Use
from ruledout.mine.candidate import Candidate
from ruledout.mine.commits import Commit, Edit, ReadFile
from ruledout.mine.removal_message import Removal, read_verdict
from ruledout.repo import git
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree

_Key = tuple[str, str]

_VERSION = re.compile(r"(?<![\w-])v?\d[\w.+-]*")
_SIDE_FOLDER = re.compile(
    r"(?i)(?:^|/)(?:(?:example|sample|demo|fixture|template)s?(?:-[^/]*)?|playground|test-?data|__\w+__)/"
)
_FILES_SEARCHED = 30


class DroppedDependencies:
    """Is shown each commit, newest first."""

    def __init__(self, repo: Repo, read: ReadFile) -> None:
        self._repo, self._read = repo, read
        self._tree = WorkTree(repo, {})
        self._declared = lru_cache(maxsize=512)(self._parse)
        self._lines = lru_cache(maxsize=512)(self._unversioned_lines)
        self._left_later: set[_Key] = set()
        self._package_folders: set[str] = set()
        self._removals: dict[str, Removal] = {}

    def see(self, commit: Commit) -> None:
        edits = [edit for edit in commit.edits if _is_own_manifest(edit.path)]
        self._package_folders.update(edit.path.lower().split("/")[-2] for edit in edits if "/" in edit.path)
        shrunk = [edit for edit in edits if edit.before and self._lost_a_line(edit)]
        if not shrunk:
            return
        before = self._all([(edit.path, edit.before) for edit in edits])
        after = self._all([(edit.path, edit.after) for edit in edits])
        if before is None or after is None:
            return
        leaving = before.keys() - after.keys() - self._left_later
        self._left_later |= leaving
        # A deleted manifest takes its sub-project with it, which is no verdict on what that used.
        gone: dict[_Key, Use] = {}
        paths = []
        for edit in shrunk:
            lost = (self._all([(edit.path, edit.before)]) or {}).items() if edit.after else ()
            if here := {key: use for key, use in lost if key in leaving}:
                gone |= here
                paths.append(edit.path)
        if gone:
            added = [use for key, use in after.items() if key not in before]
            self._removals[commit.id] = Removal(commit, list(gone.values()), added, paths)

    def candidates(self) -> list[Candidate]:
        return [found for removal in self._removals.values() if (found := self._judge(removal))]

    def still_holds(self, candidate: Candidate) -> bool:
        """Whether nothing imports it any more either. This reads source, so it is asked only of the best."""
        return not any(map(self._is_imported, candidate.rejects))

    def _judge(self, removal: Removal) -> Candidate | None:
        left = [use for use in removal.gone if not self._lives_on(use, removal)]
        # Only what is still in use can be recommended in its place.
        staying = [use for use in removal.added if _key(use) in self._current and not _is_types(use)]
        verdict = read_verdict(removal, left, staying)
        if verdict is None:
            return None
        # To the guard, `redis` means ioredis too: after that swap there is a decision, but nothing to stop.
        rejects = tuple(use.name for use in verdict.removed if not self._has_relative(use))
        if not rejects and not verdict.added:
            return None
        folders = sorted({posixpath.dirname(path) for path in removal.paths})
        return Candidate(
            kind="swap" if verdict.added else "removal",
            commit=removal.commit,
            score=verdict.score,
            removed=tuple(use.name for use in verdict.removed),
            added=tuple(use.name for use in verdict.added),
            rejects=rejects,
            scope=tuple(f"{folder}/**" for folder in folders) if all(map(self._is_package, folders)) else (),
        )

    def _lives_on(self, use: Use, removal: Removal) -> bool:
        """Elsewhere, under another owner or version, copied in, or as the repository's own package."""
        stem = _stem(use)
        new_files = (edit.path for edit in removal.commit.edits if not edit.before)
        return (
            _key(use) in self._current
            or _is_types(use)
            or stem in self._package_folders
            or any(stem == _stem(other) for other in removal.added)
            or any(stem in re.split(r"[/.]", path.lower().replace("_", "-")) for path in new_files)
        )

    def _has_relative(self, use: Use) -> bool:
        return any(
            means(use.name, other) for other in self._current.values() if other.ecosystem == use.ecosystem
        )

    def _is_package(self, folder: str) -> bool:
        """Not the root, and not a folder that only holds the root's manifests."""
        is_aside = posixpath.basename(folder) in ("", "requirements", "gradle")
        return not is_aside and any(map(is_manifest, self._tree.children(folder)))

    def _is_imported(self, name: str) -> bool:
        patterns = ("-e", name, "-e", name.replace("-", "_"))
        holding = git.ask(self._repo, "grep", "-lwiIFz", "--no-full-name", *patterns).split("\0")
        sources = [path for path in holding if is_parsed(path) and not _SIDE_FOLDER.search(path)]
        return any(
            use.kind == IMPORT and not use.is_standard and means(name, use)
            for path in sources[:_FILES_SEARCHED]
            for use in uses_in_file(path, self._tree.read(path)) or ()
        )

    @cached_property
    def _current(self) -> dict[_Key, Use]:
        manifests = filter(_is_own_manifest, git.list_files(self._repo))
        return {
            _key(use): use for path in manifests for use in uses_in_file(path, self._tree.read(path)) or ()
        }

    def _lost_a_line(self, edit: Edit) -> bool:
        """Most edits only add or change versions, and this is far quicker than parsing."""
        return bool(self._lines(edit.before) - self._lines(edit.after))

    def _unversioned_lines(self, blob: str) -> Counter[str]:
        return Counter(_VERSION.sub("", self._read(blob)).split("\n"))

    def _all(self, manifests: list[tuple[str, str]]) -> dict[_Key, Use] | None:
        """None if one cannot be parsed, since it would seem to have lost everything."""
        declared = [self._declared(path, blob) for path, blob in manifests if blob]
        return None if None in declared else {_key(use): use for uses in declared for use in uses or ()}

    def _parse(self, path: str, blob: str) -> list[Use] | None:
        uses = uses_in_file(path, self._read(blob), strict=True)
        return uses and [use for use in uses if use.kind == MANIFEST]


def _is_own_manifest(path: str) -> bool:
    """Of the product itself: not of an example, nor of its CI or containers."""
    return _declares_packages(path) and not _SIDE_FOLDER.search(path)


@lru_cache(maxsize=65536)  # the same paths come up in commit after commit
def _declares_packages(path: str) -> bool:
    return manifest_ecosystem(path) not in ("", "actions", "docker")


def _key(use: Use) -> _Key:
    return use.ecosystem, ecosystem_named(use.ecosystem).normalize(use.name)


def _is_types(use: Use) -> bool:
    return use.name.startswith(("@types/", "types-"))


def _stem(use: Use) -> str:
    """The name without its owner or major version, which a rename keeps."""
    unversioned = re.sub(r"[/.-]?v?\d+$", "", use.name.lower().replace("_", "-"))
    return re.split(r"[/:]", unversioned)[-1]
