"""What a branch changes, uncommitted work included, as seen from the folder of any store."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, cached_property

from ruledout.check.base import Base
from ruledout.check.blobs import open_blobs
from ruledout.check.differences import ABSENT, Difference, Reader, on_disk_since, staged_since
from ruledout.check.trees import Tree, path_in, read_tree
from ruledout.guard.action import Action
from ruledout.repo import git
from ruledout.repo.change import Change
from ruledout.repo.root import Repo
from ruledout.repo.work_tree import WorkTree
from ruledout.rules.subjects import Message, Work
from ruledout.struct import Struct


class ListedChange(Change):
    """A change whose texts are read only when a rule asks for them."""

    difference: Difference
    reader: Reader

    def loaded(self) -> Change:
        return self.reader.read(self.difference).but(path=self.path, moved_from=self.moved_from)


class Branch(Struct):
    top: Repo
    base: Base
    is_staged: bool
    base_tree: Tree
    index: Tree
    reader: Reader
    differences_since: Callable[[str], list[Difference]]
    """Gives what differs from a commit."""
    folder: str = ""
    """Where the paths of its changes and trees start, from the top."""
    folder_at_base: str = ""
    """Another one if the branch moves the whole folder."""

    def seen_from(self, folder: str, folder_at_base: str) -> "Branch":
        """Return the part of the whole branch that lies in a folder."""
        return Branch(
            top=self.top,
            base=self.base,
            is_staged=self.is_staged,
            base_tree=self.base_tree.below(folder_at_base),
            index=self.index.below(folder),
            reader=self.reader,
            differences_since=self.differences_since,
            folder=folder,
            folder_at_base=folder_at_base,
        )

    @property
    def repo(self) -> Repo:
        return self.top.but(root=self.top.path(self.folder))

    @cached_property
    def changes(self) -> list[ListedChange]:
        """Every changed path: also binary files, links and submodules."""
        return self.changes_since(self.base.commit)

    @cached_property
    def paths(self) -> set[str]:
        """The paths of its changes, and where a moved file was."""
        return {path for change in self.changes for path in (change.path, change.moved_from) if path}

    def changes_since(self, commit: str) -> list[ListedChange]:
        return [change for each in self.differences_since(commit) if (change := self.seen_from_here(each))]

    def as_action(self, since: str) -> Action:
        """Return all that was done after a commit: the changes, and the messages of the commits."""
        commits = commits_in(self.top, f"^{since}", *self.base.heads) if self.base.heads else []
        return action_of(self.repo, self.changes_since(since), commits, self.changes)

    def seen_from_here(self, difference: Difference) -> ListedChange | None:
        """Rewrite the paths. A file that moves into the folder is new to it, and one that leaves is deleted."""
        path = path_in(self.folder, difference.path)
        old_path = path_in(self.folder_at_base, difference.old_path)
        old_path = old_path or path_in(self.folder, difference.old_path)
        if path is None:
            path, difference = old_path, difference.but(mode=ABSENT)
        elif old_path is None:
            difference = difference.but(old_mode=ABSENT)
        if path is None:
            return None
        return ListedChange(
            path=path,
            moved_from=None if old_path == path else old_path,
            before=None,
            after=None,
            difference=difference,
            reader=self.reader,
        )


def commits_in(top: Repo, *revisions: str) -> list[tuple[str, str]]:
    """Return (its hash, its message) for each commit, newest first. A merge's message is git's own."""
    log = git.run(top, "log", "-z", "--no-merges", "--format=%H%n%B", *revisions, "--")
    return [entry.partition("\n")[::2] for entry in log.split("\0") if entry]


def action_of(
    repo: Repo, changes: list[ListedChange], commits: list[tuple[str, str]], all_changes: list[ListedChange]
) -> Action:
    """Put committed work to the guard. `all_changes` say how the repository looks afterwards."""
    tree = WorkTree(repo, _NewTexts(all_changes))
    messages = []
    for commit, text in commits:
        message = Message(path="", tree=tree, place="commit", text=text, label=f"{commit[:7]} ")
        messages += [message, message.but(place="subject", text=text.partition("\n")[0])]
    is_new = {each.path: each.difference.old_mode == ABSENT or bool(each.moved_from) for each in changes}
    gone = {each.path for each in changes if each.difference.mode == ABSENT}
    work = Work(
        tree=tree,
        of="branch",
        created=[path for path in is_new if is_new[path] and path not in gone],
        edited=[path for path in is_new if not is_new[path] and path not in gone],
        removed=sorted(gone.union(each.moved_from for each in changes if each.moved_from)),
    )
    return Action(repo=repo, changes=changes, tree=tree, messages=messages, work=work)


class _NewTexts(Mapping[str, str | None]):
    """The changed files' texts by path, each read when it is asked for."""

    def __init__(self, changes: list[ListedChange]) -> None:
        self._changes = {change.path: change for change in changes}

    def __getitem__(self, path: str) -> str | None:
        return self._changes[path].loaded().after

    def __contains__(self, path: object) -> bool:
        return path in self._changes

    def __iter__(self) -> Iterator[str]:
        return iter(self._changes)

    def __len__(self) -> int:
        return len(self._changes)


@contextmanager
def open_branch(repo: Repo, base: Base, *, staged: bool) -> Iterator[Branch]:
    """Give the branch as seen from the top of the worktree. Its files can be read until the block ends."""
    top = repo.but(root=repo.git_top)
    with open_blobs(top) as blobs:
        reader = Reader(top, blobs)

        @cache
        def differences_since(commit: str) -> list[Difference]:
            return _staged(top, base, commit) if staged else on_disk_since(top, commit, reader)

        yield Branch(
            top=top,
            base=base,
            is_staged=staged,
            base_tree=read_tree(top, blobs, base.commit),
            index=read_tree(top, blobs, None),
            reader=reader,
            differences_since=differences_since,
        )


def _staged(top: Repo, base: Base, commit: str) -> list[Difference]:
    differences = staged_since(top, commit)
    if base.name != "HEAD" or "MERGE_HEAD" not in base.heads:
        return differences
    # What a merge takes over unchanged was checked on the branch that it comes from.
    own = {each.path for each in staged_since(top, "MERGE_HEAD")}
    return [each for each in differences if each.path in own]
