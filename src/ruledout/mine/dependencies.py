"""Find the dependencies that a commit removed or swapped on purpose, and that never came back."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from ruledout.ecosystems.all_ecosystems import ecosystem_named, is_manifest
from ruledout.ecosystems.names import means
from ruledout.ecosystems.use import UnparsableError, Use
from ruledout.mine.candidate import Candidate
from ruledout.mine.commits import Blobs, Commit, Edit
from ruledout.mine.current_code import CurrentCode, is_own_manifest
from ruledout.mine.manifest_edits import Declared, Key, ManifestEdits, key_of
from ruledout.mine.removal_message import Removal, can_give_a_verdict, read_verdict


class DroppedDependencies:
    """Collects removals as it is shown each commit, newest first."""

    def __init__(self, code: CurrentCode, blobs: Blobs) -> None:
        self._code, self._blobs = code, blobs
        self._left_later: set[Key] = set()
        self._package_folders: set[str] = set()
        self._removals: list[Removal] = []

    def see(self, commit: Commit) -> None:
        edits = [edit for edit in commit.edits if is_own_manifest(edit.path)]
        self._package_folders.update(edit.path.lower().split("/")[-2] for edit in edits if "/" in edit.path)
        if not edits or not can_give_a_verdict(commit):
            return
        with suppress(UnparsableError):
            self._note_removal(commit, edits)

    def _note_removal(self, commit: Commit, edits: list[Edit]) -> None:
        manifests = ManifestEdits(edits, self._blobs)
        lost = {edit: manifests.lost_by(edit) for edit in edits}
        leaving = {key for uses in lost.values() for key in uses} - self._left_later
        if all(key in self._current for key in leaving):
            return
        after = manifests.after()
        leaving -= after.keys()
        self._left_later |= leaving
        # A deleted manifest takes its sub-project with it, which is no verdict on what that used.
        shrunk = [edit for edit in edits if edit.after and not leaving.isdisjoint(lost[edit])]
        gone = {key: use for edit in shrunk for key, use in lost[edit].items() if key in leaving}
        if gone:
            before = manifests.before()
            added = [use for key, use in after.items() if key not in before]
            self._removals.append(Removal(commit, list(gone.values()), added, [edit.path for edit in shrunk]))

    def candidates(self) -> Iterator[Candidate]:
        return filter(None, map(self._judge, self._removals))

    def still_holds(self, candidate: Candidate) -> bool:
        """Tell whether nothing uses it any more. This reads source, so it is asked only of the best."""
        return not any(map(self._code.may_use, candidate.rejects))

    def _judge(self, removal: Removal) -> Candidate | None:
        new_paths = (edit.path.lower().replace("_", "-") for edit in removal.commit.edits if not edit.before)
        # It may live on under another owner or version, copied in, or as the repository's own package.
        successors = {*map(_stem, removal.added), *re.split(r"[/.]", "/".join(new_paths))}
        successors |= self._package_folders
        left = [
            use
            for use in removal.gone
            if key_of(use) not in self._current and not _is_types(use) and _stem(use) not in successors
        ]
        # Only what is still in use can be recommended in its place.
        staying = [use for use in removal.added if key_of(use) in self._current and not _is_types(use)]
        verdict = read_verdict(removal, left, staying, self._families) if left else None
        if verdict is None:
            return None
        # To the guard, `redis` means ioredis too: after that swap there is a decision, but nothing to stop.
        rejects = tuple(use.name for use in verdict.removed if not self._has_relative(use))
        if not rejects and not verdict.added:
            return None
        folders = sorted({posixpath.dirname(path) for path in removal.paths})
        is_in_packages = all(map(self._is_package, folders))
        return Candidate(
            kind="swap" if verdict.added else "removal",
            commit=removal.commit,
            explanation=verdict.explanation,
            score=verdict.score,
            scope=tuple(f"{folder}/**" for folder in folders) if is_in_packages else (),
            removed=tuple(use.name for use in verdict.removed),
            added=tuple(use.name for use in verdict.added),
            rejects=rejects,
        )

    def _has_relative(self, use: Use) -> bool:
        neighbours = (other for other in self._current.values() if other.ecosystem == use.ecosystem)
        return any(means(use.name, other) for other in neighbours)

    def _is_package(self, folder: str) -> bool:
        """Tell a package from the root, and from a folder that only holds the root's manifests."""
        is_aside = posixpath.basename(folder) in ("", "requirements", "gradle")
        return not is_aside and any(map(is_manifest, self._code.tree.children(folder)))

    @cached_property
    def _current(self) -> Declared:
        return {key_of(use): use for use in self._code.dependencies()}

    @cached_property
    def _families(self) -> Counter[str]:
        """How many packages in use answer to each name: `prisma` and `@prisma/client` both do to one."""
        all_names = (ecosystem_named(use.ecosystem).names_of(use) for use in self._current.values())
        return Counter(name for names in all_names for name in names.exact | names.loose)


def _is_types(use: Use) -> bool:
    return use.name.startswith(("@types/", "types-"))


def _stem(use: Use) -> str:
    """Return the name without its owner or major version, which a rename keeps."""
    unversioned = re.sub(r"[/.-]?v?\d+(?:\.\d+)*$", "", use.name.lower().replace("_", "-"))
    return re.split(r"[/:]", unversioned)[-1]
