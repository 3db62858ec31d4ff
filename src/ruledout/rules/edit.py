"""`edit`: changing, moving or deleting by hand a file that the last commit has, or that git ignores."""

from __future__ import annotations

import os

from ruledout.locales.translation import tr
from ruledout.records import scopes
from ruledout.rules.kind import Rule, Sighting
from ruledout.rules.paths import PathKind, is_named, sightings, sightings_afterwards
from ruledout.rules.subjects import Subject, Touch, Work

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Edit(PathKind):
    keys = ("generated",)

    def find(self, rule: Rule, subject: Subject) -> Iterable[Sighting]:
        if isinstance(subject, Work):
            return sightings_afterwards(rule, subject, [*subject.edited, *subject.removed])
        if not isinstance(subject, Touch) or subject.how == "read":
            return ()
        is_folder = os.path.isdir(subject.tree.repo.path(subject.path))
        if not (scopes.overlaps(rule.globs, subject.path) if is_folder else is_named(rule, subject.path)):
            return ()
        if subject.is_supposed and not is_folder:
            return sightings(rule, [subject.path])
        files = subject.once("settled", lambda: _settled_files(subject))
        return sightings(rule, files)[:1]

    def is_seen_in_a_tree(self, rule: Rule) -> bool:
        return False

    def describe(self, rule: Rule) -> str:
        return tr("editing `{paths}` by hand", paths=rule.value)


KIND = Edit()


def _settled_files(touch: Touch) -> list[str]:
    """Return the committed and the ignored files at a path. One that is still being written is neither."""
    from ruledout.repo import git

    repo = touch.tree.repo
    if not repo.git_dir:
        return [touch.path] if os.path.lexists(repo.path(touch.path)) else []
    listed = (
        git.run(repo, "ls-tree", "-r", "-z", "--name-only", "HEAD", "--", touch.path)
        if git.has_commits(repo)
        else ""
    )
    if listed != f"{touch.path}\0":
        listed += git.run(
            repo, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--", touch.path
        )
    return listed.split("\0")[:-1]
