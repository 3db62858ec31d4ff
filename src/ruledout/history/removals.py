"""When each file and folder last lost a file on the current branch, and when each file came."""

from ruledout.records import scopes
from ruledout.records.path_index import PathIndex
from ruledout.repo import git
from ruledout.repo.root import Repo

_COMMIT_MARK = "\x01"


class Removals:
    def __init__(self, repo: Repo) -> None:
        self.day_of: dict[str, str] = {}
        """A deleted file, or a folder above one -> the last day on which it lost a file."""
        self.added_on: dict[str, str] = {}
        if git.has_commits(repo):
            self._read(repo)
        deleted = list(self.day_of)
        self.files = PathIndex(deleted)
        for file in deleted:
            for folder in scopes.ancestors(file)[1:-1]:
                self.day_of[folder] = max(self.day_of.get(folder, ""), self.day_of[file])

    def _read(self, repo: Repo) -> None:
        """A change counts from the day on which it was merged, since only then did the team get it."""
        commits = ("--first-parent", "-m", "--date=short", f"--format={_COMMIT_MARK}%cd")
        files = ("--relative", "--no-renames", "--diff-filter=AD", "--name-status", "-z")
        words, day = iter(git.run(repo, "log", *commits, *files, "HEAD", "--").split("\0")), ""
        for word in map(str.strip, words):
            if word.startswith(_COMMIT_MARK):
                day = word[1:]
            elif word == "D":
                self.day_of.setdefault(next(words), day)
            elif word == "A":
                self.added_on[next(words)] = day
